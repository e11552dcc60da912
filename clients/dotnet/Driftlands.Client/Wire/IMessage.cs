namespace Driftlands.Client.Wire
{
    /// <summary>A record, command, outcome or row.</summary>
    public interface IMessage
    {
        /// <summary>Its number on the wire, within its family.</summary>
        byte Tag { get; }

        /// <summary>What a host must list before it is sent this, if anything.</summary>
        string? Feature { get; }

        /// <summary>Appends its fields, with no header.</summary>
        void Write(WireWriter writer);
    }

    /// <summary>A record that a client sends.</summary>
    public interface IClientRecord : IMessage { }

    /// <summary>Something that a client asks for, and that the host answers once.</summary>
    public interface ICommand : IMessage { }
}
