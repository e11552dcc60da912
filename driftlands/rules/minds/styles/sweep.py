"""A beam `radius` long and `beam_deg` wide, which turns clockwise through `arc_deg`."""

from driftlands.rules.minds.styles.base import Style
from driftlands.world.wedge import Wedge


class Sweep(Style):
    # A released client shows a lob's circle until the attack ends, and a slam's until it begins.
    needs, reads, nearest = ("arc_deg", "beam_deg"), ("turn_deg",), "lob"

    def hurts(self, ticks_done: int, ticks_left: int) -> bool:
        return True

    def area(self, facing_deg: float) -> Wedge:
        return Wedge(facing_deg, self.attack.arc_deg)

    def area_now(self, facing_deg: float, ticks_done: int, ticks_left: int) -> Wedge:
        """All that the beam crosses in this tick, so that no tick rate lets it skip a place."""
        arc_deg = self.attack.arc_deg
        beam_deg = min(self.attack.beam_deg, arc_deg)
        step_deg = (arc_deg - beam_deg) / (ticks_done + ticks_left)
        start_deg = facing_deg - arc_deg / 2 + step_deg * ticks_done
        return Wedge(start_deg + (beam_deg + step_deg) / 2, beam_deg + step_deg)
