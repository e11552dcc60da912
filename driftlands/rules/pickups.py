"""Spoils on the ground: they fall where an enemy died, go to whoever comes near, or fade."""

import math
from typing import Literal

from driftlands.content.model import index_of
from driftlands.rules import spoils
from driftlands.rules.geometry import Point, along
from driftlands.rules.stats import full_hp
from driftlands.world.entries import Enemy, Pickup, Stack
from driftlands.world.ground import cell_at
from driftlands.world.outcomes import PickupHealed
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def drop(world: World, enemy: Enemy, killer: str) -> None:
    rules, corpse = world.content.combat.pickups, world.bodies[enemy.id].point
    fallen = spoils.left_by(world, enemy, world.content.enemies[enemy.kind].loot)
    for number, stack in enumerate(fallen):
        if len(world.pickups) >= rules.most:
            _fade(world, next(iter(world.pickups.values())))
        pickup = Pickup(
            id=max(world.pickups, default=0) + 1,
            item=stack.item,
            count=stack.count,
            source=enemy.kind,
            socket=enemy.socket,
            point=_beside(world, corpse, enemy.id + math.tau * number / len(fallen)),
            settled_tick=world.tick + world.ticks(rules.settle_s),
            fades_t=world.t + rules.fade_s,
        )
        world.put(pickup)
        _note(world, "drop", killer, pickup, pickup.count)


def _beside(world: WorldView, corpse: Point, angle: float) -> Point:
    way = math.cos(angle), math.sin(angle)
    point = along(corpse, way, world.content.combat.pickups.scatter)
    return point if world.ground.walkable(cell_at(*point)) else corpse


def hand_out(world: World) -> None:
    if not world.pickups:
        return
    seekers, tick = spoils.seekers(world), world.tick
    for pickup in list(world.pickups.values()):
        if tick >= pickup.settled_tick and (near := spoils.in_reach(world, seekers, pickup.point)):
            _share_out(world, pickup, near)


def _share_out(world: World, pickup: Pickup, players: list[str]) -> None:
    left = pickup.count
    for player in players:
        if world.content.items[pickup.item].heals:
            left -= _heal(world, player, pickup, left)
        else:
            found = Stack(pickup.item, left)
            left -= spoils.put_in_bag(world, player, found, pickup.source, pickup.point)
    if not left:
        world.drop(pickup)
    elif left < pickup.count:
        world.update(pickup, count=left)


def _heal(world: World, player_id: str, pickup: Pickup, on_offer: int) -> int:
    """Returns how many that used: no more than the wound needs."""
    content, player, vitals = world.content, world.players[player_id], world.vitals[player_id]
    each = content.items[pickup.item].heals
    wound = max(0, full_hp(world, player_id) - vitals.hp)
    if used := min(on_offer, math.ceil(wound / each)):
        healed = min(wound, used * each)
        world.update(vitals, hp=vitals.hp + healed)
        item = index_of(content.index.items, pickup.item)
        world.tell(PickupHealed(item, healed, *pickup.point), player.slot)
        _note(world, "heal", player_id, pickup, used)
    return used


def fade_old(world: World) -> None:
    for pickup in [pickup for pickup in world.pickups.values() if world.t >= pickup.fades_t]:
        _fade(world, pickup)


def clear(world: World, socket: int) -> None:
    for pickup in [pickup for pickup in world.pickups.values() if pickup.socket == socket]:
        _fade(world, pickup)


def _fade(world: World, pickup: Pickup) -> None:
    world.drop(pickup)
    _note(world, "fade", "", pickup, pickup.count)


def _note(
    world: World, kind: Literal["drop", "heal", "fade"], player: str, pickup: Pickup, count: int
) -> None:
    spoils.note(world, kind, player, Stack(pickup.item, count), pickup.socket, pickup.source)
