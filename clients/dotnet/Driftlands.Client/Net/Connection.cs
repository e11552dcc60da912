using System;
using System.Buffers;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// One websocket. It is read in the background, and nothing that the game's thread calls here waits.
    /// </summary>
    internal sealed class Connection
    {
        private const int MaxMessageBytes = 32 * 1024, MaxUnreadBytes = 16 * 1024 * 1024;
        private static readonly TimeSpan PoliteClose = TimeSpan.FromSeconds(2);

        private readonly ClientWebSocket _socket = new();
        private readonly Stopwatch _clock;
        private readonly object _gate = new();
        private Batch _filling = new(), _taken = new();
        private ValueTask _sending;
        private volatile bool _isOpen;
        private volatile DisconnectedException? _ending;

        public Connection(Uri address, Stopwatch clock, Action<ClientWebSocketOptions>? configure)
        {
            _clock = clock;
            configure?.Invoke(_socket.Options);
            _ = Task.Run(() => Run(address));
        }

        public bool IsOpen => _isOpen;

        /// <summary>Why it ended, if it has. Every message is in a batch by then.</summary>
        public DisconnectedException? Ending => _ending;

        /// <summary>
        /// False while the last message is still being written, whose bytes must not change until then.
        /// </summary>
        public bool CanSend => _isOpen && _sending.IsCompleted;

        public void Send(ReadOnlyMemory<byte> message)
        {
            try
            {
                var sent = _sending;
                _sending = default;
                sent.GetAwaiter().GetResult();
                _sending = _socket.SendAsync(message, WebSocketMessageType.Binary, true, CancellationToken.None);
            }
            catch (Exception exception) when (IsFromTheSocket(exception))
            {
                // The reading ends too, and knows better why.
            }
        }

        /// <summary>All that came since the last call. It lasts until the next.</summary>
        public Batch Take()
        {
            _taken.Clear();
            lock (_gate) (_filling, _taken) = (_taken, _filling);
            return _taken;
        }

        /// <summary>Says goodbye, if the host is still there to hear it.</summary>
        public Task Close() => Task.Run(async () =>
        {
            using var socket = _socket;
            using var patience = new CancellationTokenSource(PoliteClose);
            try
            {
                await socket.CloseAsync(WebSocketCloseStatus.NormalClosure, "", patience.Token).ConfigureAwait(false);
            }
            catch (Exception exception) when (IsFromTheSocket(exception)) { }
        });

        private static bool IsFromTheSocket(Exception exception) =>
            exception is WebSocketException or OperationCanceledException or InvalidOperationException or IOException;

        private async Task Run(Uri address)
        {
            try
            {
                await _socket.ConnectAsync(address, CancellationToken.None).ConfigureAwait(false);
                _isOpen = true;
                _ending = await Listen().ConfigureAwait(false);
            }
            catch (Exception exception) // nobody awaits this, and each engine's sockets throw their own kinds
            {
                var cause = exception.GetBaseException().Message;
                _ending =
                    new(_isOpen ? "The connection was lost." : $"Could not reach {address.Authority}: {cause}", null);
            }
        }

        private async Task<DisconnectedException> Listen()
        {
            var buffer = new byte[MaxMessageBytes + 1];
            for (var size = 0; size <= MaxMessageBytes;)
            {
                var part = await _socket.ReceiveAsync(buffer.AsMemory(size), CancellationToken.None)
                    .ConfigureAwait(false);
                if (part.MessageType == WebSocketMessageType.Close) return Farewell();
                size += part.Count;
                if (!part.EndOfMessage) continue;
                lock (_gate)
                {
                    if (_filling.Bytes > MaxUnreadBytes) return new(Wire.Close.TooSlow.Words(), Wire.Close.TooSlow);
                    _filling.Add(buffer.AsSpan(0, size), _clock.Elapsed.TotalSeconds);
                }
                size = 0;
            }
            return new("This client could not understand the host (a message is too long).", Wire.Close.ProtocolError);
        }

        private DisconnectedException Farewell()
        {
            // A proxy may close with a code of its own, which says only that the link is gone.
            var code = (Close)(_socket.CloseStatus ?? WebSocketCloseStatus.Empty);
            if (code != Wire.Close.HostStopping && code < Wire.Close.ProtocolError)
                return new("The connection was lost.", null);
            var words = string.Concat((_socket.CloseStatusDescription ?? "").Where(letter => !char.IsControl(letter)));
            return new(words.Length > 0 ? words : code.Words(), code);
        }

        /// <summary>Messages, each with the time that it came.</summary>
        public sealed class Batch
        {
            private readonly ArrayBufferWriter<byte> _bytes = new(MaxMessageBytes);
            private readonly List<(Range Extent, double AtS)> _messages = new(64);

            public int Count => _messages.Count;

            public int Bytes => _bytes.WrittenCount;

            public (ReadOnlyMemory<byte> Message, double AtS) this[int index] =>
                (_bytes.WrittenMemory[_messages[index].Extent], _messages[index].AtS);

            public void Add(ReadOnlySpan<byte> message, double atS)
            {
                _messages.Add((Bytes..(Bytes + message.Length), atS));
                _bytes.Write(message);
            }

            public void Clear()
            {
                _bytes.Clear();
                _messages.Clear();
            }
        }
    }
}
