"""Home must be one place that players can cross, and lands must have room to dock round it."""

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

from driftlands.content.definitions import Cell, Home, Socket
from driftlands.content.docks import causeway_cells, to_world
from driftlands.content.files import Files
from driftlands.content.grid import SHORE_START
from driftlands.content.problems import KeyPath, Problem
from driftlands.content.terrain import (
    GROUND,
    ROCK,
    SHORE,
    WALKABLE,
    WATER,
    dry_cells,
    flood,
    neighbours,
)

_LETTERS = {WATER, GROUND, SHORE, ROCK, *WALKABLE}


class _Box(NamedTuple):
    west: int
    north: int
    east: int
    south: int

    def holds(self, cell: Cell) -> bool:
        return self.west <= cell[0] <= self.east and self.north <= cell[1] <= self.south

    def touches(self, other: "_Box") -> bool:
        return (
            max(self.west, other.west) <= min(self.east, other.east) + 1
            and max(self.north, other.north) <= min(self.south, other.south) + 1
        )


def terrain(files: Files) -> Iterator[Problem]:
    home = files.home
    yield from _rows(home)
    (west, north), (east, south) = home.placeable
    if west > east or north > south:
        yield Problem(("home", "placeable"), "must go from the north-west corner to the south-east")
    dry = dict(dry_cells(*home.origin, home.terrain))
    if any(max(abs(x), abs(y)) >= home.world_half_extent for x, y in dry):
        yield Problem(("home", "world_half_extent"), "is too small to hold home")
    walkable = {cell for cell, letter in dry.items() if letter in WALKABLE}
    reached = flood(_cell_at(home.respawn), walkable)
    if not reached:
        yield Problem(("home", "respawn"), "is not on a cell of home that can be walked on")
    for number, socket in enumerate(home.sockets):
        yield from _socket_ends(
            ("home", "sockets", number), socket, reached or walkable, dry.keys()
        )


def sockets(files: Files) -> Iterator[Problem]:
    """Any land of the pool may dock anywhere, so each socket must fit the longest and widest."""
    home, count = files.home, files.tide.sockets
    if count > len(home.sockets):
        yield Problem(("tide", "sockets"), f"is more than the {len(home.sockets)} in home.json")
    pool = [files.lands[name] for name in files.tide.pool]
    length, width = max(land.length for land in pool), max(land.width for land in pool)
    used = home.sockets[:count]
    berths = [_berth(socket, length, width) for socket in used]
    fixed = {"home": [cell for cell, _ in dry_cells(*home.origin, home.terrain)]}
    fixed |= {f"socket {n}'s causeway": list(causeway_cells(each)) for n, each in enumerate(used)}
    for number, berth in enumerate(berths):
        clashes = [name for name, cells in fixed.items() if any(map(berth.holds, cells))]
        clashes += [f"socket {n}'s land" for n in range(number) if berth.touches(berths[n])]
        if max(map(abs, berth)) >= home.world_half_extent:
            clashes.append("the edge of the world (world_half_extent)")
        if clashes:
            yield Problem(
                ("home", "sockets", number),
                f"a land of the pool's greatest length ({length}) and width ({width}) "
                f"would run into {' and '.join(clashes)}",
            )


def _rows(home: Home) -> Iterator[Problem]:
    for number, row in enumerate(home.terrain):
        path = ("home", "terrain", number)
        if len(row) != len(home.terrain[0]):
            yield Problem(path, f"has {len(row)} cells, and the first row {len(home.terrain[0])}")
        if strange := sorted(set(row) - _LETTERS):
            yield Problem(path, f"has {strange[0]!r}; use only {' '.join(sorted(_LETTERS))}")


def _socket_ends(
    path: KeyPath, socket: Socket, reached: Set[Cell], dry: Set[Cell]
) -> Iterator[Problem]:
    if _cell_at(socket.deposit) not in reached:
        yield Problem((*path, "deposit"), "is not on home, within a walk of the respawn point")
    if socket.landing in dry:
        yield Problem((*path, "landing"), "must be out at sea, not on home")
        return
    walkway = {cell for cell in causeway_cells(socket) if cell not in dry}
    seaward = flood(socket.landing, walkway)
    if not any(near in reached for cell in seaward for near in neighbours(cell)):
        yield Problem((*path, "position"), "must be beside home, so that the causeway joins it")


def _berth(socket: Socket, length: int, width: int) -> _Box:
    half = (width - 1) // 2
    (x, y), (far_x, far_y) = (
        to_world(socket, SHORE_START, -half),
        to_world(socket, length - 1, half),
    )
    return _Box(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y))


def _cell_at(point: tuple[float, float]) -> Cell:
    return math.floor(point[0]), math.floor(point[1])
