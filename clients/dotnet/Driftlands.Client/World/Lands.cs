using System;
using System.Collections.Generic;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>Matches each socket's row with its layout, whichever comes first.</summary>
    public sealed class Lands
    {
        private readonly Table<byte, LandRow> _rows;
        private readonly Callbacks _calls;
        private readonly Dictionary<int, LandLayout> _layouts = new();
        private readonly Dictionary<int, (long Epoch, long Cycle)> _departed = new();
        private readonly List<LandLayout> _docked = new();

        internal Lands(Table<byte, LandRow> rows, Callbacks calls)
        {
            (_rows, _calls) = (rows, calls);
            rows.Added += row => Settle(row.Socket);
            rows.Removed += Depart;
            rows.Changed += (old, row) =>
            {
                if (DockingOf(old) == DockingOf(row)) Settle(row.Socket);
                else Depart(old);
            };
        }

        /// <summary>A socket's row or layout came, changed or went. It is given the socket.</summary>
        public event Action<int>? Changed;

        /// <summary>The lands that can be walked on.</summary>
        public IReadOnlyList<LandLayout> Docked => _docked;

        /// <summary>
        /// Whether a land is docked whose shape is still on its way, so that the ground cannot be trusted.
        /// </summary>
        public bool AwaitsLayout { get; private set; }

        /// <summary>The land that is arriving at, docked at or leaving a socket, once its shape is known.</summary>
        public LandLayout? At(int socket) =>
            _layouts.TryGetValue(socket, out var layout) && _rows.Find((byte)socket) is { } row
                && DockingOf(row) == DockingOf(layout)
                ? layout
                : null;

        internal void Add(LandLayout layout)
        {
            _layouts[(int)layout.Socket] = layout;
            Settle((int)layout.Socket);
        }

        /// <summary>Call it once the rows have gone.</summary>
        internal void Clear()
        {
            _layouts.Clear();
            _departed.Clear();
        }

        private static (long, long) DockingOf(LandRow row) => (row.Epoch, row.Cycle);

        private static (long, long) DockingOf(LandLayout layout) => (layout.Epoch, layout.Cycle);

        private void Depart(LandRow row)
        {
            _departed[row.Socket] = DockingOf(row);
            Settle(row.Socket);
        }

        private void Settle(int socket)
        {
            var hasBoth =
                _layouts.TryGetValue(socket, out var layout) & _departed.TryGetValue(socket, out var departed);
            if (hasBoth && DockingOf(layout).CompareTo(departed) <= 0) _layouts.Remove(socket);
            _docked.Clear();
            AwaitsLayout = false;
            foreach (var row in _rows)
            {
                if (row.Stage != Stage.Docked) continue;
                if (At(row.Socket) is { } docked) _docked.Add(docked);
                else AwaitsLayout = true;
            }
            _calls.Run(Changed, socket);
        }
    }
}
