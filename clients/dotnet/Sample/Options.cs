namespace Sample;

/// <summary>The command line.</summary>
record Options(string Link, string Name, bool IsAuto, double Seconds)
{
    public const string Usage = "Usage: Sample LINK [--name NAME] [--auto] [--seconds N]";

    public static Options Parse(string[] arguments)
    {
        var options = new Options("", "Sample", false, double.PositiveInfinity);
        for (var words = new Queue<string>(arguments); words.TryDequeue(out var word);)
            options = word switch
            {
                "--auto" => options with { IsAuto = true },
                "--name" or "--seconds" when words.Count == 0 => throw new FormatException($"{word} needs a value."),
                "--name" => options with { Name = words.Dequeue() },
                "--seconds" => options with { Seconds = Positive(words.Dequeue()) },
                _ when options.Link == "" && !word.StartsWith('-') => options with { Link = word },
                _ => throw new FormatException($"'{word}' is not expected."),
            };
        if (options.Link == "") throw new FormatException("Give the join link that the host printed, in quotes.");
        if (!options.IsAuto && (Console.IsInputRedirected || Console.IsOutputRedirected))
            throw new FormatException("Playing by hand needs a terminal. Without one, add --auto.");
        return options;
    }

    private static double Positive(string text) =>
        double.TryParse(text, out var number) && number > 0
            ? number
            : throw new FormatException("--seconds needs a number above 0.");
}
