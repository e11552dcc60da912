"""The shape of the game's files in `config/`. Lengths are in units (cells), times in seconds."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

# Both sides are bounded, because `ge=0` alone admits infinity.
Name = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,31}$(?!\n)")]
Title = Annotated[str, Meta(min_length=1, max_length=40)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$(?!\n)")]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Period = Annotated[float, Meta(ge=0.01, le=3600)]
Units = Annotated[float, Meta(ge=0, le=64)]
Speed = Annotated[float, Meta(ge=0, le=200)]
Share = Annotated[float, Meta(ge=0, le=1)]
Factor = Annotated[float, Meta(ge=0.1, le=10)]
Degrees = Annotated[float, Meta(ge=0, le=360)]
Points = Annotated[int, Meta(ge=0, le=5000)]
Health = Annotated[int, Meta(ge=1, le=60000)]
Count = Annotated[int, Meta(ge=1, le=999)]
Limit = Annotated[int, Meta(ge=1, le=1 << 30)]
Tier = Annotated[int, Meta(ge=1, le=9)]
Coordinate = Annotated[int, Meta(ge=-400, le=400)]
Cell = tuple[Coordinate, Coordinate]
Position = tuple[Annotated[float, Meta(ge=-400, le=400)], Annotated[float, Meta(ge=-400, le=400)]]
Cost = Mapping[Name, Count]
GearSlot = Literal["weapon", "armour", "tool"]
Icon = Literal[
    "log", "plank", "stone", "brick", "fibre", "rope", "cloth", "ore", "ingot", "coral", "shell",
    "pearl", "crystal", "amber", "glass", "blade", "spear", "hammer", "pick", "axe", "vest",
    "plate",
]  # fmt: skip

GEAR_SLOTS: tuple[GearSlot, ...] = ("weapon", "armour", "tool")
SPARK_SOCKETS = 4


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of all content: read-only, and strict about misspelt keys."""


class Strike(Definition, frozen=True):
    """The one strike button, for fighting and for harvesting."""

    damage: Points
    stagger: Points
    knockback: Units
    range: Units
    arc_deg: Degrees
    windup_s: Seconds
    cooldown_s: Period


class PlayerRules(Definition, frozen=True):
    """player.json: what holds for every player, whatever their frame."""

    prefab: str
    radius: Annotated[float, Meta(ge=0.1, le=0.49)]
    default_frame: Name
    bag_slots: Annotated[int, Meta(ge=1, le=14)]
    strike: Strike
    use_range: Units
    """To the middle of a chest, station or door; chests this close pay costs too."""
    build_range: Units
    demolish_refund: Share
    bleed_out_s: Annotated[float, Meta(ge=0.01, le=600)]
    respawn_s: Seconds
    revive_s: Period
    revive_range: Units
    revive_hp: Share
    home_heal_hp: Points
    home_heal_period_s: Period
    death_loss: Share
    """The share of each raw material in the bag that dying costs, rounded down."""
    mark_cooldown_s: Seconds


class CombatRules(Definition, frozen=True):
    """combat.json: what holds for every enemy and Spark."""

    max_telegraphs: Limit
    animation_frames: Annotated[int, Meta(ge=1, le=255)]
    """A telegraph's progress is replicated in this many steps."""
    max_frame_changes_per_s: Annotated[int, Meta(ge=1, le=20)]
    stagger_s: Period
    stagger_decay_per_s: Points
    knockback_s: Period
    corpse_s: Seconds
    enemy_respawn_s: Seconds
    enemy_respawn_clearance: Units
    """An enemy returns only while no player is this close to its spawn point."""
    landing_safe_radius: Units
    """Enemies neither start, walk nor pick targets this close to a land's landing."""
    give_up_factor: Factor
    """An enemy drops a target that is this many times its sight away."""
    wander_radius: Units
    wander_pause_s: Period
    wander_speed: Share
    repath_s: Period
    path_cells_per_tick: Limit
    layout_steps_per_tick: Limit
    projectile_prefab: str


