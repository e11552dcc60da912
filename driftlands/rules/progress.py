"""How far the voyage has come, and what that has unlocked."""

from driftlands.content.definitions import PlayerFrame, Recipe, Structure
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.reasons import Reason, require
from driftlands.world.view import WorldView

_UNBEGUN = Lighthouse()


def lighthouse_of(world: WorldView) -> Lighthouse:
    return world.table(Lighthouse).get(_UNBEGUN.id, _UNBEGUN)


def lenses_set(world: WorldView) -> int:
    return len(lighthouse_of(world).lenses)


def mutation_slots(world: WorldView) -> int:
    """How many mutations fit in each socket."""
    return world.content.lighthouse.mutation_slots(lenses_set(world))


def is_unlocked(world: WorldView, thing: Recipe | Structure | PlayerFrame) -> bool:
    return thing.lenses <= lenses_set(world)


def require_unlocked(world: WorldView, thing: Structure | PlayerFrame) -> None:
    require(is_unlocked(world, thing), Reason.NeedsLens)
