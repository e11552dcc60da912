"""Goes off every `period_s`, while anyone is within `sight`."""

import math

from driftlands.rules.geometry import Point
from driftlands.rules.minds.hazard import Hazard
from driftlands.rules.minds.mind import Turn
from driftlands.tide import mix
from driftlands.world.rows import Phase


class Geyser(Hazard):
    needs = ("hazard", "attacks", "period_s")
    _next_beat_tick = 0

    @property
    def dormant(self) -> bool:
        is_due = self.arena.visitors and self._world.tick + 1 >= self._next_beat_tick
        return self.phase is Phase.IDLE and not is_due

    def idle(self, here: Point, turn: Turn) -> None:
        period = max(1, self._world.ticks(self.definition.period_s))
        late = (turn.tick + mix(self._id)) % period  # each keeps its own time
        self._next_beat_tick = turn.tick - late + period
        sight = self.definition.sight
        if not late and any(math.dist(here, each) <= sight for each in self.arena.visitors):
            self.set_off(here, turn)
