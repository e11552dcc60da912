"""Firing a socket, and all that follows from it. What each Spark does is in `archetypes`."""

import math

from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.content.model import index_of
from driftlands.content.mutations import MAX_FORKS, Mutation, Remnant
from driftlands.rules import bodies
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.archetypes.base import Cast
from driftlands.rules.enemies import Hit, hostiles_in_arc
from driftlands.rules.folding import (
    FoldedSpark,
    defined,
    mutations_of,
    read_remnant,
    read_socket,
    spark_of,
)
from driftlands.rules.geometry import (
    Point,
    along,
    clear_distance,
    degrees_between,
    distance_to_edge,
    fan,
    toward,
    unit,
)
from driftlands.rules.impacts import hit_all
from driftlands.rules.preconditions import Intent, found, next_ready, require_cooled
from driftlands.rules.sparks import set_socket
from driftlands.rules.vitals import is_standing
from driftlands.rules.windups import Windup
from driftlands.world.commands import FireSpark
from driftlands.world.entries import Effect, Player
from driftlands.world.journal import Combat
from driftlands.world.mutations import Frenzied, MutatedEffect, PendingEcho
from driftlands.world.outcomes import PlayerWarded, SparkFired
from driftlands.world.proposals import EffectLands
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

FIRE_COUNTS = 4096
FORK_BITS = 0xF


def spawn_id(slot: int, socket: int, fire_count: int) -> int:
    """That of fork 0. The low four bits count the forks from 0, and their echoes from 8."""
    return slot << 18 | socket << 16 | fire_count << 4


def _socketed(world: WorldView, intent: Intent, command: FireSpark) -> FoldedSpark:
    require(command.socket < SPARK_SOCKETS and command.fire_count < FIRE_COUNTS, Reason.Invalid)
    folded = read_socket(world, world.players[intent.player], command.socket)
    return found(folded, Reason.EmptySocket)


def wind_up(world: WorldView, intent: Intent, command: FireSpark) -> Windup:
    folded = _socketed(world, intent, command)
    socket = world.players[intent.player].sockets[command.socket]
    place = world.places[intent.player]
    require_cooled(world, socket.ready_tick, intent.tick)
    due_tick = intent.tick + world.ticks(folded.spark.windup_s)
    aim = place.aim_x, place.aim_y
    return Windup(intent, command, command.socket, due_tick, folded.name, aim)


def fire(world: World, intent: Intent, command: FireSpark) -> None:
    folded, player = _socketed(world, intent, command), world.players[intent.player]
    place, socket, count = world.places[player.id], command.socket, command.fire_count
    was_ready = player.sockets[socket].ready_tick
    ready_tick = next_ready(world, was_ready, intent.tick, folded.stats.cooldown_s)
    set_socket(world, player, socket, fire_count=count, ready_tick=ready_tick)

    world.note(Combat("spark", player.id, folded.name, "", 0, *place.point))
    _shoot(world, player, intent.slot, folded, spawn_id(intent.slot, socket, count))
    for mutation in defined(world, folded.mutations):
        if mutation.ward_s:
            _ward(world, player, world.ticks(mutation.ward_s))
        if mutation.leaves and mutation.leaves.at == "caster":
            _leave(world, player, mutation.leaves, place.point)
        if mutation.echo:
            due_tick = world.tick + world.ticks(mutation.echo.delay_s)
            world.put(PendingEcho((player.id, socket, count), folded.name, place.docking, due_tick))


def _shoot(world: World, player: Player, slot: int, folded: FoldedSpark, first_id: int) -> None:
    """Only the fork that goes along the aim leaves anything where it ends."""
    archetype, spark, damage = archetype_of(folded.spark), folded.spark, folded.stats.damage
    index = index_of(world.content.index.sparks, folded.name)
    for fork, cast in enumerate(_aim(world, player, slot, folded)):
        entity = archetype.leave_effect(world, cast)
        world.tell(SparkFired(first_id + fork, index, entity, *cast.origin, *cast.end), slot)
        mutations = defined(world, cast.folded.mutations)
        victims = archetype.struck_at_once(world, cast)
        hit = Hit(player.id, folded.name, cast.origin, damage, spark.stagger, spark.knockback)
        hit_all(world, victims, hit, mutations)
        if not entity and cast.leads:
            struck = [world.bodies[enemy.id].point for enemy in victims]
            end = min(struck, key=lambda at: math.dist(hit.origin, at), default=cast.end)
            _leave_at_end(world, player, mutations, end)


