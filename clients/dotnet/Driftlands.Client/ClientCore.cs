using System;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// A whole client, less its socket and its clock. <see cref="GameClient"/> adds those. Whoever brings their own
    /// calls <see cref="Open"/>, <see cref="Receive"/>, <see cref="Advance"/>, <see cref="TakeOutgoing"/> and
    /// <see cref="Closed"/>, from one thread, with seconds that count up from 0.
    /// </summary>
    public partial class ClientCore
    {
        private const double MaxCatchUpS = 0.25;

        private readonly Callbacks _calls = new();
        private readonly Timing _timing = new();
        private readonly Assembler _assembler = new();
        private readonly Waits _waits = new();
        private readonly Outbox _outbox;
        private readonly byte[] _key, _joinCode;
        private readonly string _name;
        private bool _hasSnapshot;
        private byte _snaps;
        private (Point At, Point Aim)? _lastPose;
        private double _nextTickS, _lastFrameS, _reportedS;
        private int _frames;

        /// <summary>A key is 16 secret bytes: the same key is the same player.</summary>
        /// <exception cref="ArgumentException">The key, code or name does not fit a Hello.</exception>
        public ClientCore(byte[] key, string name, string joinCode)
        {
            (_key, _name, _joinCode) = ((byte[])key.Clone(), name, Encoding.ASCII.GetBytes(joinCode));
            Greeting().Write(new WireWriter());
            _outbox = new Outbox(Outcomes, _calls);
            Mirror = new Mirror(Records, Outcomes, _calls);
            Playback = new Playback(Mirror, Records, Outcomes, _timing);
            Tide = new Tide(Mirror, Outcomes, _timing);
            Body = new Body(Mirror);
            Melee = new Melee(Mirror, Body, _outbox, _timing, Refusal);
            Sparks = new Sparks(Mirror, Body, _outbox, _timing, Refusal);
            ListenToTheHost();
        }

        /// <summary>The player has a body: on the first connection, and again on each later one.</summary>
        public event Action? Joined;

        /// <summary>The host's world.</summary>
        public Mirror Mirror { get; }

        /// <summary>An event for each outcome. It comes after its tick's rows.</summary>
        public Outcomes Outcomes { get; } = new();

        /// <summary>An event for each record, such as <c>Said</c>.</summary>
        public Records Records { get; } = new();

        /// <summary>Where to draw the others.</summary>
        public Playback Playback { get; }

        /// <summary>What is docked, and what is coming.</summary>
        public Tide Tide { get; }

        /// <summary>The player's own body, and the stick and aim that steer it.</summary>
        public Body Body { get; }

        /// <summary>Strikes, harvests and dashes.</summary>
        public Melee Melee { get; }

        /// <summary>The four sockets.</summary>
        public Sparks Sparks { get; }

        /// <summary>Whether the player has a body on this connection.</summary>
        public bool IsReady { get; private set; }

        /// <summary>The player's slot, which is the owner of the outcomes that are about them.</summary>
        public ushort Slot { get; private set; } = Names.None;

        /// <summary>The latest round trip, which includes the wait for the host's next tick.</summary>
        public double RttS => _timing.RttS;

        /// <summary>
        /// The content document. Keep it, and set it before a later join, which then need not fetch it.
        /// </summary>
        public byte[]? CachedContent { get; set; }

        /// <summary>Whether this host takes that command or record. One that it does not is never sent.</summary>
        public bool HostKnows<T>() where T : struct, IMessage => _outbox.HostKnows(default(T));

        /// <summary>
        /// Sends any command, with no prediction. Use <see cref="Melee"/> and <see cref="Sparks"/> for theirs.
        /// </summary>
        public Ticket Submit<T>(T command) where T : struct, ICommand =>
            IsReady ? _outbox.Submit(command) : Ticket.Unsent(null);

        /// <summary>Sends any record, such as <c>Say</c>.</summary>
        public void Send<T>(T record) where T : struct, IClientRecord => _outbox.Send(record);

        /// <summary>Ends once a condition holds. It is tried once a tick, while the player has a body.</summary>
        public Task Until(Func<bool> condition, CancellationToken cancel = default) => _waits.Add(condition, cancel);

        /// <summary>Steers the body until it is near a place. It opens no doors.</summary>
        /// <exception cref="NoPathException">There is no way there.</exception>
        public async Task WalkTo(Point goal, double within = 0.2, CancellationToken cancel = default)
        {
            try { await Until(new Route(Mirror, Body, goal, within).Steer, cancel); }
            finally { Body.Heading = default; }
        }

        /// <summary>A connection was made.</summary>
        public void Open(double nowS)
        {
            HangUp();
            _timing.MoveTo(nowS);
            _assembler.Clear();
            _snaps = 0;
            _outbox.Open();
            Send(Greeting());
        }

        /// <summary>A websocket message came. Records, rows and outcomes from a later version are skipped.</summary>
        /// <exception cref="MalformedException">The host broke the protocol. Close the connection.</exception>
        public void Receive(ReadOnlyMemory<byte> message, double nowS)
        {
            _timing.MoveTo(nowS);
            for (var records = new WireReader(message); records.Left > 0;)
            {
                var body = records.Frame(out var tag);
                if (_hasSnapshot || tag is Welcome.Tag or Chunk.Tag) Records.Raise(tag, body, _calls);
            }
        }

        /// <summary>
        /// Call it once a frame. It runs the ticks that are due, and moves what is drawn. If a handler has thrown since
        /// the last call, it then throws that.
        /// </summary>
        public void Advance(double nowS)
        {
            _timing.MoveTo(nowS);
            var elapsedS = _timing.NowS - _lastFrameS;
            _lastFrameS = _timing.NowS;
            if (!IsReady) _waits.Step(hasBody: false);
            if (_hasSnapshot)
            {
                Playback.Advance(_timing.NowS, elapsedS);
                Sparks.Fly(elapsedS, Playback);
                _nextTickS = Math.Max(_nextTickS, _timing.NowS - MaxCatchUpS);
                for (; _timing.LeftS(_nextTickS) == 0; _nextTickS += _timing.TickS) Step();
                Body.Show(1 - _timing.LeftS(_nextTickS) / _timing.TickS);
                Report();
            }
            _calls.Rethrow();
        }

        /// <summary>The next websocket message to send, or an empty one. Its bytes last until the next call.</summary>
        public ReadOnlyMemory<byte> TakeOutgoing() => _outbox.TakeMessage();

        /// <summary>The connection ended, and every unanswered ticket is lost.</summary>
        public void Closed(Close? code)
        {
            if (code == Close.ConfigVersion) CachedContent = null;
            HangUp();
        }

        private protected void Raise<T>(Action<T>? handlers, T value) => _calls.Run(handlers, value);

        private protected void EndWaits(Exception ending) => _waits.End(ending);

        private Hello Greeting() =>
            new(Protocol.Version, _key, _joinCode, CachedContent == null ? 0 : Fnv.Hash(CachedContent), _name);

        private void HangUp()
        {
            IsReady = _hasSnapshot = false;
            Sparks.End();
            _outbox.Close();
        }

        private void Step()
        {
            if (IsReady) _waits.Step(hasBody: true);
            if (!IsReady) return; // the code that was waiting may have left
            Sparks.Step();
            Body.Step();
            // The host ignores the downed, so the first pose after getting up is always news.
            var (at, aim) = (Body.Position, Body.Aim);
            var isNews = _lastPose is not { } last || !(at - last.At).IsZero || !(aim - last.Aim).IsZero;
            if (isNews && Body.IsAlive) Send(new Pose((float)at.X, (float)at.Y, (float)aim.X, (float)aim.Y, _snaps, 0));
            _lastPose = Body.IsAlive ? (at, aim) : null;
        }

        private void Report()
        {
            _frames++;
            if (_timing.PingDue() is not { } token) return;
            Send(new Ping(token));
            var framesPerS = _frames / (_timing.NowS - _reportedS);
            if (IsReady && RttS > 0)
                Send(new Telemetry((float)RttS * 1000, (float)Playback.BufferS * 1000, 0, (float)framesPerS, 0, 0));
            (_frames, _reportedS) = (0, _timing.NowS);
        }

        /// <summary>A predicted action is not begun if the host is sure to reject it.</summary>
        private Ticket? Refusal(double waitS) =>
            !IsReady ? Ticket.Unsent(null)
            : !Body.IsAlive ? Ticket.Unsent(Reason.ActorDead)
            : waitS > 0 ? Ticket.Unsent(Reason.OnCooldown)
            : null;
    }
}
