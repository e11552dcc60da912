"""The tide clock: turns UTC into `t` and the edges crossed."""

from collections.abc import Callable

import trio

from actors.messages import CommitInbound, Tick, TideReport
from driftlands.tide import AuthorityClock
from driftlands.world.view import WorldView

UtcClock = Callable[[], int]


class TideClock:
    def __init__(self, world: WorldView) -> None:
        self._clock = AuthorityClock(world.seed, world.content.tide, world.tide)
        self._state = world.tide
        self._owed = self._clock.opening_edges()

    def step(self, utc: int) -> TideReport:
        edges, self._owed = self._owed + self._clock.advance(utc), ()
        if self._clock.t != self._state.last_good_t:
            self._state = self._clock.state
        return TideReport(utc, self._state, edges)


async def run(
    clock: TideClock,
    read_utc: UtcClock,
    inbox: trio.MemoryReceiveChannel[Tick],
    commit: trio.MemorySendChannel[CommitInbound],
) -> None:
    async for _ in inbox:
        commit.send_nowait(clock.step(read_utc()))
