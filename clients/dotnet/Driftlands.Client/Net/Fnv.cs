using System.Collections.Generic;
using System.Linq;

namespace Driftlands.Client
{
    /// <summary>The 32-bit FNV-1a hash.</summary>
    internal static class Fnv
    {
        public static uint Hash(IEnumerable<byte> bytes) =>
            bytes.Aggregate(0x811C9DC5u, (hash, next) => (hash ^ next) * 0x01000193);
    }
}
