"""Flies `range` at `speed`, `radius` wide. With a `reel_speed`, it then reels its victim in."""

import math
from collections.abc import Iterator

from driftlands.content.definitions import Spark
from driftlands.content.files import Files
from driftlands.content.problems import Problem, unset
from driftlands.rules import bodies
from driftlands.rules.archetypes.base import HIT_KEYS, Archetype, Cast, Pull, spawn_effect
from driftlands.rules.enemies import can_be_hurt, hostiles_on_ray, hurt_enemy
from driftlands.rules.geometry import along, toward
from driftlands.rules.vitals import is_standing
from driftlands.world.entries import Effect
from driftlands.world.proposals import CombatProposal, EffectLands, Expired, Moved
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Projectile(Archetype):
    needs = ("range", "speed", "radius")
    reads = (*HIT_KEYS, "prefab", "reel_speed", "leash", "duration_s")
    flies = True

    @classmethod
    def problems(cls, entry: Spark, files: Files) -> Iterator[Problem]:
        if entry.reel_speed:
            yield from unset(entry, (), "a Spark that reels", "leash", "duration_s")
        if entry.prefab not in (None, shared := files.combat.projectile_prefab):
            message = f"must be {shared!r}: all projectiles share combat.json's projectile_prefab"
            yield Problem(("prefab",), message)

    def leave_effect(self, world: World, cast: Cast) -> int:
        content = world.content
        life_ticks = math.ceil(cast.length / cast.stats.speed * content.netcode.tick_rate)
        return spawn_effect(world, cast, content.combat.projectile_prefab, cast.origin, life_ticks)

    def step(
        self, world: WorldView, effect: Effect, tick: int, pulls: dict[int, Pull]
    ) -> list[CombatProposal]:
        if effect.reeling:
            return [self._reel(world, effect, pulls)]
        return self._fly(world, effect, tick)

    def land(self, world: World, effect: Effect, victim: int) -> None:
        enemy = world.enemies.get(victim)
        if enemy is None or not can_be_hurt(world, enemy):
            return
        behind = along(world.bodies[enemy.id].point, effect.direction, -1.0)
        hurt_enemy(world, enemy, self.hit(effect, behind))
        if self.spark.reel_speed and not world.content.enemies[enemy.kind].immovable:
            until_tick = world.tick + world.ticks(self.spark.duration_s)
            world.update(effect, reeling=enemy.id, until_tick=until_tick)
        else:
            bodies.despawn(world, effect.id)

    def _fly(self, world: WorldView, shot: Effect, tick: int) -> list[CombatProposal]:
        """Its range was cut at the first wall as it was fired; here it is swept against enemies."""
        body, per_tick = world.bodies[shot.id], shot.speed / world.content.netcode.tick_rate
        length = min(per_tick, shot.range - per_tick * (tick - shot.born_tick - 1))
        victim = 0
        for distance, enemy in hostiles_on_ray(
            world, body.point, shot.direction, length, self.spark.radius
        ):
            if distance <= length:
                length, victim = distance, enemy.id
        moved = Moved(shot.id, *along(body.point, shot.direction, length), body.shown.facing)
        return [moved, EffectLands(shot.id, victim)] if victim else [moved]

    def _reel(self, world: WorldView, hook: Effect, pulls: dict[int, Pull]) -> CombatProposal:
        enemy = world.enemies.get(hook.reeling)
        if enemy is None or not can_be_hurt(world, enemy) or not is_standing(world, hook.caster):
            return Expired(hook.id)
        here, caster = world.bodies[enemy.id].point, world.places[hook.caster].point
        distance = math.dist(here, caster)
        if not world.content.player.strike.range < distance <= self.spark.leash:
            return Expired(hook.id)
        length = min(distance, self.spark.reel_speed / world.content.netcode.tick_rate)
        pulls[enemy.id] = Pull(*along((0.0, 0.0), toward(here, caster), length), holds=True)
        return Moved(hook.id, *here, world.bodies[hook.id].shown.facing)
