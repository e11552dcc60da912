"""What must hold whatever happens. Each keeps its own books, and borrows little from the rules."""

from collections.abc import Callable

from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.sim.invariants.bodies import Finite, OnDryLand, OneBody
from driftlands.sim.invariants.bounds import Bounds
from driftlands.sim.invariants.commands import CommandsOnce
from driftlands.sim.invariants.durability import Durability
from driftlands.sim.invariants.items import Items
from driftlands.sim.invariants.lighthouse import Lenses
from driftlands.sim.invariants.mirrors import Mirrors
from driftlands.sim.invariants.mutations import Mutations
from driftlands.sim.invariants.pickups import Spoils
from driftlands.sim.invariants.service import check_service
from driftlands.sim.invariants.tide import TideEdges

__all__ = ["EACH_BOOT", "Broken", "Durability", "Invariant", "check_service"]

EACH_BOOT: tuple[Callable[[Host], Invariant], ...] = (
    Finite,
    CommandsOnce,
    Items,
    Spoils,
    Mutations,
    Lenses,
    OneBody,
    TideEdges,
    OnDryLand,
    Mirrors,
    Bounds,
)
"""These start afresh with each boot and restart. `Durability` alone remembers the last one."""
