using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Driftlands.Client.Wire
{
    /// <summary>The latest rows of one kind, by their first field. A <c>foreach</c> allocates nothing.</summary>
    public sealed class Table<TKey, TRow> : IReadOnlyCollection<TRow> where TKey : struct where TRow : struct
    {
        private readonly Dictionary<TKey, TRow> _rows = new();
        private readonly Func<TRow, TKey> _keyOf;

        internal Table(Func<TRow, TKey> keyOf) => _keyOf = keyOf;

        /// <summary>A row came for a key that had none.</summary>
        public event Action<TRow>? Added;

        /// <summary>A row was replaced: the old one, and then the new.</summary>
        public event Action<TRow, TRow>? Changed;

        /// <summary>A row went. Every row goes when a new connection's snapshot comes.</summary>
        public event Action<TRow>? Removed;

        /// <inheritdoc/>
        public int Count => _rows.Count;

        /// <summary>The row for a key that has one.</summary>
        public TRow this[TKey key] => _rows[key];

        /// <summary>The row for a key, or null.</summary>
        public TRow? Find(TKey key) => _rows.TryGetValue(key, out var row) ? row : null;

        /// <summary>The rows, in no set order.</summary>
        public Dictionary<TKey, TRow>.ValueCollection.Enumerator GetEnumerator() => _rows.Values.GetEnumerator();

        IEnumerator<TRow> IEnumerable<TRow>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Store(TRow row, Callbacks calls)
        {
            var key = _keyOf(row);
            var replaces = _rows.TryGetValue(key, out var old);
            _rows[key] = row;
            if (replaces) calls.Run(Changed, old, row);
            else calls.Run(Added, row);
        }

        internal void Remove(TKey key, Callbacks calls)
        {
            if (_rows.Remove(key, out var old)) calls.Run(Removed, old);
        }

        internal void Clear(Callbacks calls)
        {
            foreach (var key in _rows.Keys.ToArray()) Remove(key, calls);
        }
    }
}
