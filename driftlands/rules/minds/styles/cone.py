"""Hits a slice `arc_deg` wide and `radius` long, from the mark toward its target."""

from driftlands.rules.minds.styles.slam import Slam
from driftlands.world.wedge import Wedge


class Cone(Slam):
    needs, reads, nearest = ("arc_deg",), ("turn_deg",), "slam"

    def area(self, facing_deg: float) -> Wedge:
        return Wedge(facing_deg, self.attack.arc_deg)
