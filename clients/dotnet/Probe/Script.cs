using System.Text.Json.Nodes;
using Driftlands.Client;
using Driftlands.Client.Wire;

namespace Probe;

/// <summary>
/// Plays one of the kit's scripts. It answers each step that has an <c>expect</c> with what it sees under those keys.
/// </summary>
class Script(JsonNode script)
{
    private readonly ClientCore _client = new(GameClient.NewKey(), "Ada", "TESTC0DE");
    private readonly List<Ticket> _tickets = [];
    private readonly List<string> _sent = [], _thrown = [], _changes = [];
    private readonly double _tickRate = (double)script["tick_rate"]!;
    private long _allocated;
    private int _tick;

    private double NowS => _tick / _tickRate;

    public List<Dictionary<string, object?>> Run()
    {
        var answers = new List<Dictionary<string, object?>>();
        _client.Open(0);
        foreach (var step in script["steps"]!.AsArray())
        {
            Play(step!);
            if (step!["expect"] is JsonObject expect)
                answers.Add(expect.ToDictionary(each => each.Key, each => See(each.Key)));
            _sent.Clear();
            _allocated = 0;
        }
        return answers;
    }

    private static Point PointOf(JsonNode pair) => new((double)pair[0]!, (double)pair[1]!);

    private void Play(JsonNode step)
    {
        foreach (var message in step["receive"]!.AsArray().Select(hex => Convert.FromHexString((string)hex!)))
            Measure(() => _client.Receive(message, NowS));
        if (step["move"] is { } move) _client.Body.Heading = PointOf(move);
        if (step["aim"] is { } aim) _client.Body.Aim = PointOf(aim);
        for (var turn = 0; turn < (int)step["ticks"]!; turn++)
        {
            _tick++;
            _client.Receive(default, NowS); // so that a press happens at this tick's time
            if (turn == 0) foreach (var action in step["press"]?.AsArray() ?? []) Press((string)action!);
            Measure(() => _client.Advance(NowS));
            var message = ReadOnlyMemory<byte>.Empty;
            Measure(() => message = _client.TakeOutgoing());
            if (!message.IsEmpty) _sent.Add(Convert.ToHexString(message.Span));
        }
    }

    private void Measure(Action call)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        try { call(); }
        catch (Exception exception) when (exception is MalformedException or GamesBug)
        {
            _thrown.Add(exception.Message);
        }
        _allocated += GC.GetAllocatedBytesForCurrentThread() - before;
    }

    /// <summary>The kit's presses, and then those that only this library's own tests make.</summary>
    private void Press(string action)
    {
        var transforms = _client.Mirror.Rows.Transform;
        switch (action)
        {
            case "strike": _tickets.Add(_client.Melee.Strike()); break;
            case "dash": _tickets.Add(_client.Melee.Dash()); break;
            case ['s', 'p', 'a', 'r', 'k', var digit]: _tickets.Add(_client.Sparks.Fire(digit - '1')); break;
            case "heal": _tickets.Add(_client.Submit(new Heal())); break;
            case "hang up": _client.Closed(null); break;
            case "open": _client.Open(NowS); break;
            case "add a bug": transforms.Changed += (_, _) => throw new GamesBug(); break;
            case "watch the ticket":
                _tickets[^1].WhenAnswered(() => throw new GamesBug());
                _tickets[^1].WhenAnswered(() => _changes.Add("answered"));
                break;
            case "wait, and cancel":
                _client.Until(() => true, new CancellationToken(canceled: true)).ContinueWith(
                    wait => _changes.Add($"{wait.Status}"), TaskContinuationOptions.ExecuteSynchronously);
                break;
            case "watch":
                transforms.Added += row => _changes.Add($"added {row.Id}");
                transforms.Changed += (old, row) => _changes.Add($"{row.Id} from {old.X} to {row.X}");
                transforms.Removed += row => _changes.Add($"removed {row.Id}");
                break;
            default: throw new ArgumentException(action);
        }
    }

    private object? See(string key) => key switch
    {
        "sent" => _sent.ToArray(),
        "rows" => Plain.Rows(_client.Mirror),
        "bag" => Plain.Bag(_client.Mirror),
        "lands" => Plain.Lands(_client.Mirror),
        "at" => Plain.Of(_client.Body.Position),
        "strike_wait_s" => _client.Melee.StrikeWaitS,
        "dash_wait_s" => _client.Melee.DashWaitS,
        "spark_waits_s" => Enumerable.Range(0, Sparks.Sockets).Select(_client.Sparks.WaitS).ToArray(),
        "shots_deg" =>
            _client.Sparks.Projectiles.Select(shot => double.Atan2Pi(shot.Direction.Y, shot.Direction.X) * 180)
                .ToArray(),
        "chests" => _client.Mirror.ChestsInReach(_client.Body.Position).Select(chest => chest.Instance).ToArray(),
        "shots" => _client.Sparks.Projectiles.Select(shot => new[] { shot.Entity, shot.Position.X }).ToArray(),
        "shown" =>
            _client.Mirror.Rows.Transform.ToDictionary(
                row => row.Id, row => Plain.Of(_client.Playback.PositionOf(row.Id))),
        "tickets" =>
            _tickets.Select(each => each.IsLost ? "lost" : each.IsAccepted ? "accepted" : each.Reason?.Words())
                .ToArray(),
        "changes" => _changes.ToArray(),
        "thrown" => _thrown.ToArray(),
        "allocated" => _allocated,
        _ => throw new ArgumentException(key),
    };

    private sealed class GamesBug() : Exception("the game's bug");
}
