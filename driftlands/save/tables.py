"""The tables of `world.json`, as stored. Content is saved by name, and player ids in hex.

These classes are the save format: a field may be added with a default, but never changed.
"""

from msgspec import Struct

from driftlands.tide import TideState


class Saved(Struct, frozen=True, gc=False):
    """Base of everything stored."""


class Meta(Saved):
    seed: str
    profile: str | None
    has_overlay: bool


class Access(Saved):
    """Who may join. `seats` maps a key's own id to the row that it plays, where those differ."""

    join_code: str
    banned: tuple[str, ...] = ()
    recoveries: dict[str, str] = {}
    seats: dict[str, str] = {}


class Known(Saved):
    """`origins` has the land where each material was last harvested."""

    templates: tuple[str, ...]
    recipes: tuple[str, ...]
    origins: dict[str, str]


class Counters(Saved):
    next_structure: int
    next_gear: int


class Stack(Saved, omit_defaults=True):
    item: str
    count: int
    gear: int = 0
    uses: int = 0


class Diff(Saved):
    epoch: int
    socket: int
    cycle: int
    node: int
    swings: int
    swung_t: int


class Structure(Saved):
    instance: int
    kind: str
    x: int
    y: int
    width: int
    height: int
    open: bool


class Chest(Saved):
    instance: int
    stacks: tuple[Stack, ...]


class Gear(Saved):
    gear: int
    recipe: str
    crafter: str
    land: str | None
    traits: tuple[str, ...]


class Socket(Saved):
    spark: str | None
    fire_count: int
    cooldown_s: float


class Player(Saved):
    """`docking` is the epoch, socket and cycle of the land at (x, y), or null at home."""

    id: str
    name: str
    x: float
    y: float
    docking: tuple[int, int, int] | None
    frame: str
    sockets: tuple[Socket, ...]
    equipment: tuple[Stack | None, ...]
    bag: tuple[Stack, ...]


class SavedWorld(Saved):
    """Every table, in the order of loading."""

    meta: Meta
    access: Access
    tide: TideState
    known: Known
    harvest: tuple[Diff, ...]
    counters: Counters
    structures: tuple[Structure, ...]
    gear: tuple[Gear, ...]
    chests: tuple[Chest, ...]
    players: tuple[Player, ...]


class CombatRow(Saved):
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


class Snapshot(Saved):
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
