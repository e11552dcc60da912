using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Driftlands.Client.Documents
{
    /// <summary>A JSON value. What is missing, or of another type, reads as zero or empty.</summary>
    public readonly struct Json
    {
        private readonly object? _value;

        internal Json(object? value) => _value = value;

        /// <summary>Whether it is null or missing.</summary>
        public bool IsNull => _value == null;

        /// <summary>A member of an object.</summary>
        public Json this[string key] =>
            _value is Dictionary<string, Json> map && map.TryGetValue(key, out var found) ? found : default;

        /// <summary>Reads a UTF-8 document.</summary>
        /// <exception cref="Wire.MalformedException">It is not JSON.</exception>
        public static Json Parse(ReadOnlySpan<byte> utf8) => JsonParser.Parse(Encoding.UTF8.GetString(utf8));

        /// <summary>
        /// A member, or the <c>true_KEY</c> beside it if that is no word. A later word may mean nothing to the game,
        /// which can ask for it by that name.
        /// </summary>
        public Json Truest(string key) =>
            this["true_" + key] is { _value: not (null or string) } real ? real : this[key];

        /// <summary>As a number.</summary>
        public double AsNumber() => _value as double? ?? 0;

        /// <summary>As true or false.</summary>
        public bool AsBool() => _value is true;

        /// <summary>As text.</summary>
        public string AsText() => _value as string ?? "";

        /// <summary>As an array, with each element converted.</summary>
        public IReadOnlyList<T> AsList<T>(Func<Json, T> convert) =>
            _value is List<Json> list ? list.Select(convert).ToArray() : Array.Empty<T>();

        /// <summary>As an object, with each member converted.</summary>
        public IReadOnlyDictionary<string, T> AsMap<T>(Func<Json, T> convert) =>
            (_value as Dictionary<string, Json> ?? new()).ToDictionary(each => each.Key, each => convert(each.Value));

        internal Json Or(string json) => IsNull ? JsonParser.Parse(json) : this;
    }
}
