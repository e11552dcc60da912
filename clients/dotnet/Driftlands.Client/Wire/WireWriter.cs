using System;
using System.Buffers;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Text;

namespace Driftlands.Client.Wire
{
    /// <summary>Appends fields to a buffer that is used again and again.</summary>
    public sealed class WireWriter
    {
        private readonly ArrayBufferWriter<byte> _buffer = new();

        /// <summary>All that was written. It lasts until the next change.</summary>
        public ReadOnlyMemory<byte> Written => _buffer.WrittenMemory;

        /// <summary>Starts again from nothing.</summary>
        public void Clear() => _buffer.Clear();

        internal void Bool(bool value) => U8(value ? (byte)1 : (byte)0);
        internal void U8(byte value) => Next(1)[0] = value;
        internal void I8(sbyte value) => U8((byte)value);
        internal void U16(ushort value) => BinaryPrimitives.WriteUInt16LittleEndian(Next(2), value);
        internal void I16(short value) => U16((ushort)value);
        internal void U32(uint value) => BinaryPrimitives.WriteUInt32LittleEndian(Next(4), value);
        internal void I32(int value) => U32((uint)value);
        internal void I64(long value) => BinaryPrimitives.WriteInt64LittleEndian(Next(8), value);

        // The host would drop it without a word, and its ticket would never be answered.
        internal void F32(float value)
        {
            if (!float.IsFinite(value)) throw new ArgumentException($"This field cannot hold {value}.");
            I32(BitConverter.SingleToInt32Bits(value));
        }

        internal void Raw(ReadOnlySpan<byte> bytes, int size)
        {
            if (bytes.Length != size)
                throw new ArgumentException($"This field holds {size} bytes, not {bytes.Length}.");
            bytes.CopyTo(Next(size));
        }

        internal void Bytes(ReadOnlySpan<byte> bytes, int limit, bool counted)
        {
            Length(bytes.Length, limit, counted, "bytes");
            bytes.CopyTo(Next(bytes.Length));
        }

        internal void Text(string text, int limit, bool counted)
        {
            var size = Encoding.UTF8.GetByteCount(text);
            Length(size, limit, counted, "bytes of UTF-8");
            Encoding.UTF8.GetBytes(text, Next(size));
        }

        internal void List<T>(IReadOnlyList<T> list, int limit, Action<WireWriter, T> element)
        {
            Length(list.Count, limit, counted: true, "elements");
            for (var i = 0; i < list.Count; i++) element(this, list[i]);
        }

        private void Length(int length, int limit, bool counted, string units)
        {
            if (length > limit) throw new ArgumentException($"This field holds at most {limit} {units}, not {length}.");
            if (counted) U8((byte)length);
        }

        private Span<byte> Next(int size)
        {
            var span = _buffer.GetSpan(size)[..size];
            _buffer.Advance(size);
            return span;
        }
    }
}
