using System;

namespace Driftlands.Client
{
    /// <summary>Angles, arcs and rays.</summary>
    internal static class Geometry
    {
        private const double DegreesPerRadian = 180 / Math.PI;

        public static double DegreesBetween(Point first, Point second) =>
            Math.Acos(Math.Clamp(first.Dot(second), -1, 1)) * DegreesPerRadian;

        /// <summary>Whether any of a circle lies in the arc about the direction <paramref name="aim"/>.</summary>
        public static bool InArc(Point origin, Point aim, double reach, double arcDeg, Point centre, double radius)
        {
            var distance = origin.DistanceTo(centre);
            if (distance > reach + radius) return false;
            if (distance <= radius) return true;
            var halfWidthDeg = Math.Asin(radius / distance) * DegreesPerRadian;
            return DegreesBetween(aim, (centre - origin).Unit) <= arcDeg / 2 + halfWidthDeg;
        }

        /// <summary>How far a shot goes, up to a limit. It visits each cell on its way, so it cannot tunnel.</summary>
        public static double ClearDistance(this Ground ground, Point origin, Point direction, double limit)
        {
            var (x, y) = origin.Cell;
            double crossesX = FirstCrossing(origin.X, direction.X), crossesY = FirstCrossing(origin.Y, direction.Y);
            while (Math.Min(crossesX, crossesY) is var distance && distance < limit)
            {
                if (crossesX <= crossesY)
                    (x, crossesX) = (x + Math.Sign(direction.X), crossesX + Math.Abs(1 / direction.X));
                else (y, crossesY) = (y + Math.Sign(direction.Y), crossesY + Math.Abs(1 / direction.Y));
                if (ground.IsSolid(x, y)) return distance;
            }
            return limit;
        }

        private static double FirstCrossing(double from, double pace) =>
            pace == 0 ? double.PositiveInfinity : (Math.Floor(from) + (pace > 0 ? 1 : 0) - from) / pace;
    }
}
