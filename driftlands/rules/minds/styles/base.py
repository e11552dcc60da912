"""What a style can decide. By default it stands still, and marks the place of its target."""

import math

from driftlands.content.definitions import Attack
from driftlands.content.kinds import Kind
from driftlands.rules.geometry import Point
from driftlands.rules.minds.legs import Legs


class Style(Kind):
    def __init__(self, attack: Attack) -> None:
        self.attack = attack

    def can_reach(self, legs: Legs, here: Point, target: Point) -> bool:
        """Asked of a target that is within `trigger_range`."""
        return True

    def distance_to_mark(self, legs: Legs, here: Point, target: Point) -> float:
        """The mark is fixed as the telegraph starts, on the line to the target."""
        return min(self.attack.reach, math.dist(here, target))

    def stride(self, here: Point, mark: Point, ticks_left: int) -> Point | None:
        """How the attacker moves in a tick of the attack."""
        return None

    def hurts(self, ticks_done: int, ticks_left: int) -> bool:
        """Whether it deals its blow in this tick of the attack. A player is hit only once."""
        return False

    def covered(self, start: Point, end: Point, mark: Point) -> tuple[Point, Point]:
        """The line within `radius` of which it hits, as the attacker goes from `start` to `end`."""
        return mark, mark
