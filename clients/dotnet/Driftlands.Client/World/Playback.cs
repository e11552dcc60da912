using System;
using System.Collections.Generic;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>Where to draw every other body: a little in the past, between two of the host's ticks.</summary>
    public sealed class Playback
    {
        // What no buffer at this end can undo: a player's poses reach the host in bunches, and
        // knockback starts with a jolt.
        private const double PlayerSmoothingS = 0.06, EnemySmoothingS = 0.03;

        private readonly Mirror _mirror;
        private readonly Dictionary<uint, Track> _tracks = new();
        private readonly Stack<Track> _spareTracks = new();
        private Timeline? _timeline;

        internal Playback(Mirror mirror, Records records, Outcomes outcomes, Timing timing)
        {
            _mirror = mirror;
            records.State += state => _timeline?.Arrived(state.Tick, timing.NowS);
            mirror.Rows.Transform.Added += row =>
            {
                _tracks[row.Id] = _spareTracks.TryPop(out var spare) ? spare : new Track();
                Cut(row.Id);
            };
            mirror.Rows.Transform.Changed += (_, row) => _tracks[row.Id].Add(mirror.Tick, new Point(row.X, row.Y));
            mirror.Rows.Transform.Removed += row =>
            {
                if (_tracks.Remove(row.Id, out var track)) _spareTracks.Push(track);
            };
            outcomes.PlayerSnapped += (snap, _) => Cut(mirror.Rows.PlayerRow.Find(snap.Player)?.Body ?? 0);
        }

        /// <summary>How far behind the host they are drawn. It grows with the link's jitter.</summary>
        public double BufferS => _timeline?.BufferS ?? 0;

        /// <summary>Where to draw a body in this frame, or null if there is no such body.</summary>
        public Point? PositionOf(uint body) => _tracks.TryGetValue(body, out var track) ? track.Shown : null;

        internal void Begin() => _timeline = new Timeline(_mirror.Content);

        internal void Advance(double nowS, double elapsedS)
        {
            if (_timeline == null) return;
            _timeline.Advance(nowS, elapsedS);
            foreach (var (body, track) in _tracks)
            {
                var smoothingS = _mirror.Rows.EnemyRow.Find(body) == null ? PlayerSmoothingS : EnemySmoothingS;
                var share = _mirror.Rows.EffectRow.Find(body) == null ? 1 - Math.Exp(-elapsedS / smoothingS) : 1;
                track.Shown = track.Shown.Between(track.At(_timeline.ShownTick), share);
            }
        }

        private void Cut(uint body)
        {
            if (_mirror.PositionOf(body) is { } at) _tracks[body].StartAt(_mirror.Tick, at);
        }
    }
}
