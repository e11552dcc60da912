"""Where one can stand, and whose ground that is. The host and the Python client share it."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from driftlands.content.docks import causeway_cells
from driftlands.content.model import SharedContent
from driftlands.content.terrain import ROCK, WALKABLE, LandLayout, dry_cells

Cell = tuple[int, int]
HOME = -1


def cell_at(x: float, y: float) -> Cell:
    return math.floor(x), math.floor(y)


def middle(x: int, y: int, width: int = 1, height: int = 1) -> tuple[float, float]:
    """Of a cell, or of the footprint with that corner."""
    return x + width / 2, y + height / 2


def footprint(x: int, y: int, width: int, height: int) -> list[Cell]:
    return [(x + across, y + down) for down in range(height) for across in range(width)]


class _Layer(NamedTuple):
    blocking: bool
    floor: bool


class GroundView(Protocol):
    """The questions that ground answers."""

    def walkable(self, cell: Cell) -> bool: ...
    def solid(self, cell: Cell) -> bool: ...
    def home_terrain(self, cell: Cell) -> str | None: ...
    def structure_at(self, cell: Cell) -> int | None: ...
    def has_footing(self, cell: Cell) -> bool: ...
    def region_at(self, x: float, y: float) -> int: ...


class Ground:
    """Home, the docked lands and the structures, indexed by cell."""

    def __init__(self, content: SharedContent) -> None:
        home = content.home
        self._sockets = home.sockets[: content.tide.sockets]
        self._home = dict(dry_cells(*home.origin, home.terrain))
        self._home_xs = range(home.origin[0], home.origin[0] + len(home.terrain[0]))
        self._home_ys = range(home.origin[1], home.origin[1] + len(home.terrain))
        self._causeways = {
            cell: number
            for number, socket in enumerate(self._sockets)
            for cell in causeway_cells(socket)
            if cell not in self._home
        }
        self._terrain = dict(self._home)
        self._land_at: dict[Cell, int] = {}
        self._layers: dict[Cell, dict[int, _Layer]] = {}
        self._blocked: set[Cell] = set()

    def walkable(self, cell: Cell) -> bool:
        return self._terrain.get(cell) in WALKABLE and cell not in self._blocked

    def solid(self, cell: Cell) -> bool:
        """Whether it stops a shot. Water does not."""
        return cell in self._blocked or self._terrain.get(cell) == ROCK

    def home_terrain(self, cell: Cell) -> str | None:
        return self._home.get(cell)

    def structure_at(self, cell: Cell) -> int | None:
        """The top one, which is the newest, since nothing is ever built under anything."""
        return max(self._layers.get(cell, ()), default=None)

    def has_footing(self, cell: Cell) -> bool:
        """Whether it holds nothing, or only a floor."""
        return all(layer.floor for layer in self._layers.get(cell, {}).values())

    def region_at(self, x: float, y: float) -> int:
        """HOME, or the socket whose land is or would be here. Open sea is the nearest's."""
        cell = cell_at(x, y)
        socket = self._land_at.get(cell, self._causeways.get(cell))
        if socket is not None:
            return socket
        if cell[0] in self._home_xs and cell[1] in self._home_ys:
            return HOME
        distances = [math.dist(cell, each.landing) for each in self._sockets]
        return distances.index(min(distances))

    def dock(self, layout: LandLayout) -> None:
        for cell, letter in dry_cells(layout.x, layout.y, layout.terrain):
            if cell not in self._home:
                self._terrain[cell] = letter
                self._land_at[cell] = layout.socket

    def undock(self, socket: int) -> None:
        for cell in [cell for cell, owner in self._land_at.items() if owner == socket]:
            del self._terrain[cell], self._land_at[cell]

    def cover(
        self, instance: int, cells: Iterable[Cell], *, blocking: bool, floor: bool = False
    ) -> None:
        for cell in cells:
            self._layers.setdefault(cell, {})[instance] = _Layer(blocking, floor)
            self._settle(cell)

    def uncover(self, cells: Iterable[Cell], instance: int | None = None) -> None:
        """Take away that structure, or else the top one."""
        for cell in cells:
            if layers := self._layers.get(cell):
                layers.pop(max(layers) if instance is None else instance, None)
                self._settle(cell)

    def _settle(self, cell: Cell) -> None:
        blocked = any(layer.blocking for layer in self._layers[cell].values())
        (self._blocked.add if blocked else self._blocked.discard)(cell)
