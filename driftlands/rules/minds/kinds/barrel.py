"""Goes off once, when anything hits it, and returns as a fallen enemy does."""

from driftlands.rules.geometry import Point
from driftlands.rules.minds.hazard import Hazard
from driftlands.rules.minds.mind import Turn
from driftlands.world.proposals import Struck
from driftlands.world.rows import Phase


class Barrel(Hazard):
    needs = ("hazard", "attacks")
    _is_lit = False

    @property
    def dormant(self) -> bool:
        return not self._is_lit

    def struck(self, notice: Struck) -> None:
        self._is_lit = True

    def idle(self, here: Point, turn: Turn) -> None:
        if self._is_lit:
            self.set_off(here, turn)

    def enter(self, phase: Phase, turn: Turn, seconds: float = 0.0) -> None:
        if phase is Phase.RECOVER:
            phase, seconds = Phase.DEAD, self._world.content.combat.corpse_s
        super().enter(phase, turn, seconds)
