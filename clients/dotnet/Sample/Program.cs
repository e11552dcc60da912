using System.Diagnostics;
using Driftlands.Client;
using Sample;

const int FrameMs = 15;

Options options;
GameClient client;
try
{
    options = Options.Parse(args);
    client = new GameClient(options.Link, options.Name);
}
catch (Exception slip) when (slip is FormatException or ArgumentException)
{
    Console.Error.WriteLine($"{slip.Message}\n{Options.Usage}");
    return 2;
}

var (joined, harvests, isLeaving) = (false, 0, false);
client.Joined += () => joined = true;
client.Outcomes.HarvestResolved += (_, owner) => harvests += owner == client.Slot ? 1 : 0;
Console.CancelKeyPress += (_, press) => isLeaving = press.Cancel = true;

using (var screen = Console.IsOutputRedirected ? null : new Screen(client))
{
    var autoPlay = options.IsAuto ? new AutoPlayer(client).Play() : null;
    var keyboard = options.IsAuto ? null : new Keyboard(client, screen!);
    var clock = Stopwatch.StartNew();
    while (!isLeaving && client.Ending == null && clock.Elapsed.TotalSeconds < options.Seconds)
    {
        client.Update();
        if (client.Ending == null && autoPlay is { IsFaulted: true }) await autoPlay;
        isLeaving |= keyboard?.Steer() == false;
        screen?.Draw();
        Thread.Sleep(FrameMs);
    }
}

var failure = client.Ending?.Message ?? (joined ? null : client.Trouble?.Message ?? "The host did not answer in time.");
await client.Leave();
if (failure != null) Console.Error.WriteLine(failure);
Console.WriteLine($$"""{"joined": {{(joined ? "true" : "false")}}, "harvests": {{harvests}}}""");
return failure == null ? 0 : 1;
