"""The shape of the game's files in `config/`. Lengths are in units (cells), times in seconds.

The line under each key is what editors and docs/config.md tell a designer about it.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftlands.content import vocabulary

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

GEAR_SLOTS: tuple[GearSlot, ...] = ("weapon", "armour", "tool")
SPARK_SOCKETS = 4
MAX_CACHE_ITEMS = 16
MAX_LENSES = 12
Lenses = Annotated[int, Meta(ge=0, le=MAX_LENSES)]


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of all content: read-only, and strict about misspelt keys."""


class Strike(Definition, frozen=True):
    """The one strike button, for fighting and for harvesting."""

    damage: Points
    """Damage with no weapon."""
    stagger: Points
    """Added to the victim's stagger meter."""
    knockback: Units
    """How far the victim is pushed."""
    range: Units
    """Its reach."""
    arc_deg: Degrees
    """The whole width of the swing."""
    windup_s: Seconds
    """Time from the press to the hit."""
    cooldown_s: Period
    """Time between strikes."""
    harvest_windup_s: Seconds | None = None
    """Time from the press to the yield. Left out, it is `windup_s`."""


class ComboHit(Definition, frozen=True):
    """A later hit of a chain, as multiples of the strike. None covers less than the strike does."""

    damage: Factor = 1.0
    """Multiplies the strike's damage."""
    stagger: Factor = 1.0
    """Multiplies its stagger."""
    knockback: Factor = 1.0
    """Multiplies its knockback."""
    range: Annotated[float, Meta(ge=1, le=10)] = 1.0
    """Multiplies its reach."""
    arc: Annotated[float, Meta(ge=1, le=10)] = 1.0
    """Multiplies its width, up to a full turn."""


class LogbookRules(Definition, frozen=True):
    """What the logbook keeps."""

    entries: Annotated[int, Meta(ge=1, le=250)]
    """The most that it holds. Small deeds go first, the oldest first."""
    away_s: Annotated[int, Meta(ge=0, le=1 << 30)]
    """Away for this long, a player is told what they missed. Like deeds within it are one entry."""


class PlayerRules(Definition, frozen=True, kw_only=True):
    """player.json: what holds for every player, whatever their frame."""

    prefab: str
    """What a player's body is spawned as."""
    radius: Annotated[float, Meta(ge=0.1, le=0.49)]
    """The body's radius. Under half a cell, so that it fits a door."""
    default_frame: Name
    """A new player's frame."""
    bag_slots: Annotated[int, Meta(ge=1, le=14)]
    """Stacks that the bag holds."""
    strike: Strike
    """The one strike, for fighting and harvesting."""
    use_range: Units
    """Reach to a chest, station or door. Chests this close pay costs too."""
    build_range: Units
    """Reach for building and demolishing."""
    demolish_refund: Share
    """The share of the cost that demolishing returns."""
    bleed_out_s: Annotated[float, Meta(ge=0.01, le=600)]
    """Time from downed to dead."""
    respawn_s: Seconds
    """Time from dead to standing at home."""
    revive_s: Period
    """How long reviving takes."""
    revive_range: Units
    """How close a reviver must stay."""
    revive_hp: Share
    """The share of health that a revived player has."""
    home_heal_hp: Points
    """Health gained at home in each period."""
    home_heal_period_s: Period
    """That period."""
    death_loss: Share
    """The share of each raw material in the bag that dying costs."""
    mark_cooldown_s: Seconds
    """Time between one player's map marks."""
    logbook: LogbookRules
    """What the logbook keeps."""
    combo: Annotated[tuple[ComboHit, ...], Meta(max_length=7)] = ()
    """The hits that follow a strike in a chain."""
    combo_pause_s: Seconds = 0.0
    """A chain ends if the strike is ready for longer than this."""
    shrine_offers: Annotated[int, Meta(ge=1, le=8)]
    """The most mutations that a shrine lets a player choose from."""


class PickupRules(Definition, frozen=True):
    """Spoils on the ground."""

    most: Annotated[int, Meta(ge=1, le=500)]
    """Pickups in a world. Past that, the oldest fades."""
    reach: Annotated[float, Meta(ge=0.25, le=64)]
    """A player this near takes one."""
    scatter: Annotated[float, Meta(ge=0, le=1)]
    """How far from the corpse they fall."""
    settle_s: Seconds
    """Time until one can be taken."""
    fade_s: Annotated[int, Meta(ge=1, le=86400)]
    """Time until one is gone."""


