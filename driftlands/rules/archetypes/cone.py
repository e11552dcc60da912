"""Hits all that is within `range` and `arc_deg`."""

from driftlands.rules.archetypes.base import HIT_KEYS, Archetype, Cast
from driftlands.rules.enemies import hostiles_in_arc
from driftlands.world.entries import Enemy
from driftlands.world.view import WorldView


class Cone(Archetype):
    needs = ("range", "arc_deg")
    reads = HIT_KEYS
    mutable = ("echo", "draws")

    def struck_at_once(self, world: WorldView, cast: Cast) -> list[Enemy]:
        reach = cast.stats.range + world.content.netcode.range_slack_units
        return hostiles_in_arc(world, cast.origin, cast.aim, reach, self.spark.arc_deg)
