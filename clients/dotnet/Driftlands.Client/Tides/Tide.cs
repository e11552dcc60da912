using System;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>The tide as it stands, by an estimate of the host's clock.</summary>
    public sealed class Tide
    {
        private const double MaxLeadS = 5;

        private readonly Mirror _mirror;
        private readonly Timing _timing;
        private Schedule? _schedule;
        private double _hostT, _floorT, _syncedS;

        internal Tide(Mirror mirror, Outcomes outcomes, Timing timing)
        {
            (_mirror, _timing) = (mirror, timing);
            outcomes.TideSkipped += (skip, _) => _schedule = ScheduleFrom(skip.ActivationT);
            mirror.Rows.Clock.Changed += row =>
            {
                if (row is { } clock) Sync(clock.T);
            };
        }

        /// <summary>Tide time, in Unix seconds. It waits for a host that has gone silent.</summary>
        public double T => Math.Max(_floorT, _hostT + Math.Clamp(_timing.NowS - _syncedS, 0, MaxLeadS));

        /// <summary>The forecast, for any time.</summary>
        public Schedule Schedule => _schedule ??= ScheduleFrom(null);

        /// <summary>One socket, at this moment.</summary>
        public SocketReading Read(int socket) => Schedule.Read(socket, T);

        internal void Begin()
        {
            _schedule = null;
            Sync(_mirror.Snapshot.T);
        }

        private Schedule ScheduleFrom(long? activationT) =>
            new(_mirror.Snapshot.Seed, _mirror.Content.Tide, _mirror.Snapshot.Tide, activationT);

        /// <summary>A time that merely came late does not turn the estimate back.</summary>
        private void Sync(long t) => (_floorT, _hostT, _syncedS) = (t >= _hostT ? T : t, t, _timing.NowS);
    }
}