class CombatRules(Definition, frozen=True, kw_only=True):
    """combat.json: what holds for every enemy and Spark."""

    max_telegraphs: Limit
    """Enemies that may wind up at once."""
    animation_frames: Annotated[int, Meta(ge=1, le=255)]
    """A telegraph's progress is sent in this many steps."""
    max_frame_changes_per_s: Annotated[int, Meta(ge=1, le=20)]
    """The most such steps that are sent in a second."""
    stagger_s: Period
    """How long a staggered enemy is helpless."""
    stagger_decay_per_s: Points
    """How fast a stagger meter empties."""
    knockback_s: Period
    """How long a knockback takes."""
    corpse_s: Seconds
    """How long a dead enemy is shown."""
    enemy_respawn_s: Seconds
    """Time until a dead enemy may return."""
    enemy_respawn_clearance: Units
    """It returns only while no player is this close to its place."""
    landing_safe_radius: Units
    """Enemies neither start, walk nor pick targets this near a landing."""
    give_up_factor: Factor
    """An enemy drops a target that is this many times its sight away."""
    wander_radius: Units
    """How far an idle enemy strays."""
    wander_pause_s: Period
    """How long it rests between strolls."""
    wander_speed: Share
    """The share of its speed that it strolls at."""
    repath_s: Period
    """Time between an enemy's path searches."""
    path_cells_per_tick: Limit
    """The path search budget of one tick."""
    layout_steps_per_tick: Limit
    """Steps of building a land that run in one tick."""
    projectile_prefab: str
    """The one prefab that all projectiles share."""
    max_sandbox_enemies: Annotated[int, Meta(ge=1, le=200)]
    """Enemies spawned from the page of a sandbox that may stand at once."""
    pickups: PickupRules
    """Spoils on the ground."""
    hazard_enemy_factor: Factor
    """Multiplies a hazard's damage to enemies."""
    warden_leash: Units
    """A warden hunts only players and decoys that are this close to its lair."""
    warden_rest_s: Seconds
    """Time with no target until a warden begins to heal."""
    warden_heal_per_s: Share
    """The share of its health that it then gains each second."""
    wardens_take_turns: bool
    """For practice: once a cache is emptied, the next warden by name rises in its lair."""
    punish: Annotated[float, Meta(ge=1, le=10)] = 1.0
    """Multiplies damage to an enemy that is recovering from an attack which hit nobody."""
    stagger_guard_s: Seconds = 0.0
    """From a stagger until that enemy's meter takes hits again, so that it can strike back."""


class Socket(Definition, frozen=True):
    """Where a land docks. Its causeway comes and goes with the land."""

    position: Cell
    """The causeway's first cell, just off home's shore."""
    landing: Cell
    """Its last cell. It runs diagonally first, then straight."""
    facing: Literal["east", "west", "north", "south"]
    """The way that the land stretches from the landing."""
    deposit: Position
    """Where players are put when the land leaves."""
    no_build_radius: Units
    """Kept clear round `position`."""


class Home(Definition, frozen=True):
    """home.json: the safe island. `terrain` uses the letters of `content.terrain`."""

    origin: Cell
    """The [x, y] of the map's first cell. y grows southward."""
    terrain: Annotated[tuple[Annotated[str, Meta(max_length=400)], ...], Meta(max_length=400)]
    """Rows of `~` water, `.` ground (buildable), `,` shore and `#` rock."""
    placeable: tuple[Cell, Cell]
    """The north-west and south-east cells of the region that can be built on."""
    respawn: Position
    """Where new and dead players appear."""
    # The wire holds positions up to 511, and a mark or beam may reach 64 past the edge.
    world_half_extent: Annotated[int, Meta(ge=16, le=447)]
    """Nothing may be further from (0, 0) than this, along either axis."""
    sockets: Annotated[tuple[Socket, ...], Meta(min_length=1, max_length=8)]
    """Where lands dock, in the order that the tide uses them."""


class Band(Definition, frozen=True):
    """Modifiers to a Spark's stats. Gear has no say in any speed."""

    damage: Factor = 1.0
    """Multiplies the damage of Sparks."""
    range: Factor = 1.0
    """Multiplies the range of Sparks."""
    cooldown: Factor = 1.0
    """Multiplies the cooldown of Sparks."""
    assist_deg: Degrees = 0.0
    """Widens the aim assist of Sparks."""


class FrameBand(Band, frozen=True):
    """A frame's modifiers, which may also change how fast its Sparks travel."""

    speed: Factor = 1.0
    """Multiplies the speed of Sparks."""


