using System.Collections.Generic;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>Home, the docked lands and the structures, by cell.</summary>
    public sealed class Ground
    {
        private const char Water = '~';

        private readonly SharedContent _content;
        private readonly Lands _lands;
        private readonly Dictionary<(int, int), int> _blockers = new();

        internal Ground(SharedContent content, Lands lands) => (_content, _lands) = (content, lands);

        /// <summary>
        /// A cell's letter: <c>~</c> water, <c>.</c> ground, <c>,</c> shore, <c>#</c> rock or <c>=</c> causeway.
        /// </summary>
        public char TerrainAt(int x, int y)
        {
            var home = _content.Home;
            var letter = LetterAt(home.Terrain, x - home.Origin[0], y - home.Origin[1]);
            for (var i = 0; letter == Water && i < _lands.Docked.Count; i++)
            {
                var land = _lands.Docked[i];
                letter = LetterAt(land.Terrain, x - (int)land.X, y - (int)land.Y);
            }
            return letter;
        }

        /// <summary>Whether a body can be in a cell.</summary>
        public bool IsWalkable(int x, int y) => TerrainAt(x, y) is '.' or ',' or '=' && !IsBlocked(x, y);

        /// <summary>Whether a cell stops a shot. Water does not.</summary>
        public bool IsSolid(int x, int y) => TerrainAt(x, y) == '#' || IsBlocked(x, y);

        internal void Cover(StructureRow row) => Count(row, 1);

        internal void Uncover(StructureRow row) => Count(row, -1);

        private static char LetterAt(IReadOnlyList<string> rows, int x, int y) =>
            y >= 0 && y < rows.Count && x >= 0 && x < rows[y].Length ? rows[y][x] : Water;

        private bool IsBlocked(int x, int y) => _blockers.TryGetValue((x, y), out var count) && count > 0;

        private void Count(StructureRow row, int change)
        {
            if (row.Open || _content.StructureAt(row.Structure) is null or { Kind: "floor" }) return;
            for (int y = row.Y; y < row.Y + row.Height; y++)
                for (int x = row.X; x < row.X + row.Width; x++)
                    _blockers[(x, y)] = _blockers.GetValueOrDefault((x, y)) + change;
        }
    }
}
