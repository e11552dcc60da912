"""What a style can decide. By default it stands still, and marks the place of its target."""

import math
from collections.abc import Iterator

from driftlands.content.checks.entries import DODGEABLE_S
from driftlands.content.definitions import Attack
from driftlands.content.files import Files
from driftlands.content.kinds import Kind
from driftlands.content.problems import Problem
from driftlands.rules.geometry import Point
from driftlands.rules.minds.legs import Legs
from driftlands.world.proposals import CombatProposal
from driftlands.world.wedge import Wedge

REACTION_S = 0.25
SLOW_ROUND_TRIP_S = 0.18


class Style(Kind):
    def __init__(self, attack: Attack) -> None:
        self.attack = attack

    @classmethod
    def problems(cls, entry: Attack, files: Files) -> Iterator[Problem]:
        style, speed = cls(entry), min((each.speed for each in files.frames.values()), default=0)
        wedge = style.area(0)
        depth = wedge.deepest(entry.radius) if wedge else entry.radius
        if speed and entry.telegraph_s >= DODGEABLE_S:  # a shorter one has its own warning
            lacking_s = REACTION_S + SLOW_ROUND_TRIP_S + depth / speed - style.warning_s
            if lacking_s > 0:
                least_s = math.ceil(100 * (entry.telegraph_s + lacking_s)) / 100
                message = f"is under {least_s:g} s, too short to walk clear on a slow connection"
                yield Problem(("telegraph_s",), message, is_warning=True)

    @property
    def warning_s(self) -> float:
        """From the start of the telegraph until it can first hurt."""
        return self.attack.telegraph_s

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

    def area(self, facing_deg: float) -> Wedge | None:
        """The only part of the circle about the mark that it can hit, if not all."""
        return None

    def area_now(self, facing_deg: float, ticks_done: int, ticks_left: int) -> Wedge | None:
        """The part of that which it hits in this tick of the attack."""
        return self.area(facing_deg)

    def besides_the_blow(self, attacker: int) -> tuple[CombatProposal, ...]:
        """What else happens in a tick in which it hurts."""
        return ()
