"""What projectiles and zones do to enemies, when the combat actor says that it is time."""

import math

from driftlands.rules import bodies
from driftlands.rules.enemies import Hit, can_be_hurt, hostiles, hurt_enemy
from driftlands.rules.geometry import Point, along
from driftlands.world.entries import Effect
from driftlands.world.outcomes import ZonePulsed
from driftlands.world.proposals import ProjectileHit, PulseDue
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def _hit_of(world: WorldView, effect: Effect, origin: Point) -> Hit:
    spark = world.content.sparks[effect.spark]
    return Hit(effect.caster, effect.spark, origin, effect.damage, spark.stagger, spark.knockback)


def projectile_hit(world: World, hit: ProjectileHit) -> None:
    effect, enemy = world.effects.get(hit.effect), world.enemies.get(hit.enemy)
    if effect is None or enemy is None or not can_be_hurt(world, enemy):
        return
    behind = along(world.bodies[enemy.id].point, effect.direction, -1.0)
    hurt_enemy(world, enemy, _hit_of(world, effect, behind))
    spark = world.content.sparks[effect.spark]
    if spark.reel_speed and not world.content.enemies[enemy.kind].immovable:
        until_tick = world.tick + world.ticks(spark.duration_s)
        world.update(effect, reeling=enemy.id, until_tick=until_tick)
    else:
        bodies.despawn(world, effect.id)


def pulse(world: World, due: PulseDue) -> None:
    effect = world.effects.get(due.effect)
    if effect is None:
        return
    centre, reach = world.bodies[effect.id].point, world.content.sparks[effect.spark].radius
    world.tell(ZonePulsed(effect.id), world.players[effect.caster].slot)
    for enemy, point, radius in list(hostiles(world)):
        if effect.damage and math.dist(centre, point) <= reach + radius:
            hurt_enemy(world, enemy, _hit_of(world, effect, centre))
