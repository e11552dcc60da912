"""Where bots build. Every bot works out the same places, so that they build one base together."""

import math
from collections.abc import Iterator

from driftlands.client.mirror import Mirror
from driftlands.content.definitions import Structure
from driftlands.content.model import SharedContent
from driftlands.rules.geometry import Point
from driftlands.rules.placement import site_problem
from driftlands.world.ground import Cell, Ground, footprint

_HUT = (
    "#####",
    "#*__#",
    "#___#",
    "##+##",
)
# In the order of building. The door is first, so that the walls never shut anyone in.
_HUT_KINDS = {"+": "door", "*": "lantern", "_": "floor", "#": "wall"}


def cheapest(
    content: SharedContent, kind: str, tier: int | None = None, lenses: int = 0
) -> str | None:
    """Of a kind, that so many lenses allow. One of raw materials beats any that is not."""
    names = [
        name
        for name, structure in content.structures.items()
        if structure.kind == kind and tier in (None, structure.tier) and structure.lenses <= lenses
    ]

    def price(name: str) -> tuple[bool, int]:
        cost = content.structures[name].cost
        return not all(content.items[item].raw for item in cost), sum(cost.values())

    return min(names, key=price, default=None)


def _with_margin(corner: Cell, width: int, height: int) -> list[Cell]:
    return footprint(corner[0] - 1, corner[1] - 1, width + 2, height + 2)


class Sites:
    """Each building keeps a walkable border, so none of them can cut the island in two."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror, content = mirror, mirror.content
        (west, north), (east, south) = content.home.placeable
        cells = footprint(west, north, east - west + 1, south - north + 1)
        self._by_nearness = sorted(cells, key=lambda cell: math.dist(cell, content.home.respawn))
        self._hut = list(self._plan_hut())
        self._hut_cells = {cell for _, cell in self._hut}

    def hut_to_build(self) -> list[tuple[str, Cell]]:
        """What the hut still lacks. If something else stands in its doorway, it is left open."""
        ground = self._mirror.ground
        if self._hut:
            door, doorway = self._hut[0]
            if any(s.corner == doorway and s.kind != door for s in self._mirror.structures()):
                return []
        lacking = [(name, cell) for name, cell in self._hut if ground.structure_at(cell) is None]
        return lacking[:1] if lacking[:1] == self._hut[:1] else lacking

    def free_site(self, structure: Structure, players: list[Point]) -> Cell | None:
        """The nearest to the respawn point."""
        content, ground = self._mirror.content, self._mirror.ground
        for corner in self._by_nearness:
            around = _with_margin(corner, structure.width, structure.height)
            is_roomy = all(ground.walkable(c) and c not in self._hut_cells for c in around)
            if is_roomy and not site_problem(content, ground, structure, corner, players):
                return corner
        return None

    def _plan_hut(self) -> Iterator[tuple[str, Cell]]:
        content = self._mirror.content
        names = {letter: cheapest(content, kind) for letter, kind in _HUT_KINDS.items()}
        pieces = [content.structures[name] for name in names.values() if name]
        if len(pieces) < len(names) or any(p.width * p.height > 1 for p in pieces):
            return
        corner = self._hut_corner(pieces[0])
        for letter, name in names.items():
            for x, y in footprint(0, 0, len(_HUT[0]), len(_HUT)):
                if corner and name and _HUT[y][x] == letter:
                    yield name, (corner[0] + x, corner[1] + y)

    def _hut_corner(self, piece: Structure) -> Cell | None:
        content, width, height = self._mirror.content, len(_HUT[0]), len(_HUT)
        bare = Ground(content)
        for corner in self._by_nearness:
            if all(map(bare.walkable, _with_margin(corner, width, height))) and not any(
                site_problem(content, bare, piece, cell, [])
                for cell in footprint(*corner, width, height)
            ):
                return corner
        return None
