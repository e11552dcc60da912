"""What the actors say to each other. In one tick:

commit channel ── Tick ──► session, combat state, and once a second the tide clock
               ◄─ SessionReport, CombatReport, TideReport
               ── TideReport ──► land lifecycle, if it has work
               ◄─ LandReport
               (the drain)
               ── Flush ──► session
               ── SaveRequest ──► save flusher, which answers in its own time

A crash, a rollback or a stop:

the actor that raised ── Crashed ──► supervisor, and Abandon ──► commit channel
or else the supervisor ── Halt ──► commit channel
commit channel ── Halted ──► supervisor, once the tick's replies are all in
supervisor ── Resume ──► commit channel, and Restarted ──► session, unless the world has ended

The rest of the host asks by a message that carries a `reply`, which is called once.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar, dataclass_transform

from msgspec import Struct

from actors.session.connection import Link
from actors.storage.store import Found
from driftlands.errors import UserError
from driftlands.rules.commands import Rejection
from driftlands.rules.replication import StateChanges
from driftlands.save.envelope import Document
from driftlands.save.history import Deed
from driftlands.tide import Edge, TideState
from driftlands.world.entries import Access
from driftlands.world.inputs import Arrival, Posed
from driftlands.world.journal import Loggable
from driftlands.world.proposals import CombatProposal, LandProposals, Notice
from driftlands.world.tables import Told
from transport.records import Close

Answer = TypeVar("Answer")
Reply = Callable[[Answer], None]


def _unheard(answer: object) -> None:
    """The reply of a sender that does not wait for one."""


@dataclass_transform(frozen_default=True)
class ActorMessage(Struct, frozen=True):
    """Base of all messages. A sender keeps nothing that it has put in one."""


class Tick(ActorMessage):
    """A tick begins. `notices` are from the last drain."""

    tick: int
    utc: int
    notices: tuple[Notice, ...]


class SessionReport(ActorMessage):
    """Everything since the last tick: each connection's newest pose, and the rest in order."""

    poses: tuple[Posed, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    connected: bool = False
    save_now: bool = False


class TideReport(ActorMessage):
    utc: int
    state: TideState
    edges: tuple[Edge, ...]


class LandReport(ActorMessage):
    """While `building`, the land actor wants a step on every tick."""

    proposals: LandProposals
    building: bool


class CombatReport(ActorMessage):
    proposals: tuple[CombatProposal, ...]


class TickInputs(ActorMessage):
    """All that reaches a tick from outside. With the starting save, these decide every state."""

    utc: int
    session: SessionReport
    saving_ok: bool


class Joining(ActorMessage):
    """The world at the end of a drain, for the connections that arrived in it."""

    connections: tuple[int, ...]
    snapshot: bytes
    baseline: StateChanges


class SaveRequest(ActorMessage):
    """The world at one drain's end. A `prompt` one skips the flusher's pause between writes.

    `deeds` are what that drain adds to the history.
    """

    tick: int
    document: Document
    prompt: bool = False
    deeds: tuple[Deed, ...] = ()


class Flush(ActorMessage):
    """What one drain did. After a `resting` one, the world sleeps until it is woken."""

    tick: int
    inputs: TickInputs
    state: StateChanges
    told: tuple[Told, ...]
    rejections: tuple[Rejection, ...]
    refused_poses: tuple[tuple[int, str], ...]
    journal: tuple[Loggable, ...]
    touched: Mapping[type, Mapping[object, None]]
    joining: Joining | None
    save: SaveRequest | None
    entities: int
    resting: bool


class TimedFlush(ActorMessage):
    """A flush, with when its tick was due and when it began, by the event loop's clock."""

    flush: Flush
    due_s: float
    began_s: float
    save_lag_s: float
    last: bool


class SaveReport(ActorMessage):
    """The newest drain that is on disk, or why the disk refused. `lag_s` is how long it took."""

    durable_tick: int | None
    error: str | None
    lag_s: float


class Wake(ActorMessage):
    """The session has work for a world that may be asleep."""


class Halt(ActorMessage):
    """Make one last drain, and hand over its save."""


class Abandon(ActorMessage):
    """An actor has crashed: drain no more. It may have been making its reply to a tick."""

    in_place_of_reply: bool


class Crashed(ActorMessage):
    error: Exception


class Halted(ActorMessage):
    """No tick is under way, and none will begin. `newest` is the last save handed over."""

    newest: Document


class Resume(ActorMessage):
    """The deciding actors have been built again, from `newest`."""

    newest: Document


class Restarted(ActorMessage):
    """Every client must join again, and is told why in `words`. The new world has `access`."""

    access: Access
    words: str


class Connect(ActorMessage):
    link: Link
    reply: Reply[None] = _unheard


class Roster(ActorMessage):
    """Who may join. By id: the names of those seated or awaiting approval, and round trips."""

    access: Access
    seated: Mapping[str, str]
    waiting: Mapping[str, str]
    rtts_s: Mapping[str, float | None]


class TakeRoster(ActorMessage):
    reply: Reply[Roster]


class ChangeAccess(ActorMessage):
    """A function, and not its result, so that two changes at once cannot undo each other."""

    change: Callable[[Access], Access]
    reply: Reply[None] = _unheard


class Kick(ActorMessage):
    player: str
    reply: Reply[None] = _unheard


class Announce(ActorMessage):
    """The reply is how many players were told."""

    text: str
    reply: Reply[int] = _unheard


class Forget(ActorMessage):
    """The next drain removes this past player, if it can."""

    player: str
    reply: Reply[None] = _unheard


class Dismiss(ActorMessage):
    """Close every connection, and each that comes later."""

    close: Close
    words: str = ""
    reply: Reply[None] = _unheard


class SaveNow(ActorMessage):
    """The reply comes once all that the session has been given is on disk."""

    reply: Reply[None] = _unheard


class WhenSaved(ActorMessage):
    """Write without a pause. The reply comes once every earlier SaveRequest is on disk."""

    reply: Reply[None]


class KeepSnapshot(ActorMessage):
    """Of the newest SaveRequest, before any later one is written. The reply is its name."""

    reason: str
    reply: Reply[str] = _unheard


class RollBack(ActorMessage):
    """The reply is the name of the snapshot that keeps the present, or why nothing was changed."""

    past: Found
    reply: Reply[str | UserError]


class Shutdown(ActorMessage):
    """The reply comes once the world has made its last drain, and the flusher has its save."""

    reply: Reply[None]


TickReply = SessionReport | TideReport | LandReport | CombatReport
ToCommit = TickReply | SaveReport | Wake | Halt | Abandon | Resume
ToSession = (
    Tick
    | TimedFlush
    | Restarted
    | Connect
    | TakeRoster
    | ChangeAccess
    | Kick
    | Announce
    | Forget
    | Dismiss
    | SaveNow
)
ToFlusher = SaveRequest | WhenSaved | KeepSnapshot
ToSupervisor = Crashed | Halted | RollBack | Shutdown
