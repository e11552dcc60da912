using Driftlands.Client;

namespace Sample;

/// <summary>A terminal tells of no key's release, so a direction holds until another is pressed.</summary>
class Keyboard(GameClient client, Screen screen)
{
    public const string Help = "WASD or arrows walk, X stops, Space strikes, E dashes, 1-4 fire, Q quits";
    private const double AimUnits = 4;

    /// <summary>False once the player has quit.</summary>
    public bool Steer()
    {
        while (Console.KeyAvailable)
            switch (Console.ReadKey(intercept: true).Key)
            {
                case ConsoleKey.W or ConsoleKey.UpArrow: Walk(0, -1); break;
                case ConsoleKey.S or ConsoleKey.DownArrow: Walk(0, 1); break;
                case ConsoleKey.A or ConsoleKey.LeftArrow: Walk(-1, 0); break;
                case ConsoleKey.D or ConsoleKey.RightArrow: Walk(1, 0); break;
                case ConsoleKey.X: Walk(0, 0); break;
                case ConsoleKey.Spacebar: screen.Follow(client.Melee.Strike()); break;
                case ConsoleKey.E: screen.Follow(client.Melee.Dash()); break;
                case >= ConsoleKey.D1 and <= ConsoleKey.D4 and var digit:
                    screen.Follow(client.Sparks.Fire(digit - ConsoleKey.D1));
                    break;
                case ConsoleKey.Q or ConsoleKey.Escape: return false;
            }
        return true;
    }

    private void Walk(int east, int south)
    {
        client.Body.Heading = new Point(east, south);
        client.Body.Aim = client.Body.Heading * AimUnits;
    }
}
