"""Hits all along `range`, `radius` wide."""

from driftlands.rules.archetypes.base import HIT_KEYS, Archetype, Cast
from driftlands.rules.enemies import hostiles_on_ray
from driftlands.world.entries import Enemy
from driftlands.world.view import WorldView


class Hitscan(Archetype):
    needs = ("range",)
    reads = (*HIT_KEYS, "radius")
    mutable = ("echo", "draws", "forks")

    def struck_at_once(self, world: WorldView, cast: Cast) -> list[Enemy]:
        touched = hostiles_on_ray(world, cast.origin, cast.aim, cast.length, self.spark.radius)
        return [enemy for _, enemy in touched]
