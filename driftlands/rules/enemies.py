"""Enemies as the drain sees them: bodies to spawn, find and hurt. `minds` decides what they do."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from driftlands.content.model import index_of
from driftlands.rules import bodies, fractions, pickups, scaling
from driftlands.rules.defences import is_underground, share_past_shield
from driftlands.rules.geometry import Point, along, clear_distance, in_arc, ray_meets_circle, toward
from driftlands.world.entries import Enemy, Land, Warden
from driftlands.world.ground import middle
from driftlands.world.journal import Combat
from driftlands.world.outcomes import AttackMissed, SwingLanded
from driftlands.world.proposals import PhaseChanged, Struck
from driftlands.world.rows import Phase
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Hit(NamedTuple):
    """A strike (no Spark) or a Spark's damage, coming from `origin`."""

    player: str
    spark: str | None
    origin: Point
    damage: float
    stagger: int
    knockback: float


def spawn_enemy(world: World, land: Land, spot: int) -> None:
    spawn = land.layout.spawns[spot]
    put_enemy(world, spawn.enemy, land.socket, middle(spawn.x, spawn.y), spot)


def put_enemy(world: World, kind: str, socket: int, at: Point, spot: int | None) -> Enemy:
    definition = world.content.enemies[kind]
    body = bodies.spawn(world, definition.prefab, at, facing=64)
    lenses = scaling.lenses_felt(world, kind, socket, at)
    hp = scaling.full_hp(world, kind, lenses)
    enemy = world.put(Enemy(body, kind, socket, spot, hp, lenses=lenses))
    if definition.forms:
        world.put(Warden(body, enemy.hp, world.t))
    return enemy


def can_be_hurt(world: WorldView, enemy: Enemy) -> bool:
    return enemy.phase is not Phase.DEAD and world.docked(enemy.socket) is not None


def hostiles_near(
    world: WorldView, centre: Point, reach: float
) -> Iterator[tuple[Enemy, Point, float]]:
    """Each enemy that can be hurt and has some part within reach, with its place and radius."""
    for enemy in world.enemies.values():
        kind, point = world.content.enemies[enemy.kind], world.bodies[enemy.id].point
        is_near = math.dist(centre, point) <= reach + kind.radius
        if is_near and can_be_hurt(world, enemy) and not is_underground(kind, enemy.phase):
            yield enemy, point, kind.radius


def hostiles_in_arc(
    world: WorldView, origin: Point, aim: Point, reach: float, arc_deg: float
) -> list[Enemy]:
    """Those that no rock or wall shields."""
    return [
        enemy
        for enemy, point, radius in hostiles_near(world, origin, reach)
        if in_arc(origin, aim, reach, arc_deg, point, radius) and _in_sight(world, origin, point)
    ]


def hostiles_on_ray(
    world: WorldView, origin: Point, aim: Point, length: float, shot_radius: float
) -> list[tuple[float, Enemy]]:
    """Each with how far the shot goes to touch it. One that bulges through a wall is shielded."""
    return [
        (distance, enemy)
        for enemy, point, radius in hostiles_near(world, origin, length + shot_radius)
        if (distance := ray_meets_circle(origin, aim, point, radius + shot_radius)) <= length
        and _in_sight(world, along(origin, aim, distance), point)
    ]


def _in_sight(world: WorldView, origin: Point, point: Point) -> bool:
    distance = math.dist(origin, point)
    return clear_distance(world.ground, origin, toward(origin, point), distance) >= distance


def hurt_enemy(world: World, enemy: Enemy, hit: Hit) -> bool:
    """Returns whether this was a kill, credited to the hit's player."""
    definition, at = world.content.enemies[enemy.kind], world.bodies[enemy.id].point
    if (share := share_past_shield(world, enemy, hit.origin)) < 1:
        hit = hit._replace(
            damage=hit.damage * share,
            stagger=round(hit.stagger * share),
            knockback=hit.knockback * share,
        )
    push = along((0.0, 0.0), toward(hit.origin, at), hit.knockback)
    world.changes.notices.append(Struck(enemy.id, hit.player, push))
    if definition.hazard:
        return False
    is_punished = enemy.missed and enemy.phase is Phase.RECOVER
    exact = hit.damage * (world.content.combat.punish if is_punished else 1)
    damage = fractions.settle(world, hit.player, fractions.DEALT, exact) if exact else 0
    lethal = damage >= enemy.hp
    hp = max(0, enemy.hp - damage)
    world.update(enemy, hp=hp)
    staggered = _fill_meter(world, enemy, hit.stagger, lethal=lethal)
    if lethal or staggered:
        world.update(enemy, phase=Phase.DEAD if lethal else Phase.STAGGERED, frame=0)
    spark = index_of(world.content.index.sparks, hit.spark)
    landed = SwingLanded(enemy.id, *at, damage, staggered, lethal, spark)
    world.tell(landed, world.players[hit.player].slot)
    source = hit.spark or "strike"
    world.note(Combat("hit", hit.player, source, enemy.kind, enemy.hp - hp, *at, enemy_id=enemy.id))
    if lethal:
        world.note(Combat("kill", hit.player, source, enemy.kind, 0, *at, enemy_id=enemy.id))
        pickups.drop(world, enemy, hit.player)
    return lethal


def _fill_meter(world: World, enemy: Enemy, stagger: int, *, lethal: bool) -> bool:
    """Returns whether that staggers it."""
    rules, full = world.content.combat, world.content.enemies[enemy.kind].stagger_meter
    rested_s = (world.tick - enemy.meter_tick) / world.content.netcode.tick_rate
    if rested_s < 0:
        return False
    meter = min(max(0.0, enemy.meter - rested_s * rules.stagger_decay_per_s) + stagger, full)
    if meter < full or lethal or not _interruptible(world, enemy):
        world.update(enemy, meter=meter, meter_tick=world.tick)
        return False
    world.update(enemy, meter=0.0, meter_tick=world.tick + world.ticks(rules.stagger_guard_s))
    return True


def _interruptible(world: WorldView, enemy: Enemy) -> bool:
    if enemy.phase is Phase.TELEGRAPH:
        return world.content.enemies[enemy.kind].attacks[enemy.attack].interruptible
    return enemy.phase not in (Phase.ATTACK, Phase.STAGGERED)


def change_phase(world: World, change: PhaseChanged) -> None:
    enemy = world.enemies.get(change.enemy)
    if enemy and can_be_hurt(world, enemy):
        world.update(
            enemy,
            phase=change.phase,
            frame=change.frame,
            attack=change.attack,
            mark=change.mark,
            missed=change.missed,
        )
        content = world.content
        if change.missed and content.combat.punish > 1 and not content.enemies[enemy.kind].hazard:
            world.tell(AttackMissed(enemy.id))
