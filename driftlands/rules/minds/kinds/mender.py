"""Keeps its distance and, between attacks, mends the fellow in `sight` that lacks most health."""

import math

from driftlands.content.definitions import Enemy
from driftlands.rules.geometry import Point
from driftlands.rules.minds.kinds import skirmisher
from driftlands.rules.minds.mind import Turn
from driftlands.rules.scaling import full_hp
from driftlands.world.proposals import MendDue
from driftlands.world.rows import Phase


class Mender(skirmisher.Skirmisher):
    needs = ("keep_distance", "mend_hp", "period_s")
    _ready_tick = 0

    @classmethod
    def is_default_for(cls, enemy: Enemy) -> bool:
        return False

    def chase(self, here: Point, turn: Turn) -> Point | None:
        if turn.tick >= self._ready_tick and (patient := self._most_hurt(here)):
            self._ready_tick = turn.tick + self._world.ticks(self.definition.period_s)
            turn.proposals.append(MendDue(self._id, patient))
        return super().chase(here, turn)

    def _most_hurt(self, here: Point) -> int | None:
        """Never a boss or another mender, so that no fight is without end."""
        world, lacks = self._world, {}
        for fellow in world.enemies.values():
            lack = full_hp(world, fellow.kind, fellow.lenses) - fellow.hp
            if lack > 0 and fellow.phase is not Phase.DEAD:
                kind, at = world.content.enemies[fellow.kind], world.bodies[fellow.id].point
                is_near = math.dist(here, at) <= self.definition.sight
                if is_near and not (kind.mend_hp or kind.look == "boss" or kind.forms):
                    lacks[fellow.id] = lack
        return max(lacks, key=lacks.__getitem__, default=None)
