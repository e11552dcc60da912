"""A Spark hits enemies, and its mutations answer: to the hit, and then to each kill."""

import math
from collections.abc import Sequence

from driftlands.content.model import index_of
from driftlands.content.mutations import Burst, Chain, Frenzy, Mutation
from driftlands.rules.enemies import Hit, can_be_hurt, hostiles_in_arc, hurt_enemy
from driftlands.rules.geometry import Point
from driftlands.rules.stats import full_hp, modifier_band
from driftlands.rules.vitals import is_standing
from driftlands.world.entries import Enemy
from driftlands.world.mutations import Frenzied
from driftlands.world.outcomes import KillBurst, LifeSiphoned, SparkLeapt
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def hit_all(
    world: World, victims: Sequence[Enemy], hit: Hit, mutations: Sequence[Mutation]
) -> None:
    """`victims` are those that one shot, sweep or pulse reaches at once."""
    killed = _hurt(world, victims, hit)
    for mutation in mutations:
        if mutation.chain and victims:
            killed += _leap(world, victims, hit, mutation.chain)
    for at in killed:  # which grows, as bursts kill
        for mutation in mutations:
            if mutation.heal:
                _siphon(world, hit.player, mutation.heal, at)
            if mutation.frenzy:
                _add_frenzy(world, hit.player, mutation.frenzy)
            if mutation.burst:
                killed.extend(_burst(world, hit, mutation.burst, at))


def _hurt(world: World, victims: Sequence[Enemy], hit: Hit) -> list[Point]:
    """Returns the place of each credited kill."""
    killed = []
    for victim in victims:
        enemy = world.enemies[victim.id]
        if can_be_hurt(world, enemy) and hurt_enemy(world, enemy, hit):
            killed.append(world.bodies[enemy.id].point)
    return killed


def _in_sight_of(world: WorldView, at: Point, reach: float) -> list[Enemy]:
    return hostiles_in_arc(world, at, (1.0, 0.0), reach, 360)


def _leap(world: World, victims: Sequence[Enemy], hit: Hit, chain: Chain) -> list[Point]:
    """It starts from the victim that is furthest from where the hit came."""
    touched, killed = [enemy.id for enemy in victims], []
    at = max((world.bodies[each].point for each in touched), key=lambda p: math.dist(hit.origin, p))
    spark, slot = index_of(world.content.index.sparks, hit.spark), world.players[hit.player].slot
    leap = hit._replace(damage=max(1, hit.damage * chain.damage), knockback=0.0)
    for _ in range(chain.leaps):
        gaps = [
            (math.dist(at, world.bodies[enemy.id].point), enemy.id)
            for enemy in _in_sight_of(world, at, chain.reach)
            if enemy.id not in touched
        ]
        if not gaps:
            break
        touched.append(min(gaps)[1])
        origin, at = at, world.bodies[touched[-1]].point
        world.tell(SparkLeapt(spark, *origin, *at), slot)
        killed += _hurt(world, [world.enemies[touched[-1]]], leap._replace(origin=origin))
    return killed


def _burst(world: World, hit: Hit, burst: Burst, at: Point) -> list[Point]:
    player = world.players[hit.player]
    spark = index_of(world.content.index.sparks, hit.spark)
    world.tell(KillBurst(spark, *at, burst.radius), player.slot)
    damage = burst.damage and max(1, burst.damage * modifier_band(world, player).damage)
    blast = hit._replace(origin=at, damage=damage, knockback=burst.knockback)
    return _hurt(world, _in_sight_of(world, at, burst.radius), blast)


def _siphon(world: World, player: str, hp: int, at: Point) -> None:
    vitals = world.vitals[player]
    gained = min(hp, full_hp(world, player) - vitals.hp)
    if gained > 0 and is_standing(world, player):
        world.update(vitals, hp=vitals.hp + gained)
        world.tell(LifeSiphoned(*at, gained), world.players[player].slot)


def _add_frenzy(world: World, player: str, frenzy: Frenzy) -> None:
    before = world.table(Frenzied).get(player)
    stacks = min(frenzy.stacks, 1 + (before.stacks if before else 0))
    until_tick = world.tick + world.ticks(frenzy.duration_s)
    world.put(Frenzied(player, stacks, frenzy.cooldown**stacks, until_tick))
