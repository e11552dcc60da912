using System;
using System.Collections.Generic;
using System.Linq;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// Predicts the player's own Sparks, in sockets 0 to 3: cooldowns, windups, projectiles and Blink. A press is
    /// remembered until the host answers it. After that the host's rows are the only truth.
    /// </summary>
    public sealed class Sparks
    {
        /// <summary>How many sockets a player has.</summary>
        public const int Sockets = 4;

        private const int FireCounts = 4096;
        private const uint ForkBits = 0xF;

        private readonly Mirror _mirror;
        private readonly Body _body;
        private readonly Outbox _outbox;
        private readonly Timing _timing;
        private readonly Func<double, Ticket?> _refusal;
        private readonly List<Press> _presses = new();
        private readonly List<Projectile> _projectiles = new();
        private readonly int[] _fireCounts = new int[Sockets];
        private ushort _slot;

        internal Sparks(Mirror mirror, Body body, Outbox outbox, Timing timing, Func<double, Ticket?> refusal)
        {
            (_mirror, _body, _outbox, _timing, _refusal) = (mirror, body, outbox, timing, refusal);
            mirror.Spawns.Removed += spawn =>
            {
                for (var i = _projectiles.Count - 1; i >= 0; i--)
                    if (_projectiles[i].Entity == spawn.NetworkId) _projectiles.RemoveAt(i);
            };
        }

        /// <summary>The player's own shots in flight.</summary>
        public IReadOnlyList<Projectile> Projectiles => _projectiles;

        /// <summary>A socket's Spark, with its mutations, the frame and gear folded in. Null if it is empty.</summary>
        public SparkStats? Stats(int socket) =>
            _mirror.Rows.LoadoutRow.Find(_body.Player)?.Sockets[socket] is { } stats
                && _mirror.Content.SparkAt(stats.Spark) != null
                ? stats
                : null;

        /// <summary>How long until a socket can be pressed.</summary>
        public double WaitS(int socket)
        {
            var readyS = Timer(socket) is { } timer ? _timing.SendTimeS(timer.ReadyTick) : 0;
            foreach (var press in _presses)
                if (press.Socket == socket) readyS = Math.Max(readyS, Math.Max(press.ReadyS, press.ResolvesS));
            return _timing.LeftS(readyS);
        }

        /// <summary>Fires a socket. It goes where the aim is when its windup ends.</summary>
        public Ticket Fire(int socket)
        {
            if (socket is < 0 or >= Sockets)
                throw new ArgumentOutOfRangeException(nameof(socket), socket, "Sockets run from 0 to 3.");
            if (_refusal(WaitS(socket)) is { } refused) return refused;
            if (Stats(socket) is not { } stats) return Ticket.Unsent(Reason.EmptySocket);
            var count = _fireCounts[socket] = (_fireCounts[socket] + 1) % FireCounts;
            var windupTicks = _mirror.Content.Ticks(_mirror.Content.SparkAt(stats.Spark)!.WindupS);
            var press = new Press
            {
                Socket = socket,
                SpawnId = (uint)(_slot << 18 | socket << 16 | count << 4),
                Stats = stats,
                Shape = _mirror.Rows.SparkShapeRow.Find(_body.Player)?.Sockets[socket],
                ResolvesS = _timing.NowS + windupTicks * _timing.TickS,
                ReadyS = _timing.NowS + stats.CooldownTicks * _timing.TickS,
            };
            _presses.Add(press);
            var ticket = _outbox.Submit(new FireSpark((byte)socket, (ushort)count));
            ticket.WhenAnswered(() => Forget(press, wasRejected: ticket.Reason != null));
            return ticket;
        }

        /// <summary>The player has joined: count on from the host's numbers.</summary>
        internal void Begin(ushort slot)
        {
            _slot = slot;
            for (var socket = 0; socket < Sockets; socket++) _fireCounts[socket] = Timer(socket)?.FireCount ?? 0;
        }

        internal void End() => _projectiles.Clear();

        internal void Step()
        {
            foreach (var press in _presses)
                if (_timing.LeftS(press.ResolvesS) == 0) Resolve(press);
        }

        internal void Fly(double elapsedS, Playback playback)
        {
            foreach (var shot in _projectiles)
                shot.Fly(elapsedS, playback.PositionOf(shot.Entity), _mirror.Content.Client.AdoptBlendS);
        }

        /// <summary>Adopts the host's projectile, if this shot is the player's own.</summary>
        internal void Confirm(SparkFired fired, Playback playback)
        {
            // On a fast link, the host's word can beat the tick in which the windup ends.
            foreach (var press in _presses)
                if (press.SpawnId == (fired.SpawnId & ~ForkBits)) Resolve(press);
            foreach (var shot in _projectiles)
                if (shot.SpawnId == fired.SpawnId && shot.Entity == 0 && playback.PositionOf(fired.Entity) is { } hosts)
                    shot.Adopt(fired.Entity, hosts);
        }

        private SparkTimer? Timer(int socket) => _mirror.Rows.CooldownRow.Find(_body.Player)?.Sockets[socket];

        private void Resolve(Press press)
        {
            var wasResolved = press.IsResolved;
            press.IsResolved = true;
            if (wasResolved || !_body.IsAlive) return;
            var archetype = _mirror.Content.SparkAt(press.Stats.Spark)!.Archetype;
            if (archetype == "movement") press.Blink = _body.StartBlink(press.Stats.Range, press.Stats.Speed);
            if (archetype == "projectile") Launch(press);
        }

        private void Launch(Press press)
        {
            var (origin, stats, aim) = (_body.Position, press.Stats, AssistedAim(press.Stats));
            int forks = press.Shape?.Forks ?? 1;
            for (var fork = 0; fork < forks; fork++)
            {
                // Fork 0 goes along the aim. The rest take turns to its right and left, further out.
                var way = aim.Turned((fork + 1) / 2 * (fork % 2 == 1 ? 1 : -1) * (press.Shape?.SpreadDeg ?? 0));
                var reach = _mirror.Ground.ClearDistance(origin, way, stats.Range);
                _projectiles.Add(
                    new Projectile(press.SpawnId + (uint)fork, stats.Spark, origin, way, stats.Speed, reach));
            }
        }

        /// <summary>Toward the enemy nearest the aim, among those in the cone, in range and in sight.</summary>
        private Point AssistedAim(SparkStats stats)
        {
            var (origin, aim) = (_body.Position, _body.Aim.Unit);
            if (stats.AssistDeg == 0) return aim;
            var arcDeg = 2 * stats.AssistDeg;
            return _mirror.Enemies()
                .Where(enemy => Geometry.InArc(origin, aim, stats.Range, arcDeg, enemy.Position, enemy.Radius))
                .Select(enemy => enemy.Position - origin)
                .Where(way => _mirror.Ground.ClearDistance(origin, way.Unit, way.Length) >= way.Length)
                .Select(way => way.Unit)
                .OrderBy(way => Geometry.DegreesBetween(aim, way))
                .DefaultIfEmpty(aim)
                .First();
        }

        private void Forget(Press press, bool wasRejected)
        {
            _presses.Remove(press);
            _projectiles.RemoveAll(shot => (shot.SpawnId & ~ForkBits) == press.SpawnId && shot.Entity == 0);
            if (wasRejected && press.Blink is { } blink) _body.UndoBlink(blink);
        }

        private sealed class Press
        {
            public int Socket;
            public uint SpawnId;
            public SparkStats Stats;
            public SparkShape? Shape;
            public double ResolvesS, ReadyS;
            public bool IsResolved;
            public int? Blink;
        }
    }
}
