"""Stands where it is, and notices nobody."""

from driftlands.content.definitions import Enemy
from driftlands.rules.geometry import Point
from driftlands.rules.minds.mind import Mind, Turn
from driftlands.world.rows import Phase


class Dummy(Mind):
    @classmethod
    def is_default_for(cls, enemy: Enemy) -> bool:
        return not (enemy.speed or enemy.attacks)

    def idle(self, here: Point, turn: Turn) -> None:
        return None

    def chase(self, here: Point, turn: Turn) -> None:
        self.enter(Phase.IDLE, turn)
