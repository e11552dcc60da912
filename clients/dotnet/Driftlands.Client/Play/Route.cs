using System.Collections.Generic;

namespace Driftlands.Client
{
    /// <summary>
    /// A walk to a place, cell by cell. It plans again if the way is shut, or the body is moved off it.
    /// </summary>
    internal sealed class Route
    {
        private const double StrayedUnits = 2.5, BrakingUnits = 0.5;
        private static readonly (int, int)[] Moves =
            { (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1) };

        private readonly Mirror _mirror;
        private readonly Body _body;
        private readonly Point _goal;
        private readonly double _within;
        private readonly Stack<(int X, int Y)> _ahead = new();

        public Route(Mirror mirror, Body body, Point goal, double within) =>
            (_mirror, _body, _goal, _within) = (mirror, body, goal, within);

        /// <summary>Sets the body's heading for one tick, and says whether it has arrived.</summary>
        public bool Steer()
        {
            var here = _body.Position;
            _body.Heading = default;
            if (here.DistanceTo(_goal) <= _within) return true;
            if (_mirror.Lands.AwaitsLayout) return false;
            if (_ahead.TryPeek(out var next) && next == here.Cell) _ahead.Pop();
            if (!_ahead.TryPeek(out next) || !IsWalkable(next) || here.DistanceTo(Middle(next)) > StrayedUnits)
                Plan(here.Cell);
            _body.Heading = _ahead.TryPeek(out next) ? (Middle(next) - here).Unit : (_goal - here) * (1 / BrakingUnits);
            return false;
        }

        private static Point Middle((int X, int Y) cell) => Point.MiddleOf(cell.X, cell.Y);

        private bool IsWalkable((int X, int Y) cell) => _mirror.Ground.IsWalkable(cell.X, cell.Y);

        /// <summary>Breadth first, to the goal's own cell or one whose middle is near enough.</summary>
        private void Plan((int X, int Y) start)
        {
            _ahead.Clear();
            var cameFrom = new Dictionary<(int, int), (int, int)> { [start] = start };
            var frontier = new Queue<(int X, int Y)>(new[] { start });
            while (frontier.TryDequeue(out var cell))
            {
                if (cell == _goal.Cell || Middle(cell).DistanceTo(_goal) <= _within)
                {
                    for (; cell != start; cell = cameFrom[cell]) _ahead.Push(cell);
                    return;
                }
                foreach (var (dx, dy) in Moves)
                {
                    var to = (X: cell.X + dx, Y: cell.Y + dy);
                    var isClear = IsWalkable(to)
                        && (dx * dy == 0 || (IsWalkable((to.X, cell.Y)) && IsWalkable((cell.X, to.Y))));
                    if (isClear && cameFrom.TryAdd(to, cell)) frontier.Enqueue(to);
                }
            }
            throw new NoPathException(_goal);
        }
    }
}
