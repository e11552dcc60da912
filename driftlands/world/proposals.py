"""What the land and combat actors ask of the drain, which checks each as it does a command."""

from typing import dataclass_transform

from msgspec import Struct

from driftlands.content.terrain import LandLayout
from driftlands.world.entries import DockingKey
from driftlands.world.rows import Phase, Stage
from driftlands.world.wedge import Wedge

Point = tuple[float, float]


@dataclass_transform(frozen_default=True)
class Proposal(Struct, frozen=True, gc=False):
    """Base of all proposals."""


class LandProposals(Proposal):
    """Each opening brings a land to a stage: arriving or docked."""

    closing: tuple[DockingKey, ...] = ()
    tearing_down: tuple[DockingKey, ...] = ()
    opening: tuple[tuple[Stage, LandLayout], ...] = ()


class TimerDue(Proposal):
    """A player's bleed-out, respawn or revive needs looking at."""

    player: str


class HealDue(Proposal):
    player: str


class Moved(Proposal):
    """An enemy or a projectile moves."""

    body: int
    x: float
    y: float
    facing: int


class PhaseChanged(Proposal):
    enemy: int
    phase: Phase
    frame: int
    attack: int
    mark: Point
    missed: bool = False


class Blow(Proposal):
    """An enemy's attack covers the way from `start` to `end`. It has already hit the `spared`.

    With a `wedge`, it hits only that part of the circle about `end`.
    """

    enemy: int
    start: Point
    end: Point
    spared: tuple[str, ...]
    wedge: Wedge | None = None


class Summoned(Proposal):
    """An enemy's attack calls up others."""

    caller: int


class Erupted(Proposal):
    """A hazard goes off, and hits the enemies about it. Its `Blow` hits the players."""

    hazard: int


class MendDue(Proposal):
    mender: int
    patient: int


class EffectLands(Proposal):
    """A Spark's effect is due to act: on one enemy or, with 0, on all that it covers."""

    effect: int
    victim: int = 0


class Expired(Proposal):
    """An effect is over, or a corpse has lain long enough."""

    body: int


class Returned(Proposal):
    """An enemy comes back to its spawn point."""

    socket: int
    spot: int


CombatProposal = (
    TimerDue
    | HealDue
    | Moved
    | PhaseChanged
    | Blow
    | Summoned
    | Erupted
    | MendDue
    | EffectLands
    | Expired
    | Returned
)


class Struck(Struct, frozen=True, gc=False):
    """The last drain hurt an enemy, and `push` is how far that should carry it."""

    enemy: int
    player: str
    push: Point


class BlowLanded(Struct, frozen=True, gc=False):
    enemy: int
    player: str


Notice = Struck | BlowLanded
"""What a drain tells the combat actor."""