class Socket(Definition, frozen=True):
    """Where a land docks. Its causeway comes and goes with the land."""

    position: Cell
    """The causeway's first cell, just off home's shore."""
    landing: Cell
    """The causeway's last cell, where the land begins."""
    facing: Literal["east", "west", "north", "south"]
    deposit: Position
    no_build_radius: Units
    """Measured from `position`, cell to cell."""


class Home(Definition, frozen=True):
    """home.json: the safe island. `terrain` uses the letters of `content.terrain`."""

    origin: Cell
    terrain: Annotated[tuple[Annotated[str, Meta(max_length=400)], ...], Meta(max_length=400)]
    placeable: tuple[Cell, Cell]
    """The first and last cell of the region that can be built on."""
    respawn: Position
    world_half_extent: Annotated[int, Meta(ge=16, le=447)]
    """The wire holds positions up to 511, and a mark or beam may reach 64 past the edge."""
    sockets: Annotated[tuple[Socket, ...], Meta(min_length=1, max_length=8)]


class Band(Definition, frozen=True):
    """Modifiers to a Spark's stats. Gear has no say in any speed."""

    damage: Factor = 1.0
    range: Factor = 1.0
    cooldown: Factor = 1.0
    assist_deg: Degrees = 0.0


class FrameBand(Band, frozen=True):
    """A frame's modifiers, which may also change how fast its Sparks travel."""

    speed: Factor = 1.0


class GearStats(Definition, frozen=True):
    """`power` adds to damage (weapon) or yield (tool), or is the share of damage stopped."""

    slot: GearSlot
    tier: Tier
    power: Annotated[float, Meta(ge=0, le=10)]
    durability: Annotated[int, Meta(ge=1, le=60000)]
    """Uses until a piece is fully dull."""


class Item(Definition, frozen=True):
    """An entry of items.json: a raw or refined material, or a kind of gear."""

    title: Title
    colour: Colour
    icon: Icon
    description: str = ""
    stack: Count = 1
    raw: bool = False
    gear: GearStats | None = None


class Trait(Definition, frozen=True):
    """A quality that a piece of gear may be made with."""

    title: Title
    description: str
    slots: tuple[GearSlot, ...]
    power: Factor = 1.0
    durability: Factor = 1.0
    band: Band = Band()


class GearTier(Definition, frozen=True):
    """What all gear of one tier shares."""

    baseline: Mapping[GearSlot, Annotated[float, Meta(ge=0, le=10)]]
    """The power of a fully dull piece."""
    traits: Annotated[int, Meta(ge=0, le=4)]
    hone_cost: Cost


class GearRules(Definition, frozen=True):
    """gear.json: tiers, from the first up, and traits."""

    max_reduction: Share
    tiers: Annotated[tuple[GearTier, ...], Meta(min_length=1)]
    traits: Mapping[Name, Trait]


class Recipe(Definition, frozen=True):
    """An entry of recipes.json. It is known once every raw material behind it was gathered."""

    output: Name
    inputs: Annotated[Cost, Meta(min_length=1)]
    """The largest input (the first by name, in a tie) is the main material."""
    count: Count = 1
    station_tier: Annotated[int, Meta(ge=0, le=9)] = 0
    station_match: Literal["at_least", "exact"] = "at_least"
    starting: bool = False


class Structure(Definition, frozen=True):
    """An entry of structures.json. Floors and open doors can be walked over."""

    title: Title
    kind: Literal["wall", "floor", "door", "chest", "lantern", "station"]
    colour: Colour
    cost: Cost
    description: str = ""
    width: Annotated[int, Meta(ge=1, le=4)] = 1
    height: Annotated[int, Meta(ge=1, le=4)] = 1
    slots: Annotated[int, Meta(ge=0, le=64)] = 0
    tier: Annotated[int, Meta(ge=0, le=9)] = 0
    light_radius: Units = 0.0


class Node(Definition, frozen=True):
    """An entry of nodes.json: something to harvest."""

    title: Title
    look: Literal["tree", "log", "boulder", "reeds", "ore", "coral", "crystal", "shell"]
    colour: Colour
    item: Name
    amount: Count
    swings: Annotated[int, Meta(ge=1, le=255)]
    regrow_s: Annotated[int, Meta(ge=1, le=1 << 30)] | None = None
    """Time from the last swing until it is whole again. A rare node has none."""


