"""Charges to a mark `reach` away, and hits within `radius` of its path."""

import math

from driftlands.rules.geometry import Point, along, toward
from driftlands.rules.minds.legs import Legs
from driftlands.rules.minds.styles.base import Style


class Lunge(Style):
    def can_reach(self, legs: Legs, here: Point, target: Point) -> bool:
        return legs.free_run(here, target) + self.attack.radius >= math.dist(here, target)

    def distance_to_mark(self, legs: Legs, here: Point, target: Point) -> float:
        return legs.free_run(here, along(here, toward(here, target), self.attack.reach))

    def stride(self, here: Point, mark: Point, ticks_left: int) -> Point | None:
        return (mark[0] - here[0]) / ticks_left, (mark[1] - here[1]) / ticks_left

    def hurts(self, ticks_done: int, ticks_left: int) -> bool:
        return True

    def covered(self, start: Point, end: Point, mark: Point) -> tuple[Point, Point]:
        return start, end
