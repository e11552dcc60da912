"""What the world's tables hold. A player is named by their id in hex, and content by name.

`rules.tables` declares each table: its key, and whether and how it is saved and shown. Nothing
here is a format.
"""

from collections.abc import Mapping
from typing import Literal, dataclass_transform

from msgspec import Struct

from driftlands.content.terrain import LandLayout
from driftlands.world.fields import NOBODY
from driftlands.world.ground import Cell, footprint, middle
from driftlands.world.rows import Life, Phase, Stage, Transform

DockingKey = tuple[int, int, int]
"""Epoch, socket and cycle."""


@dataclass_transform(frozen_default=True)
class Entry(Struct, frozen=True, gc=False):
    """Base of everything in a table."""


class Meta(Entry):
    """`first_docking` is the cycle and socket of the land that the world began with."""

    seed: str
    profile: str | None
    has_overlay: bool
    sandbox: bool = False
    first_docking: tuple[int, int] | None = None


Joining = Literal["anyone", "approved", "nobody"]


class Access(Entry):
    """Who may join. A key's own id is the hash of the key.

    `recoveries` maps each unused recovery code to the row that it gives, and `redeemed` each used
    one to the key that may go on using it. `seats` maps a key to its row, where the two differ.
    Unless `joining` is "anyone", a newcomer must be `approved`. The host gave the `names`.
    """

    join_code: str
    banned: tuple[str, ...] = ()
    recoveries: Mapping[str, str] = {}
    redeemed: Mapping[str, str] = {}
    seats: Mapping[str, str] = {}
    joining: Joining = "anyone"
    approved: tuple[str, ...] = ()
    names: Mapping[str, str] = {}


class Counters(Entry):
    next_structure: int = 1
    next_gear: int = 1


class Stack(Struct, frozen=True, gc=False, omit_defaults=True):
    """Some of a material, or one piece of gear with its wear."""

    item: str
    count: int
    gear: int = 0
    uses: int = 0


class Diff(Entry):
    """What harvesting has done to a node. Its key is its docking and the node's id."""

    key: tuple[int, int, int, int]
    swings: int
    swung_t: int


class Structure(Entry):
    instance: int
    kind: str
    x: int
    y: int
    width: int
    height: int
    open: bool = False

    @property
    def point(self) -> tuple[float, float]:
        return middle(self.x, self.y, self.width, self.height)

    @property
    def cells(self) -> list[Cell]:
        return footprint(self.x, self.y, self.width, self.height)


class Chest(Entry):
    instance: int
    stacks: tuple[Stack, ...] = ()


class Gear(Entry):
    gear: int
    recipe: str
    crafter: str
    land: str | None
    traits: tuple[str, ...]


class LearnedRecipe(Entry):
    name: str


class SeenTemplate(Entry):
    name: str


class Origin(Entry):
    """A material that has been gathered, and the land where that last happened."""

    item: str
    land: str


class SparkSocket(Struct, frozen=True, gc=False):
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


class LastSeen(Entry):
    """The tide time at which a player last left."""

    player: str
    seen_t: int


class Remainder(Entry):
    """What rounding has left over. Its key is a player and a tally of `rules.fractions`."""

    key: tuple[str, str]
    fraction: float


class Loss(Entry):
    """What a player's last death took, kept until they say that they have seen it."""

    player: str
    stacks: tuple[Stack, ...]


class Vitals(Entry):
    """`cause` is the blow that downed them."""

    player: str
    hp: int
    life: Life = Life.ALIVE
    until_tick: int = 0
    reviver: str | None = None
    revived_tick: int = 0
    cause: str = ""


class Timers(Entry):
    """The ticks from which a player may next do each thing, and is open to harm again.

    `chained` is their next strike's place in a chain, if it comes soon enough.
    """

    player: str
    strike: int = 0
    dash: int = 0
    mark: int = 0
    vulnerable: int = 0
    chained: int = 0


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
    """`spot` is its place among the layout's spawns, if any.

    `meter` is its stagger as of `meter_tick`, and takes no more before then.
    """

    id: int
    kind: str
    socket: int
    spot: int | None
    hp: int
    meter: float = 0.0
    meter_tick: int = 0
    phase: Phase = Phase.IDLE
    frame: int = 0
    attack: int = 0
    mark: tuple[float, float] = (0.0, 0.0)
    summoner: int = 0
    lenses: float = 0.0
    """How many it felt as it spawned. See `rules.scaling`."""
    missed: bool = False


class Warden(Entry):
    """What an enemy with forms has besides. Only one that `keeps_lair` leaves a cache."""

    id: int
    full_hp: int
    heals_from_t: float
    form: int = 0
    keeps_lair: bool = False
    has_fallen: bool = False


class Shard(Entry):
    """A warden gives one to the world, the first time that it falls."""

    warden: str


class Cache(Entry):
    """What a fallen warden left in its lair. Empty or not, it keeps that warden down."""

    docking: DockingKey
    warden: str
    x: int
    y: int
    stacks: tuple[Stack, ...] = ()


class Effect(Entry):
    """A projectile, decoy or zone, with its stats as they were when it was cast."""

    id: int
    spark: str
    caster: str
    caster_body: int
    region: int
    damage: float
    speed: float
    direction: tuple[float, float]
    range: float
    born_tick: int
    until_tick: int
    reeling: int = 0


class Pickup(Entry):
    """Spoils that the enemy `source` left. It fades by `t`, which passes in sleep too."""

    id: int
    item: str
    count: int
    source: str
    socket: int
    point: tuple[float, float]
    settled_tick: int
    fades_t: int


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
