using System;

namespace Driftlands.Client
{
    /// <summary>The last few values of a series, oldest first.</summary>
    internal sealed class Recent<T>
    {
        private readonly T[] _ring;
        private int _next;

        public Recent(int capacity) => _ring = new T[capacity];

        public int Count { get; private set; }

        public T Last => this[Count - 1];

        public T this[int index] => _ring[(_next - Count + index + _ring.Length) % _ring.Length];

        public void Add(T value)
        {
            _ring[_next] = value;
            _next = (_next + 1) % _ring.Length;
            Count = Math.Min(Count + 1, _ring.Length);
        }

        public void Clear() => Count = 0;
    }
}
