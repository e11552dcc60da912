"""Sets of cells as the bits of one integer, so that a whole map grows or is cut in one step.

Only integers are used, so a seed gives the same land on every platform.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from driftlands.tide import mix

Cells = int
"""A set of a grid's cells: combine with `|`, `&` and `& ~`."""
Spot = tuple[int, int]

SHORE_START = 2
"""A land's first two columns are left to the causeway."""


class Dice:
    """A seeded stream of integers."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def roll(self, least: int, most: int) -> int:
        self._state = mix(self._state)
        return least + self._state % (most - least + 1)


class Grid:
    """A land's own frame: x runs away from the landing, which is in the middle of column 0."""

    def __init__(self, length: int, width: int) -> None:
        self.length = length
        self.half_width = (width - 1) // 2
        self.rows = 2 * self.half_width + 1
        self.landing = (0, self.half_width)
        self._stride = length + 1  # a spare column keeps a shift from wrapping round
        self.all = self.box(0, 0, length - 1, self.rows - 1)

    def cell(self, spot: Spot) -> Cells:
        return 1 << spot[1] * self._stride + spot[0]

    def spots(self, cells: Cells) -> Iterator[Spot]:
        while cells:
            index = cells.bit_length() - 1
            cells ^= 1 << index
            yield index % self._stride, index // self._stride

    def row(self, cells: Cells, y: int) -> str:
        """One row as "0" and "1"."""
        bits = cells >> y * self._stride & (1 << self.length) - 1
        return f"{bits:0{self.length}b}"[::-1]

    def box(self, west: int, north: int, east: int, south: int) -> Cells:
        return sum(self._span(west, east, y) for y in range(north, south + 1))

    def oval(self, middle: Spot, radius_x: int, radius_y: int) -> Cells:
        x, y = middle
        # Half a cell more each way, or the oval would end in four single-cell spikes.
        wide, tall = 2 * radius_x + 1, 2 * radius_y + 1
        cells = 0
        for dy in range(-radius_y, radius_y + 1):
            reach = isqrt(wide * wide * (tall * tall - 4 * dy * dy)) // (2 * tall)
            cells |= self._span(x - reach, x + reach, y + dy)
        return cells

    def disc(self, middle: Spot, radius: int) -> Cells:
        return self.oval(middle, radius, radius)

    def line(self, *corners: Spot, radius: int = 1) -> Cells:
        """A stroke through the corners, `2 * radius + 1` cells wide."""
        cells = 0
        for (x, y), (end_x, end_y) in pairwise(corners):
            steps = max(abs(end_x - x), abs(end_y - y), 1)
            for step in range(steps + 1):
                at_x = x + (end_x - x) * step // steps
                cells |= self._span(at_x, at_x, y + (end_y - y) * step // steps)
        for step in range(radius):
            cells = self.grow(cells) if step % 2 else self.swell(cells)
        return cells

    def grow(self, cells: Cells) -> Cells:
        """With the four neighbours of each."""
        stride = self._stride
        return (cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride) & self.all

    def swell(self, cells: Cells) -> Cells:
        """With the eight neighbours of each."""
        wide = (cells | cells << 1 | cells >> 1) & self.all
        return (wide | wide << self._stride | wide >> self._stride) & self.all

    def inland(self, cells: Cells) -> Cells:
        """Those whose eight neighbours are all in the set too."""
        wide = cells & cells << 1 & cells >> 1
        return wide & wide << self._stride & wide >> self._stride

    def ripples(self, start: Cells, within: Cells) -> Iterator[Cells]:
        """The cells that are 0, 1, 2... steps from `start`."""
        ripple = start & within
        while ripple:
            yield ripple
            within &= ~ripple
            ripple = self.grow(ripple) & within

    def roomy_reach(self, start: Cells, within: Cells) -> Cells:
        """What a body of two cells by two can cover, setting out from `start`."""
        pairs = within & within >> 1
        corners = sum(self.ripples(start, pairs & pairs >> self._stride))
        pairs = corners | corners << 1
        return pairs | pairs << self._stride

    def _span(self, west: int, east: int, y: int) -> Cells:
        west, east = max(west, 0), min(east, self.length - 1)
        if west > east or not 0 <= y < self.rows:
            return 0
        return (1 << east - west + 1) - 1 << y * self._stride + west
