using System.Collections.Generic;

namespace Driftlands.Client.Documents
{
    public sealed partial class SharedContent
    {
        /// <summary>The length of a tick.</summary>
        public double TickS => 1.0 / Netcode.TickRate;

        /// <summary>A time in whole ticks, as the host counts it.</summary>
        public int Ticks(double seconds) => (int)(seconds * Netcode.TickRate + 0.5);

        /// <summary>The item that a number on the wire stands for, or null.</summary>
        public Item? ItemAt(int number) => At(Items, Index.Items, number);

        /// <summary>The structure that a number on the wire stands for, or null for a relic.</summary>
        public Structure? StructureAt(int number) => At(Structures, Index.Structures, number);

        /// <summary>The enemy that a number on the wire stands for, or null.</summary>
        public EnemyLook? EnemyAt(int number) => At(Enemies, Index.Enemies, number);

        /// <summary>The Spark that a number on the wire stands for, or null for an empty socket.</summary>
        public Spark? SparkAt(int number) => At(Sparks, Index.Sparks, number);

        /// <summary>The frame that a number on the wire stands for, or else the default one.</summary>
        public PlayerFrame FrameAt(int number) => At(Frames, Index.Frames, number) ?? Frames[Player.DefaultFrame];

        private static T? At<T>(
            IReadOnlyDictionary<string, T> table, IReadOnlyList<string> index, int number) where T : class =>
            index.NameOf(number) is { } name && table.TryGetValue(name, out var entry) ? entry : null;
    }
}
