using System;

namespace Driftlands.Client
{
    /// <summary>One of the player's own shots. Draw it in place of its <see cref="Entity"/>.</summary>
    public sealed class Projectile
    {
        private readonly Point _end;
        private readonly double _speed;
        private Point _gap;
        private double _gapShare = 1;

        internal Projectile(uint spawnId, ushort spark, Point origin, Point direction, double speed, double reach) =>
            (SpawnId, Spark, Position, Direction, _speed, _end) =
                (spawnId, spark, origin, direction, speed, origin + direction * reach);

        /// <summary>What the host's SparkFired knows it by.</summary>
        public uint SpawnId { get; }

        /// <summary>Its Spark's number in the content.</summary>
        public ushort Spark { get; }

        /// <summary>Where to draw it in this frame.</summary>
        public Point Position { get; private set; }

        /// <summary>The way that it flies.</summary>
        public Point Direction { get; }

        /// <summary>The network id of the host's projectile, or 0 until that has been adopted.</summary>
        public uint Entity { get; private set; }

        internal void Adopt(uint entity, Point hosts) => (Entity, _gap) = (entity, Position - hosts);

        internal void Fly(double elapsedS, Point? hosts, double blendS)
        {
            var next = Position + Direction * (_speed * elapsedS);
            if (hosts is { } theirs)
            {
                // Closing the gap must never look like flying backward.
                _gapShare = Math.Max(0, _gapShare - elapsedS / Math.Max(blendS, 2 * _gap.Length / _speed));
                next = theirs + _gap * _gapShare;
                if (_gapShare > 0) next += Direction * Math.Max(0, (Position - next).Dot(Direction));
            }
            // It runs ahead of the host's, so it must wait at a wall that the host's has yet to reach.
            Position = next - Direction * Math.Max(0, (next - _end).Dot(Direction));
        }
    }
}
