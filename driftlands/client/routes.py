"""Finding a way over the ground, and steering the player's body along it."""

import heapq
import math
from functools import cache

from driftlands.client.errors import NoPath
from driftlands.client.outbox import Ticket
from driftlands.client.verbs import Verbs
from driftlands.rules.geometry import Point, toward
from driftlands.rules.movement import Walkable
from driftlands.world.ground import Cell, cell_at, middle
from driftlands.world.rows import StructureRow

MAX_SEARCHED_CELLS = 20_000
_GREED = 1.4  # slightly longer paths, for a fraction of the search
_STRAYED_UNITS = 2.5
_STUCK_S = 1.0
_BRAKING_UNITS = 0.5
_MOVES = [(dx, dy, math.hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def find_path(walkable: Walkable, start: Cell, goal: Point, within: float) -> list[Cell]:
    """The cells after `start`, up to the goal's own or one whose middle is `within` of it."""
    walkable, goal_cell = cache(walkable), cell_at(*goal)
    target = (goal[0] - 0.5, goal[1] - 0.5)
    frontier = [(0.0, 0.0, start)]
    came_from: dict[Cell, Cell] = {start: start}
    while frontier and len(came_from) < MAX_SEARCHED_CELLS:
        _, cost, cell = heapq.heappop(frontier)
        if cell == goal_cell or math.dist(cell, target) <= within:
            path = []
            while cell != start:
                path.append(cell)
                cell = came_from[cell]
            return path[::-1]
        x, y = cell
        for dx, dy, length in _MOVES:
            to = (x + dx, y + dy)
            if to in came_from or not walkable(to):
                continue
            if dx and dy and not (walkable((x + dx, y)) and walkable((x, y + dy))):
                continue
            came_from[to] = cell
            estimate = cost + length + _GREED * math.dist(to, target)
            heapq.heappush(frontier, (estimate, cost + length, to))
    raise NoPath(f"There is no way to walk to ({goal[0]:g}, {goal[1]:g}).")


class Route:
    """A walk to within `within` units of `goal`, which opens the doors on its way."""

    def __init__(self, client: Verbs, goal: Point, within: float) -> None:
        self.goal = goal
        self._client, self._within = client, within
        self._ahead: list[Cell] = []  # the next cell is last
        self._patience_ticks = 0
        self._ground_version = -1
        self._opening: Ticket | None = None

    def steer(self) -> bool:
        """Set the body's heading for one tick, and say whether it has arrived. Raises NoPath."""
        body = self._client.body
        here = body.position
        distance = math.dist(here, self.goal)
        if distance <= self._within:
            body.walk(0, 0)
            return True
        if self._client.mirror.awaits_layout:
            return False
        self._patience_ticks -= 1
        if self._needs_plan(here):
            self._plan(here)
        if self._ahead and self._ahead[-1] == cell_at(*here):
            self._ahead.pop()
            self._renew_patience()
        if self._ahead:
            self._open_if_door(self._ahead[-1])
            body.walk(*toward(here, middle(*self._ahead[-1])))
        else:
            (dx, dy), pace = toward(here, self.goal), min(1.0, distance / _BRAKING_UNITS)
            body.walk(dx * pace, dy * pace)
        return False

    def _needs_plan(self, here: Point) -> bool:
        version = self._client.mirror.ground_version
        if version != self._ground_version:
            self._ground_version = version
            if not all(map(self._passable, self._ahead)):
                return True
        has_strayed = (
            bool(self._ahead) and math.dist(here, middle(*self._ahead[-1])) > _STRAYED_UNITS
        )
        return has_strayed or self._patience_ticks < 0

    def _plan(self, here: Point) -> None:
        self._client.body.walk(0, 0)
        self._ahead = find_path(self._passable, cell_at(*here), self.goal, self._within)[::-1]
        self._renew_patience()

    def _renew_patience(self) -> None:
        self._patience_ticks = self._client.mirror.content.netcode.ticks(_STUCK_S)

    def _passable(self, cell: Cell) -> bool:
        return self._client.mirror.ground.walkable(cell) or self._door_at(cell) is not None

    def _door_at(self, cell: Cell) -> int | None:
        mirror = self._client.mirror
        if (instance := mirror.ground.structure_at(cell)) is None:
            return None
        names, kind = mirror.content.index.structures, mirror.rows[StructureRow][instance].structure
        is_door = kind < len(names) and mirror.content.structures[names[kind]].kind == "door"
        return instance if is_door else None

    def _open_if_door(self, cell: Cell) -> None:
        if self._client.mirror.ground.walkable(cell) or (door := self._door_at(cell)) is None:
            return
        if self._opening is None or self._opening.answered:
            self._opening = self._client.use_door(door, open=True)
