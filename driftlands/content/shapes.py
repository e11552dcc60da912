"""The eight outlines that a land can have. Places and sizes are percentages of its extent."""

from collections.abc import Callable, Iterator, Mapping

from driftlands.content.grid import Cells, Dice, Grid, Spot


class Sketch:
    """A land being drawn. Its `paths` stay walkable, whatever is done to the rest afterwards."""

    def __init__(self, grid: Grid, dice: Dice) -> None:
        self.grid, self.dice = grid, dice
        self.land: Cells = 0
        self.rock: Cells = 0
        self.paths: Cells = 0
        self._mirrored = dice.roll(0, 1)
        self.beach = (5, grid.half_width)

    def at(self, along: int, across: int, jitter: int = 0) -> Spot:
        along += self.dice.roll(-jitter, jitter)
        across += self.dice.roll(-jitter, jitter)
        y = (across * (self.grid.rows - 1) + 50) // 100
        return along * self.grid.length // 100, self.grid.rows - 1 - y if self._mirrored else y

    def oval(self, middle: Spot, along: int, across: int) -> Cells:
        grid = self.grid
        return grid.oval(middle, along * grid.length // 100, across * grid.rows // 100)

    def blob(self, middle: Spot, least: int, most: int) -> Cells:
        """Roughly round, with each radius between `least` and `most` percent of the width."""
        radii = (self.dice.roll(least, most) * self.grid.rows // 100 for _ in "xy")
        return self.grid.oval(middle, *radii)


Steps = Iterator[None]


def _round(s: Sketch) -> Steps:
    """Open ground, with ponds to circle."""
    s.land = s.oval(s.at(52, 50), 42, 39)
    for along, across in ((30, 25), (72, 24), (74, 76), (32, 76)):
        s.land |= s.blob(s.at(along, across, 5), 13, 20)
        yield
    for along, across in ((45, 30), (65, 65)):
        s.land &= ~s.blob(s.at(along, across, 7), 5, 10)
    s.paths = s.grid.line(s.beach, s.at(35, 52))


def _ring(s: Sketch) -> Steps:
    """Two ways round a lagoon, whose islet is reached only from the far side."""
    islet = s.at(52, 50, 2)
    s.land = s.oval(s.at(52, 50), 46, 47) & ~s.oval(s.at(54, 50, 2), 27, 28)
    s.land |= s.blob(islet, 10, 13)
    yield
    north, south = (
        [s.at(x, y) for x, y in ((26, 50 + 27 * side), (52, 50 + 39 * side), (79, 50 + 27 * side))]
        for side in (-1, 1)
    )
    far = s.at(90, 50, 2)
    s.paths = s.grid.line(islet, far, *reversed(north), s.beach)
    yield
    s.paths |= s.grid.line(s.beach, *south, far)


def _islets(s: Sketch) -> Steps:
    """Small islands and thin bridges."""
    places = ((26, 17), (28, 83), (47, 50), (60, 15), (62, 85), (86, 28), (86, 74))
    islets = [s.beach, *(s.at(*place, 3) for place in places)]
    for islet in islets:
        s.land |= s.blob(islet, 12, 16)
    yield
    choices = (((0, 3), (1, 3)), ((1, 4), (3, 4)), ((2, 5), (3, 5)), ((4, 6), (7, 6)))
    bridges = [(0, 1), (0, 2), (5, 7), *(pair[s.dice.roll(0, 1)] for pair in choices)]
    for start, end in bridges:
        s.paths |= s.grid.line(islets[start], islets[end])
        yield


def _ridges(s: Sketch) -> Steps:
    """Walls across the way, with their passes at alternate ends."""
    s.land = s.grid.line(
        s.at(20, 24), s.at(84, 24), s.at(84, 76), s.at(20, 76), s.at(20, 24), radius=5
    )
    s.land |= s.oval(s.at(52, 50), 44, 44)
    way = [s.beach]
    for along, across in ((30, 22), (53, 78), (76, 22)):
        yield
        s.rock |= s.grid.line(s.at(along, 0, 2), s.at(along, 50, 3), s.at(along, 100, 2))
        gap = across + s.dice.roll(-6, 6)
        way += [s.at(along - 11, gap), s.at(along + 11, gap)]
    yield
    s.paths = s.grid.line(*way)


def _fingers(s: Sketch) -> Steps:
    """Long headlands from one palm, each a dead end."""
    s.land = s.oval(s.at(21, 50), 16, 42)
    for across in (10, 37, 63, 90):
        root, tip = s.at(22, 25 + across // 2), s.at(s.dice.roll(72, 92), across, 1)
        spine = (root, s.at(45, across, 2), tip)
        s.land |= s.grid.line(*spine, radius=2) | s.blob(tip, 8, 10)
        yield
        s.paths |= s.grid.line(s.beach, *spine)
        yield


def _caves(s: Sketch) -> Steps:
    """Chambers and tunnels in solid rock, which stops shots."""
    places = ((33, 23), (33, 77), (55, 50), (64, 18), (64, 82), (84, 50))
    chambers = [s.beach, *(s.at(*place, 3) for place in places)]
    for chamber in chambers:
        s.paths |= s.blob(chamber, 10, 14)
    yield
    choices = (((1, 3), (2, 3)), ((4, 6), (5, 6)))
    tunnels = [(0, 1), (0, 2), (1, 4), (2, 5), *(pair[s.dice.roll(0, 1)] for pair in choices)]
    for start, end in tunnels:
        s.paths |= s.grid.line(chambers[start], chambers[end])
        yield
    s.land = s.oval(s.at(55, 50), 44, 46) | s.grid.grow(s.grid.swell(s.paths))
    s.rock = s.land & ~s.grid.disc(s.beach, 6)


def _crescent(s: Sketch) -> Steps:
    """One long curve round a bay, with no way to slip past."""
    s.land = s.oval(s.at(52, 50), 46, 47) & ~s.oval(s.at(50, 80, 3), 27, 44)
    tip = s.at(82, 74, 2)
    s.land |= s.blob(tip, 16, 19)
    yield
    s.paths = s.grid.line(s.beach, s.at(26, 24), s.at(52, 16), s.at(80, 28), tip)


def _arena(s: Sketch) -> Steps:
    """A forecourt, one gate, and a walled hall with pillars for cover."""
    hall = s.at(66, 50)
    floor = s.oval(hall, 27, 39)
    walls = s.grid.grow(s.grid.swell(floor))
    s.land = walls | s.oval(s.at(20, 50), 16, s.dice.roll(32, 42))
    s.rock = walls & ~floor
    yield
    for along, across in ((55, 32), (55, 68), (77, 32), (77, 68)):
        x, y = s.at(along, across, 2)
        s.rock |= s.grid.box(x, y, x + 1, y + 1)
    s.paths = s.grid.line(s.beach, s.at(36, 50, 4), hall, radius=2)


SHAPES: Mapping[str, Callable[[Sketch], Steps]] = {
    "round": _round,
    "ring": _ring,
    "islets": _islets,
    "ridges": _ridges,
    "fingers": _fingers,
    "caves": _caves,
    "crescent": _crescent,
    "arena": _arena,
}
