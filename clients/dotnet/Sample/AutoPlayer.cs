using Driftlands.Client;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Sample;

/// <summary>Harvests the nearest node, again and again, and strikes back at whatever comes near.</summary>
class AutoPlayer(GameClient client)
{
    private readonly HashSet<long> _passedOver = [];

    public async Task Play()
    {
        while (true)
        {
            await client.Until(() => client.Body.IsAlive && NearestNode() != null);
            var node = NearestNode()!;
            try
            {
                await Work(node);
            }
            catch (Exception trouble) when (trouble is NoPathException or RejectedException { Reason: Reason.BagFull })
            {
                _passedOver.Add(node.Id);
            }
            catch (Exception trouble) when (
                trouble is RejectedException or DisconnectedException && client.Ending == null)
            {
                // The node or the connection went meanwhile. The next wait ends when there is more to do.
            }
        }
    }

    private NodeSpot? NearestNode() =>
        client.Mirror.Nodes().Where(node => !_passedOver.Contains(node.Id))
            .MinBy(node => node.Middle.DistanceTo(client.Body.Position));

    private async Task Work(NodeSpot node)
    {
        var (mirror, reach) = (client.Mirror, client.Mirror.Content.Player.Strike.Range);
        await client.WalkTo(node.Middle, within: reach * 0.75);
        await client.Until(() => client.Melee.StrikeWaitS == 0);
        foreach (var (row, position, radius) in mirror.Enemies())
        {
            if (mirror.Content.EnemyAt(row.Enemy)!.Hazard || position.DistanceTo(client.Body.Position) > reach + radius)
                continue;
            client.Body.AimAt(position);
            await client.Melee.Strike();
            return;
        }
        await client.Melee.Harvest(node);
    }
}
