namespace Driftlands.Client
{
    /// <summary>One socket at one instant. An empty one describes the land that last left it.</summary>
    public readonly struct SocketReading
    {
        private readonly double _t;

        internal SocketReading(
            long cycle, string template, ulong seed, double? progress,
            double amber, double violet, long changesAt, double t) =>
            (Cycle, Template, VariationSeed, Progress, Amber, Violet, ChangesAt, _t) =
                (cycle, template, seed, progress, amber, violet, changesAt, t);

        /// <summary>Whether the schedule has a land here. Only a LandRow says that it can be walked on.</summary>
        public bool IsDocked => Progress != null;

        /// <summary>Which of this socket's dockings it is.</summary>
        public long Cycle { get; }

        /// <summary>The land's name in the content.</summary>
        public string Template { get; }

        /// <summary>What the docking's layout is made from.</summary>
        public ulong VariationSeed { get; }

        /// <summary>How much of its stay has passed, from 0 to 1, or null if it has left.</summary>
        public double? Progress { get; }

        /// <summary>The light of a land that has just come, from 0 to 1.</summary>
        public double Amber { get; }

        /// <summary>The light of a land that is about to go, from 0 to 1.</summary>
        public double Violet { get; }

        /// <summary>
        /// When it next docks or closes. Players are shown the light and the <see cref="Hint"/>, and never this.
        /// </summary>
        public long ChangesAt { get; }

        /// <summary>When it next changes, too vaguely to be a countdown: "leaves within a day".</summary>
        public string Hint => (IsDocked ? "leaves " : "arrives ") + (ChangesAt - _t) switch
        {
            <= 60 => "any moment now",
            <= 10 * 60 => "in a few minutes",
            <= 3600 => "within the hour",
            <= 6 * 3600 => "in a few hours",
            <= 86_400 => "within a day",
            <= 2 * 86_400 => "in a day or two",
            _ => "days from now",
        };
    }
}
