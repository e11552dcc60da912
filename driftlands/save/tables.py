"""The tables of `world.json`, and the snapshot. Like all that is `Stored`, they are the format."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.tide import TideState
from driftlands.world.entries import (
    Access,
    Chest,
    Counters,
    Diff,
    DockingKey,
    Gear,
    HexId,
    Meta,
    Stack,
    Stored,
    Structure,
)
from driftlands.world.rows import MAX_NAME_BYTES

_Coordinate = Annotated[float, Bounds(ge=-511, le=511)]


class Known(Stored):
    """`origins` has the land where each material was last harvested."""

    templates: tuple[str, ...]
    recipes: tuple[str, ...]
    origins: Mapping[str, str]


class Socket(Stored):
    spark: str | None
    fire_count: Annotated[int, Bounds(ge=0, lt=4096)]
    cooldown_s: Annotated[float, Bounds(ge=0, le=10**7)]


class SavedPlayer(Stored):
    """`docking` is that of the land at (x, y), or null at home."""

    id: HexId
    name: str
    x: _Coordinate
    y: _Coordinate
    docking: DockingKey | None
    frame: str
    sockets: Annotated[tuple[Socket, ...], Bounds(min_length=4, max_length=4)]
    equipment: Annotated[tuple[Stack | None, ...], Bounds(min_length=3, max_length=3)]
    bag: tuple[Stack, ...]

    def __post_init__(self) -> None:
        if len(self.name.encode()) > MAX_NAME_BYTES:
            raise ValueError(f"a name is over {MAX_NAME_BYTES} bytes")


class SavedWorld(Stored):
    """Every table, in the order of loading."""

    meta: Meta
    access: Access
    tide: TideState
    known: Known
    harvest: tuple[Diff, ...] = ()
    counters: Counters = Counters()
    structures: tuple[Structure, ...] = ()
    gear: tuple[Gear, ...] = ()
    chests: tuple[Chest, ...] = ()
    players: tuple[SavedPlayer, ...] = ()


class CombatRow(Stored):
    """A player as the snapshot shows them to everyone: with no bag."""

    id: str
    name: str
    connected: bool
    hp: int
    life: str
    bleed_out_s: float
    frame: str
    sockets: tuple[Socket, ...]
    equipment: tuple[Stack | None, ...]


class Snapshot(Stored):
    """The snapshot document. Spawns and rows for the same `tick` follow it on the wire."""

    seed: str
    config_version: int
    tick: int
    t: int
    tide: TideState
    known_templates: tuple[str, ...]
    known_recipes: tuple[str, ...]
    gear: tuple[Gear, ...]
    players: tuple[CombatRow, ...]
