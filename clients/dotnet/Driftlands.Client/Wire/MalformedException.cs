using System;

namespace Driftlands.Client.Wire
{
    /// <summary>The host's fault: what it sent is not what the protocol says.</summary>
    public sealed class MalformedException : Exception
    {
        internal MalformedException(string message) : base(message) { }
    }
}
