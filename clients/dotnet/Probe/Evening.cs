using System.Text.Json;
using Driftlands.Client;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Probe;

/// <summary>
/// Does one of everything in a sandbox gym, and then sits through a restart. It prints a JSON line after each.
/// </summary>
class Evening(GameClient client)
{
    private const int FrameMs = 15, PatienceS = 180;

    private readonly int _gameThread = Environment.CurrentManagedThreadId;

    private Mirror Mirror => client.Mirror;

    private IndexTables Index => Mirror.Content.Index;

    public static int Run(string link)
    {
        var client = new GameClient(link, "Sharp") { CachedContent = "from another host"u8.ToArray() };
        var (play, deadline) = (new Evening(client).Play(), DateTime.UtcNow.AddSeconds(PatienceS));
        for (; !play.IsCompleted && DateTime.UtcNow < deadline; Thread.Sleep(FrameMs)) client.Update();
        client.Leave().Wait();
        play.GetAwaiter().GetResult();
        return 0;
    }

    private static void Print(object report) => Console.WriteLine(JsonSerializer.Serialize(report));

    private async Task Play()
    {
        var (harvests, hits, drops) = (0, 0, new List<Close?>());
        client.Outcomes.HarvestResolved += (_, owner) => harvests += owner == client.Slot ? 1 : 0;
        client.Outcomes.SwingLanded += (_, owner) => hits += owner == client.Slot ? 1 : 0;
        client.Dropped += why => drops.Add(why.Code);

        await client.Until(() => Mirror.Nodes().Any());
        var socket = Enumerable.Range(0, Sparks.Sockets)
            .First(each => client.Sparks.Stats(each)?.Spark == Index.Sparks.NumberOf("hook"));
        await client.Submit(new GrantMutation(Index.Mutations.NumberOf("fork")));
        await client.Submit(new FitMutation((byte)socket, Index.Mutations.NumberOf("fork"), Names.None));
        var forks = await FireAFork(socket);
        await CraftAndBuild();
        var refusal = await RefusalOf(client.Submit(new Demolish(uint.MaxValue)));
        while (harvests == 0) await Harvest(); // the bot may have got there first
        while (hits == 0) await Fight();
        var company = Mirror.Rows.PlayerRow.Where(row => client.Playback.PositionOf(row.Body) != null)
            .Select(row => row.Name).Order();
        Print(new { harvests, hits, forks, refusal, company, client.RttS, rope = Mirror.Carried("rope") });

        await client.Until(() => drops.Count > 0);
        await client.Until(() => Mirror.Rows.LandRow.All(row => Mirror.Lands.At(row.Socket) != null));
        await client.Submit(new MarkMap(0, 0));
        var state = new { rows = Plain.Rows(Mirror), bag = Plain.Bag(Mirror), lands = Plain.Lands(Mirror) };
        var isOnGameThread = Environment.CurrentManagedThreadId == _gameThread;
        Print(new { drops, tick = Mirror.Tick, player = client.Body.Player.ToString(), isOnGameThread, state });
    }

    private async Task<object> FireAFork(int socket)
    {
        var fired = client.Sparks.Fire(socket);
        var predicted = 0;
        await client.Until(() => fired.IsAnswered || (predicted = client.Sparks.Projectiles.Count) > 0);
        await fired;
        var adopted = client.Sparks.Projectiles.Select(shot => shot.Entity).Distinct().Count(entity => entity != 0);
        await client.Until(() => client.Sparks.Projectiles.Count == 0);
        return new { predicted, adopted };
    }

    private async Task CraftAndBuild()
    {
        var costs = Mirror.Content.Recipes["rope"].Inputs.Concat(Mirror.Content.Structures["wall"].Cost);
        foreach (var (item, count) in costs)
            await client.Submit(new Give(Index.Items.NumberOf(item), (ushort)count));
        await client.Submit(new CraftCommit(Index.Recipes.NumberOf("rope"), station: 0));
        await client.Submit(new PlaceStructure(Index.Structures.NumberOf("wall"), x: -2, y: 3));
    }

    private async Task Harvest()
    {
        var node = Mirror.Nodes().MinBy(each => each.Middle.DistanceTo(client.Body.Position))!;
        await client.WalkTo(node.Middle, within: 1.2);
        await client.Until(() => client.Melee.StrikeWaitS == 0);
        await RefusalOf(client.Melee.Harvest(node));
    }

    private async Task Fight()
    {
        var dummy = Mirror.Enemies().Where(each => each.Row.Enemy == Index.Enemies.NumberOf("dummy"))
            .MinBy(each => each.Position.DistanceTo(client.Body.Position));
        await client.WalkTo(dummy.Position, within: 1.2);
        await client.Until(() => client.Melee.StrikeWaitS == 0);
        client.Body.AimAt(dummy.Position);
        await RefusalOf(client.Melee.Strike());
    }

    private static async Task<string?> RefusalOf(Ticket ticket)
    {
        try { await ticket; }
        catch (RejectedException rejection) { return rejection.Message; }
        return null;
    }
}
