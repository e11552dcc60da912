"""What the lenses that are set have opened. `lighthouse` has the commands that set them."""

from driftlands.content.definitions import PlayerFrame, Recipe, Structure
from driftlands.rules.inventory import kind_of, middle_of
from driftlands.rules.preconditions import found, within
from driftlands.world import entries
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


def towers(world: WorldView) -> list[entries.Structure]:
    return [each for each in world.structures.values() if kind_of(world, each) == "lighthouse"]


def require_at_lighthouse(world: WorldView, player: str) -> entries.Structure:
    here, reach = world.places[player].point, world.content.player.use_range
    near = (each for each in towers(world) if within(world, here, middle_of(each), reach))
    return found(next(near, None), Reason.NotAtLighthouse)