class GearStats(Definition, frozen=True):
    """`power` adds to damage (weapon) or yield (tool), or is the share of damage stopped."""

    slot: GearSlot
    """Where it is worn."""
    tier: Tier
    """Its tier in gear.json."""
    power: Annotated[float, Meta(ge=0, le=10)]
    """The share added to damage or yield, or the share of damage stopped."""
    durability: Annotated[int, Meta(ge=1, le=60000)]
    """Uses until it is fully dull."""


class Item(Definition, frozen=True):
    """An entry of items.json: a raw or refined material, or a kind of gear."""

    title: Title
    """The name that players see."""
    colour: Colour
    """Its main colour."""
    icon: vocabulary.Icon
    """Its picture."""
    description: str = ""
    """One line that players see."""
    stack: Count = 1
    """How many fit in one slot."""
    raw: bool = False
    """Gathered or looted: it teaches recipes, and dying costs some."""
    gear: GearStats | None = None
    """Makes it a weapon, armour or a tool."""
    heals: Points = 0
    """Health that it gives as it is picked up, instead of going in the bag."""


class Drop(Definition, frozen=True):
    """One item of a loot table."""

    chance: Share = 1.0
    """How often it falls."""
    count: Count = 1
    """The fewest that fall."""
    extra: Annotated[int, Meta(ge=0, le=999)] = 0
    """Up to this many more fall."""


Loot = Mapping[Name, Drop]


class Trait(Definition, frozen=True):
    """A quality that a piece of gear may be made with."""

    title: Title
    """The name that players see."""
    description: str
    """One line that players see."""
    slots: tuple[GearSlot, ...]
    """The kinds of gear that can have it."""
    power: Factor = 1.0
    """Multiplies the piece's power."""
    durability: Factor = 1.0
    """Multiplies the piece's durability."""
    band: Band = Band()
    """What it does to the wearer's Sparks."""


class GearTier(Definition, frozen=True):
    """What all gear of one tier shares."""

    baseline: Mapping[GearSlot, Annotated[float, Meta(ge=0, le=10)]]
    """For each slot, the power of a fully dull piece."""
    traits: Annotated[int, Meta(ge=0, le=4)]
    """How many traits a new piece rolls."""
    hone_cost: Cost
    """What honing takes, by item."""


class GearRules(Definition, frozen=True):
    """gear.json: tiers, from the first up, and traits."""

    max_reduction: Share
    """The largest share of damage that armour can stop."""
    tiers: Annotated[tuple[GearTier, ...], Meta(min_length=1)]
    """The tiers of gear, from the first up."""
    traits: Mapping[Name, Trait]
    """Qualities that a piece may be made with."""
    third_tier: GearTier | None = None
    """It follows `tiers`, if that lists just two."""

    @property
    def all_tiers(self) -> tuple[GearTier, ...]:
        if self.third_tier and len(self.tiers) == 2:
            return (*self.tiers, self.third_tier)
        return self.tiers


class Recipe(Definition, frozen=True):
    """An entry of recipes.json. It is known once every raw material behind it was gathered."""

    output: Name
    """The item made."""
    inputs: Annotated[Cost, Meta(min_length=1)]
    """What it takes, by item. The largest is the main material of a piece of gear."""
    count: Count = 1
    """How many are made."""
    station_tier: Annotated[int, Meta(ge=0, le=9)] = 0
    """The station needed; 0 is by hand."""
    station_match: Literal["at_least", "exact"] = "at_least"
    """Whether a higher tier will do."""
    starting: bool = False
    """Known from the start. Nodes for its inputs are put near each landing."""
    lenses: Lenses = 0
    """The lenses that the lighthouse needs first."""


class Structure(Definition, frozen=True):
    """An entry of structures.json. Floors and open doors can be walked over."""

    title: Title
    """The name that players see."""
    kind: vocabulary.StructureKind
    """What it does. Floors and open doors can be walked over."""
    colour: Colour
    """Its main colour."""
    cost: Cost
    """What it takes, by item."""
    description: str = ""
    """One line that players see."""
    width: Annotated[int, Meta(ge=1, le=4)] = 1
    """Cells from west to east."""
    height: Annotated[int, Meta(ge=1, le=4)] = 1
    """Cells from north to south."""
    slots: Annotated[int, Meta(ge=0, le=64)] = 0
    """Stacks that a chest holds."""
    tier: Annotated[int, Meta(ge=0, le=9)] = 0
    """A station's tier."""
    light_radius: Units = 0.0
    """How far it shines. A lantern needs one."""
    lenses: Lenses = 0
    """The lenses that the lighthouse needs first."""


