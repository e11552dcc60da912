"""When ticks are due."""

import math

import trio

from driftlands.content.settings import Netcode


class Pacer:
    """Deadlines are whole multiples of the period, so work never stretches it.

    That also puts every world of a process on the same instants, for one `Alarm` to wake.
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


class Alarm:
    """One timer for many worlds: the first to come sleeps, and wakes the others.

    They then go through each step together, which keeps its code in the processor's cache.
    """

    def __init__(self) -> None:
        self._ringing: dict[float, trio.Event] = {}

    async def sleep_until(self, due_s: float) -> None:
        while due_s in self._ringing:
            await self._ringing[due_s].wait()
            if trio.current_time() >= due_s:  # or else the sleeper was cancelled
                return
        self._ringing[due_s] = trio.Event()
        try:
            await trio.sleep_until(due_s)
        finally:
            self._ringing.pop(due_s).set()
