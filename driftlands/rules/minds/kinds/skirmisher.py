"""Comes no closer than `keep_distance`, and backs away from a target that does."""

import math
from typing import ClassVar

from driftlands.content.definitions import Enemy
from driftlands.rules.geometry import Point, toward
from driftlands.rules.minds.mind import Mind, Turn


class Skirmisher(Mind):
    needs: ClassVar[tuple[str, ...]] = ("keep_distance",)
    reads = ("speed", "attacks")

    @classmethod
    def is_default_for(cls, enemy: Enemy) -> bool:
        return bool((enemy.speed or enemy.attacks) and enemy.keep_distance) and not enemy.forms

    def take_position(self, here: Point, target: Point, turn: Turn) -> Point | None:
        distance, kept = math.dist(here, target), self.definition.keep_distance
        if distance > kept:
            return super().take_position(here, target, turn)
        self.face(here, target)
        if distance >= kept - self.definition.radius:
            return None
        aim = toward(here, target)
        return self.legs.stride_along((-aim[0], -aim[1]))
