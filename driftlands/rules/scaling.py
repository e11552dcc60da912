"""What the lenses do to enemies. An enemy keeps the number that it felt as it spawned."""

import math

from driftlands.rules.geometry import Point
from driftlands.rules.progress import lenses_set
from driftlands.world.entries import Enemy
from driftlands.world.view import WorldView


def lenses_felt(world: WorldView, kind: str, socket: int, at: Point) -> float:
    """Few near the landing, so that a newcomer to an old world has a shore to learn on."""
    content, scaling = world.content, world.content.lighthouse.scaling
    definition = content.enemies[kind]
    if kind == content.lighthouse.calls or definition.hazard:
        return 0.0
    distance = math.dist(at, content.home.sockets[socket].landing)
    if definition.forms or distance >= scaling.far:
        return lenses_set(world)
    outward = 0.0
    if distance > scaling.near:
        outward = (distance - scaling.near) / (scaling.far - scaling.near)
    return lenses_set(world) * (scaling.near_share + (1 - scaling.near_share) * outward)


def full_hp(world: WorldView, kind: str, lenses: float) -> int:
    content = world.content
    return round(content.enemies[kind].hp * (1 + lenses * content.lighthouse.scaling.hp))


def blow_factor(world: WorldView, enemy: Enemy) -> float:
    return 1 + enemy.lenses * world.content.lighthouse.scaling.damage


def spoils_factor(world: WorldView, enemy: Enemy) -> float:
    return 1 + enemy.lenses * world.content.lighthouse.scaling.spoils
