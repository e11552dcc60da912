using System;

namespace Driftlands.Client
{
    /// <summary>
    /// The client's sense of time: its own clock, the round trip, and the host's tick. It reads no clock.
    /// </summary>
    internal sealed class Timing
    {
        private const double PingPeriodS = 1, RoundingS = 1e-6;
        private const int Samples = 8;

        private readonly Recent<double> _roundTripsS = new(Samples);
        private readonly Recent<(uint Token, double SentS)> _pings = new(Samples);
        private uint _lastToken;
        private double _nextPingS, _tickZeroS;

        public double NowS { get; private set; }

        public double TickS { get; set; }

        public double RttS => _roundTripsS.Count > 0 ? _roundTripsS.Last : 0;

        /// <summary>A message may have come before the frame that was last drawn, but time never goes back.</summary>
        public void MoveTo(double nowS) => NowS = Math.Max(NowS, nowS);

        /// <summary>How long until then; exactly 0 once it has come.</summary>
        public double LeftS(double untilS) => untilS > NowS + RoundingS ? untilS - NowS : 0;

        /// <summary>The token of a Ping to send now, if it is time for one.</summary>
        public uint? PingDue()
        {
            if (LeftS(_nextPingS) > 0) return null;
            _nextPingS = NowS + PingPeriodS;
            _pings.Add((++_lastToken, NowS));
            return _lastToken;
        }

        public void Ponged(uint token)
        {
            for (var i = 0; i < _pings.Count; i++)
                if (_pings[i].Token == token) _roundTripsS.Add(NowS - _pings[i].SentS);
        }

        public void Heard(uint tick) => _tickZeroS = NowS - tick * TickS;

        /// <summary>When to send a command for it to reach the host no earlier than a tick.</summary>
        public double SendTimeS(uint tick)
        {
            var quickestS = RttS;
            for (var i = 0; i < _roundTripsS.Count; i++) quickestS = Math.Min(quickestS, _roundTripsS[i]);
            return _tickZeroS + tick * TickS - quickestS;
        }
    }
}
