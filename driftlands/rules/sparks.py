"""Socketing Sparks, choosing a frame, and firing. What each Spark does is in `archetypes`."""

import math

from msgspec.structs import replace

from driftlands.content.definitions import SPARK_SOCKETS, Spark
from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.archetypes.base import Archetype, Cast
from driftlands.rules.enemies import Hit, hostiles_in_arc, hurt_enemy
from driftlands.rules.geometry import (
    along,
    clear_distance,
    degrees_between,
    distance_to_edge,
    toward,
    unit,
)
from driftlands.rules.lenses import require_unlocked
from driftlands.rules.preconditions import Intent, found, named, next_ready, require_cooled
from driftlands.rules.stats import fold, modifier_band
from driftlands.rules.windups import Windup
from driftlands.world.commands import ChooseFrame, FireSpark, SocketSpark
from driftlands.world.entries import Player
from driftlands.world.journal import Combat
from driftlands.world.outcomes import SparkFired
from driftlands.world.proposals import EffectLands
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

FIRE_COUNTS = 4096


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
    require_unlocked(world, frame)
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
    name, spark = _socketed(world, intent, command)
    archetype = archetype_of(spark)
    cast = _aim(world, intent, name, archetype)
    player = world.players[intent.player]
    was_ready = player.sockets[command.socket].ready_tick
    ready_tick = next_ready(world, was_ready, intent.tick, cast.stats.cooldown_s)
    _set_socket(world, player, command.socket, fire_count=command.fire_count, ready_tick=ready_tick)

    entity = archetype.leave_effect(world, cast)
    shot = spawn_id(intent.slot, command.socket, command.fire_count)
    index = index_of(world.content.index.sparks, cast.name)
    world.tell(SparkFired(shot, index, entity, *cast.origin, *cast.end), intent.slot)
    world.note(Combat("spark", player.id, cast.name, "", 0, *cast.origin))
    hit = Hit(player.id, cast.name, cast.origin, cast.stats.damage, spark.stagger, spark.knockback)
    for enemy in archetype.struck_at_once(world, cast):
        hurt_enemy(world, enemy, hit)


def _aim(world: WorldView, intent: Intent, name: str, archetype: Archetype) -> Cast:
    place = world.places[intent.player]
    stats = fold(archetype.spark, modifier_band(world, world.players[intent.player]))
    origin, aim, reach = place.point, unit(place.aim_x, place.aim_y), stats.range
    if archetype.placed:
        reach = min(reach, math.hypot(place.aim_x, place.aim_y))
    if stats.assist_deg and archetype.assisted:
        near = hostiles_in_arc(world, origin, aim, reach, 2 * stats.assist_deg)
        directions = [toward(origin, world.bodies[enemy.id].point) for enemy in near]
        aim = min(directions, key=lambda to: degrees_between(aim, to), default=aim)
    # Nothing may fly past the world's edge, since the wire has no way to say where that is.
    reach = min(reach, distance_to_edge(origin, aim, world.content.home.world_half_extent))
    end = along(origin, aim, clear_distance(world.ground, origin, aim, reach))
    return Cast(intent, name, stats, origin, aim, end)


def land_effect(world: World, due: EffectLands) -> None:
    if effect := world.effects.get(due.effect):
        archetype_of(world.content.sparks[effect.spark]).land(world, effect, due.victim)
