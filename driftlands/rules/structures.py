"""Finding the structure that a command needs, within its player's reach."""

from driftlands.rules.geometry import Point
from driftlands.rules.preconditions import found, require_reach, within
from driftlands.world.entries import Structure
from driftlands.world.reasons import Reason, require
from driftlands.world.view import WorldView


def kind_of(world: WorldView, structure: Structure) -> str | None:
    """None for a relic."""
    definition = world.content.structures.get(structure.kind)
    return definition.kind if definition else None


def of_kind(world: WorldView, kind: str) -> list[Structure]:
    return [each for each in world.structures.values() if kind_of(world, each) == kind]


def in_use_range(world: WorldView, origin: Point, target: Point) -> bool:
    return within(world, origin, target, world.content.player.use_range)


def usable(world: WorldView, player: str, instance: int, kind: str) -> Structure:
    structure = found(world.structures.get(instance), Reason.NoSuchStructure)
    require(kind_of(world, structure) == kind, Reason.NoSuchStructure)
    require_reach(world, player, structure.point, world.content.player.use_range)
    return structure


def at_hand(world: WorldView, player: str, kind: str) -> list[Structure]:
    here = world.places[player].point
    return [each for each in of_kind(world, kind) if in_use_range(world, here, each.point)]


def require_station(world: WorldView, player: str, instance: int, tier: int, match: str) -> None:
    """Instance 0 accepts any station that will do. Tier 0 needs none."""
    if tier == 0:
        return
    tiers = [
        world.content.structures[each.kind].tier
        for each in at_hand(world, player, "station")
        if instance in (0, each.instance)
    ]
    will_do = tier in tiers if match == "exact" else any(each >= tier for each in tiers)
    require(will_do, Reason.NeedsStation)
