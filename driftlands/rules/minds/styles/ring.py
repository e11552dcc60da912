"""Hits all round the mark, but for a gap `arc_deg` wide and a hollow of `inner_radius`."""

from collections.abc import Iterator

from driftlands.content.definitions import Attack
from driftlands.content.files import Files
from driftlands.content.problems import Problem
from driftlands.rules.minds.styles.slam import Slam
from driftlands.world.wedge import Wedge


class Ring(Slam):
    needs, reads, nearest = ("arc_deg",), ("inner_radius", "turn_deg"), "slam"

    @classmethod
    def problems(cls, entry: Attack, files: Files) -> Iterator[Problem]:
        if entry.inner_radius >= entry.radius:
            yield Problem(("inner_radius",), f"must be less than radius ({entry.radius:g})")
        yield from super().problems(entry, files)

    def area(self, facing_deg: float) -> Wedge:
        return Wedge(facing_deg + 180, 360 - self.attack.arc_deg, self.attack.inner_radius)
