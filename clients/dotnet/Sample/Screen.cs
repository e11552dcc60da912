using Driftlands.Client;
using Driftlands.Client.Wire;

namespace Sample;

/// <summary>Draws the cells round the player, each two characters wide, over a few lines of text.</summary>
sealed class Screen : IDisposable
{
    private const string Enter =
        "\u001b[?1049h\u001b[?25l", Exit = "\u001b[?25h\u001b[?1049l", Home = "\u001b[H", EndLine = "\u001b[K";
    private const int HalfWidth = 19, HalfHeight = 9;

    private readonly GameClient _client;
    private string _news = "", _drawn = "";

    public Screen(GameClient client)
    {
        _client = client;
        client.Joined += () => _news = "You are @. Cross a causeway (=), and strike a node (*). Beware of E.";
        client.Records.Announcement += words => _news = $"From the host: {words.Text}";
        client.Records.Said += said => _news = $"{client.Mirror.Rows.PlayerRow.Find(said.Player)?.Name}: {said.Text}";
        Console.Write(Enter);
    }

    public void Dispose() => Console.Write(Exit);

    /// <summary>Tells the player if the command is rejected.</summary>
    public void Follow(Ticket ticket) => ticket.WhenAnswered(() => _news = ticket.Reason?.Words() ?? "");

    public void Draw()
    {
        string[] lines = _client.IsReady
            ? [.. Map(), Status(), Tide(), _news, Keyboard.Help]
            : [_client.Trouble?.Message ?? "Joining..."];
        var width = Math.Max(Console.WindowWidth, 2) - 1;
        var shown = lines.Select(line => string.Concat(line.Where(letter => !char.IsControl(letter)).Take(width)));
        var frame = Home + string.Join('\n', shown.Select(line => line + EndLine)) + "\u001b[J";
        if (frame != _drawn) Console.Write(_drawn = frame);
    }

    private static (int X, int Y) CellOf(Point place) => ((int)Math.Floor(place.X), (int)Math.Floor(place.Y));

    private IEnumerable<string> Map()
    {
        var (marks, middle) = (Marks(), CellOf(_client.Body.Shown));
        string Cell(int x, int y) => marks.GetValueOrDefault((x, y), _client.Mirror.Ground.TerrainAt(x, y)) + " ";
        return Enumerable.Range(middle.Y - HalfHeight, 2 * HalfHeight + 1)
            .Select(
                y => string.Concat(Enumerable.Range(middle.X - HalfWidth, 2 * HalfWidth + 1).Select(x => Cell(x, y))));
    }

    private Dictionary<(int, int), char> Marks()
    {
        var (mirror, marks) = (_client.Mirror, new Dictionary<(int, int), char>());
        void Mark(Point? place, char letter)
        {
            if (place is { } there) marks[CellOf(there)] = letter;
        }

        foreach (var row in mirror.Rows.StructureRow)
            for (var cell = 0; cell < row.Width * row.Height; cell++)
                marks[(row.X + cell % row.Width, row.Y + cell / row.Width)] = 'H';
        foreach (var node in mirror.Nodes()) Mark(node.Middle, '*');
        foreach (var (row, _, _) in mirror.Enemies())
            Mark(_client.Playback.PositionOf(row.Id), row.Phase == Phase.Telegraph ? '!' : 'E');
        foreach (var row in mirror.Rows.PlayerRow.Where(row => row.Player != _client.Body.Player))
            Mark(_client.Playback.PositionOf(row.Body), 'P');
        foreach (var shot in _client.Sparks.Projectiles) Mark(shot.Position, 'o');
        Mark(_client.Body.Shown, '@');
        return marks;
    }

    private string Status()
    {
        var vitals = _client.Mirror.Rows.VitalsRow[_client.Body.Player];
        var bag =
            _client.Mirror.Bag.Select(stack => $"{stack.Count} {_client.Mirror.Content.ItemAt(stack.Item)?.Title}");
        return $"{(vitals.Life == Life.Alive ? $"{vitals.Hp} HP" : vitals.Life)}   {string.Join(", ", bag)}";
    }

    private string Tide() => string.Join("   ", Enumerable.Range(0, _client.Tide.Schedule.Sockets).Select(socket =>
    {
        var reading = _client.Tide.Read(socket);
        var land = reading.IsDocked ? _client.Mirror.Content.Lands[reading.Template].Title : "A land";
        return $"{land} ({_client.Mirror.Content.Home.Sockets[socket].Facing}) {reading.Hint}";
    }));
}