class Node(Definition, frozen=True):
    """An entry of nodes.json: something to harvest."""

    title: Title
    """The name that players see."""
    look: vocabulary.NodeLook
    """How it is drawn."""
    colour: Colour
    """Its main colour."""
    item: Name
    """What it yields."""
    amount: Count
    """The yield of one swing with no tool."""
    swings: Annotated[int, Meta(ge=1, le=255)]
    """Swings until it is spent."""
    regrow_s: Annotated[int, Meta(ge=1, le=1 << 30)] | None = None
    """Time until it is whole again. Without one it is rare, and is put far out."""


class Attack(Definition, frozen=True):
    """An enemy's attack. Its *mark* is fixed when the telegraph starts."""

    style: str
    """How it lands on or about its mark, and so which keys it reads."""
    trigger_range: Units
    """It starts when the target is this close."""
    reach: Units
    """How far away the mark can be."""
    radius: Units
    """How far from the mark, or from a lunge's path, it hits."""
    damage: Points
    """Damage before armour."""
    knockback: Units
    """How far a player is pushed."""
    telegraph_s: Period
    """The warning. Under 0.6 is too short to dodge on a slow connection."""
    attack_s: Period
    """How long the charge, blow or flight takes."""
    recover_s: Seconds
    """The rest afterwards."""
    interruptible: bool = True
    """Whether a stagger cancels the telegraph."""
    arc_deg: Degrees = 0.0
    """The whole width of a cone, of a sweep, or of a ring's gap."""
    turn_deg: Degrees = 0.0
    """That width is turned this far from the target, to either side."""
    inner_radius: Units = 0.0
    """A ring spares whoever is this close to its mark."""
    beam_deg: Degrees = 0.0
    """The width of a sweep's beam."""
    summons: Name | None = None
    """The enemy that a summon calls up."""
    count: Annotated[int, Meta(ge=0, le=8)] = 0
    """How many of its summons may stand at once."""


class Form(Definition, frozen=True):
    """One phase of a warden's fight."""

    attacks: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1)]
    """Its attacks in turn, by their place from 0. One that cannot reach is skipped."""
    below: Share = 1.0
    """It takes this form when it has this share of its health, or less."""
    colour: Colour | None = None
    """Its main colour in this form."""
    cry: str = ""
    """One line that players see as it takes this form."""
    recovery: Factor = 1.0
    """Multiplies the rest after each attack."""
    follows_decoys: bool = True
    """Whether a decoy lures it."""


class EnemyLook(Definition, frozen=True, kw_only=True):
    """The part of an enemy that clients are told."""

    title: Title
    """The name that players see."""
    look: vocabulary.CreatureLook
    """How it is drawn. A boss is put far from the landing."""
    colour: Colour
    """Its main colour."""
    prefab: str
    """What it is spawned as."""
    radius: Annotated[float, Meta(ge=0.1, le=3)]
    """Its body's radius."""
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=8)]
    """It takes turns among those in range. With none, it is put near the landing."""
    sight: Units = 0.0
    """How far away it notices a player. The first release's host does not say."""
    forms: Annotated[tuple[Form, ...], Meta(max_length=8)] = ()
    """Makes it a warden, with these phases from the first on."""
    loot: Loot = {}
    """What may fall when it dies, by item. Each is rolled alone."""
    hazard: bool = False
    """It cannot be killed, and its attack hurts enemies too. It needs a hazard's `mind`."""
    buried: bool = False
    """Nothing can hit it until it has attacked, nor once it has recovered. A hazard, never."""
    shield_deg: Degrees = 0.0
    """The whole width of a shield in front of it, which drops while it is staggered."""


class Enemy(EnemyLook, frozen=True):
    """An entry of enemies.json. It takes turns among the attacks that are in range."""

    hp: Health
    """Its health."""
    stagger_meter: Health
    """The stagger that it takes to interrupt it."""
    speed: Speed
    """Its chasing speed."""
    sight: Units
    """How far away it notices a player."""
    keep_distance: Units = 0.0
    """How far from its target it tries to stay."""
    immovable: bool = False
    """Immune to knockback, reel and vortex."""
    shield_stops: Share = 0.8
    """The share of a hit's damage, stagger and knockback that its shield stops."""
    period_s: Seconds = 0.0
    """Time between a geyser's eruptions, or between a mender's mendings."""
    mend_hp: Points = 0
    """The health that a mender gives back."""
    pack: Annotated[int, Meta(ge=1, le=8)] = 1
    """How many are put side by side, as a land's `roamers` or `hazards`."""
    mind: str | None = None
    """How it decides. Left out, it follows from `speed`, `attacks` and `keep_distance`."""
    cache: Loot = {}
    """What a warden leaves in its own lair, where it keeps until the land leaves."""


