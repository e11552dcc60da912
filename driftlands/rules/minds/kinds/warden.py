"""Keeps to its lair, and takes its attacks in the order that its present form lists them."""

import math
from collections.abc import Mapping, Sequence

from driftlands.content import definitions
from driftlands.rules.geometry import Point
from driftlands.rules.minds.arena import Lure
from driftlands.rules.minds.mind import Mind, Turn
from driftlands.world.entries import Warden


class WardenMind(Mind):
    needs = ("forms", "attacks")
    reads = ("speed",)

    _form_number = _next_in_order = 0

    @classmethod
    def is_default_for(cls, enemy: definitions.Enemy) -> bool:
        return bool(enemy.forms)

    @property
    def _form(self) -> definitions.Form:
        number = self._world.table(Warden)[self._id].form
        if number != self._form_number:  # a new form opens with its first attack
            self._form_number, self._next_in_order = number, 0
        return self.definition.forms[number]

    def prey(self) -> Mapping[str, Point]:
        return {player: at for player, at in self.arena.prey.items() if self._is_near_lair(at)}

    def lures(self) -> Sequence[Lure]:
        lures = self.arena.lures if self._form.follows_decoys else ()
        return [lure for lure in lures if self._is_near_lair(lure.point)]

    def _is_near_lair(self, point: Point) -> bool:
        return math.dist(point, self._haunt) <= self._world.content.combat.warden_leash

    def idle(self, here: Point, turn: Turn) -> Point | None:
        has_strayed = math.dist(here, self._haunt) > 2 * self._world.content.combat.wander_radius
        if has_strayed and not self._target(here):
            return self._walk(here, self._haunt, 1.0, turn)
        return super().idle(here, turn)

    def pick_attack(self, here: Point, target: Point) -> int | None:
        order = self._form.attacks
        for later in range(len(order)):
            place = (self._next_in_order + later) % len(order)
            if self.can_begin(order[place], here, target):
                self._next_in_order = place + 1
                return order[place]
        return None

    def rest_s(self, attack: definitions.Attack) -> float:
        return attack.recover_s * self._form.recovery
