namespace Driftlands.Client
{
    /// <summary>Where one body has been, tick by tick.</summary>
    internal sealed class Track
    {
        private const int MaxSamples = 64;

        private readonly Recent<(uint Tick, Point At)> _samples = new(MaxSamples);

        /// <summary>Where it was last drawn.</summary>
        public Point Shown { get; set; }

        /// <summary>Forgets the way here, so that a teleport is not drawn as a sprint.</summary>
        public void StartAt(uint tick, Point at)
        {
            _samples.Clear();
            _samples.Add((tick, Shown = at));
        }

        public void Add(uint tick, Point at)
        {
            var hasStoodStill = _samples.Last.Tick + 1 < tick;
            if (hasStoodStill) _samples.Add((tick - 1, _samples.Last.At));
            _samples.Add((tick, at));
        }

        public Point At(double tick)
        {
            var index = _samples.Count - 1;
            while (index > 0 && _samples[index].Tick > tick) index--;
            var from = _samples[index];
            if (index == _samples.Count - 1 || tick <= from.Tick) return from.At;
            var to = _samples[index + 1];
            return from.At.Between(to.At, (tick - from.Tick) / (to.Tick - from.Tick));
        }
    }
}