class Attack(Definition, frozen=True):
    """An enemy's attack. Its *mark* is fixed when the telegraph starts.

    A lunge charges to the mark, `reach` away, and hits within `radius` of its path. A slam hits
    within `radius` of a mark at most `reach` away, as the telegraph ends. A lob does the same
    after a flight of `attack_s`.
    """

    style: Literal["lunge", "slam", "lob"]
    trigger_range: Units
    reach: Units
    radius: Units
    damage: Points
    knockback: Units
    telegraph_s: Period
    attack_s: Period
    recover_s: Seconds
    interruptible: bool = True


class EnemyLook(Definition, frozen=True):
    """The part of an enemy that clients are told."""

    title: Title
    look: Literal["rusher", "husk", "spitter", "boss", "dummy"]
    colour: Colour
    prefab: str
    radius: Annotated[float, Meta(ge=0.1, le=3)]
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=8)]


class Enemy(EnemyLook, frozen=True):
    """An entry of enemies.json. It takes turns among the attacks that are in range."""

    hp: Health
    stagger_meter: Health
    speed: Speed
    sight: Units
    keep_distance: Units = 0.0
    immovable: bool = False
    """Immune to knockback, reel and vortex."""


class Palette(Definition, frozen=True):
    """A land's colours."""

    ground: Colour
    shore: Colour
    rock: Colour
    accent: Colour


class LandLook(Definition, frozen=True):
    """The part of a land template that clients are told."""

    title: Title
    description: str
    palette: Palette
    decor: Literal["grass", "marsh", "ash", "dunes", "snow", "fungus", "coral", "tiles"]


class Land(LandLook, frozen=True):
    """An entry of lands.json. `nodes` and `enemies` say how many of each a docking has."""

    shape: Literal["round", "ring", "islets", "ridges", "fingers", "caves", "crescent", "arena"]
    length: Annotated[int, Meta(ge=16, le=96)]
    """Cells from the landing to the far shore."""
    width: Annotated[int, Meta(ge=16, le=96)]
    rock: Share
    nodes: Mapping[Name, Count]
    enemies: Mapping[Name, Count]


class Spark(Definition, frozen=True):
    """An entry of sparks.json. Each archetype reads only the keys that it needs.

    projectile: flies `range` at `speed`, `radius` wide; reels its victim if it has `reel_speed`.
    cone: hits within `range` and `arc_deg`.  hitscan: hits all along `range`, `radius` wide.
    spawn: a decoy up to `range` away, that draws enemies within `radius` for `duration_s`.
    zone: up to `range` away; pulses within `radius` each `period_s` for `duration_s`, and draws
    enemies in at `pull_speed`.  movement: carries the caster `range` at `speed`.
    """

    title: Title
    description: str
    archetype: Literal["projectile", "cone", "hitscan", "spawn", "zone", "movement"]
    colour: Colour
    windup_s: Seconds
    cooldown_s: Annotated[float, Meta(ge=0.05, le=100)]
    range: Units
    damage: Points = 0
    stagger: Points = 0
    knockback: Units = 0.0
    speed: Speed = 0.0
    assist_deg: Degrees = 0.0
    radius: Units = 0.0
    arc_deg: Degrees = 0.0
    duration_s: Seconds = 0.0
    period_s: Seconds = 0.0
    pull_speed: Speed = 0.0
    reel_speed: Speed = 0.0
    leash: Units = 0.0
    """A reel breaks at this distance, or after `duration_s`."""
    prefab: str | None = None


class Frame(Definition, frozen=True):
    """An entry of frames.json: a player's build, and how it moves."""

    title: Title
    description: str
    look: Literal["harpooner", "bathynaut"]
    hp: Health
    speed: Speed
    acceleration: Annotated[float, Meta(ge=1, le=1000)]
    dash_speed: Speed
    dash_s: Period
    dash_cooldown_s: Period
    invulnerable_s: Seconds
    sparks: Annotated[
        tuple[Name | None, ...], Meta(min_length=SPARK_SOCKETS, max_length=SPARK_SOCKETS)
    ]
    band: FrameBand = FrameBand()
