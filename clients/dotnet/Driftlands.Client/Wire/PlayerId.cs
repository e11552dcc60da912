using System;
using System.Buffers.Binary;
using System.Globalization;

namespace Driftlands.Client.Wire
{
    /// <summary>The 16 bytes that name a player for good. They are no secret.</summary>
    public readonly struct PlayerId : IEquatable<PlayerId>
    {
        private readonly long _first, _last;

        private PlayerId(long first, long last) => (_first, _last) = (first, last);

        /// <summary>From 32 hex digits, as documents have it.</summary>
        public static PlayerId Parse(string hex) =>
            hex.Length == 32
                ? new(Half(hex[..16]), Half(hex[16..]))
                : throw new FormatException("A player id is 32 hex digits.");

        /// <summary>As 32 hex digits.</summary>
        public override string ToString() => $"{Swapped(_first):x16}{Swapped(_last):x16}";

        /// <inheritdoc/>
        public bool Equals(PlayerId other) => _first == other._first && _last == other._last;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PlayerId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => _first.GetHashCode();

        /// <summary>Whether they name one player.</summary>
        public static bool operator ==(PlayerId a, PlayerId b) => a.Equals(b);

        /// <summary>Whether they name two players.</summary>
        public static bool operator !=(PlayerId a, PlayerId b) => !a.Equals(b);

        internal static PlayerId Read(ref WireReader reader) => new(reader.I64(), reader.I64());

        internal void Write(WireWriter writer)
        {
            writer.I64(_first);
            writer.I64(_last);
        }

        private static long Half(string hex) => Swapped(long.Parse(hex, NumberStyles.HexNumber));

        private static long Swapped(long half) => BinaryPrimitives.ReverseEndianness(half);
    }
}
