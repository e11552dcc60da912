using System;
using System.Runtime.CompilerServices;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>
    /// One command's fate. Read it, or await it: the code after the <c>await</c> runs on the thread
    /// that drives the client.
    /// </summary>
    public sealed class Ticket
    {
        private Action? _watchers;

        internal Ticket() { }

        /// <summary>Turns true once. The command was then accepted, rejected or lost.</summary>
        public bool IsAnswered { get; private set; }

        /// <summary>Whether the command ran.</summary>
        public bool IsAccepted { get; private set; }

        /// <summary>Why it changed nothing, if it was rejected.</summary>
        public Reason? Reason { get; private set; }

        /// <summary>Whether its connection ended first. It may or may not have run, and is never sent again.</summary>
        public bool IsLost => IsAnswered && !IsAccepted && Reason == null;

        /// <summary>
        /// Awaiting throws <see cref="RejectedException"/> or, if it was lost, <see cref="DisconnectedException"/>.
        /// </summary>
        public Awaiter GetAwaiter() => new(this);

        /// <summary>Calls this when the answer comes, or at once if it has.</summary>
        public void WhenAnswered(Action watcher)
        {
            if (IsAnswered) watcher();
            else _watchers += watcher;
        }

        /// <summary>For a command that is not worth sending. With no reason, it is lost.</summary>
        internal static Ticket Unsent(Reason? reason) => new() { IsAnswered = true, Reason = reason };

        internal void Settle(bool isAccepted, Reason? reason, Callbacks calls)
        {
            (IsAnswered, IsAccepted, Reason) = (true, isAccepted, reason);
            // One by one, or a watcher that throws would leave an await hanging.
            foreach (var watcher in _watchers?.GetInvocationList() ?? Array.Empty<Delegate>())
                calls.Run((Action)watcher);
        }

        /// <summary>What <c>await</c> uses.</summary>
        public readonly struct Awaiter : INotifyCompletion
        {
            private readonly Ticket _ticket;

            internal Awaiter(Ticket ticket) => _ticket = ticket;

            /// <summary>Whether the answer has come.</summary>
            public bool IsCompleted => _ticket.IsAnswered;

            /// <inheritdoc/>
            public void OnCompleted(Action continuation) => _ticket.WhenAnswered(continuation);

            /// <summary>Throws unless the command was accepted.</summary>
            public void GetResult()
            {
                if (_ticket.Reason is { } reason) throw new RejectedException(reason);
                if (!_ticket.IsAccepted)
                    throw new DisconnectedException("The connection ended before the host answered.", null);
            }
        }
    }
}
