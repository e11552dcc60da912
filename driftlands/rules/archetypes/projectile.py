"""Flies `range` at `speed`, `radius` wide. With a `reel_speed`, it then reels its victim in."""

import math
from collections.abc import Iterator

from driftlands.content.definitions import Spark
from driftlands.content.files import Files
from driftlands.content.problems import Problem, unset
from driftlands.rules.archetypes.base import HIT_KEYS, Archetype, Cast, Pull, spawn_effect
from driftlands.rules.enemies import can_be_hurt, hostiles_on_ray
from driftlands.rules.folding import mutations_of
from driftlands.rules.geometry import along, toward
from driftlands.rules.impacts import hit_all
from driftlands.rules.vitals import is_standing
from driftlands.world.entries import Effect
from driftlands.world.mutations import MutatedEffect
from driftlands.world.proposals import CombatProposal, EffectLands, Expired, Moved
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Projectile(Archetype):
    needs = ("range", "speed", "radius")
    reads = (*HIT_KEYS, "prefab", "reel_speed", "leash", "duration_s")
    mutable = ("echo", "forks", "pierce")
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

    def land(self, world: World, effect: Effect, victim: int) -> bool:
        enemy = world.enemies.get(victim)
        if enemy is None or not can_be_hurt(world, enemy):
            return False
        behind = along(world.bodies[enemy.id].point, effect.direction, -1.0)
        hit_all(world, [enemy], self.hit(effect, behind), mutations_of(world, effect))
        pierced, passes = _piercing(world, effect)
        if passes:
            world.update(world.table(MutatedEffect)[effect.id], pierced=(*pierced, enemy.id))
        elif self.spark.reel_speed and not world.content.enemies[enemy.kind].immovable:
            until_tick = world.tick + world.ticks(self.spark.duration_s)
            world.update(effect, reeling=enemy.id, until_tick=until_tick)
        else:
            return True
        return False

    def _fly(self, world: WorldView, shot: Effect, tick: int) -> list[CombatProposal]:
        """Its range was cut at the first wall as it was fired; here it is swept against enemies."""
        body, per_tick = world.bodies[shot.id], shot.speed / world.content.netcode.tick_rate
        length = min(per_tick, shot.range - per_tick * (tick - shot.born_tick - 1))
        pierced, passes = _piercing(world, shot)
        touched = hostiles_on_ray(world, body.point, shot.direction, length, self.spark.radius)
        ahead = [(far, enemy.id) for far, enemy in reversed(touched) if enemy.id not in pierced]
        hits = sorted(ahead, key=lambda hit: hit[0])[: passes + 1]
        if len(hits) > passes:
            length = hits[-1][0]
        moved = Moved(shot.id, *along(body.point, shot.direction, length), body.shown.facing)
        return [moved, *(EffectLands(shot.id, victim) for _, victim in hits)]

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


def _piercing(world: WorldView, shot: Effect) -> tuple[tuple[int, ...], int]:
    """The enemies that it has passed through, and how many more it can."""
    mutated = world.table(MutatedEffect).get(shot.id)
    pierced = mutated.pierced if mutated else ()
    return pierced, sum(each.pierce for each in mutations_of(world, shot)) - len(pierced)
