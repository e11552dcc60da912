"""The host's state as it arrives: rows, spawns and layouts, and the ground that they add up to."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from driftlands.content.model import SharedContent, name_at
from driftlands.content.terrain import LandLayout
from driftlands.rules.placement import blocks, is_floor
from driftlands.rules.stats import shown_gear
from driftlands.tide import Tide
from driftlands.world import outcomes
from driftlands.world.fields import QUANTA_PER_UNIT
from driftlands.world.ground import Ground, footprint
from driftlands.world.rows import (
    BODY_ROWS,
    Clock,
    EnemyRow,
    GearRow,
    ItemStack,
    LandRow,
    Removed,
    Row,
    Saving,
    Stage,
    Step,
    StructureRow,
    Transform,
)
from driftlands.world.snapshot import Snapshot
from transport.codec import ROWS
from transport.layout import Malformed
from transport.records import Spawn

_STORED = {kind: row.cls for kind, row in ROWS.items() if row.cls not in (Step, Removed)}
_KEY_OF = {
    cls: (lambda row: None) if cls in (Clock, Saving) else attrgetter(cls.__struct_fields__[0])
    for cls in _STORED.values()
}


def _docking(land: LandRow | LandLayout) -> tuple[int, int]:
    return land.epoch, land.cycle


class Replica:
    """`rows[cls][key]` is the latest row of that class whose first field is `key`."""

    content: SharedContent
    ground: Ground
    seed: int
    tide: Tide

    def __init__(self) -> None:
        self.tick = 0
        self.rows: dict[type[Row], dict[Any, Any]] = {cls: {} for cls in _STORED.values()}
        self.spawns: dict[int, Spawn] = {}
        self.gear: dict[int, GearRow] = {}
        self.layouts: dict[int, LandLayout] = {}
        self.bag: tuple[ItemStack, ...] = ()
        self.lost: tuple[ItemStack, ...] = ()
        self.offered: tuple[int, ...] = ()
        self.missed: dict[int, object] = {}
        """Each enemy's row as of its last AttackMissed, which lasts as long as that row."""
        self.docked: dict[int, LandLayout] = {}
        """The layouts that can be walked on, by socket."""
        self.awaits_layout = False
        """A land is docked whose shape is not yet known, so the ground cannot be trusted."""
        self.ground_version = 0
        """Goes up whenever what can be walked on may have changed."""
        self._departed: dict[int, tuple[int, int]] = {}

    def begin(self, content: SharedContent, snapshot: Snapshot) -> None:
        """Forget everything, and start again from a snapshot."""
        self.content, self.ground = content, Ground(content)
        self.seed = int(snapshot.seed, 16)
        self._tide_state = snapshot.tide.state()
        self.tide = Tide(self.seed, content.tide, self._tide_state)
        self.tick, self.bag, self.lost, self.awaits_layout = snapshot.tick, (), (), False
        self.offered = ()
        self.ground_version += 1
        for table in (*self.rows.values(), self.spawns, self.layouts, self.docked, self._departed):
            table.clear()
        self.gear = {piece.gear: shown_gear(content, piece) for piece in snapshot.gear}

    def apply(self, tick: int, rows: list[Row]) -> None:
        self.tick = tick
        transforms = self.rows[Transform]
        for row in rows:
            if type(row) is Step:
                if (at := transforms.get(row.id)) is None:
                    raise Malformed(f"a Step names body {row.id}, which has no Transform")
                x, y = at.x + row.dx / QUANTA_PER_UNIT, at.y + row.dy / QUANTA_PER_UNIT
                transforms[row.id] = Transform(row.id, x, y, row.facing)
            elif type(row) is Removed:
                if row.kind in _STORED:
                    self._replace(_STORED[row.kind], row.key, None)
            else:
                self._replace(type(row), _KEY_OF[type(row)](row), row)

    def hear(self, outcome: outcomes.Outcome) -> None:
        """Keep the state that comes as outcomes, and not as rows."""
        match outcome:
            case outcomes.CarrySync():
                self.bag = outcome.stacks
            case outcomes.ItemsLost():
                self.lost = outcome.stacks
            case outcomes.ShrineOffered():
                self.offered = outcome.mutations
            case outcomes.CraftCommitted():
                self.gear.update({row.gear: row for row in outcome.gear})
            case outcomes.AttackMissed(enemy):
                self.missed[enemy] = self.rows[EnemyRow].get(enemy)
            case outcomes.TideSkipped():
                self.skip_tide(outcome.activation_t)

    def skip_tide(self, activation_t: int) -> None:
        state = replace(self._tide_state, activation_t=activation_t)
        self.tide = Tide(self.seed, self.content.tide, state)

    def despawn(self, network_id: int) -> None:
        self.spawns.pop(network_id, None)
        self.missed.pop(network_id, None)
        for cls in BODY_ROWS:
            self.rows[cls].pop(network_id, None)

    def add_layout(self, layout: LandLayout) -> None:
        self.layouts[layout.socket] = layout
        self._settle_land(layout.socket)

    def _replace(self, cls: type[Row], key: Any, row: Row | None) -> None:
        table = self.rows[cls]
        old = table.get(key)
        if row is None:
            table.pop(key, None)
        else:
            table[key] = row
        if cls is StructureRow:
            self._restructure(old, table.get(key))
        elif cls is LandRow:
            if old and (key not in table or _docking(table[key]) != _docking(old)):
                self._departed[key] = _docking(old)
            self._settle_land(key)

    def _restructure(self, old: StructureRow | None, new: StructureRow | None) -> None:
        self.ground_version += 1
        if old:
            self.ground.uncover(footprint(old.x, old.y, old.width, old.height), old.instance)
        if new:
            name = name_at(self.content.index.structures, new.structure)
            kind = self.content.structures.get(name or "")
            cells = footprint(new.x, new.y, new.width, new.height)
            self.ground.cover(
                new.instance, cells, blocking=blocks(kind, new.open), floor=is_floor(kind)
            )

    def _settle_land(self, socket: int) -> None:
        """Bring the ground in line with a socket's row and layout, whichever came first."""
        lands, layout = self.rows[LandRow], self.layouts.get(socket)
        if layout and socket in self._departed and _docking(layout) <= self._departed[socket]:
            del self.layouts[socket]
            layout = None
        row = lands.get(socket)
        if not (layout and row and row.stage == Stage.DOCKED and _docking(row) == _docking(layout)):
            layout = None
        if layout is not self.docked.get(socket):
            self.ground_version += 1
            self.ground.undock(socket)
            self.docked.pop(socket, None)
            if layout:
                self.ground.dock(layout)
                self.docked[socket] = layout
        self.awaits_layout = any(
            land.stage == Stage.DOCKED and land.socket not in self.docked for land in lands.values()
        )
