"""What falls due in a tick: players' timers, and the flight, pulse and pull of Sparks."""

import math

from driftlands.content.definitions import Spark
from driftlands.rules.enemies import can_be_hurt, hostiles, hostiles_on_ray
from driftlands.rules.geometry import along, toward
from driftlands.rules.minds.legs import Pull
from driftlands.rules.vitals import full_hp, is_standing
from driftlands.world.entries import Effect
from driftlands.world.proposals import (
    CombatProposal,
    Expired,
    HealDue,
    Moved,
    ProjectileHit,
    PulseDue,
    TimerDue,
)
from driftlands.world.rows import Life
from driftlands.world.view import WorldView


def player_timers(world: WorldView, tick: int) -> list[CombatProposal]:
    due: list[CombatProposal] = [
        TimerDue(vitals.player)
        for vitals in world.vitals.values()
        if vitals.life is not Life.ALIVE and (vitals.reviver or tick >= vitals.until_tick)
    ]
    if tick % max(1, world.ticks(world.content.player.home_heal_period_s)) == 0:
        due += [
            HealDue(seat.player)
            for seat in world.seats.values()
            if seat.ready and world.vitals[seat.player].hp < full_hp(world, seat.player)
        ]
    return due


def run_effects(world: WorldView, tick: int) -> tuple[list[CombatProposal], dict[int, Pull]]:
    """The effects' proposals, and the pull that they put on each enemy."""
    proposals: list[CombatProposal] = []
    pulls: dict[int, Pull] = {}
    for effect in world.effects.values():
        spark = world.content.sparks[effect.spark]
        if tick > effect.until_tick:
            proposals.append(Expired(effect.id))
        elif effect.reeling:
            proposals.append(_reel(world, effect, spark, pulls))
        elif spark.archetype == "projectile":
            proposals += _fly(world, effect, spark, tick)
        elif spark.archetype == "zone":
            # Counted in ticks, so that a stall can never bank pulses.
            if (tick - effect.born_tick - 1) % max(1, world.ticks(spark.period_s)) == 0:
                proposals.append(PulseDue(effect.id))
            _draw_in(world, effect, spark, pulls)
    return proposals, pulls


def _fly(world: WorldView, effect: Effect, spark: Spark, tick: int) -> list[CombatProposal]:
    """Its range was cut at the first wall when it was fired; here it is swept against enemies."""
    body, per_tick = world.bodies[effect.id], effect.speed / world.content.netcode.tick_rate
    length = min(per_tick, effect.range - per_tick * (tick - effect.born_tick - 1))
    victim = 0
    for distance, enemy in hostiles_on_ray(
        world, body.point, effect.direction, length, spark.radius
    ):
        if distance <= length:
            length, victim = distance, enemy.id
    moved = Moved(effect.id, *along(body.point, effect.direction, length), body.shown.facing)
    return [moved, ProjectileHit(effect.id, victim)] if victim else [moved]


def _reel(world: WorldView, hook: Effect, spark: Spark, pulls: dict[int, Pull]) -> CombatProposal:
    enemy = world.enemies.get(hook.reeling)
    if enemy is None or not can_be_hurt(world, enemy) or not is_standing(world, hook.caster):
        return Expired(hook.id)
    here, caster = world.bodies[enemy.id].point, world.places[hook.caster].point
    distance = math.dist(here, caster)
    if not world.content.player.strike.range < distance <= spark.leash:
        return Expired(hook.id)
    length = min(distance, spark.reel_speed / world.content.netcode.tick_rate)
    pulls[enemy.id] = Pull(*along((0.0, 0.0), toward(here, caster), length), holds=True)
    return Moved(hook.id, *here, world.bodies[hook.id].shown.facing)


def _draw_in(world: WorldView, zone: Effect, spark: Spark, pulls: dict[int, Pull]) -> None:
    if not spark.pull_speed:
        return
    centre = world.bodies[zone.id].point
    per_tick = spark.pull_speed / world.content.netcode.tick_rate
    for enemy, point, radius in hostiles(world):
        distance, pull = math.dist(point, centre), pulls.get(enemy.id, Pull(0.0, 0.0, holds=False))
        if distance <= spark.radius + radius and not pull.holds:
            drawn = along((pull.dx, pull.dy), toward(point, centre), min(per_tick, distance))
            pulls[enemy.id] = Pull(*drawn, holds=False)
