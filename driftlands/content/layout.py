"""Makes a land from its template and a seed, in steps small enough to spread over ticks."""

from collections.abc import Generator, Iterator, Mapping
from typing import Protocol, TypeVar

from msgspec import Struct

from driftlands.content import definitions as d
from driftlands.content.docks import causeway_cells, to_world
from driftlands.content.grid import SHORE_START, Cells, Dice, Grid, Spot
from driftlands.content.model import Content
from driftlands.content.omens import NO_OMEN, Omen, omen_of
from driftlands.content.scatter import Scatter
from driftlands.content.shapes import SHAPES, Sketch
from driftlands.content.sites import Sites
from driftlands.content.terrain import (
    CAUSEWAY,
    GROUND,
    ROCK,
    SHORE,
    WATER,
    LandLayout,
    NodeSpot,
    SpawnSpot,
    node_id,
)
from driftlands.tide import Docking

T = TypeVar("T")
Steps = Generator[None, None, T]

_COAST_CELLS_PER_DENT = 5
_DRAWS_PER_STEP = 12
_LETTERS = {"000": WATER, "100": SHORE, "110": GROUND, "001": ROCK}


class LandTables(Protocol):
    """The content that a layout depends on."""

    @property
    def lands(self) -> Mapping[str, d.Land]: ...
    @property
    def nodes(self) -> Mapping[str, d.Node]: ...
    @property
    def enemies(self) -> Mapping[str, d.Enemy]: ...
    @property
    def recipes(self) -> Mapping[str, d.Recipe]: ...
    @property
    def combat(self) -> d.CombatRules: ...


class Layout(Struct, frozen=True):
    """A land in its own frame: it faces east, and the landing is at the middle of column 0.

    Nodes and enemies for which there was no room are left out. The config checks look for that.
    """

    terrain: tuple[str, ...]
    nodes: tuple[tuple[str, Spot], ...]
    spawns: tuple[tuple[str, Spot], ...]
    roamers: tuple[tuple[str, Spot], ...] = ()
    hazards: tuple[tuple[str, Spot], ...] = ()
    lair: Spot | None = None
    shrine: Spot | None = None

    @property
    def all_spawns(self) -> tuple[tuple[str, Spot], ...]:
        return self.spawns + self.roamers + self.hazards


def finish(steps: Steps[T]) -> T:
    """Run all the steps now."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        result: T = done.value
        return result


def layout(tables: LandTables, template: str, variation_seed: int) -> Layout:
    """Every walkable cell can be reached from the landing, by a way at least two cells wide."""
    return finish(_layout_steps(tables, template, variation_seed, NO_OMEN))


def build_layout(
    content: Content, docking: Docking, first_docking: tuple[int, int] | None = None
) -> Steps[LandLayout]:
    """A docking's land and causeway, in world cells. Each step is roughly 50 µs of work."""
    omen = omen_of(content.omens, docking, first_docking)
    under = content.omens[omen] if omen else NO_OMEN
    land = yield from _layout_steps(content, docking.template, docking.variation_seed, under)
    socket, half_width = content.home.sockets[docking.socket], len(land.terrain) // 2

    def place(spot: Spot) -> Spot:
        return to_world(socket, spot[0], spot[1] - half_width)

    corners = [place((0, 0)), place((len(land.terrain[0]) - 1, 2 * half_width))]
    walkway = [cell for cell in causeway_cells(socket) if not _on_home(content.home, cell)]
    yield
    xs, ys = zip(*corners, *walkway, strict=True)
    west, north = min(xs), min(ys)
    rows = [[WATER] * (max(xs) - west + 1) for _ in range(north, max(ys) + 1)]
    land_x, land_y = min(xs[:2]) - west, min(ys[:2]) - north
    for y, row in enumerate(_turned(land.terrain, socket.facing), land_y):
        rows[y][land_x : land_x + len(row)] = row
    yield
    for x, y in walkway:
        rows[y - north][x - west] = CAUSEWAY
    terrain = tuple(map("".join, rows))
    yield
    nodes = tuple(
        NodeSpot(node_id(docking.socket, docking.cycle, number), kind, *place(spot))
        for number, (kind, spot) in enumerate(land.nodes)
    )
    spawns = tuple(SpawnSpot(enemy, *place(spot)) for enemy, spot in land.all_spawns)
    lair, shrine = (place(spot) if spot else None for spot in (land.lair, land.shrine))
    identity = docking.epoch, docking.socket, docking.cycle, docking.template
    return LandLayout(*identity, west, north, terrain, nodes, spawns, lair, shrine, omen)


