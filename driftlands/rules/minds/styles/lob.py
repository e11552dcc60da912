"""Hits within `radius` of a mark at most `reach` away, after a flight of `attack_s`."""

from driftlands.rules.minds.styles.base import Style


class Lob(Style):
    @property
    def warning_s(self) -> float:
        return self.attack.telegraph_s + self.attack.attack_s

    def hurts(self, ticks_done: int, ticks_left: int) -> bool:
        return ticks_left == 1
