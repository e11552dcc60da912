"""Terrain letters, and a land's layout as it stands in the world.

Cell (x, y) covers x..x+1 and y..y+1, and y grows southward.
"""

from collections.abc import Iterator, Set

from msgspec import Struct

from driftlands.content.definitions import Cell

WATER = "~"
GROUND = "."  # the only terrain that can be built on
SHORE = ","
ROCK = "#"
CAUSEWAY = "="
WALKABLE = frozenset((GROUND, SHORE, CAUSEWAY))


class NodeSpot(Struct, frozen=True):
    """A node in the middle of cell (x, y). `id` is what a strike names."""

    id: int
    kind: str
    x: int
    y: int


class SpawnSpot(Struct, frozen=True):
    enemy: str
    x: int
    y: int


class LandLayout(Struct, frozen=True):
    """The land layout document: one docking with its causeway, in world cells from (x, y)."""

    epoch: int
    socket: int
    cycle: int
    template: str
    x: int
    y: int
    terrain: tuple[str, ...]
    nodes: tuple[NodeSpot, ...]
    spawns: tuple[SpawnSpot, ...]
    lair: Cell | None = None
    shrine: Cell | None = None
    omen: str | None = None


def node_id(socket: int, cycle: int, number: int) -> int:
    """Unlike the socket's last dockings' ids, so that a late swing cannot hit a new land."""
    return socket << 28 | (cycle & 0xFFF) << 16 | number + 1


def node_socket(node: int) -> int:
    return node >> 28


def dry_cells(x: int, y: int, terrain: tuple[str, ...]) -> Iterator[tuple[Cell, str]]:
    """Every cell of a map at (x, y) that is not water, with its letter."""
    for row_y, row in enumerate(terrain, y):
        for cell_x, letter in enumerate(row, x):
            if letter != WATER:
                yield (cell_x, row_y), letter


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def flood(start: Cell, within: Set[Cell]) -> set[Cell]:
    reached: set[Cell] = set()
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        if cell in within and cell not in reached:
            reached.add(cell)
            waiting += neighbours(cell)
    return reached
