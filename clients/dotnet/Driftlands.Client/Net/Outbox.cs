using System;
using System.Collections.Generic;
using System.Linq;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>Numbers commands, packs records into messages, and matches answers to tickets.</summary>
    internal sealed class Outbox
    {
        private const int MaxMessageBytes = 4096;

        private readonly Callbacks _calls;
        private readonly WireWriter _payload = new(), _body = new(), _queue = new(), _message = new();
        private readonly Dictionary<uint, Ticket> _unanswered = new();
        private int _takenBytes;
        private uint _lastSeq;
        private bool _isOpen;

        public Outbox(Outcomes outcomes, Callbacks calls)
        {
            _calls = calls;
            outcomes.CommandAccepted += (answer, _) => Answer(answer.ClientSeq, null);
            outcomes.CommandRejected += (answer, _) => Answer(answer.ClientSeq, answer.Reason);
        }

        public IReadOnlyList<string> Features { get; set; } = Array.Empty<string>();

        public void Open() => (_isOpen, _lastSeq, Features) = (true, 0, Array.Empty<string>());

        public void Close()
        {
            (_isOpen, _takenBytes) = (false, 0);
            _queue.Clear();
            var lost = _unanswered.Values.ToArray();
            _unanswered.Clear();
            foreach (var ticket in lost) ticket.Settle(false, null, _calls);
        }

        public bool HostKnows<T>(T message) where T : struct, IMessage =>
            message.Feature == null || Features.Contains(message.Feature);

        public void Send<T>(T record) where T : struct, IClientRecord
        {
            _body.Clear();
            record.Write(_body); // apart, so that one that does not fit leaves the queue whole
            if (!_isOpen || !HostKnows(record)) return;
            _queue.U8(record.Tag);
            _queue.U16((ushort)_body.Written.Length);
            _queue.Raw(_body.Written.Span, _body.Written.Length);
        }

        public Ticket Submit<T>(T command) where T : struct, ICommand
        {
            if (!_isOpen) return Ticket.Unsent(null);
            if (!HostKnows(command)) return Ticket.Unsent(Reason.Invalid);
            _payload.Clear();
            command.Write(_payload);
            Send(new Submit(command.Tag, ++_lastSeq, _payload.Written));
            return _unanswered[_lastSeq] = new Ticket();
        }

        public ReadOnlyMemory<byte> TakeMessage()
        {
            var (waiting, size) = (_queue.Written[_takenBytes..], 0);
            for (var records = new WireReader(waiting); records.Left > 0; size = waiting.Length - records.Left)
            {
                records.Frame(out _);
                if (waiting.Length - records.Left > MaxMessageBytes) break;
            }
            _message.Clear();
            _message.Raw(waiting.Span[..size], size);
            _takenBytes = size == waiting.Length ? 0 : _takenBytes + size;
            if (_takenBytes == 0) _queue.Clear();
            return _message.Written;
        }

        private void Answer(uint seq, Reason? reason)
        {
            if (_unanswered.Remove(seq, out var ticket)) ticket.Settle(reason == null, reason, _calls);
        }
    }
}
