"""Hits within `radius` of a mark at most `reach` away, as the telegraph ends."""

from driftlands.rules.minds.styles.base import Style


class Slam(Style):
    def hurts(self, ticks_done: int, ticks_left: int) -> bool:
        return ticks_done == 0
