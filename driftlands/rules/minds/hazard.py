"""What the minds of hazards share: they hunt nobody, and go off where they stand."""

from collections.abc import Iterator

from driftlands.content.definitions import Enemy
from driftlands.content.files import Files
from driftlands.content.problems import Problem
from driftlands.rules.geometry import Point
from driftlands.rules.minds.mind import Mind, Turn
from driftlands.world.proposals import Erupted
from driftlands.world.rows import Phase


class Hazard(Mind):
    @classmethod
    def problems(cls, entry: Enemy, files: Files) -> Iterator[Problem]:
        if len(entry.attacks) > 1:
            yield Problem(("attacks",), "must list just one for a hazard")

    def set_off(self, here: Point, turn: Turn) -> None:
        turn.telegraphs_left += 1  # it neither waits for a turn nor takes an enemy's
        self._telegraph(0, here, here, turn)

    def enter(self, phase: Phase, turn: Turn, seconds: float = 0.0) -> None:
        if phase is Phase.ATTACK:
            turn.proposals.append(Erupted(self._id))
        super().enter(Phase.IDLE if phase is Phase.CHASE else phase, turn, seconds)
