using System.Collections.Generic;
using System.Globalization;
using System.Text;
using Driftlands.Client.Wire;

namespace Driftlands.Client.Documents
{
    /// <summary>.NET Standard 2.1 has no JSON reader, and a package for one would not come along into Unity.</summary>
    internal sealed class JsonParser
    {
        private const int MaxDepth = 64;
        private const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";

        private readonly string _text;
        private int _at;

        private JsonParser(string text) => _text = text;

        public static Json Parse(string text)
        {
            var parser = new JsonParser(text);
            var value = parser.Value(0);
            parser.SkipAny(" \t\r\n");
            return parser._at == text.Length ? value : throw parser.Fault();
        }

        private Json Value(int depth)
        {
            if (depth > MaxDepth) throw Fault();
            if (Take("{")) return new Json(Members(depth + 1));
            if (Take("[")) return new Json(Elements(depth + 1));
            if (Take("\"")) return new Json(RestOfText());
            if (Take("true")) return new Json(true);
            if (Take("false")) return new Json(false);
            return Take("null") ? default : new Json(Number());
        }

        private Dictionary<string, Json> Members(int depth)
        {
            var members = new Dictionary<string, Json>();
            while (!Take("}"))
            {
                if (members.Count > 0) Expect(",");
                Expect("\"");
                var key = RestOfText();
                Expect(":");
                members[key] = Value(depth);
            }
            return members;
        }

        private List<Json> Elements(int depth)
        {
            var elements = new List<Json>();
            while (!Take("]"))
            {
                if (elements.Count > 0) Expect(",");
                elements.Add(Value(depth));
            }
            return elements;
        }

        private string RestOfText()
        {
            var text = new StringBuilder();
            for (var letter = Next(); letter != '"'; letter = Next())
                text.Append(letter == '\\' ? Unescaped() : letter);
            return text.ToString();
        }

        private char Unescaped()
        {
            var letter = Next();
            if (letter != 'u') return Escapes.Contains(letter) ? Escaped[Escapes.IndexOf(letter)] : throw Fault();
            var digits = new string(new[] { Next(), Next(), Next(), Next() });
            return ushort.TryParse(digits, NumberStyles.HexNumber, null, out var code) ? (char)code : throw Fault();
        }

        private double Number()
        {
            var start = _at;
            SkipAny("+-.0123456789eE");
            var isNumber =
                double.TryParse(_text[start.._at], NumberStyles.Float, CultureInfo.InvariantCulture, out var number);
            return isNumber ? number : throw Fault();
        }

        private bool Take(string token)
        {
            SkipAny(" \t\r\n");
            if (string.CompareOrdinal(_text, _at, token, 0, token.Length) != 0) return false;
            _at += token.Length;
            return true;
        }

        private void Expect(string token)
        {
            if (!Take(token)) throw Fault();
        }

        private void SkipAny(string letters)
        {
            while (_at < _text.Length && letters.Contains(_text[_at])) _at++;
        }

        private char Next() => _at < _text.Length ? _text[_at++] : throw Fault();

        private MalformedException Fault() => new($"a document is not JSON, at character {_at}");
    }
}
