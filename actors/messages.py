"""What the actors say to each other. In one tick:

commit channel ── Tick ──► session, tide clock, combat state
               ◄─ SessionReport, TideReport, CombatReport
               ── TideReport ──► land lifecycle, if it has work
               ◄─ LandReport
               (the drain)
               ── Flush ──► session
               ── SaveRequest ──► save flusher, which answers in its own time
"""

from collections.abc import Mapping
from typing import dataclass_transform

from msgspec import Struct

from driftlands.rules.commands import Rejection
from driftlands.rules.replication import StateChanges
from driftlands.save.envelope import Document
from driftlands.tide import Edge, TideState
from driftlands.world.inputs import Arrival, Posed
from driftlands.world.journal import Event
from driftlands.world.proposals import CombatProposal, LandProposals, Notice
from driftlands.world.tables import Told


@dataclass_transform(frozen_default=True)
class ActorMessage(Struct, frozen=True):
    """Base of all messages. A sender keeps nothing that it has put in one."""


class Tick(ActorMessage):
    """A tick begins. `notices` are from the last drain."""

    tick: int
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
    """The world at one drain's end. A `prompt` one skips the flusher's pause between writes."""

    tick: int
    document: Document
    prompt: bool = False


class Flush(ActorMessage):
    """What one drain did. After a `resting` one, the world sleeps until it is woken."""

    tick: int
    inputs: TickInputs
    state: StateChanges
    told: tuple[Told, ...]
    rejections: tuple[Rejection, ...]
    refused_poses: tuple[tuple[int, str], ...]
    journal: tuple[Event, ...]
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
    """Someone is at the door of a world that may be asleep."""


class Stop(ActorMessage):
    """Make one last drain, and hand over its save."""


CommitInbound = SessionReport | TideReport | LandReport | CombatReport | SaveReport | Wake | Stop
