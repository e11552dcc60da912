"""Fighting, dodging, falling back, and getting a friend up."""

import math
from collections.abc import Hashable

from driftlands.client import Enemy, Player
from driftlands.client.bots.actions import Actions, Task, TaskFailed
from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.defences import is_underground
from driftlands.rules.geometry import (
    Point,
    along,
    clear_distance,
    degrees_of,
    distance_to_segment,
    toward,
)
from driftlands.rules.minds.styles import style_of
from driftlands.world.ground import cell_at
from driftlands.world.rows import Life, Phase

_MAX_FIGHT_S = 45
_MAX_DODGE_S = 3
_MAX_REST_S = 120
_DODGE_MARGIN_UNITS = 0.3
_RESTED_HP = 0.9
_COMPASS = [(math.cos(n * math.tau / 8), math.sin(n * math.tau / 8)) for n in range(8)]


def danger_at(actions: Actions, enemy: Enemy, place: Point) -> float:
    """How far inside the enemy's coming blow a body at `place` would be; negative if clear."""
    if enemy.attack is None:
        return -math.inf
    style = style_of(enemy.attack)
    line = style.covered(enemy.position, enemy.mark, enemy.mark)
    depth = enemy.attack.radius - distance_to_segment(place, *line)
    if wedge := style.area(degrees_of(enemy.facing)):
        depth = min(depth, wedge.depth(enemy.mark, place))
    return depth + actions.content.player.radius + _DODGE_MARGIN_UNITS


def blow_of(enemy: Enemy) -> Hashable:
    """Tells one blow from the next, though they have one mark."""
    return enemy.id, enemy.mark, enemy.facing, enemy.attack


def dodge(actions: Actions, attacker: Enemy) -> Task:
    """Get out from under a blow, and stay out until it has fallen."""
    client, deadline_s = actions.client, actions.now_s + _MAX_DODGE_S
    while (
        (enemy := actions.mirror.enemy(attacker.id)) and enemy.attack and actions.now_s < deadline_s
    ):
        actions.stop()
        depth = danger_at(actions, enemy, client.body.position)
        if depth > 0:
            client.body.walk(*_way_out(actions, enemy, depth))
            if depth > 1 and not client.dash_cooldown_s:
                client.dash()
        else:
            _attack(actions, enemy)
        yield


def _way_out(actions: Actions, enemy: Enemy, depth: float) -> Point:
    here, walkable = actions.client.body.position, actions.mirror.ground.walkable

    def peril(way: Point) -> float:
        steps = [along(here, way, distance) for distance in (1, depth + 0.5)]
        is_open = all(walkable(cell_at(*step)) for step in steps)
        return danger_at(actions, enemy, steps[-1]) if is_open else math.inf

    return min(_COMPASS, key=peril)


def fight(actions: Actions, foe: Enemy, limit_s: float = _MAX_FIGHT_S) -> Task:
    """Close in and attack until it is dead."""
    deadline_s = actions.now_s + limit_s
    reach = actions.content.player.strike.range + actions.content.enemies[foe.kind].radius
    while enemy := actions.mirror.enemy(foe.id):
        if actions.now_s > deadline_s:
            raise TaskFailed
        if actions.distance(enemy.position) > 0.8 * reach:
            actions.head_for(enemy.position, 0.7 * reach)
        else:
            actions.stop()
        _attack(actions, enemy)
        yield


def _attack(actions: Actions, enemy: Enemy) -> None:
    client, content, distance = actions.client, actions.content, actions.distance(enemy.position)
    client.body.aim_at(*enemy.position)
    if is_underground(content.enemies[enemy.kind], enemy.phase):
        return
    reach = content.player.strike.range + content.enemies[enemy.kind].radius
    if distance <= reach and not client.strike_cooldown_s:
        client.strike()
    socket = actions.dice.randrange(SPARK_SOCKETS)
    name = client.sparks.name(socket)
    if name is None or distance > client.sparks.stats(socket).range:
        return
    if client.sparks.cooldown_s(socket):
        return
    if archetype_of(content.sparks[name]).carries_caster and enemy.phase == Phase.RECOVER:
        return  # this is the moment to stay and hit it
    here = client.body.position
    if (
        clear_distance(actions.mirror.ground, here, toward(here, enemy.position), distance)
        >= distance
    ):
        client.fire(socket)


def retreat(actions: Actions) -> Task:
    """Run home, and rest there."""
    yield from actions.go(actions.content.home.respawn, 3)
    rested_hp = _RESTED_HP * actions.client.body.frame.hp
    yield from actions.until(lambda: actions.me.hp >= rested_hp, _MAX_REST_S)


def rescue(actions: Actions, friend: Player, body_at: Point) -> Task:
    rules = actions.content.player

    def is_down() -> bool:
        return actions.mirror.player(friend.id).life == Life.DOWNED

    def needs_help() -> bool:
        now = actions.mirror.player(friend.id)
        return now.life == Life.DOWNED and not now.being_revived and now.position == body_at

    yield from actions.go(body_at, 0.6 * rules.revive_range, needs_help)
    yield from actions.ask(actions.client.revive(friend.id))
    yield from actions.until(lambda: not is_down(), rules.revive_s + 1)
