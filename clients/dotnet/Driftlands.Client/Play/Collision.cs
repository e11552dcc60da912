using System;
using Driftlands.Client.Documents;

namespace Driftlands.Client
{
    /// <summary>
    /// A body is a square, <c>radius</c> from its middle to each side, that slides along unwalkable cells.
    /// </summary>
    internal static class Collision
    {
        private const double MaxStep = 0.5; // under one cell, so that no speed carries a body through a wall
        private const double Skin = 1e-3; // wider than the wire's rounding, so that a resting body stays clear

        public static bool Fits(this Ground ground, Point at, double radius)
        {
            var (west, north) = new Point(at.X - radius, at.Y - radius).Cell;
            var (east, south) = new Point(at.X + radius, at.Y + radius).Cell;
            return ground.IsWalkable(west, north) && ground.IsWalkable(east, south) && ground.IsWalkable(west, south)
                && ground.IsWalkable(east, north);
        }

        /// <summary>Moves one axis at a time, stopping against whatever is in the way.</summary>
        public static Point Slide(this Ground ground, Point from, Point by, double radius)
        {
            var steps = (int)Math.Ceiling(Math.Max(Math.Abs(by.X), Math.Abs(by.Y)) / MaxStep);
            double x = from.X, y = from.Y, dx = by.X / steps, dy = by.Y / steps;
            for (var i = 0; i < steps; i++)
            {
                if (dx != 0) x = ground.Fits(new(x + dx, y), radius) ? x + dx : AgainstWall(x, dx, radius);
                if (dy != 0) y = ground.Fits(new(x, y + dy), radius) ? y + dy : AgainstWall(y, dy, radius);
            }
            return new(x, y);
        }

        /// <summary>The step to take. Someone who walks straight at a gap and clips its corner is turned in.</summary>
        public static Point RoundCorner(
            this Ground ground, Point at, Point step, Point heading, double radius, ClientTuning tuning)
        {
            var goesAlongX = Math.Abs(heading.X) > Math.Abs(heading.Y);
            double Ahead(Point point) => goesAlongX ? point.X : point.Y;
            double Aside(Point point) => goesAlongX ? point.Y : point.X;
            Point Made(double ahead, double aside) => goesAlongX ? new(ahead, aside) : new(aside, ahead);

            var isStraight = Math.Abs(Aside(heading)) < Math.Abs(Ahead(heading)) * tuning.SlipSlope;
            if (!isStraight || ground.Fits(at + step, radius)) return step;
            var middle = Math.Floor(Aside(at)) + 0.5;
            double offset = middle - Aside(at), reach = Math.Abs(Ahead(step));
            if (Math.Abs(offset) > tuning.SlipUnits || !ground.Fits(Made(Ahead(at + step), middle), radius))
                return step;
            return Made(Ahead(step), Math.Clamp(offset, -reach, reach));
        }

        /// <summary>The middle of the nearest walkable cell: the first, in reading order.</summary>
        public static Point? NearestFreeSpot(this Ground ground, Point at, int reach)
        {
            var (cell, least) = (at.Cell, double.PositiveInfinity);
            Point? nearest = null;
            for (var y = cell.Y - reach; y <= cell.Y + reach; y++)
                for (var x = cell.X - reach; x <= cell.X + reach; x++)
                {
                    var spot = Point.MiddleOf(x, y);
                    if (at.DistanceTo(spot) < least && ground.IsWalkable(x, y))
                        (nearest, least) = (spot, at.DistanceTo(spot));
                }
            return nearest;
        }

        private static double AgainstWall(double position, double step, double radius) => step > 0
            ? Math.Max(position, Math.Floor(position + step + radius) - radius - Skin)
            : Math.Min(position, Math.Floor(position + step - radius) + 1 + radius + Skin);
    }
}
