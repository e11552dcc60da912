"""The one writer of an enemy's movement: its own stride, knockback, the reel and the vortex."""

import math

from driftlands.content.definitions import Enemy
from driftlands.content.model import Content
from driftlands.rules.archetypes.base import Pull
from driftlands.rules.geometry import Point, along, toward
from driftlands.rules.minds.arena import Arena
from driftlands.rules.minds.paths import Budget
from driftlands.rules.movement import slide
from driftlands.world.ground import cell_at

_STILL = (0.0, 0.0)
_WIDEST = 0.4  # against terrain even a boss is narrower than a cell, so it follows any path


class Legs:
    def __init__(self, content: Content, definition: Enemy, arena: Arena) -> None:
        netcode, combat = content.netcode, content.combat
        self._definition, self._arena = definition, arena
        self._radius = min(definition.radius, _WIDEST)
        self._per_tick = definition.speed / netcode.tick_rate
        self._repath_ticks = netcode.ticks(combat.repath_s)
        self._cells_ahead = math.ceil(definition.speed * combat.repath_s) + 2
        self._knock_ticks = max(1, netcode.ticks(combat.knockback_s))
        self._waypoints: list[Point] = []
        self._repath_tick = 0
        self._push = _STILL
        self.knocked = 0

    def knock(self, push: Point) -> None:
        if push != _STILL and not self._definition.immovable:
            self._push, self.knocked = push, self._knock_ticks

    def free_run(self, start: Point, end: Point) -> float:
        return self._arena.paths.free_run(start, end, self._radius)

    def stride_along(self, direction: Point, pace: float = 1.0) -> Point | None:
        length = self._per_tick * pace
        return (direction[0] * length, direction[1] * length) if length else None

    def stride_to(
        self, here: Point, goal: Point, pace: float, tick: int, budget: Budget
    ) -> Point | None:
        if tick >= self._repath_tick:
            route = self._arena.paths.route(here, goal, self._radius, self._cells_ahead, budget)
            if route is not None:
                self._waypoints, self._repath_tick = route, tick + self._repath_ticks
        waypoints = self._waypoints
        if waypoints and math.dist(here, waypoints[-1]) <= self._per_tick + 0.5 - self._radius:
            waypoints.pop()
        stride = self.stride_along(toward(here, waypoints[-1] if waypoints else goal), pace)
        # Step aside from whoever was in this cell first, so that a pack does not fuse into one.
        other = self._arena.crowd.setdefault(cell_at(*here), here)
        if stride and other is not here:
            return along(stride, toward(other, here), self._per_tick * pace / 2)
        return stride

    def move(self, here: Point, stride: Point | None, pull: Pull | None) -> Point:
        dx, dy = stride or _STILL
        if pull and not self._definition.immovable:
            dx, dy = (pull.dx, pull.dy) if pull.holds else (dx + pull.dx, dy + pull.dy)
        if self.knocked:
            # It slows evenly to a stop, like something shoved through water.
            share = 2 * self.knocked / (self._knock_ticks * (self._knock_ticks + 1))
            dx, dy = along((dx, dy), self._push, share)
            self.knocked -= 1
        if not dx and not dy:
            return here
        return slide(self._arena.paths.walkable, *here, dx, dy, self._radius)
