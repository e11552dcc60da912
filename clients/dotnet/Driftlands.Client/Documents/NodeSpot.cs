namespace Driftlands.Client.Documents
{
    public sealed partial class NodeSpot
    {
        /// <summary>Where it stands in the world.</summary>
        public Point Middle => Point.MiddleOf(X, Y);
    }
}
