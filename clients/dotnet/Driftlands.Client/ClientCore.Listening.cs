using Driftlands.Client.Documents;
using Driftlands.Client.Wire;

namespace Driftlands.Client
{
    // A connection goes: Hello, Welcome, content (unless cached), snapshot, SessionReady, PlayerJoined.
    public partial class ClientCore
    {
        private void ListenToTheHost()
        {
            Records.Welcome += welcome => (Slot, Body.Player) = (welcome.Slot, welcome.Player);
            Records.Chunk += chunk =>
            {
                if (_assembler.Add(chunk) is { } document) Read(chunk.Document, document);
            };
            Records.State += state => _timing.Heard(state.Tick);
            Records.Pong += pong => _timing.Ponged(pong.Token);
            Records.OutcomeRecord += record =>
                Outcomes.Raise(record.Kind, record.Owner, new WireReader(record.Payload), _calls);
            Outcomes.SparkFired += (fired, _) => Sparks.Confirm(fired, Playback);
            Outcomes.DamageAbsorbed += (hit, _) =>
            {
                if (hit.Player == Body.Player) Body.Push(new Point(hit.PushX, hit.PushY));
            };
            Outcomes.PlayerSnapped += (snap, _) =>
            {
                if (snap.Player != Body.Player) return;
                Body.Place(new Point(snap.X, snap.Y));
                (_snaps, _lastPose) = ((byte)(_snaps + 1), null);
            };
            Outcomes.PlayerJoined += (joined, _) =>
            {
                if (joined.Player != Body.Player) return;
                Body.Place(new Point(joined.X, joined.Y));
                Sparks.Begin(Slot);
                (IsReady, _lastPose) = (true, null);
                _calls.Run(Joined);
            };
        }

        private void Read(DocumentKind kind, byte[] document)
        {
            if (kind == DocumentKind.Content) CachedContent = document;
            else if (kind == DocumentKind.Snapshot) Begin(new Snapshot(Json.Parse(document)));
            else if (kind == DocumentKind.LandLayout && _hasSnapshot)
                Mirror.Lands.Add(new LandLayout(Json.Parse(document)));
        }

        private void Begin(Snapshot snapshot)
        {
            var content = new SharedContent(
                Json.Parse(CachedContent ?? throw new MalformedException("the snapshot came before the content")));
            var isPlayable = content.Netcode.TickRate is > 0 and <= byte.MaxValue
                && content.Frames.ContainsKey(content.Player.DefaultFrame)
                && content.Home.Origin.Count == 2 && content.Home.Respawn.Count == 2;
            if (!isPlayable) throw new MalformedException("the content lacks a tick rate, a frame or a home");
            Mirror.Begin(content, snapshot);
            Playback.Begin();
            Tide.Begin();
            (_timing.TickS, _nextTickS) = (content.TickS, _timing.NowS + content.TickS);
            (_hasSnapshot, _outbox.Features) = (true, content.Features);
            AskForBody();
        }

        private void AskForBody()
        {
            var ticket = _outbox.Submit(new SessionReady(Body.Player));
            ticket.WhenAnswered(() =>
            {
                if (ticket.Reason is Reason.NotReady or Reason.RateLimited) AskForBody();
            });
        }
    }
}
