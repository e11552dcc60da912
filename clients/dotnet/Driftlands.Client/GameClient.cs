using System;
using System.Diagnostics;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Threading.Tasks;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// A player on a real websocket, who comes back after a drop or a restart. Call <see cref="Update"/> once a frame.
    /// Every event, and the code after an <c>await</c> of a ticket or a wait, runs on that thread.
    /// </summary>
    public sealed class GameClient : ClientCore, IDisposable
    {
        // These apply until the content, which has the game's own numbers, has come.
        private const double JoinTimeoutS = 15;
        private (double MinS, double MaxS) _backOffRange = (0.5, 5);

        private readonly Stopwatch _clock = Stopwatch.StartNew();
        private readonly Random _dice = new();
        private readonly Uri _address;
        private Connection? _connection;
        private Task _closing = Task.CompletedTask;
        private bool _hasGreeted;
        private double _heardS, _retryS, _backOffS;
        private double? _troubledSinceS;

        /// <summary>
        /// The first <see cref="Update"/> starts to join. With no key, this is a new player each time.
        /// </summary>
        /// <exception cref="FormatException">The link is not a join link.</exception>
        /// <exception cref="ArgumentException">The key is not 16 bytes, or the name is over 64.</exception>
        public GameClient(string link, string name, byte[]? key = null)
            : this(new JoinLink(link), name, key ?? NewKey()) { }

        private GameClient(JoinLink link, string name, byte[] key) : base(key, name, link.Code)
        {
            _address = link.Socket;
            Joined += () =>
            {
                var tuning = Mirror.Content.Client;
                _backOffRange = (tuning.ReconnectMinS, tuning.ReconnectMaxS);
                (Trouble, _troubledSinceS, _backOffS) = (null, null, 0);
            };
        }

        /// <summary>The player lost their body with the connection, and the client is trying to get it back.</summary>
        public event Action<DisconnectedException>? Dropped;

        /// <summary>It could not join, or could not stay, and has stopped trying.</summary>
        public event Action<DisconnectedException>? Ended;

        /// <summary>
        /// Why its last try failed, while it is still trying, or null. Show it: the player may be waiting for approval.
        /// </summary>
        public DisconnectedException? Trouble { get; private set; }

        /// <summary>Why it has stopped for good, or null. Every wait then throws this.</summary>
        public DisconnectedException? Ending { get; private set; }

        /// <summary>How long to keep trying, once it has reached the host.</summary>
        public double ReconnectS { get; set; } = 120;

        /// <summary>Sets up each websocket, as for a proxy, or a host with a certificate of its own.</summary>
        public Action<ClientWebSocketOptions>? ConfigureSocket { get; set; }

        private double NowS => _clock.Elapsed.TotalSeconds;

        /// <summary>A new secret. Keep it to come back as the same player.</summary>
        public static byte[] NewKey()
        {
            var key = new byte[16];
            RandomNumberGenerator.Fill(key);
            return key;
        }

        /// <summary>Takes in what has come, runs the ticks that are due, and sends. It never waits.</summary>
        public void Update()
        {
            if (_connection == null && Ending == null && NowS >= _retryS)
                (_connection, _hasGreeted, _heardS) = (new Connection(_address, _clock, ConfigureSocket), false, NowS);
            if (_connection != null && Hear(_connection) is { } ending) Drop(ending);
            try { Advance(NowS); }
            finally { Speak(); }
        }

        /// <summary>
        /// Leaves the world. A program that is about to exit should await this, so that the host hears its goodbye.
        /// </summary>
        public Task Leave()
        {
            if (Ending != null) return _closing;
            Speak();
            End(new DisconnectedException("The player left.", null));
            return _closing;
        }

        /// <summary>Leaves the world, and does not wait.</summary>
        public void Dispose() => Leave();

        /// <summary>Why the connection has ended, if it has.</summary>
        private DisconnectedException? Hear(Connection connection)
        {
            var ending = connection.Ending; // before the batch, which then holds all that came ahead of it
            if (connection.IsOpen && !_hasGreeted)
            {
                _hasGreeted = true;
                Open(NowS);
            }
            try
            {
                var batch = connection.Take();
                for (var i = 0; i < batch.Count && Ending == null; i++)
                    Receive(batch[i].Message, _heardS = batch[i].AtS);
            }
            catch (MalformedException fault)
            {
                return new($"This client could not understand the host ({fault.Message}).", Close.ProtocolError);
            }
            var isSilent = NowS - _heardS > (IsReady ? Mirror.Content.Client.WatchdogS : JoinTimeoutS);
            return Ending != null ? null : ending ?? (isSilent ? new(Close.TimedOut.Words(), Close.TimedOut) : null);
        }

        private void Speak()
        {
            while (_connection is { CanSend: true } && TakeOutgoing() is { IsEmpty: false } message)
                _connection.Send(message);
        }

        private void Drop(DisconnectedException ending)
        {
            var wasReady = IsReady;
            if (_hasGreeted) _troubledSinceS ??= NowS; // so a link that never led to a host fails at once
            var hasStaleCache = ending.Code == Close.ConfigVersion && CachedContent != null;
            var mayReturn = ending.Code?.IsRetried() != false && NowS < _troubledSinceS + ReconnectS;
            if (!mayReturn && !hasStaleCache)
            {
                End(ending);
                Raise(Ended, ending);
                return;
            }
            Trouble = ending;
            Disconnect(ending);
            if (!hasStaleCache) BackOff();
            if (wasReady) Raise(Dropped, ending);
        }

        private void BackOff()
        {
            _backOffS = Math.Min(Math.Max(2 * _backOffS, _backOffRange.MinS), _backOffRange.MaxS);
            // Spread out, so that a restarted host does not meet everyone at once.
            _retryS = NowS + _backOffS * (1 - _dice.NextDouble() / 4);
        }

        private void End(DisconnectedException ending)
        {
            (Ending, Trouble) = (ending, null);
            Disconnect(ending);
            EndWaits(ending);
        }

        private void Disconnect(DisconnectedException ending)
        {
            _closing = _connection?.Close() ?? _closing;
            _connection = null;
            Closed(ending.Code);
        }
    }
}
