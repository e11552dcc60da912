"""One docked land as its enemies know it: where they can walk, and whom they can hunt."""

import math
from typing import NamedTuple

from driftlands.content.model import SharedContent
from driftlands.content.terrain import GROUND, SHORE, dry_cells
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.folding import spark_of
from driftlands.rules.geometry import Point
from driftlands.rules.minds.paths import Paths
from driftlands.world.entries import Land
from driftlands.world.ground import Cell, middle
from driftlands.world.proposals import Returned
from driftlands.world.rows import Life
from driftlands.world.view import WorldView


class Lure(NamedTuple):
    point: Point
    radius: float


def enemy_cells(content: SharedContent, land: Land) -> list[Cell]:
    """Enemies keep off the causeway and the safe landing, so they can never leave the land."""
    layout, landing = land.layout, content.home.sockets[land.socket].landing
    safe_radius = content.combat.landing_safe_radius
    return [
        cell
        for cell, letter in dry_cells(layout.x, layout.y, layout.terrain)
        if letter in (GROUND, SHORE) and math.dist(cell, landing) > safe_radius
    ]


class Arena:
    def __init__(self, world: WorldView, land: Land) -> None:
        self.land = land
        self._landing = middle(*world.content.home.sockets[land.socket].landing)
        self._safe_radius = world.content.combat.landing_safe_radius
        self.paths = Paths(frozenset(enemy_cells(world.content, land)))
        self.visitors: list[Point] = []
        self.prey: dict[str, Point] = {}
        self.lures: list[Lure] = []
        self.crowd: dict[Cell, Point] = {}
        self._empty_since_t: dict[int, int] = {}

    def look_around(self, world: WorldView) -> None:
        """Take this tick's bearings."""
        self.visitors, self.prey, self.crowd, docking = [], {}, {}, self.land.docking
        for seat in world.seats.values():
            if seat.ready and (place := world.places[seat.player]).docking == docking:
                self.visitors.append(point := place.point)
                exposed = math.dist(point, self._landing) > self._safe_radius
                if exposed and world.vitals[seat.player].life is Life.ALIVE:
                    self.prey[seat.player] = point
        self.lures = [
            Lure(world.bodies[effect.id].point, spark.radius)
            for effect in world.effects.values()
            if effect.region == self.land.socket
            and archetype_of(spark := spark_of(world, effect)).lures
        ]

    def spawn_point(self, spot: int) -> Point:
        spawn = self.land.layout.spawns[spot]
        return middle(spawn.x, spawn.y)

    def vacate(self, spot: int, t: int) -> None:
        self._empty_since_t[spot] = t

    def returning(self, world: WorldView) -> list[Returned]:
        """Timed by `t`, which also passes while the world sleeps."""
        rules = world.content.combat
        spots = [
            spot
            for spot, since_t in self._empty_since_t.items()
            if world.t >= since_t + rules.enemy_respawn_s
            and all(
                math.dist(visitor, self.spawn_point(spot)) >= rules.enemy_respawn_clearance
                for visitor in self.visitors
            )
        ]
        for spot in spots:
            del self._empty_since_t[spot]
        return [Returned(self.land.socket, spot) for spot in spots]
