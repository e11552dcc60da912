"""What the world's tables hold. A player is named by their id in hex, and content by name.

An entry's key is its first field. Those that are `Stored` are saved as they stand, so they are
part of the save format: a field may be added with a default, but never changed.
"""

from collections.abc import Mapping
from typing import Annotated, dataclass_transform

from msgspec import Meta as Bounds
from msgspec import Struct

from driftlands.content.terrain import LandLayout
from driftlands.world.fields import NOBODY
from driftlands.world.rows import Life, Phase, Stage, Transform

# What is saved is bounded, so that a save which loads can also be played and sent to clients.
HexId = Annotated[str, Bounds(pattern=r"^[0-9a-f]{32}\Z")]
Serial = Annotated[int, Bounds(ge=0, lt=1 << 32)]
_Cell = Annotated[int, Bounds(ge=-512, lt=512)]
_Side = Annotated[int, Bounds(ge=1, le=4)]

DockingKey = tuple[int, Serial, int]
"""Epoch, socket and cycle."""


@dataclass_transform(frozen_default=True)
class Entry(Struct, frozen=True, gc=False):
    """Base of everything in a table."""


class Stored(Entry):
    """Base of what `world.json` holds."""


class Meta(Stored):
    seed: Annotated[str, Bounds(pattern=r"^[0-9a-f]{16}\Z")]
    profile: str | None
    has_overlay: bool


class Access(Stored):
    """Who may join. A key's own id is the hash of the key.

    `recoveries` maps each unused recovery code to the row that it gives, and `redeemed` each used
    one to the key that may go on using it. `seats` maps a key to its row, where the two differ.
    """

    join_code: str
    banned: tuple[str, ...] = ()
    recoveries: Mapping[str, str] = {}
    redeemed: Mapping[str, str] = {}
    seats: Mapping[str, str] = {}


class Counters(Stored):
    next_structure: Serial = 1
    next_gear: Serial = 1


class Stack(Stored, omit_defaults=True):
    """Some of a material, or one piece of gear with its wear."""

    item: str
    count: Annotated[int, Bounds(ge=1, lt=1 << 16)]
    gear: Serial = 0
    uses: Serial = 0


class Diff(Stored):
    """What harvesting has done to a node. Its key is its docking and the node's id."""

    key: tuple[int, int, int, int]
    swings: Annotated[int, Bounds(ge=0, lt=256)]
    swung_t: int


class Structure(Stored):
    instance: Serial
    kind: str
    x: _Cell
    y: _Cell
    width: _Side
    height: _Side
    open: bool = False


class Chest(Stored):
    instance: Serial
    stacks: tuple[Stack, ...] = ()


class Gear(Stored):
    gear: Serial
    recipe: str
    crafter: HexId
    land: str | None
    traits: Annotated[tuple[str, ...], Bounds(max_length=4)]


class LearnedRecipe(Entry):
    name: str


class SeenTemplate(Entry):
    name: str


class Origin(Entry):
    """A material that has been gathered, and the land where that last happened."""

    item: str
    land: str


class SparkSocket(Entry):
    spark: str | None
    fire_count: int = 0
    ready_tick: int = 0


class Player(Entry):
    """A player's row, which outlives their connection."""

    id: str
    name: str
    frame: str
    sockets: tuple[SparkSocket, ...]
    equipment: tuple[Stack | None, ...] = (None, None, None)
    bag: tuple[Stack, ...] = ()
    slot: int = NOBODY
    body: int = 0


class Place(Entry):
    """A player's last pose, raw. `docking` is None at home."""

    player: str
    x: float
    y: float
    docking: DockingKey | None = None
    aim_x: float = 1.0
    aim_y: float = 0.0

    @property
    def point(self) -> tuple[float, float]:
        return self.x, self.y


class Vitals(Entry):
    player: str
    hp: int
    life: Life = Life.ALIVE
    until_tick: int = 0
    reviver: str | None = None
    revived_tick: int = 0


class Timers(Entry):
    """The ticks from which a player may next do each thing, and is open to harm again."""

    player: str
    strike: int = 0
    dash: int = 0
    mark: int = 0
    vulnerable: int = 0


class Seat(Entry):
    """A connection whose Hello was accepted."""

    connection: int
    slot: int
    player: str
    name: str
    ready: bool = False
    snaps: int = 0


class Body(Entry):
    """Anything spawned. `shown` is its place as clients have it, which trails by a hair at most."""

    id: int
    prefab: str
    owner: int
    x: float
    y: float
    shown: Transform

    @property
    def point(self) -> tuple[float, float]:
        return self.x, self.y


class Enemy(Entry):
    """`spot` is its place in the layout's spawns. `meter` is as it stood on `meter_tick`."""

    id: int
    kind: str
    socket: int
    spot: int
    hp: int
    meter: float = 0.0
    meter_tick: int = 0
    phase: Phase = Phase.IDLE
    frame: int = 0
    attack: int = 0
    mark: tuple[float, float] = (0.0, 0.0)


class Effect(Entry):
    """A projectile, decoy or zone, with its stats as they were when it was cast."""

    id: int
    spark: str
    caster: str
    caster_body: int
    region: int
    damage: int
    speed: float
    direction: tuple[float, float]
    range: float
    born_tick: int
    until_tick: int
    reeling: int = 0


class Land(Entry):
    socket: int
    stage: Stage
    layout: LandLayout

    @property
    def docking(self) -> DockingKey:
        return self.layout.epoch, self.socket, self.layout.cycle


class Node(Entry):
    id: int
    kind: str
    point: tuple[float, float]
    docking: DockingKey

    @property
    def diff_key(self) -> tuple[int, int, int, int]:
        return (*self.docking, self.id)
