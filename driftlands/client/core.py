"""A whole client, less its socket and its clock. Whoever owns those drives it:

    open(now_s)                a connection was made
    receive(message, now_s)    a websocket message came
    step(now_s)                once a tick
    outgoing()                 the next websocket message to send, if any
    closed(code)               the connection ended

A connection goes: Hello, Welcome, content (unless cached), snapshot, SessionReady, PlayerJoined.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from driftlands.client import documents
from driftlands.client.outbox import Ticket
from driftlands.client.verbs import Verbs
from driftlands.client.views import Event
from driftlands.content.terrain import LandLayout
from driftlands.world import outcomes
from driftlands.world.commands import SessionReady
from driftlands.world.fields import NOBODY, Message
from driftlands.world.reasons import Reason
from driftlands.world.rows import MAX_NAME_BYTES, PlayerRow
from driftlands.world.snapshot import Snapshot
from transport import codec, records
from transport.layout import Malformed
from transport.records import ClientRecord, Close, DocumentKind

KEY_BYTES = 16
MAX_UNREAD_EVENTS = 4096


class CachedContent(NamedTuple):
    """The content document, with the hash that the host knows it by."""

    data_hash: int
    document: bytes


class ClientCore(Verbs):
    """One player. `cached_content` is that of an earlier connection, to save fetching it.

    The mirror can be read once `has_snapshot` has been true. Between connections it keeps the last
    picture, and the next snapshot replaces that whole.
    """

    def __init__(
        self, key: bytes, name: str, join_code: str, *, cached_content: CachedContent | None = None
    ) -> None:
        if len(key) != KEY_BYTES:
            raise ValueError(f"A key is {KEY_BYTES} random bytes, not {len(key)}.")
        if len(name.encode()) > MAX_NAME_BYTES:
            raise ValueError(f"A name holds at most {MAX_NAME_BYTES} bytes of UTF-8.")
        super().__init__()
        self.name = name
        self.player_id = records.player_id(key)
        self.slot = NOBODY
        self.cached_content = cached_content
        self.has_snapshot = False
        self.close_code: int | None = None
        self.bytes_received = 0
        self._key, self._join_code = key, join_code.encode()
        self._data_hash = 0
        self._assembler = documents.Assembler()
        self._events: deque[Event] = deque(maxlen=MAX_UNREAD_EVENTS)
        self._last_pose: records.Pose | None = None

    @property
    def rtt_s(self) -> float:
        return self._timing.rtt_s

    @property
    def unanswered(self) -> int:
        """How many commands await their answers."""
        return len(self._outbox.unanswered)

    def watch_answers(self, callback: Callable[[Ticket], None]) -> None:
        """Have each ticket that the host answers passed to `callback`, in place of the last."""
        self._outbox.on_answer = callback

    def take_events(self) -> list[Event]:
        """What happened since the last call. Only the latest 4096 are kept."""
        events = list(self._events)
        self._events.clear()
        return events

    def host_knows(self, kind: type[Message]) -> bool:
        """Whether this host takes that command or record. One that it does not is never sent."""
        return self._outbox.host_knows(kind)

    def send(self, record: ClientRecord) -> None:
        """Queue any record that the host knows, as it is."""
        self._outbox.send(record)

    def open(self, now_s: float) -> None:
        self._hang_up()
        self._timing.now_s, self.close_code = now_s, None
        self._assembler, self.body.snaps = documents.Assembler(), 0
        self._outbox.open()
        data_hash = self.cached_content.data_hash if self.cached_content else 0
        self.send(records.Hello(records.PROTOCOL, self._key, self._join_code, data_hash, self.name))

    def closed(self, code: int) -> None:
        """Every unanswered ticket is lost. After 4005, the next `open` asks for the content."""
        self._hang_up()
        self.close_code = code
        if code == Close.CONFIG_VERSION:
            self.cached_content = None

    def outgoing(self) -> bytes | None:
        return self._outbox.take_message(self._timing.now_s)

    def step(self, now_s: float) -> None:
        self._timing.now_s = now_s
        if self.has_snapshot and (token := self._timing.ping_due()) is not None:
            self.send(records.Ping(token))
        if self.ready:
            self.sparks.step()
            self.body.step()
            self._send_pose()

    def receive(self, message: bytes, now_s: float) -> None:
        """Raises Malformed if the host breaks the protocol."""
        self._timing.now_s = now_s
        self.bytes_received += len(message)
        for record in codec.decode_host_message(message):
            if isinstance(record, records.Welcome):
                self.slot, self._data_hash = record.slot, record.data_hash
                self.player_id = self.body.player_id = record.player
                self._timing.tick_s = 1 / max(1, record.tick_rate)
            elif isinstance(record, records.Chunk):
                if (document := self._assembler.add(record)) is not None:
                    self._on_document(record.document, document)
            elif self.has_snapshot:
                try:
                    self._on_live_record(record)
                except LookupError as error:
                    raise Malformed(f"a record needs {error}, which was never sent") from error

    def _hang_up(self) -> None:
        self.ready = self.has_snapshot = False
        self._outbox.close()
        self.sparks.projectiles.clear()

    def _send_pose(self) -> None:
        body = self.body
        # The host ignores the downed, so the first pose after getting up is always news.
        pose = records.Pose(body.x, body.y, *body.aim, body.snaps % 256, 0) if body.alive else None
        if pose and pose != self._last_pose:
            self.send(pose)
        self._last_pose = pose

    def _on_document(self, kind: int, document: bytes) -> None:
        if kind == DocumentKind.CONTENT:
            self.cached_content = CachedContent(self._data_hash, document)
        elif kind == DocumentKind.SNAPSHOT:
            if self.cached_content is None:
                raise Malformed("the snapshot came before the content")
            content = documents.read_content(self.cached_content.document)
            self.mirror.begin(content, documents.read(document, Snapshot))
            self.has_snapshot, self._outbox.features = True, content.features
            self._ask_for_body()
        elif kind == DocumentKind.LAND_LAYOUT and self.has_snapshot:
            self.mirror.add_layout(documents.read(document, LandLayout))

    def _ask_for_body(self) -> None:
        ticket = self.submit(SessionReady(self.player_id))
        worth_retrying = (Reason.NotReady, Reason.RateLimited)
        ticket.when_answered(
            lambda: self._ask_for_body() if ticket.reason in worth_retrying else None
        )

    def _on_live_record(self, record: records.HostRecord) -> None:
        mirror = self.mirror
        match record:
            case records.State():
                mirror.apply(record.tick, codec.decode_rows(record))
                self._timing.heard(record.tick)
            case records.OutcomeRecord():
                if (outcome := codec.decode_outcome(record)) is not None:
                    self._events.append(Event(outcome, record.owner, mirror.tick))
                    self._on_outcome(outcome)
            case records.Spawn():
                mirror.spawns[record.network_id] = record
            case records.Despawn():
                mirror.despawn(record.network_id)
                self.sparks.despawned(record.network_id)
            case records.Pong():
                self._timing.ponged(record.token)
            case records.Announcement():
                self._events.append(Event(record, NOBODY, mirror.tick))
            case records.Said():
                speaker = mirror.rows[PlayerRow].get(record.player)
                self._events.append(Event(record, speaker.slot if speaker else NOBODY, mirror.tick))

    def _on_outcome(self, outcome: outcomes.Outcome) -> None:
        match outcome:
            case outcomes.CommandAccepted():
                self._outbox.answer(outcome.client_seq, None, self._timing.now_s)
            case outcomes.CommandRejected():
                self._outbox.answer(outcome.client_seq, outcome.reason, self._timing.now_s)
            case outcomes.SparkFired():
                self.sparks.fired(outcome)
            case outcomes.DamageAbsorbed(self.player_id):
                self.body.push(outcome.push_x, outcome.push_y)
            case outcomes.PlayerSnapped(self.player_id):
                self.body.snap(outcome.x, outcome.y)
            case outcomes.PlayerJoined(self.player_id):
                self.body.place(outcome.x, outcome.y)
                self.sparks.begin(self.slot)
                self.ready, self._last_pose = True, None
            case _:
                self.mirror.hear(outcome)
