using System.Text;
using System.Text.Json.Nodes;
using Driftlands.Client;
using Driftlands.Client.Documents;

namespace Probe;

/// <summary>Answers one of the kit's tide vectors.</summary>
static class Tides
{
    public static object Read(JsonNode row)
    {
        var vector = Json.Parse(Encoding.UTF8.GetBytes(row.ToJsonString()));
        var schedule =
            new Schedule(vector["seed"].AsText(), new TideConfig(vector["config"]), new SentTide(vector["state"]));
        var readings = Enumerable.Range(0, schedule.Sockets)
            .Select(socket => schedule.Read(socket, vector["t"].AsNumber())).ToArray();
        var sockets = readings.Select((each, socket) => new
        {
            socket,
            docked = each.IsDocked,
            cycle = each.Cycle,
            progress = each.Progress,
            template = each.Template,
            variation_seed = $"{each.VariationSeed:x16}",
            amber = each.Amber,
            violet = each.Violet,
            changes_at = each.ChangesAt,
        });
        return new { sockets, next_boundary = readings.Min(each => each.ChangesAt) };
    }
}
