"""The tide clock: turns UTC into `t` and the edges crossed."""

from actors.messages import TideReport
from driftlands.tide import AuthorityClock
from driftlands.world.view import WorldView


class TideClock:
    def __init__(self, world: WorldView) -> None:
        self._world = world
        self._clock = AuthorityClock(world.seed, world.content.tide, world.tide)
        self._state = world.tide
        self._owed = self._clock.opening_edges()

    def step(self, utc: int) -> TideReport:
        if skipped_s := self._state.activation_t - self._world.tide.activation_t:
            self._follow_a_skip(skipped_s)
        edges, self._owed = self._owed + self._clock.advance(utc), ()
        if self._clock.t != self._state.last_good_t:
            self._state = self._clock.state
        return TideReport(utc, self._state, edges)

    def _follow_a_skip(self, skipped_s: int) -> None:
        """A sandbox moved the schedule earlier, which crosses the edges that waiting would have."""
        world = self._world
        self._owed += self._clock.advance(self._clock.t + skipped_s)
        self._state = world.tide
        self._clock = AuthorityClock(world.seed, world.content.tide, world.tide)
