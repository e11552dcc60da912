using System.Collections.Generic;
using System.IO;
using Driftlands.Client.Wire;

namespace Driftlands.Client.Documents
{
    /// <summary>
    /// Puts documents back together from their chunks. It holds at most one unfinished document of each kind.
    /// </summary>
    internal sealed class Assembler
    {
        private const int MaxDocumentBytes = 64 * 1024 * 1024;

        private readonly Dictionary<DocumentKind, (MemoryStream Bytes, int Chunks)> _unfinished = new();

        public void Clear() => _unfinished.Clear();

        /// <summary>The whole document, if this chunk was its last.</summary>
        public byte[]? Add(Chunk chunk)
        {
            var (bytes, chunks) = _unfinished.Remove(chunk.Document, out var begun) ? begun : (new MemoryStream(), 0);
            if (chunk.Index != chunks || chunk.Index >= chunk.Count)
                throw new MalformedException($"chunk {chunk.Index} of {chunk.Count} came after {chunks} others");
            bytes.Write(chunk.Data.Span);
            var isLast = chunks + 1 == chunk.Count;
            if (bytes.Length > MaxDocumentBytes || (isLast && bytes.Length != chunk.DocumentLength))
                throw new MalformedException($"a document has {bytes.Length} bytes, and not {chunk.DocumentLength}");
            if (isLast) return bytes.ToArray();
            _unfinished[chunk.Document] = (bytes, chunks + 1);
            return null;
        }
    }
}
