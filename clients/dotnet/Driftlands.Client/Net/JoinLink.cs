using System;
using System.Linq;
using System.Text.RegularExpressions;

namespace Driftlands.Client
{
    /// <summary>A join link, as people paste it.</summary>
    public sealed class JoinLink
    {
        private const string Example = "http://127.0.0.1:7777/#7K3M9QXA";

        /// <summary>Reads a link.</summary>
        /// <exception cref="FormatException">It is none. The message says what one looks like.</exception>
        public JoinLink(string link)
        {
            link = link.Split("&key=")[0]; // a personal link's secret must reach no message
            var text = Regex.Replace(link.Trim(), @"^\W+(?=https?:)|\W+$", "", RegexOptions.IgnoreCase);
            var isAddress =
                Uri.TryCreate(text.Contains("://") ? text : "http://" + text, UriKind.Absolute, out var page);
            if (!isAddress || page.Scheme is not ("http" or "https" or "ws" or "wss") || page.Port == 0)
                throw new FormatException($"'{link}' is not a join link, which looks like {Example}.");
            Code = Canonical(Uri.UnescapeDataString(page.Fragment).TrimStart('#'))
                ?? throw new FormatException(
                    $"'{link}' does not end in # and an eight-character join code, as {Example} does.");
            var scheme = page.Scheme is "https" or "wss" ? "wss" : "ws";
            var folder = Regex.Replace(page.AbsolutePath, @"(/ws|/index\.html|/+)$", "");
            Socket = new Uri(
                $"{scheme}://{page.Authority}{folder}/ws?hint={Fnv.Hash(Code.Select(letter => (byte)letter)) >> 22}");
        }

        /// <summary>The websocket's address, with the hint that a balancer routes by.</summary>
        public Uri Socket { get; }

        /// <summary>The join code, in its one true spelling.</summary>
        public string Code { get; }

        private static string? Canonical(string typed)
        {
            var code = Regex.Replace(typed.ToUpperInvariant(), "[- ]", "").Replace('O', '0').Replace('I', '1')
                .Replace('L', '1');
            return Regex.IsMatch(code, @"^[0-9A-TV-Z]{8}\z") ? code : null;
        }
    }
}
