"""The tables of `world.json`, and the snapshot. Like all that is `Stored`, they are the format."""

from collections.abc import Mapping

from driftlands.tide import TideState
from driftlands.world.entries import (
    Access,
    Chest,
    Counters,
    Diff,
    DockingKey,
    Gear,
    Meta,
    Stack,
    Stored,
    Structure,
)


class Known(Stored):
    """`origins` has the land where each material was last harvested."""

    templates: tuple[str, ...]
    recipes: tuple[str, ...]
    origins: Mapping[str, str]


class Socket(Stored):
    spark: str | None
    fire_count: int
    cooldown_s: float


class SavedPlayer(Stored):
    """`docking` is that of the land at (x, y), or null at home."""

    id: str
    name: str
    x: float
    y: float
    docking: DockingKey | None
    frame: str
    sockets: tuple[Socket, ...]
    equipment: tuple[Stack | None, ...]
    bag: tuple[Stack, ...]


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
