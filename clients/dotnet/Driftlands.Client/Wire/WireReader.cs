using System;
using System.Buffers.Binary;
using System.Text;

namespace Driftlands.Client.Wire
{
    /// <summary>Takes fields off the front of some bytes. Throws only <see cref="MalformedException"/>.</summary>
    public struct WireReader
    {
        private ReadOnlyMemory<byte> _rest;

        /// <summary>Starts at the first byte.</summary>
        public WireReader(ReadOnlyMemory<byte> bytes) => _rest = bytes;

        internal delegate T Element<T>(ref WireReader reader);

        /// <summary>How many bytes are unread.</summary>
        public readonly int Left => _rest.Length;

        internal bool Bool() => U8() != 0;
        internal byte U8() => Raw(1).Span[0];
        internal sbyte I8() => (sbyte)U8();
        internal ushort U16() => BinaryPrimitives.ReadUInt16LittleEndian(Raw(2).Span);
        internal short I16() => (short)U16();
        internal uint U32() => BinaryPrimitives.ReadUInt32LittleEndian(Raw(4).Span);
        internal int I32() => (int)U32();
        internal long I64() => BinaryPrimitives.ReadInt64LittleEndian(Raw(8).Span);

        internal float F32()
        {
            var value = BitConverter.Int32BitsToSingle(I32());
            return float.IsFinite(value) ? value : throw new MalformedException("a number is not finite");
        }

        internal ReadOnlyMemory<byte> Raw(int size)
        {
            if (size > Left) throw new MalformedException("a message is cut short");
            var taken = _rest[..size];
            _rest = _rest[size..];
            return taken;
        }

        internal ReadOnlyMemory<byte> Bytes(int limit, bool counted) => Raw(Within(counted ? U8() : Left, limit));

        internal string Text(int limit, bool counted) => Encoding.UTF8.GetString(Bytes(limit, counted).Span);

        internal T[] List<T>(int limit, Element<T> element)
        {
            var count = Within(U8(), limit);
            var list = count == 0 ? Array.Empty<T>() : new T[count];
            for (var i = 0; i < count; i++) list[i] = element(ref this);
            return list;
        }

        /// <summary>The body of the next record, or of the next run of rows.</summary>
        internal WireReader Frame(out byte tag)
        {
            tag = U8();
            return new WireReader(Raw(U16()));
        }

        private static int Within(int count, int limit) =>
            count <= limit ? count : throw new MalformedException($"{count} is over a field's limit of {limit}");
    }
}
