"""A fallen warden's rare spoils, which wait in its lair for whoever walks up to them."""

import math
from typing import Literal

from driftlands.rules import loot
from driftlands.rules.looting import gain_found
from driftlands.world.entries import Cache, DockingKey, Enemy, Land, Stack
from driftlands.world.journal import Economy
from driftlands.world.rows import Life
from driftlands.world.tables import World


def leave(world: World, land: Land, warden: Enemy) -> None:
    assert land.layout.lair
    table = world.content.enemies[warden.kind].cache
    stacks = loot.left_by(world, warden, table)
    cache = Cache(land.docking, warden.kind, *land.layout.lair, tuple(stacks))
    _note(world, "drop", world.put(cache))


def tend(world: World) -> None:
    """The nearest takes what fits, and the next what fits of the rest."""
    for cache in list(world.table(Cache).values()):
        if not cache.stacks:
            continue
        at, left = (cache.x + 0.5, cache.y + 0.5), cache.stacks
        near = sorted(
            (math.dist(place.point, at), seat.player)
            for seat in world.seats.values()
            if seat.ready
            and (place := world.places[seat.player]).docking == cache.docking
            and world.vitals[seat.player].life is Life.ALIVE
        )
        for distance, player in near:
            if distance <= world.content.combat.pickups.reach:
                left = tuple(
                    Stack(stack.item, count)
                    for stack in left
                    if (count := stack.count - _take(world, player, stack, cache))
                )
        if left != cache.stacks:
            world.update(cache, stacks=left)


def _take(world: World, player: str, stack: Stack, cache: Cache) -> int:
    if stack.item not in world.content.items:
        return 0
    return gain_found(world, player, stack, cache.warden, (cache.x + 0.5, cache.y + 0.5))


def clear(world: World, docking: DockingKey) -> None:
    if cache := world.table(Cache).get(docking):
        world.drop(cache)
        _note(world, "fade", cache)


def _note(world: World, kind: Literal["drop", "fade"], cache: Cache) -> None:
    land = world.lands.get(cache.docking[1])
    template = land.layout.template if land else ""
    for stack in cache.stacks:
        world.note(Economy(kind, "", stack.item, stack.count, template, template, cache.warden))
