"""The station that a craft or a honing needs."""

from driftlands.rules.inventory import kind_of, middle_of
from driftlands.rules.preconditions import within
from driftlands.world.entries import Structure
from driftlands.world.reasons import Reason, require
from driftlands.world.view import WorldView


def require_station(world: WorldView, player: str, instance: int, tier: int, match: str) -> None:
    """Instance 0 accepts any station that will do. Tier 0 needs none."""
    if tier == 0:
        return

    def will_do(station: Structure | None) -> bool:
        if station is None or kind_of(world, station) != "station":
            return False
        its_tier = world.content.structures[station.kind].tier
        return (its_tier == tier if match == "exact" else its_tier >= tier) and within(
            world, world.places[player].point, middle_of(station), world.content.player.use_range
        )

    candidates = [world.structures.get(instance)] if instance else world.structures.values()
    require(any(map(will_do, candidates)), Reason.NeedsStation)
