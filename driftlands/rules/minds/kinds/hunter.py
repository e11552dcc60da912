"""Closes in on its target."""

from driftlands.content.definitions import Enemy
from driftlands.rules.minds.mind import Mind


class Hunter(Mind):
    reads = ("speed", "attacks")

    @classmethod
    def is_default_for(cls, enemy: Enemy) -> bool:
        return bool(enemy.speed or enemy.attacks) and not (enemy.keep_distance or enemy.forms)
