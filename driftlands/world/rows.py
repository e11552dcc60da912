"""State, as clients hold it. A row replaces the one of its kind with the same first field."""

from enum import IntEnum
from typing import Annotated

from driftlands.content.definitions import MAX_CACHE_ITEMS, MAX_LENSES
from driftlands.content.lighthouse import MAX_LENS_MATERIALS
from driftlands.content.mutations import MAX_FITTED, MAX_MUTATIONS
from driftlands.world.fields import (
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    Counted,
    Facing,
    Fixed,
    Flag,
    Message,
    Number,
    PlayerId,
    WideFixed,
)

MAX_BAG_SLOTS = 14
MAX_CHEST_SLOTS = 64
MAX_NAME_BYTES = 64
MAX_LOGGED_NAMES = 5
NO_SOCKET = 0xFF


class Life(IntEnum):
    ALIVE = 0
    DOWNED = 1
    DEAD = 2


class Phase(IntEnum):
    IDLE = 0
    CHASE = 1
    TELEGRAPH = 2
    ATTACK = 3
    RECOVER = 4
    STAGGERED = 5
    DEAD = 6


class Stage(IntEnum):
    """Only a docked land can be walked on."""

    ARRIVING = 1
    DOCKED = 2
    LEAVING = 3


class Happening(IntEnum):
    JOINED = 0
    SIGHTED = 1
    BUILT = 2
    CRAFTED = 3
    MUTATED = 4
    BEAT = 5
    LENS = 6
    LIT = 7
    WON = 8


class ItemStack(Message):
    """Materials have gear 0. Item 0xFFFF is one that the content lacks; count 0 is nothing.

    `wear` is how dull a piece is, from 0 to 100.
    """

    item: U16
    count: U16
    gear: U32
    wear: U8


class SparkStats(Message):
    """A socket's Spark (0xFFFF: none), with mutations, frame and gear folded in."""

    spark: U16
    damage: U32
    cooldown_ticks: U32
    speed: WideFixed
    range: WideFixed
    assist_deg: WideFixed


class SparkDamage(Message):
    """All that one firing deals to one enemy, unrounded. A zone's pulses are added up."""

    total: WideFixed


class SparkTimer(Message):
    """The fire count of a socket's last shot, and the tick on which it can fire again."""

    fire_count: U16
    ready_tick: U32


class Clock(Message, tag=1):
    """Tide time, in Unix seconds. There is one such row."""

    t: I64


class Saving(Message, tag=2):
    """Whether the host's disk is taking saves. There is one such row."""

    ok: Flag


class Removed(Message, tag=3):
    """Not a row: deletes the row of that kind whose first field is `key`."""

    kind: U8
    key: U32


class Step(Message, tag=4):
    """Not a row: moves a Transform by (dx, dy) 64ths of a unit, and turns it."""

    id: U8
    dx: I8
    dy: I8
    facing: Facing


class Transform(Message, tag=5):
    """Where a spawned body is. A body that gets no Transform or Step in a tick stood still."""

    id: U32
    x: Fixed
    y: Fixed
    facing: Facing


class EnemyRow(Message, tag=6):
    """An enemy. In a telegraph or attack, its attack number `attack` lands at the mark.

    `frame` counts up through a telegraph, to below the content's `animation_frames`.
    """

    id: U32
    enemy: U16
    phase: Annotated[int, Number("u8"), Phase]
    frame: U8
    attack: U8
    mark_x: Fixed
    mark_y: Fixed


class EffectRow(Message, tag=7):
    """A Spark's projectile, decoy or zone. A hook that is reeling names its victim."""

    id: U32
    spark: U16
    caster: U32
    reeling: U32


class PlayerRow(Message, tag=8):
    """A player, connected or not. `slot` is 0xFFFF when away, and `body` is 0 without one."""

    player: PlayerId
    slot: U16
    body: U32
    frame: U16
    name: Annotated[str, Counted(MAX_NAME_BYTES)]


class VitalsRow(Message, tag=9):
    """A player's health. `until_tick` is when the downed bleed out or the dead respawn.

    While the body `reviver` is reviving them, they get up on `revived_tick`. Both are 0 otherwise.
    """

    player: PlayerId
    hp: U16
    life: Annotated[int, Number("u8"), Life]
    until_tick: U32
    reviver: U32
    revived_tick: U32


class EquipmentRow(Message, tag=10):
    """A player's weapon, armour and tool."""

    player: PlayerId
    slots: Annotated[tuple[ItemStack, ...], Counted(3)]


class LoadoutRow(Message, tag=11):
    """A player's four sockets."""

    player: PlayerId
    sockets: Annotated[tuple[SparkStats, ...], Counted(4)]


class CooldownRow(Message, tag=12):
    """The timers of a player's four sockets."""

    player: PlayerId
    sockets: Annotated[tuple[SparkTimer, ...], Counted(4)]


class LandRow(Message, tag=13):
    """What is at a socket. Its layout document may arrive before or after this row."""

    socket: U8
    stage: Annotated[int, Number("u8"), Stage]
    epoch: U32
    cycle: I32
    land: U16


class NodeRow(Message, tag=14):
    """The swings left in a node of a land's layout."""

    node: U32
    swings: U8


