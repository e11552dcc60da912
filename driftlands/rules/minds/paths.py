"""Ways round obstacles, found a bounded number of cells a tick."""

import math
from collections import deque

from driftlands.rules.geometry import Point, along, toward
from driftlands.rules.movement import Walkable, fits
from driftlands.world.ground import Cell, cell_at, middle

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_FLOODS_KEPT = 16


class Budget:
    """The cells that may still be searched in this tick, by all enemies together."""

    def __init__(self, cells: int) -> None:
        self.cells = cells


class _Flood:
    """Distances from one goal, spread only as far as someone has asked. Pursuers share it."""

    def __init__(self, goal: Cell) -> None:
        self.distance = {goal: 0}
        self.frontier = deque([goal])

    def spread_to(self, cell: Cell, walkable: Walkable, budget: Budget) -> None:
        distance, frontier = self.distance, self.frontier
        while frontier and budget.cells > 0 and cell not in distance:
            budget.cells -= 1
            x, y = here = frontier.popleft()
            for dx, dy in _SIDES:
                beside = x + dx, y + dy
                if beside not in distance and walkable(beside):
                    distance[beside] = distance[here] + 1
                    frontier.append(beside)

    def downhill(self, cell: Cell) -> Cell:
        """The neighbour nearest the goal, never cutting a corner."""
        x, y = cell
        known = self.distance
        steps = [(x + dx, y + dy) for dx, dy in _SIDES] + [
            (x + dx, y + dy) for dx, dy in _CORNERS if (x + dx, y) in known and (x, y + dy) in known
        ]
        return min((step for step in steps if step in known), key=known.__getitem__)


class Paths:
    """Path finding on one land, whose walkable cells never change."""

    def __init__(self, cells: frozenset[Cell]) -> None:
        self.walkable: Walkable = cells.__contains__
        self._floods: dict[Cell, _Flood] = {}

    def free_run(self, start: Point, end: Point, radius: float) -> float:
        """How far a body gets along a straight line."""
        length, direction = math.dist(start, end), toward(start, end)
        steps = math.ceil(length * 2)
        for step in range(1, steps + 1):
            if not fits(self.walkable, *along(start, direction, length * step / steps), radius):
                return length * (step - 1) / steps
        return length

    def route(
        self, start: Point, goal: Point, radius: float, cells_ahead: int, budget: Budget
    ) -> list[Point] | None:
        """The next waypoints, last first: none to head straight on, and None to ask again later."""
        if budget.cells <= 0:
            return None
        length = math.dist(start, goal)
        is_clear = self.free_run(start, goal, radius) >= length
        waypoints = [] if is_clear else self._detour(start, goal, cells_ahead, budget)
        budget.cells -= 2 * math.ceil(length)  # last, or a long line would starve its own search
        return waypoints

    def _detour(
        self, start: Point, goal: Point, cells_ahead: int, budget: Budget
    ) -> list[Point] | None:
        flood, cell = self._flood(cell_at(*goal)), cell_at(*start)
        flood.spread_to(cell, self.walkable, budget)
        if cell not in flood.distance:
            return None if flood.frontier else []
        waypoints: list[Point] = []
        while flood.distance[cell] and len(waypoints) < cells_ahead:
            cell = flood.downhill(cell)
            waypoints.append(middle(*cell))
        return waypoints[::-1]

    def _flood(self, goal: Cell) -> _Flood:
        self._floods[goal] = self._floods.pop(goal) if goal in self._floods else _Flood(goal)
        if len(self._floods) > _FLOODS_KEPT:
            del self._floods[next(iter(self._floods))]
        return self._floods[goal]
