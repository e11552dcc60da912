"""One client, as the session knows it.

    GREETING ─► SEATED ─► SYNCING ─► LIVE
        └─► WAITING ─┘                        and from any of them, CLOSED

GREETING awaits the Hello. WAITING has a key that is in use, whose holder is being pinged. SEATED
has been welcomed. SYNCING is being sent its snapshot, with every later tick queued behind it.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from actors.session.outbox import Outbox
from driftlands.world.outcomes import CommandRejected
from transport.records import Close, Hello, HostRecord, Ping, Telemetry


class Hangup(Exception):
    """The client broke `rule`, which ends its connection."""

    def __init__(self, close: Close, rule: str, kind: str = "") -> None:
        self.close, self.rule, self.kind, self.words = close, rule, kind, close.words


class ProtocolFault(Hangup):
    """The client broke the protocol. Its author is told which record was wrong, and how."""

    def __init__(self, fault: object, rule: str, kind: str = "") -> None:
        super().__init__(Close.PROTOCOL_ERROR, rule, kind)
        self.words = f"The host could not understand this client: {fault}."


class Ponged(NamedTuple):
    """A websocket ping was answered."""

    sent_s: float
    heard_s: float


class Gone(NamedTuple):
    """The client's end has closed."""

    reason: str


Heard = bytes | Ponged | Gone | Hangup


class Link(Protocol):
    """The way to a client: a websocket, or the simulator's pipe. Nothing here may block."""

    @property
    def backlog_bytes(self) -> int: ...

    def take(self) -> Iterable[Heard]:
        """All that has come since the last call, in order. The session calls it once a tick."""

    def send(self, message: bytes, /) -> None: ...

    def ping(self) -> None:
        """Send a websocket ping, unless one is unanswered."""

    def hang_up(self, close: Close, words: str) -> None: ...

    def fail(self, fault: Exception) -> None:
        """End the connection, since a bug was met in reading it."""


class Progress(Enum):
    GREETING = auto()
    WAITING = auto()
    SEATED = auto()
    SYNCING = auto()
    LIVE = auto()
    CLOSED = auto()


class Allowance:
    """A token bucket: a steady rate, and a burst on top of it."""

    def __init__(self, per_s: float, burst: float, now_s: float) -> None:
        self._per_s, self._burst = per_s, burst
        self._tokens, self._counted_s = float(burst), now_s

    def spend(self, tokens: int, now_s: float) -> bool:
        earned = (now_s - self._counted_s) * self._per_s
        self._tokens, self._counted_s = min(self._burst, self._tokens + earned), now_s
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True

    def owe(self, tokens: float) -> None:
        """For a cost that is known only afterwards. Nothing can be spent until it is earned."""
        self._tokens -= tokens


class Behind(NamedTuple):
    """The nearest that a client whose queue is over the limit has come to catching up, and when."""

    least_bytes: int
    since_s: float


@dataclass(slots=True, eq=False)
class Connection:
    """Times are by the session's clock."""

    number: int
    link: Link
    records: Allowance
    chat: Allowance
    opened_s: float
    last_record_s: float
    last_pong_s: float
    progress: Progress = Progress.GREETING
    outbox: Outbox = field(default_factory=Outbox)
    owed: list[CommandRejected | Ping | HostRecord] = field(default_factory=list)
    """What the session itself has yet to answer."""
    hello: Hello | None = None
    player: str = ""
    name: str = ""
    slot: int | None = None
    joined_s: float | None = None
    synced_s: float | None = None
    """When a piece of its snapshot last went out."""
    behind: Behind | None = None
    last_seq: int = 0
    commands_this_tick: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    rtts_s: list[float] = field(default_factory=list)
    last_rtt_s: float | None = None
    telemetry: Telemetry | None = None
    turned_away: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By action, kind and rule, since its last Telemetry."""
