"""When ticks are due."""

import math

from driftlands.content.settings import Netcode


class Pacer:
    """Deadlines are whole multiples of the period, so work never stretches it.

    That also puts every world of a process on the same instants, and one timer wakes them all.
    """

    def __init__(self, netcode: Netcode) -> None:
        self._rate = netcode.tick_rate
        self._max_catch_up = netcode.max_catch_up_ticks
        self._beat = 0

    @property
    def due_s(self) -> float:
        return self._beat / self._rate

    def start(self, now_s: float) -> None:
        self._beat = math.floor(now_s * self._rate)

    def advance(self, now_s: float) -> int:
        """Move on to the next deadline. Returns how many were given up, after a long stall."""
        self._beat += 1
        skipped = max(0, math.floor(now_s * self._rate) - self._beat - self._max_catch_up)
        self._beat += skipped
        return skipped
