"""What has been built, stored and crafted."""

from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.content.model import index_of
from driftlands.rules.building import erect
from driftlands.rules.stats import shown_stack
from driftlands.rules.tables.declaration import (
    AsRows,
    HexId,
    Never,
    Promptly,
    Rows,
    Section,
    Serial,
    Stored,
    Table,
)
from driftlands.world.entries import Chest, Gear, Structure
from driftlands.world.rows import MAX_CHEST_SLOTS, ChestRow, StructureRow
from driftlands.world.view import WorldView

_Cell = Annotated[int, Bounds(ge=-512, lt=512)]
_Side = Annotated[int, Bounds(ge=1, le=4)]


class StoredStructure(Stored):
    instance: Serial
    kind: str
    x: _Cell
    y: _Cell
    width: _Side
    height: _Side
    open: bool = False


class StoredStack(Stored, omit_defaults=True):
    item: str
    count: Annotated[int, Bounds(ge=1, lt=1 << 16)]
    gear: Serial = 0
    uses: Serial = 0


class StoredChest(Stored):
    instance: Serial
    stacks: tuple[StoredStack, ...] = ()


class StoredGear(Stored):
    gear: Serial
    recipe: str
    crafter: HexId
    land: str | None
    traits: Annotated[tuple[str, ...], Bounds(max_length=4)]


def _show_structure(world: WorldView, it: Structure) -> Rows:
    kind = index_of(world.content.index.structures, it.kind)
    return (StructureRow(it.instance, kind, it.x, it.y, it.width, it.height, it.open),)


def _show_chest(world: WorldView, chest: Chest) -> Rows:
    shown = tuple(shown_stack(world, stack) for stack in chest.stacks[:MAX_CHEST_SLOTS])
    return (ChestRow(chest.instance, shown),)


TABLES = (
    Table(
        Structure,
        key="instance",
        saved=Promptly(Section("structures", StoredStructure, each=Structure, restore=erect)),
        shown=AsRows(_show_structure, StructureRow),
    ),
    Table(
        Chest,
        key="instance",
        saved=Promptly(Section("chests", StoredChest, each=Chest)),
        shown=AsRows(_show_chest, ChestRow),
    ),
    Table(
        Gear,
        key="gear",
        saved=Promptly(Section("gear", StoredGear, each=Gear)),
        shown=Never("it travels in the snapshot, and in CraftCommitted"),
    ),
)
