using System;
using System.Collections.Generic;

namespace Driftlands.Client
{
    /// <summary>A place or a direction, in cells. X grows eastward, and Y southward.</summary>
    public readonly struct Point
    {
        /// <summary>Takes X, then Y.</summary>
        public Point(double x, double y) => (X, Y) = (x, y);

        /// <summary>Eastward.</summary>
        public double X { get; }

        /// <summary>Southward.</summary>
        public double Y { get; }

        /// <summary>Its distance from (0, 0).</summary>
        public double Length => Math.Sqrt(Dot(this));

        /// <summary>Its direction, 1 long. East, if it has none.</summary>
        public Point Unit => Length > 1e-9 ? new(X / Length, Y / Length) : new(1, 0);

        internal bool IsZero => X == 0 && Y == 0;

        internal (int X, int Y) Cell => ((int)Math.Floor(X), (int)Math.Floor(Y));

        /// <summary>The middle of a cell.</summary>
        public static Point MiddleOf(long x, long y) => new(x + 0.5, y + 0.5);

        /// <summary>The sum.</summary>
        public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y);

        /// <summary>The way from the second to the first.</summary>
        public static Point operator -(Point a, Point b) => new(a.X - b.X, a.Y - b.Y);

        /// <summary>That many times as long.</summary>
        public static Point operator *(Point a, double factor) => new(a.X * factor, a.Y * factor);

        /// <summary>How far away another is.</summary>
        public double DistanceTo(Point other) => (other - this).Length;

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X:0.###}, {Y:0.###})");

        internal static Point Of(IReadOnlyList<double> pair) => new(pair[0], pair[1]);

        internal double Dot(Point other) => X * other.X + Y * other.Y;

        internal Point Approach(Point goal, double stride) =>
            DistanceTo(goal) <= stride ? goal : this + (goal - this).Unit * stride;

        internal Point Between(Point other, double share) => this + (other - this) * share;

        internal Point Turned(double degrees)
        {
            double sin = Math.Sin(degrees * Math.PI / 180), cos = Math.Cos(degrees * Math.PI / 180);
            return new(X * cos - Y * sin, X * sin + Y * cos);
        }
    }
}
