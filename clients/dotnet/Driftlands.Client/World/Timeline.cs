using System;
using Driftlands.Client.Documents;

namespace Driftlands.Client
{
    /// <summary>Relates the host's ticks to this end's clock, and plays them back smoothly, a little late.</summary>
    internal sealed class Timeline
    {
        private const int WindowTicks = 250;
        private const int LateTicksInAStall = 3;
        private const double MaxSlew = 0.1, SlewPerTickBehind = 0.05;

        private readonly double _tickS;
        private readonly ClientTuning _tuning;

        // Each recent tick's arrival time, less its own time.
        private readonly Recent<double> _offsetsS = new(WindowTicks);
        private double _leastOffsetS, _jitterS, _latestTick;
        private int _lateTicks;

        public Timeline(SharedContent content) => (_tickS, _tuning) = (content.TickS, content.Client);

        /// <summary>The fractional tick at which other bodies are shown.</summary>
        public double ShownTick { get; private set; }

        public double BufferS =>
            Math.Min(MaxBufferS, Math.Max(_tuning.MinBufferMs / 1000.0, _tickS + _jitterS * _tuning.JitterMultiple));

        private double MaxBufferS => _tuning.MaxBufferMs / 1000.0;

        public void Arrived(uint tick, double nowS)
        {
            var offsetS = nowS - tick * _tickS;
            // A host that stalled has dropped ticks for good, so older arrivals no longer count.
            _lateTicks = offsetS - _leastOffsetS > MaxBufferS ? _lateTicks + 1 : 0;
            if (_lateTicks >= LateTicksInAStall) _offsetsS.Clear();
            _offsetsS.Add(offsetS);
            var (least, sum) = (offsetS, 0.0);
            for (var i = 0; i < _offsetsS.Count; i++)
                (least, sum) = (Math.Min(least, _offsetsS[i]), sum + _offsetsS[i]);
            (_leastOffsetS, _jitterS) = (least, sum / _offsetsS.Count - least);
            // The host says nothing of ticks in which nothing happened, so playback may skip them.
            if (ShownTick >= _latestTick) ShownTick = Math.Max(ShownTick, Math.Min(tick - 1.0, WantedTick(nowS)));
            _latestTick = tick;
        }

        public void Advance(double nowS, double elapsedS)
        {
            var step = elapsedS / _tickS;
            var behind = Math.Min(WantedTick(nowS), _latestTick + step) - ShownTick - step;
            var isTooFar = behind * _tickS > 2 * MaxBufferS;
            var slew = Math.Clamp(behind * SlewPerTickBehind, -MaxSlew, MaxSlew);
            ShownTick = Math.Min(_latestTick, ShownTick + step + (isTooFar ? behind : step * slew));
        }

        private double WantedTick(double nowS) => (nowS - BufferS - _leastOffsetS) / _tickS;
    }
}