class Palette(Definition, frozen=True):
    """A land's colours."""

    ground: Colour
    """Inland cells."""
    shore: Colour
    """Cells beside the sea."""
    rock: Colour
    """Rocks and walls."""
    accent: Colour
    """Decor."""


class LandLook(Definition, frozen=True, kw_only=True):
    """The part of a land template that clients are told."""

    title: Title
    """The name that players see."""
    description: str
    """One line that players see."""
    palette: Palette
    """Its colours."""
    decor: vocabulary.Decor
    """The details drawn on its ground."""
    warden: Name | None = None
    """The enemy that keeps its lair."""
    nodes: Mapping[Name, Count] = {}
    """How many of each node a docking has."""
    enemies: Mapping[Name, Count] = {}
    """How many of each enemy a docking has."""
    roamers: Mapping[Name, Count] = {}
    """More enemies, put with those further out. Changing these moves nothing in `enemies`."""


class Land(LandLook, frozen=True):
    """An entry of lands.json. `nodes` and `enemies` say how many of each a docking has."""

    shape: Literal["round", "ring", "islets", "ridges", "fingers", "caves", "crescent", "arena"]
    """Its outline."""
    length: Annotated[int, Meta(ge=16, le=96)]
    """Cells from the landing to the far shore."""
    width: Annotated[int, Meta(ge=16, le=96)]
    """Cells across."""
    rock: Share
    """About this share is strewn with rocks."""
    nodes: Mapping[Name, Count]
    """How many of each node a docking has."""
    enemies: Mapping[Name, Count]
    """How many of each enemy a docking has."""
    hazards: Mapping[Name, Count] = {}
    """How many of each hazard, from enemies.json, a docking has."""


class Spark(Definition, frozen=True):
    """An entry of sparks.json. Each archetype reads only the keys that it needs."""

    title: Title
    """The name that players see."""
    description: str
    """One line that players see."""
    archetype: str
    """How it works, and so which keys it reads."""
    colour: Colour
    """Its main colour."""
    windup_s: Seconds
    """Time from the press to the effect."""
    cooldown_s: Annotated[float, Meta(ge=0.05, le=100)]
    """Time between uses."""
    range: Units
    """How far it flies, reaches, is placed or carries its caster."""
    damage: Points = 0
    """Damage of a hit or pulse, with no weapon."""
    stagger: Points = 0
    """Added to the victim's stagger meter."""
    knockback: Units = 0.0
    """How far the victim is pushed."""
    speed: Speed = 0.0
    """How fast a projectile, or a moving caster, travels."""
    assist_deg: Degrees = 0.0
    """The cone in which aim is drawn to an enemy."""
    radius: Units = 0.0
    """The size of a projectile, beam or zone, or how far a decoy lures."""
    arc_deg: Degrees = 0.0
    """The whole width of a cone."""
    duration_s: Seconds = 0.0
    """How long a decoy, zone or reel lasts."""
    period_s: Seconds = 0.0
    """Time between a zone's pulses."""
    pull_speed: Speed = 0.0
    """How fast a zone draws enemies in."""
    reel_speed: Speed = 0.0
    """How fast a projectile reels its victim in."""
    leash: Units = 0.0
    """A reel breaks at this distance."""
    prefab: str | None = None
    """What a projectile, decoy or zone is spawned as."""


class PlayerFrame(Definition, frozen=True):
    """An entry of frames.json: a player's build, and how it moves."""

    title: Title
    """The name that players see."""
    description: str
    """One line that players see."""
    look: vocabulary.FrameLook
    """How it is drawn."""
    hp: Health
    """Full health."""
    speed: Speed
    """Walking speed."""
    acceleration: Annotated[float, Meta(ge=1, le=1000)]
    """How fast it starts and stops, in units a second per second."""
    dash_speed: Speed
    """Speed in a dash."""
    dash_s: Period
    """How long a dash lasts."""
    dash_cooldown_s: Period
    """Time between dashes."""
    invulnerable_s: Seconds
    """How long a dash protects."""
    sparks: Annotated[
        tuple[Name | None, ...], Meta(min_length=SPARK_SOCKETS, max_length=SPARK_SOCKETS)
    ]
    """The four default Sparks; null leaves a socket empty."""
    band: FrameBand = FrameBand()
    """What it does to its Sparks."""
    lenses: Lenses = 0
    """The lenses that the lighthouse needs first."""
