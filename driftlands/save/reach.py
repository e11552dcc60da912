"""Brings back within reach the goods and players that a changed config has cut off."""

import math
from itertools import product

from msgspec.structs import replace

from driftlands.content import definitions
from driftlands.content.layout import build_layout, finish
from driftlands.content.model import Content
from driftlands.content.terrain import WALKABLE, dry_cells, flood
from driftlands.rules.building import refund_of
from driftlands.rules.placement import blocks, site_problem
from driftlands.rules.presence import deposit_point
from driftlands.save.tables import SavedPlayer, SavedWorld
from driftlands.tide import Tide
from driftlands.world.entries import Structure
from driftlands.world.ground import Cell, Ground, cell_at, footprint


def within_reach(saved: SavedWorld, content: Content, tide: Tide) -> tuple[SavedWorld, list[str]]:
    """The world, and sentences on what had to move. Players' dockings must all be live."""
    if not (saved.players or saved.chests):
        return saved, []
    home, stocked = _Home(content, saved.structures), {c.instance for c in saved.chests if c.stacks}
    moved, lost, structures = [], [], list(saved.structures)
    for number, chest in enumerate(structures):
        if chest.instance in stocked and not home.can_use(chest):
            if rescued := home.move(chest):
                structures[number] = rescued
                moved.append(f"{chest.x, chest.y} to {rescued.x, rescued.y}")
            else:
                lost.append(f"{chest.x, chest.y}")
    players = tuple(_ashore(each, content, home, tide) for each in saved.players)
    stranded = [new.name for new, old in zip(players, saved.players, strict=True) if new != old]
    notes = [
        f"{what}: {', '.join(which)}."
        for what, which in (
            ("These chests could no longer be reached, and were moved with their goods", moved),
            ("These players had nowhere to walk, and start at home", stranded),
            (
                "These chests keep their goods, but nobody can open them until player.json has "
                "a longer use_range, or home.json more free ground to move them to",
                lost,
            ),
        )
        if which
    ]
    return replace(saved, structures=tuple(structures), players=players), notes


class _Home:
    """`reached` is where players can get to, by walking, opening doors and demolishing."""

    def __init__(self, content: Content, structures: tuple[Structure, ...]) -> None:
        self._content, self._ground, home = content, Ground(content), content.home
        free = {
            cell for cell, letter in dry_cells(*home.origin, home.terrain) if letter in WALKABLE
        }
        for each in structures:
            self._ground.cover(each.instance, each.cells, blocking=False)
            if self._is_there_for_good(each):
                free.difference_update(each.cells)
        respawn = cell_at(*home.respawn)
        self.reached = flood(respawn, free | {respawn})

    def can_use(self, chest: Structure) -> bool:
        beside = _around(chest, math.ceil(self._content.player.use_range)) - set(chest.cells)
        return any(
            self._gap(cell, chest) <= self._content.player.use_range
            for cell in beside & self.reached
        )

    def move(self, chest: Structure) -> Structure | None:
        """To the nearest site with a free way all round it, so that it cuts nothing else off."""
        size = definitions.Structure("", "chest", "", {}, width=chest.width, height=chest.height)
        for x, y in sorted(self.reached, key=lambda to: (math.dist(to, (chest.x, chest.y)), to)):
            there = replace(chest, x=x, y=y)
            if (
                all(
                    cell in self.reached and self._ground.structure_at(cell) is None
                    for cell in _around(there, 1)
                )
                and site_problem(self._content, self._ground, size, (x, y), ()) is None
                and self.can_use(there)
            ):
                self._ground.cover(there.instance, there.cells, blocking=False)
                return there
        return None

    def _is_there_for_good(self, structure: Structure) -> bool:
        content, rules = self._content, self._content.player
        definition = content.structures.get(structure.kind)
        if not (definition and blocks(definition, structure.open)):
            return False
        from_beside = max(structure.width, structure.height) / 2 + rules.radius
        if definition.kind == "door" and from_beside <= rules.use_range:
            return False
        refund = refund_of(content, structure)
        slots = sum(math.ceil(each.count / content.items[each.item].stack) for each in refund)
        return slots > rules.bag_slots or from_beside > rules.build_range

    def _gap(self, cell: Cell, structure: Structure) -> float:
        """To its middle, from the nearest place in that cell where a body fits."""
        leeway, (x, y) = 0.5 - self._content.player.radius, structure.point
        across, down = abs(cell[0] + 0.5 - x), abs(cell[1] + 0.5 - y)
        return math.hypot(max(0, across - leeway), max(0, down - leeway))


def _ashore(player: SavedPlayer, content: Content, home: _Home, tide: Tide) -> SavedPlayer:
    x, y = cell_at(player.x, player.y)
    if player.docking is None:
        nearby = {(x + dx, y + dy) for dx, dy in product((-1, 0, 1), repeat=2)}
        if nearby & home.reached:
            return player
        return replace(player, x=content.home.respawn[0], y=content.home.respawn[1])
    _, socket, cycle = player.docking
    land = finish(build_layout(content, tide.docking(cycle * content.tide.sockets + socket)))
    # A land is all of a piece, and a client eases its body to the nearest free cell.
    if any(
        letter in WALKABLE and math.dist(cell, (x, y)) <= content.client.free_cell_search
        for cell, letter in dry_cells(land.x, land.y, land.terrain)
    ):
        return player
    to = deposit_point(content, socket)
    return replace(player, x=to[0], y=to[1], docking=None)


def _around(it: Structure, margin: int) -> set[Cell]:
    return set(
        footprint(it.x - margin, it.y - margin, it.width + 2 * margin, it.height + 2 * margin)
    )
