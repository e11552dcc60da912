using System;

namespace Driftlands.Client.Wire
{
    /// <summary>The latest row of a kind that a world has only one of.</summary>
    public sealed class OneRow<TRow> where TRow : struct
    {
        internal OneRow() { }

        /// <summary>The row came or was replaced, or it went (null).</summary>
        public event Action<TRow?>? Changed;

        /// <summary>Null until the host sends it, which an earlier host may never do.</summary>
        public TRow? Row { get; private set; }

        internal void Store(TRow? row, Callbacks calls) => calls.Run(Changed, Row = row);

        internal void Remove(Callbacks calls)
        {
            if (Row != null) Store(null, calls);
        }

        internal void Clear(Callbacks calls) => Remove(calls);
    }
}