def _aim(world: WorldView, player: Player, slot: int, folded: FoldedSpark) -> list[Cast]:
    place, archetype, stats = world.places[player.id], archetype_of(folded.spark), folded.stats
    origin, aim, reach = place.point, unit(place.aim_x, place.aim_y), stats.range
    if archetype.placed:
        follows = any(each.follows for each in defined(world, folded.mutations))
        reach = 0.0 if follows else min(reach, math.hypot(place.aim_x, place.aim_y))
    if stats.assist_deg and archetype.assisted:
        near = hostiles_in_arc(world, origin, aim, reach, 2 * stats.assist_deg)
        directions = [toward(origin, world.bodies[enemy.id].point) for enemy in near]
        aim = min(directions, key=lambda to: degrees_between(aim, to), default=aim)
    casts = []
    for fork, way in enumerate(fan(aim, folded.forks, folded.spread_deg)):
        # Nothing may fly past the world's edge, since the wire has no way to say where that is.
        limit = min(reach, distance_to_edge(origin, way, world.content.home.world_half_extent))
        end = along(origin, way, clear_distance(world.ground, origin, way, limit))
        casts.append(Cast(player.id, slot, folded, origin, way, end, leads=fork == 0))
    return casts


def _ward(world: World, player: Player, ticks: int) -> None:
    timers = world.timers[player.id]
    world.update(timers, vulnerable=max(timers.vulnerable, world.tick + 1 + ticks))
    world.tell(PlayerWarded(ticks), player.slot)


def _leave(world: World, player: Player, remnant: Remnant, at: Point) -> None:
    folded = read_remnant(world, player, remnant)
    if (archetype := archetype_of(folded.spark)).placed:
        archetype.leave_effect(world, Cast(player.id, player.slot, folded, at, (1.0, 0.0), at))


def _leave_at_end(world: World, player: Player, mutations: list[Mutation], at: Point) -> None:
    for mutation in mutations:
        if mutation.leaves and mutation.leaves.at == "end":
            _leave(world, player, mutation.leaves, at)


def land_effect(world: World, due: EffectLands) -> None:
    effect = world.effects.get(due.effect)
    if effect and archetype_of(spark_of(world, effect)).land(world, effect, due.victim):
        end_effect(world, effect)


def end_effect(world: World, effect: Effect) -> None:
    """It has run its course. One that goes with its land is only despawned."""
    mutated = world.table(MutatedEffect).get(effect.id)
    if mutated and mutated.leads:
        at = world.bodies[effect.id].point
        _leave_at_end(world, world.players[effect.caster], mutations_of(world, effect), at)
    bodies.despawn(world, effect.id)


def run_timers(world: World) -> None:
    """Echoes that are due fire, and frenzies that are over end."""
    for echo in list(world.table(PendingEcho).values()):
        if echo.due_tick <= world.tick:
            world.drop(echo)
            _echo(world, echo)
    for frenzy in list(world.table(Frenzied).values()):
        if frenzy.until_tick <= world.tick:
            world.drop(frenzy)


def _echo(world: World, echo: PendingEcho) -> None:
    """It is lost if its caster has since fallen, left, crossed over or changed the socket."""
    caster, socket, count = echo.key
    player = world.players[caster]
    folded = read_socket(world, player, socket)
    if not (folded and folded.name == echo.spark and is_standing(world, caster)):
        return
    shares = [each.echo.damage for each in defined(world, folded.mutations) if each.echo]
    if shares and world.places[caster].docking == echo.docking:
        first_id = spawn_id(player.slot, socket, count) + MAX_FORKS
        _shoot(world, player, player.slot, folded.weakened(max(shares)), first_id)
