"""When ticks are due."""

import math
from typing import Protocol

import trio

from driftlands.content.settings import Netcode

_WAVES = 3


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


class Ticking(Protocol):
    due_s: float

    def begin(self, now_s: float) -> None: ...


class Alarm:
    """One task and one timer begin the ticks of all worlds, in a few waves.

    A wave's worlds take each step together, which keeps its code in the processor's cache. But each
    one's answers wait for the rest of its wave. docs/performance.md has the trade.
    """

    def __init__(self) -> None:
        self._waiting: dict[Ticking, None] = {}
        self._sleep = trio.CancelScope()

    def set(self, ticker: Ticking) -> None:
        """Begin its next tick, once, when that is due."""
        self._waiting[ticker] = None
        if ticker.due_s < self._sleep.deadline:
            self._sleep.deadline = ticker.due_s

    def unset(self, ticker: Ticking) -> None:
        self._waiting.pop(ticker, None)

    async def run(self) -> None:
        while True:
            next_s = min((each.due_s for each in self._waiting), default=math.inf)
            with trio.CancelScope(deadline=next_s) as self._sleep:
                await trio.sleep_forever()
            now_s = trio.current_time()
            due = [each for each in self._waiting if each.due_s <= now_s]
            wave = max(2, math.ceil(len(due) / _WAVES))
            for number, ticker in enumerate(due):
                if number and number % wave == 0:
                    await trio.lowlevel.checkpoint()  # the wave before reads and thinks,
                    await trio.lowlevel.checkpoint()  # and then drains
                if ticker in self._waiting and ticker.due_s <= now_s:
                    del self._waiting[ticker]
                    ticker.begin(now_s)
