using System;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    /// <summary>An awaited command changed nothing. The message is fit to show the player.</summary>
    public sealed class RejectedException : Exception
    {
        internal RejectedException(Reason reason) : base(reason.Words()) => Reason = reason;

        /// <summary>Why. A later host may give a value that has no name here.</summary>
        public Reason Reason { get; }
    }

    /// <summary>A connection ended, or could not be made. The message is fit to show the player.</summary>
    public sealed class DisconnectedException : Exception
    {
        internal DisconnectedException(string words, Close? code) : base(words) => Code = code;

        /// <summary>The close code, if there was one.</summary>
        public Close? Code { get; }
    }

    /// <summary>There is no way to walk somewhere.</summary>
    public sealed class NoPathException : Exception
    {
        internal NoPathException(Point goal) : base($"There is no way to walk to {goal}.") { }
    }
}