def _layout_steps(tables: LandTables, template: str, seed: int, omen: Omen) -> Steps[Layout]:
    land = tables.lands[template]
    grid, dice = Grid(land.length, land.width), Dice(seed)
    sketch = Sketch(grid, dice)
    yield from SHAPES[land.shape](sketch)
    yield from _roughen_coast(sketch)
    yield from _strew_rocks(sketch, land.rock)
    walkable, rock = _settle(sketch)
    yield
    terrain = yield from _letters(grid, walkable, rock)
    scatter = Scatter(grid, dice, walkable)
    yield from scatter.survey()
    nodes = yield from scatter.nodes(land, tables.nodes, tables.recipes)
    spawns = yield from scatter.spawns(land, tables.enemies, tables.combat.landing_safe_radius)
    sites = Sites(grid, seed, tables.enemies, tables.combat.landing_safe_radius)
    yield from sites.survey(walkable, scatter.by_distance, nodes, spawns)
    lair = yield from sites.lair()
    shrine = yield from sites.shrine()
    roamers = yield from sites.roamers({name: n * omen.roamers for name, n in land.roamers.items()})
    hazards = yield from sites.hazards({name: n * omen.hazards for name, n in land.hazards.items()})
    return Layout(terrain, nodes, spawns, roamers, hazards, lair, shrine)


def _roughen_coast(sketch: Sketch) -> Iterator[None]:
    grid, dice = sketch.grid, sketch.dice
    coast = list(grid.spots(sketch.land & ~grid.inland(sketch.land) & ~sketch.rock))
    for count in range(len(coast) // _COAST_CELLS_PER_DENT):
        if count % _DRAWS_PER_STEP == 0:
            yield
        dent = grid.grow(grid.cell(coast[dice.roll(0, len(coast) - 1)]))
        sketch.land = sketch.land | dent if dice.roll(0, 1) else sketch.land & ~dent


def _strew_rocks(sketch: Sketch, share: float) -> Iterator[None]:
    grid, dice = sketch.grid, sketch.dice
    # An outcrop is four cells on average.
    for count in range(int(grid.length * grid.rows * share) // 4):
        if count % _DRAWS_PER_STEP == 0:
            yield
        x, y = dice.roll(0, grid.length - 1), dice.roll(0, grid.rows - 1)
        sketch.rock |= grid.box(x, y, x + dice.roll(0, 2), y + dice.roll(0, 2))


def _settle(sketch: Sketch) -> tuple[Cells, Cells]:
    """The walkable cells and the rock. Ground that cannot be reached becomes rock or sea."""
    grid = sketch.grid
    bounds = grid.box(SHORE_START, 0, grid.length - 1, grid.rows - 1)
    clear = (sketch.paths | grid.disc(sketch.beach, 4)) & bounds
    clear |= grid.line(grid.landing, sketch.beach)
    land = sketch.land & bounds | clear
    rock = sketch.rock & land & ~clear
    walkable = grid.roomy_reach(grid.cell(grid.landing), land & ~rock)
    return walkable, sum(grid.ripples(rock, land & ~walkable))


def _letters(grid: Grid, walkable: Cells, rock: Cells) -> Steps[tuple[str, ...]]:
    layers = walkable, walkable & grid.inland(walkable | rock), rock
    rows = []
    for y in range(grid.rows):
        columns = zip(*(grid.row(cells, y) for cells in layers), strict=True)
        rows.append("".join([_LETTERS[a + b + c] for a, b, c in columns]))
        if y % 6 == 5:
            yield
    return tuple(rows)


def _turned(rows: tuple[str, ...], facing: str) -> list[str]:
    if facing in ("north", "south"):
        rows = tuple(map("".join, zip(*reversed(rows), strict=True)))
    return [row[::-1] for row in reversed(rows)] if facing in ("west", "north") else list(rows)


def _on_home(home: d.Home, cell: Spot) -> bool:
    x, y = cell[0] - home.origin[0], cell[1] - home.origin[1]
    return (
        0 <= y < len(home.terrain) and 0 <= x < len(home.terrain[y]) and home.terrain[y][x] != WATER
    )
