using System;
using System.Globalization;
using System.Linq;
using Driftlands.Client.Documents;

namespace Driftlands.Client
{
    /// <summary>Which land is at which socket, at any time. The formulas are in docs/tide.md.</summary>
    public sealed class Schedule
    {
        private const long OffsetSalt = 1, DeckSalt = 2, VariationSalt = 3;

        private readonly long _seed, _strideS, _firstDockT;
        private readonly TideConfig _config;
        private readonly SentTide _state;

        // The land last read at each socket, so that a frame shuffles no deck.
        private readonly (long Cycle, string? Template)[] _lands;

        /// <summary>
        /// From a snapshot's seed and tide. A sandbox may since have given that another activation time.
        /// </summary>
        public Schedule(string seed, TideConfig config, SentTide state, long? activationT = null)
        {
            (_seed, _config, _state) = (long.Parse(seed, NumberStyles.HexNumber), config, state);
            _strideS = (state.WindowS + state.GapS) / state.Sockets;
            _firstDockT = (activationT ?? state.ActivationT) + (long)(Hash(OffsetSalt) % (ulong)_strideS);
            _lands = new (long, string?)[state.Sockets];
        }

        /// <summary>How many places there are to dock.</summary>
        public int Sockets => _lands.Length;

        /// <summary>One socket at a time in Unix seconds. A fraction makes the light change smoothly.</summary>
        public SocketReading Read(int socket, double t)
        {
            var (cycleS, firstT) = (_state.WindowS + _state.GapS, _firstDockT + socket * _strideS);
            var cycle = (long)Math.Floor((t - firstT) / cycleS);
            var dockedT = firstT + cycle * cycleS;
            if (_lands[socket].Template == null || _lands[socket].Cycle != cycle)
                _lands[socket] = (cycle, Template(cycle * Sockets + socket));
            var (template, seed) = (_lands[socket].Template!, Fold(Fold(Hash(VariationSalt), socket), cycle));
            var goneS = t - dockedT - _state.WindowS;
            if (goneS >= 0)
                return new(cycle, template, seed, null, 0, goneS < _config.EvictionGraceS ? 1 : 0, dockedT + cycleS, t);
            var progress = (t - dockedT) / _state.WindowS;
            var amber = Math.Max(0, 1 - progress / _config.ArrivalFrac);
            var violet = Math.Max(0, (progress - (1 - _config.DriftOutFrac)) / _config.DriftOutFrac);
            return new(cycle, template, seed, progress, amber, violet, dockedT + _state.WindowS, t);
        }

        /// <summary>One step of splitmix64.</summary>
        private static ulong Fold(ulong hash, long value)
        {
            var z = (hash ^ (ulong)value) + 0x9E3779B97F4A7C15;
            z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
            z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
            return z ^ (z >> 31);
        }

        private ulong Hash(long salt) => Fold(Fold(Fold(0, _seed), salt), _state.Epoch);

        private string Template(long docking)
        {
            var era = _state.Pending.LastOrDefault(each => each.Start.Docking <= docking);
            var (pool, start) = ((era?.Pool ?? _state.Pool).ToArray(), era?.Start ?? _state.PoolStart);
            var rounds = (long)Math.Floor((double)(docking - start.Docking) / pool.Length);
            var round = start.Round + rounds;
            var followsAChange = rounds == 0 && start.Recent.Count > 0;
            var recent = (followsAChange ? start.Recent : Shuffled(pool, round - 1).TakeLast(Sockets)).ToArray();
            var deck = Shuffled(pool, round);
            for (var i = 0; i < Sockets; i++)
            {
                var barred = recent.Skip(i);
                var j = Array.FindIndex(deck, i, name => !barred.Contains(name));
                (deck[i], deck[j]) = (deck[j], deck[i]);
            }
            return deck[docking - start.Docking - rounds * pool.Length];
        }

        private string[] Shuffled(string[] pool, long round)
        {
            var deck = pool.ToArray();
            for (var i = deck.Length - 1; i > 0; i--)
            {
                var j = Fold(Fold(Hash(DeckSalt), round), i) % (ulong)(i + 1);
                (deck[i], deck[j]) = (deck[j], deck[i]);
            }
            return deck;
        }
    }
}
