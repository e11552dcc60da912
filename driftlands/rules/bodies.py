"""Spawning, moving and despawning. Every spawn goes through the prefab registry."""

import math

from driftlands.rules.geometry import Point
from driftlands.world.entries import Body, Effect, Enemy, Warden
from driftlands.world.fields import NOBODY, quantised
from driftlands.world.mutations import MutatedEffect
from driftlands.world.rows import Transform
from driftlands.world.tables import World


def spawn(world: World, address: str, at: Point, facing: int, owner: int = NOBODY) -> int:
    first = world.take_network_ids(world.content.prefabs.get(address).network_nodes)
    shown = Transform(first, quantised(at[0]), quantised(at[1]), facing)
    world.put(Body(first, address, owner, *at, shown))
    return first


def move(world: World, network_id: int, x: float, y: float, facing: int) -> None:
    body = world.bodies[network_id]
    shown = body.shown
    strayed = math.hypot(x - shown.x, y - shown.y) >= world.content.netcode.position_threshold
    if strayed or facing != shown.facing:
        shown = Transform(network_id, quantised(x), quantised(y), facing)
    world.put(Body(network_id, body.prefab, body.owner, x, y, shown))


def despawn(world: World, network_id: int) -> None:
    body = world.bodies[network_id]
    for kind in (Enemy, Warden, Effect, MutatedEffect, Body):
        if entry := world.table(kind).get(network_id):
            world.drop(entry)
    count = world.content.prefabs.get(body.prefab).network_nodes
    world.changes.freed_ids.extend(range(network_id, network_id + count))
