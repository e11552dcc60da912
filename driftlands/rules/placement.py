"""Where a structure may stand. The host and a client's ghost run these same checks."""

import math
from collections.abc import Iterable

from driftlands.content.definitions import Structure
from driftlands.content.model import SharedContent
from driftlands.content.terrain import GROUND
from driftlands.rules.geometry import Point
from driftlands.rules.movement import overlaps
from driftlands.world.ground import Cell, GroundView, footprint
from driftlands.world.reasons import Reason


def is_floor(structure: Structure | None) -> bool:
    return structure is not None and structure.kind == "floor"


def blocks(structure: Structure | None, is_open: bool) -> bool:
    """Whether it stops a body. A relic, which has no definition, does not."""
    return structure is not None and not is_floor(structure) and not is_open


def site_problem(
    content: SharedContent,
    ground: GroundView,
    structure: Structure,
    corner: Cell,
    players: Iterable[Point],
) -> Reason | None:
    """The first thing wrong with a site. Reach and cost are the builder's, and checked apart."""
    cells = footprint(*corner, structure.width, structure.height)
    (west, north), (east, south) = content.home.placeable
    if not all(west <= x <= east and north <= y <= south for x, y in cells):
        return Reason.NotPlaceable
    if any(ground.home_terrain(cell) != GROUND for cell in cells):
        return Reason.BadTerrain
    if not all(_has_room(ground, structure, cell) for cell in cells):
        return Reason.Occupied
    if any(_reserved(content, cell) for cell in cells):
        return Reason.Reserved
    if anyone_on(content, cells, players):
        return Reason.PlayerInTheWay
    return None


def _has_room(ground: GroundView, structure: Structure, cell: Cell) -> bool:
    """No floor goes under anything, so a cell's last row is always its top, as clients take it."""
    return ground.structure_at(cell) is None if is_floor(structure) else ground.has_footing(cell)


def anyone_on(content: SharedContent, cells: list[Cell], players: Iterable[Point]) -> bool:
    return any(
        overlaps(*player, content.player.radius, cell) for player in players for cell in cells
    )


def _reserved(content: SharedContent, cell: Cell) -> bool:
    return overlaps(*content.home.respawn, content.player.radius, cell) or any(
        math.dist(cell, socket.position) <= socket.no_build_radius
        for socket in content.home.sockets[: content.tide.sockets]
    )
