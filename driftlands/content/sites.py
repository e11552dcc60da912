"""Where a land's lair, shrine, roamers and hazards go, once its ground, nodes and enemies stand.

Each has dice of its own, so that none moves what the first release placed, which saves depend on.
"""

import math
from collections.abc import Generator, Iterable, Mapping, Sequence

from driftlands.content import definitions as d
from driftlands.content.grid import Cells, Dice, Grid, Spot
from driftlands.content.scatter import SPAWN_MARGIN, Placed
from driftlands.tide import hash64

Found = Generator[None, None, Spot | None]
Standing = Sequence[tuple[str, Spot]]

_LAIR_SALT, _SHRINE_SALT, _ROAMER_SALT, _HAZARD_SALT = 48, 49, 50, 51

_LAIR_RADIUS = 6
_SHRINE_RADIUS = 4
_CELLS_PER_STEP = 120


class Sites:
    """Picks cells of one land. Each pick has a list of wishes, and grants the first that it can."""

    def __init__(
        self, grid: Grid, seed: int, enemies: Mapping[str, d.Enemy], safe_radius: float
    ) -> None:
        self._grid, self._seed, self._enemies = grid, seed, enemies
        self._landing_radius = math.ceil(safe_radius) + SPAWN_MARGIN
        self._free = self._nodes = self._spawns = self._bosses = self._reserved = 0
        self._room: list[Cells] = []
        self._beyond: dict[int, Cells] = {}

    def survey(
        self, walkable: Cells, by_distance: Sequence[Spot], nodes: Standing, spawns: Standing
    ) -> Generator[None, None, None]:
        grid = self._grid
        self._nodes = sum(grid.cell(spot) for _, spot in nodes)
        self._spawns = sum(grid.cell(spot) for _, spot in spawns)
        for name, spot in spawns:
            if self._enemies[name].look == "boss":
                self._bosses |= grid.cell(spot)
        self._free = walkable & ~self._nodes & ~self._spawns
        self._free &= ~grid.disc(grid.landing, self._landing_radius)
        self._room = [walkable]
        for _ in range(4):
            self._room.append(grid.inland(self._room[-1]))
        cells = 0
        for count, spot in enumerate(reversed(by_distance)):
            cells |= grid.cell(spot)
            self._beyond[100 * (len(by_distance) - 1 - count) // len(by_distance)] = cells
            if count % _CELLS_PER_STEP == 0:
                yield

    def lair(self) -> Found:
        """Far out, on open ground, and clear of any other boss."""
        room = self._room
        spot = yield from self._pick(
            Dice(hash64(self._seed, _LAIR_SALT)),
            self._free,
            (
                self._past(60),
                room[1],
                ~self._near(self._bosses, 9),
                room[2],
                ~self._near(self._bosses, 13),
                room[3],
                self._past(70),
                ~self._near(self._spawns, 3),
                room[4],
                self._past(80),
            ),
        )
        self._reserve(spot, _LAIR_RADIUS)
        if spot:
            self._bosses |= self._grid.cell(spot)
        return spot

    def shrine(self) -> Found:
        """Part of the way out, and as far from any fight as may be."""
        spot = yield from self._pick(
            Dice(hash64(self._seed, _SHRINE_SALT)),
            self._free,
            (
                ~self._reserved,
                ~self._near(self._nodes, 1),
                self._room[1],
                ~self._near(self._bosses, 10),
                ~self._past(60),
                *(~self._near(self._spawns, cells) for cells in (3, 5, 7)),
                ~self._near(self._nodes, 2),
            ),
        )
        self._reserve(spot, _SHRINE_RADIUS)
        return spot

    def roamers(self, counts: Mapping[str, int]) -> Placed:
        """With the enemies that are further out, so that the shore stays as mild as it was."""
        company = self._near(self._spawns, 4) & ~self._near(self._spawns, 1)
        wishes = self._past(45), ~self._near(self._reserved, 3), self._room[1], company
        return self._packs(Dice(hash64(self._seed, _ROAMER_SALT)), counts, wishes)

    def hazards(self, counts: Mapping[str, int]) -> Placed:
        """Where an enemy can be led to them, but not on top of it or of a node."""
        wishes = (
            ~self._near(self._nodes, 1),
            self._room[1],
            ~self._near(self._spawns, 2),
            ~self._near(self._nodes, 2),
            self._near(self._spawns, 6),
            ~self._near(self._spawns, 3),
        )
        return self._packs(Dice(hash64(self._seed, _HAZARD_SALT)), counts, wishes)

    def _packs(self, dice: Dice, counts: Mapping[str, int], wishes: Sequence[Cells]) -> Placed:
        grid, placed, taken = self._grid, [], 0
        for name, count in counts.items():
            enemy = self._enemies[name]
            # One that cannot move may still reach toward the landing.
            reach = (
                0 if enemy.speed else max((a.reach + a.radius for a in enemy.attacks), default=0)
            )
            clear = ~grid.disc(grid.landing, self._landing_radius + math.ceil(reach))
            for number in range(count):
                if number % enemy.pack == 0:
                    pack, beside = 0, ~self._near(taken, 4)
                else:
                    beside = self._near(pack, 1)
                allowed = self._free & clear & ~self._reserved
                spot = yield from self._pick(dice, allowed, (beside, *wishes))
                if spot is None:
                    break
                placed.append((name, spot))
                pack |= grid.cell(spot)
                taken |= pack
                self._free &= ~pack
        self._spawns |= taken
        return tuple(placed)

    def _pick(self, dice: Dice, cells: Cells, wishes: Iterable[Cells]) -> Found:
        yield
        for wish in wishes:
            cells = cells & wish or cells
        spots = list(self._grid.spots(cells))
        return spots[dice.roll(0, len(spots) - 1)] if spots else None

    def _reserve(self, spot: Spot | None, radius: int) -> None:
        if spot:
            self._free &= ~self._grid.cell(spot)
            self._reserved |= self._grid.disc(spot, radius)

    def _past(self, percent: int) -> Cells:
        """The cells that are further to walk to than that share of the land."""
        return next((self._beyond[p] for p in range(percent, 100) if p in self._beyond), 0)

    def _near(self, cells: Cells, distance: int) -> Cells:
        """Within an octagon round any of them."""
        for step in range(distance):
            cells = self._grid.grow(cells) if step % 2 else self._grid.swell(cells)
        return cells
