"""Pulses within `radius` each `period_s` for `duration_s`, and draws enemies in at `pull_speed`."""

import math

from driftlands.rules.archetypes.base import HIT_KEYS, Placed, Pull
from driftlands.rules.enemies import hostiles_near
from driftlands.rules.folding import mutations_of
from driftlands.rules.geometry import along, toward
from driftlands.rules.impacts import hit_all
from driftlands.rules.vitals import is_standing
from driftlands.world.entries import Effect
from driftlands.world.outcomes import ZonePulsed
from driftlands.world.proposals import CombatProposal, EffectLands, Moved
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Zone(Placed):
    needs = ("range", "radius", "duration_s", "period_s", "prefab")
    reads = (*HIT_KEYS, "pull_speed")
    mutable = ("echo", "follows")

    def hits(self, world: WorldView) -> int:
        return math.ceil(world.ticks(self.spark.duration_s) / self._period_ticks(world))

    def step(
        self, world: WorldView, effect: Effect, tick: int, pulls: dict[int, Pull]
    ) -> list[CombatProposal]:
        if self.spark.pull_speed:
            self._draw_in(world, effect, pulls)
        # Counted in ticks, so that a stall can never bank pulses.
        is_due = (tick - effect.born_tick - 1) % self._period_ticks(world) == 0
        moves = self._follow(world, effect)
        return [*moves, EffectLands(effect.id)] if is_due else moves

    def land(self, world: World, effect: Effect, victim: int) -> bool:
        centre = world.bodies[effect.id].point
        world.tell(ZonePulsed(effect.id), world.players[effect.caster].slot)
        inside = hostiles_near(world, centre, self.spark.radius) if effect.damage else ()
        victims = [enemy for enemy, _, _ in inside]
        hit_all(world, victims, self.hit(effect, centre), mutations_of(world, effect))
        return False

    def _follow(self, world: WorldView, zone: Effect) -> list[CombatProposal]:
        follows = any(each.follows for each in mutations_of(world, zone))
        if not (follows and is_standing(world, zone.caster)):
            return []
        return [
            Moved(zone.id, *world.places[zone.caster].point, world.bodies[zone.id].shown.facing)
        ]

    def _period_ticks(self, world: WorldView) -> int:
        return max(1, world.ticks(self.spark.period_s))

    def _draw_in(self, world: WorldView, zone: Effect, pulls: dict[int, Pull]) -> None:
        centre = world.bodies[zone.id].point
        per_tick = self.spark.pull_speed / world.content.netcode.tick_rate
        for enemy, point, _ in hostiles_near(world, centre, self.spark.radius):
            pull = pulls.get(enemy.id, Pull(0.0, 0.0, holds=False))
            if not pull.holds:
                length = min(per_tick, math.dist(point, centre))
                drawn = along((pull.dx, pull.dy), toward(point, centre), length)
                pulls[enemy.id] = Pull(*drawn, holds=False)
