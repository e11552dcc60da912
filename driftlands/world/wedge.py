"""A slice of the circle about an attack's mark. It can only narrow what that circle hits."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Wedge(NamedTuple):
    """`arc_deg` wide about the bearing `middle_deg`, and hollow within `inner_radius`."""

    middle_deg: float
    arc_deg: float
    inner_radius: float = 0.0

    def depth(self, centre: Point, point: Point) -> float:
        """How far inside its sides and its hollow a point is; negative if it is outside."""
        dx, dy = point[0] - centre[0], point[1] - centre[1]
        distance = math.hypot(dx, dy)
        aside_deg = abs((math.degrees(math.atan2(dy, dx)) - self.middle_deg + 180) % 360 - 180)
        # Past a right angle, the nearest point of a side is the centre.
        within_deg = max(-90.0, min(self.arc_deg / 2 - aside_deg, 90.0))
        from_sides = distance * math.sin(math.radians(within_deg))
        return min(from_sides, distance - self.inner_radius)

    def deepest(self, radius: float) -> float:
        """The longest way out of it, when the circle has that radius."""
        sine = math.sin(math.radians(min(self.arc_deg / 2, 90.0)))
        return min(radius * sine / (1 + sine), (radius - self.inner_radius) / 2)
