"""The tide clock: turns UTC into `t` and the edges crossed."""

from actors.messages import TideReport
from driftlands.tide import AuthorityClock
from driftlands.world.view import WorldView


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
