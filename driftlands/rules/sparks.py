"""Socketing Sparks, choosing a frame, and firing. What a Spark leaves behind is in `effects`."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from driftlands.content.definitions import SPARK_SOCKETS, Spark
from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules import bodies
from driftlands.rules.enemies import Hit, hostiles_in_arc, hostiles_on_ray, hurt_enemy
from driftlands.rules.geometry import (
    Point,
    along,
    clear_distance,
    degrees_between,
    distance_to_edge,
    facing_of,
    toward,
    unit,
)
from driftlands.rules.preconditions import Intent, found, named, next_ready, require_cooled
from driftlands.rules.stats import EffectiveSpark, fold, modifier_band
from driftlands.rules.windups import Windup
from driftlands.world.commands import ChooseFrame, FireSpark, SocketSpark
from driftlands.world.entries import Effect, Enemy, Player
from driftlands.world.journal import Combat
from driftlands.world.outcomes import SparkFired
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

FIRE_COUNTS = 4096


class Cast(NamedTuple):
    """One firing: from `origin` along `aim`, as far as `end`."""

    intent: Intent
    name: str
    spark: Spark
    stats: EffectiveSpark
    origin: Point
    aim: Point
    end: Point


def spawn_id(slot: int, socket: int, fire_count: int) -> int:
    """The low four bits are the fork, which no Spark uses."""
    return slot << 18 | socket << 16 | fire_count << 4


def _set_socket(world: World, player: Player, number: int, **fields: object) -> None:
    sockets = list(world.players[player.id].sockets)
    sockets[number] = replace(sockets[number], **fields)
    world.update(player, sockets=tuple(sockets))


def _at_home(world: WorldView, intent: Intent) -> Player:
    require(world.places[intent.player].docking is None, Reason.NotAtHome)
    return world.players[intent.player]


def socket_spark(world: World, intent: Intent, command: SocketSpark) -> None:
    require(command.socket < SPARK_SOCKETS, Reason.Invalid)
    name = None if command.spark == UNKNOWN else named(world.content.index.sparks, command.spark)
    _set_socket(world, _at_home(world, intent), command.socket, spark=name)


def choose_frame(world: World, intent: Intent, command: ChooseFrame) -> None:
    name = named(world.content.index.frames, command.frame)
    player, frame = _at_home(world, intent), world.content.frames[name]
    world.update(player, frame=name)
    for number, spark in enumerate(frame.sparks):
        _set_socket(world, player, number, spark=spark)
    vitals = world.vitals[player.id]
    world.update(vitals, hp=min(vitals.hp, frame.hp))


def _socketed(world: WorldView, intent: Intent, command: FireSpark) -> tuple[str, Spark]:
    require(command.socket < SPARK_SOCKETS and command.fire_count < FIRE_COUNTS, Reason.Invalid)
    name = world.players[intent.player].sockets[command.socket].spark or ""
    return name, found(world.content.sparks.get(name), Reason.EmptySocket)


def wind_up(world: WorldView, intent: Intent, command: FireSpark) -> Windup:
    name, spark = _socketed(world, intent, command)
    socket = world.players[intent.player].sockets[command.socket]
    place = world.places[intent.player]
    require_cooled(world, socket.ready_tick, intent.tick)
    due_tick = intent.tick + world.ticks(spark.windup_s)
    return Windup(intent, command, command.socket, due_tick, name, (place.aim_x, place.aim_y))


def fire(world: World, intent: Intent, command: FireSpark) -> None:
    cast = _aim(world, intent, *_socketed(world, intent, command))
    player = world.players[intent.player]
    was_ready = player.sockets[command.socket].ready_tick
    ready_tick = next_ready(world, was_ready, intent.tick, cast.stats.cooldown_s)
    _set_socket(world, player, command.socket, fire_count=command.fire_count, ready_tick=ready_tick)

    entity = _spawn_effect(world, cast)
    shot = spawn_id(intent.slot, command.socket, command.fire_count)
    index = index_of(world.content.index.sparks, cast.name)
    world.tell(SparkFired(shot, index, entity, *cast.origin, *cast.end), intent.slot)
    world.note(Combat("spark", player.id, cast.name, "", 0, *cast.origin))
    spark = cast.spark
    hit = Hit(player.id, cast.name, cast.origin, cast.stats.damage, spark.stagger, spark.knockback)
    for enemy in _struck_at_once(world, cast):
        hurt_enemy(world, enemy, hit)


def _aim(world: WorldView, intent: Intent, name: str, spark: Spark) -> Cast:
    place = world.places[intent.player]
    stats = fold(spark, modifier_band(world, world.players[intent.player]))
    origin, aim, reach = place.point, unit(place.aim_x, place.aim_y), stats.range
    if spark.archetype in ("spawn", "zone"):
        reach = min(reach, math.hypot(place.aim_x, place.aim_y))
    elif stats.assist_deg and spark.archetype != "movement":
        near = hostiles_in_arc(world, origin, aim, reach, 2 * stats.assist_deg)
        directions = [toward(origin, world.bodies[enemy.id].point) for enemy in near]
        aim = min(directions, key=lambda to: degrees_between(aim, to), default=aim)
    # Nothing may fly past the world's edge, since the wire has no way to say where that is.
    reach = min(reach, distance_to_edge(origin, aim, world.content.home.world_half_extent))
    end = along(origin, aim, clear_distance(world.ground, origin, aim, reach))
    return Cast(intent, name, spark, stats, origin, aim, end)


def _struck_at_once(world: WorldView, cast: Cast) -> list[Enemy]:
    if cast.spark.archetype == "cone":
        reach = cast.stats.range + world.content.netcode.range_slack_units
        return hostiles_in_arc(world, cast.origin, cast.aim, reach, cast.spark.arc_deg)
    if cast.spark.archetype == "hitscan":
        length = math.dist(cast.origin, cast.end)
        touched = hostiles_on_ray(world, cast.origin, cast.aim, length, cast.spark.radius)
        return [enemy for _, enemy in touched]
    return []


def _spawn_effect(world: World, cast: Cast) -> int:
    """Returns its network id, or 0 for an archetype that spawns nothing."""
    spark, stats, distance = cast.spark, cast.stats, math.dist(cast.origin, cast.end)
    if spark.archetype == "projectile":
        prefab, at = world.content.combat.projectile_prefab, cast.origin
        life_ticks = math.ceil(distance / stats.speed * world.content.netcode.tick_rate)
    elif spark.archetype in ("spawn", "zone") and spark.prefab:
        prefab, at, life_ticks = spark.prefab, cast.end, world.ticks(spark.duration_s)
    else:
        return 0
    body = bodies.spawn(world, prefab, at, facing_of(*cast.aim), cast.intent.slot)
    docking = world.places[cast.intent.player].docking
    effect = Effect(
        id=body,
        spark=cast.name,
        caster=cast.intent.player,
        caster_body=world.players[cast.intent.player].body,
        region=docking[1] if docking else world.ground.region_at(*at),
        damage=stats.damage,
        speed=stats.speed,
        direction=cast.aim,
        range=distance,
        born_tick=world.tick,
        until_tick=world.tick + life_ticks,
    )
    return world.put(effect).id
