using System.Text.Json;
using System.Text.Json.Nodes;
using Driftlands.Client;
using Probe;

if (args is ["evening", var link]) return Evening.Run(link);

// Otherwise, one answer to each element of the JSON array on standard input.
Func<JsonNode, object?> answer = args[0] switch
{
    "records" => Plain.RoundTrip,
    "scripts" => script => new Script(script).Run(),
    "tide" => Tides.Read,
    "links" => ReadLink,
    _ => throw new ArgumentException(args[0]),
};
Console.WriteLine(
    JsonSerializer.Serialize(JsonNode.Parse(Console.OpenStandardInput())!.AsArray().Select(each => answer(each!))));
return 0;

static object ReadLink(JsonNode text)
{
    try
    {
        var link = new JoinLink((string)text!);
        return new[] { link.Socket.ToString(), link.Code };
    }
    catch (FormatException slip)
    {
        return slip.Message;
    }
}
