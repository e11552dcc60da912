"""Where a land's nodes and enemies go: the further the walk, the richer and the more dangerous."""

import math
from collections.abc import Generator, Iterator, Mapping
from itertools import chain

from driftlands.content import definitions as d
from driftlands.content.grid import SHORE_START, Cells, Dice, Grid, Spot

Placed = Generator[None, None, tuple[tuple[str, Spot], ...]]

SPAWN_MARGIN = 3
"""Cells between the landing's safe radius and the nearest spawn point."""

# Stretches of the land, in percent of its cells by walking distance from the landing.
_BEACH = (2, 16)
_NEARER = (10, 80)
_FURTHER = (22, 100)
_FAR = (82, 100)
_LAIR = (72, 90)

_STARTERS_ON_BEACH = 2
_THROWS = 12
_CELLS_PER_STEP = 120


class Scatter:
    """Picks cells of one land, and never the same one twice."""

    def __init__(self, grid: Grid, dice: Dice, walkable: Cells) -> None:
        self._grid, self._dice, self._walkable = grid, dice, walkable
        self._free = walkable & grid.box(SHORE_START + 1, 0, grid.length, grid.rows)
        self.by_distance: list[Spot] = []

    def survey(self) -> Iterator[None]:
        grid, spots = self._grid, self.by_distance
        for ripple in grid.ripples(grid.cell(grid.landing), self._walkable):
            before = len(spots) // _CELLS_PER_STEP
            spots.extend(grid.spots(ripple))
            if len(spots) // _CELLS_PER_STEP > before:
                yield

    def nodes(
        self, land: d.Land, nodes: Mapping[str, d.Node], recipes: Mapping[str, d.Recipe]
    ) -> Placed:
        starters = {item for each in recipes.values() if each.starting for item in each.inputs}
        wanted = [
            (_stretch_for(nodes[kind], number, starters), kind)
            for kind, count in land.nodes.items()
            for number in range(count)
        ]
        # The narrow stretches first, while they have room.
        wanted.sort(key=lambda each: each[0][1] - each[0][0])
        placed, apart = [], self._free
        for count, (stretch, kind) in enumerate(wanted):
            if count % 6 == 0:
                yield
            spot = self._pick(stretch, apart)
            if spot is None:
                break
            placed.append((kind, spot))
            self._free &= ~self._grid.cell(spot)
            apart &= ~self._grid.swell(self._grid.cell(spot))
        return tuple(placed)

    def spawns(self, land: d.Land, enemies: Mapping[str, d.Enemy], safe_radius: float) -> Placed:
        grid = self._grid
        free = self._free & ~grid.disc(grid.landing, math.ceil(safe_radius) + SPAWN_MARGIN)
        placed, apart = [], free
        for name in sorted(land.enemies, key=lambda name: -enemies[name].radius):
            enemy, room = enemies[name], self._walkable
            for _ in range(math.ceil(enemy.radius - 0.5)):
                room = grid.inland(room)
            stretch = _LAIR if enemy.look == "boss" else _FURTHER if enemy.attacks else _BEACH
            for _ in range(land.enemies[name]):
                yield
                spot = self._pick(stretch, apart & room) or self._pick(stretch, free & room)
                if spot is None:
                    break
                placed.append((name, spot))
                free &= ~grid.swell(grid.cell(spot))
                apart &= ~grid.disc(spot, 3 if enemy.attacks else 2)
        return tuple(placed)

    def _pick(self, stretch: tuple[int, int], allowed: Cells) -> Spot | None:
        """An allowed cell in the stretch; failing that, beyond it; failing that, short of it."""
        spots = self.by_distance
        first, last = ((len(spots) - 1) * percent // 100 for percent in stretch)
        throws = (self._dice.roll(first, last) for _ in range(_THROWS))
        for index in chain(throws, range(first, len(spots)), reversed(range(first))):
            if allowed & self._grid.cell(spots[index]):
                return spots[index]
        return None


def _stretch_for(node: d.Node, number: int, starters: set[str]) -> tuple[int, int]:
    if node.regrow_s is None:
        return _FAR
    if node.item not in starters:
        return _FURTHER
    return _BEACH if number < _STARTERS_ON_BEACH else _NEARER
