using System;
using System.Collections.Generic;

// Outside Documents, so that a game can use these without importing a Node or a Camera beside its engine's.
namespace Driftlands.Client
{
    /// <summary>
    /// Between names and the numbers that the wire has for them: <c>content.Index.Items.NumberOf("rope")</c>.
    /// </summary>
    public static class Names
    {
        /// <summary>The number of nothing, of nobody's slot, and of what the content no longer has.</summary>
        public const ushort None = 0xFFFF;

        /// <summary>The name that a number stands for, or null.</summary>
        public static string? NameOf(this IReadOnlyList<string> index, int number) =>
            number < index.Count ? index[number] : null;

        /// <summary>The number that stands for a name.</summary>
        /// <exception cref="ArgumentException">
        /// The content lacks it. The message lists the names that it has.
        /// </exception>
        public static ushort NumberOf(this IReadOnlyList<string> index, string name)
        {
            var number = index.NumberOrNone(name);
            return number != None
                ? number
                : throw new ArgumentException($"'{name}' is not among: {string.Join(", ", index)}.");
        }

        internal static ushort NumberOrNone(this IReadOnlyList<string> index, string? name)
        {
            for (var number = 0; number < index.Count; number++)
                if (index[number] == name) return (ushort)number;
            return None;
        }
    }
}