class StructureRow(Message, tag=15):
    """A structure. Kind 0xFFFF is a relic: it covers its cells but blocks nobody."""

    instance: U32
    structure: U16
    x: I16
    y: I16
    width: U8
    height: U8
    open: Flag


class ChestRow(Message, tag=16):
    """What a chest holds."""

    instance: U32
    stacks: Annotated[tuple[ItemStack, ...], Counted(MAX_CHEST_SLOTS)]


class KnownRecipe(Message, tag=17):
    """A recipe that this world has learned."""

    recipe: U16


class KnownLand(Message, tag=18):
    """A land template that has docked in this world."""

    land: U16


class SparkDamageRow(Message, tag=19):
    """The damage of a player's four sockets, as a card should show it."""

    player: PlayerId
    sockets: Annotated[tuple[SparkDamage, ...], Counted(4)]


class LighthouseRow(Message, tag=76):
    """The warden whose shard is in each lens, and what has been `supplied` for the next.

    The last warden was `called` to that socket (0xFF: none), and may be `beaten` there.
    Until there is such a row, all is empty.
    """

    id: U8
    lenses: Annotated[tuple[U16, ...], Counted(MAX_LENSES)]
    supplied: Annotated[tuple[ItemStack, ...], Counted(MAX_LENS_MATERIALS)]
    called: U8
    beaten: Flag
    victories: U16


class WardenRow(Message, tag=68):
    """The enemy `id` is a warden, in that one of its `forms`."""

    id: U32
    form: U8


class ShardRow(Message, tag=69):
    """This world has won the shard of that enemy: past the table, one that the content lacks."""

    warden: U16


class CacheRow(Message, tag=70):
    """The warden of the land at a socket has fallen, and this is left in the cell of its lair."""

    socket: U8
    warden: U16
    x: I16
    y: I16
    stacks: Annotated[tuple[ItemStack, ...], Counted(MAX_CACHE_ITEMS)]


class PickupRow(Message, tag=40):
    """Spoils on the ground until the Clock reads `fades_t`. A player takes them by walking near."""

    id: U32
    item: U16
    count: U16
    x: Fixed
    y: Fixed
    fades_t: I64


class LoggedName(Message):
    """A player's name, as it was."""

    name: Annotated[str, Counted(MAX_NAME_BYTES)]


class LogRow(Message, tag=48):
    """An entry of the logbook. A `lasting` one is part of the world's story.

    `subject` is a land (SIGHTED), a structure (BUILT), an item (CRAFTED), a mutation (MUTATED) or
    else a warden. `count` is how many, or which lens or victory.
    """

    number: U32
    t: I64
    happening: Annotated[int, Number("u8"), Happening]
    subject: U16
    count: U16
    lasting: Flag
    names: Annotated[tuple[LoggedName, ...], Counted(MAX_LOGGED_NAMES)]


class GearRow(Message):
    """A piece's story. It travels in the snapshot and in CraftCommitted, and never changes."""

    gear: U32
    recipe: U16
    crafter: PlayerId
    land: U16
    traits: Annotated[tuple[U16, ...], Counted(4)]


class DockingId(Message):
    """A docking, as its LandRow names it."""

    epoch: U32
    socket: U8
    cycle: I32


class SparkShape(Message):
    """The rest of a socket's Spark, with its mutations folded in. `fitted` lists idle ones too."""

    forks: U8
    spread_deg: Fixed
    pierce: U8
    radius: Fixed
    arc_deg: Fixed
    fitted: Annotated[tuple[U16, ...], Counted(MAX_FITTED)]


class MutationsRow(Message, tag=56):
    """The mutations that a player owns, and the latest `shrines` that they took one from.

    This row and the next two come with a player's first mutation.
    """

    player: PlayerId
    owned: Annotated[tuple[U16, ...], Counted(MAX_MUTATIONS)]
    shrines: Annotated[tuple[DockingId, ...], Counted(8)]


class SparkShapeRow(Message, tag=57):
    """The shapes of a player's four sockets. Without it, each is as the content has it."""

    player: PlayerId
    sockets: Annotated[tuple[SparkShape, ...], Counted(4)]


class FrenzyRow(Message, tag=58):
    """A player's stacks of frenzy, which LoadoutRow's cooldowns already allow for."""

    player: PlayerId
    stacks: U8
    until_tick: U32


class KnownMutation(Message, tag=59):
    """A mutation that somebody has had, which the lighthouse sells."""

    mutation: U16


class EffectShapeRow(Message, tag=60):
    """An effect whose radius is not its Spark's, or that `follows` its caster."""

    id: U32
    radius: Fixed
    follows: Flag


Row = (
    Clock
    | Saving
    | Removed
    | Step
    | Transform
    | EnemyRow
    | EffectRow
    | PlayerRow
    | VitalsRow
    | EquipmentRow
    | LoadoutRow
    | CooldownRow
    | LandRow
    | NodeRow
    | StructureRow
    | ChestRow
    | KnownRecipe
    | KnownLand
    | SparkDamageRow
    | LogRow
    | PickupRow
    | LighthouseRow
    | WardenRow
    | ShardRow
    | CacheRow
    | MutationsRow
    | SparkShapeRow
    | FrenzyRow
    | KnownMutation
    | EffectShapeRow
)

BODY_ROWS = (Transform, EnemyRow, EffectRow)
"""The rows that go when their body is despawned, with no `Removed`."""
