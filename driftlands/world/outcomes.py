"""What must be seen happening. The record's owner is the slot of the player it is about.

Bodies are named by network id.
"""

from enum import IntEnum
from typing import Annotated

from driftlands.world.fields import (
    F32,
    I16,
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
)
from driftlands.world.reasons import Reason
from driftlands.world.rows import MAX_BAG_SLOTS, GearRow, ItemStack


class Snap(IntEnum):
    DEPOSIT = 1
    EVICTION = 2
    RESPAWN = 3


class CommandRejected(Message, tag=1):
    """To its owner alone: the command changed nothing."""

    client_seq: U32
    reason: Annotated[int, Number("u8"), Reason]


class PlayerJoined(Message, tag=2):
    """A player has a body, here. Their own client starts moving from this place."""

    player: PlayerId
    x: F32
    y: F32


class CarrySync(Message, tag=3):
    """To its owner alone: the whole bag, with no gaps."""

    stacks: Annotated[tuple[ItemStack, ...], Counted(MAX_BAG_SLOTS)]


class PlayerSnapped(Message, tag=4):
    """The host moved a player. Their own client goes there and adds one to its snap count."""

    player: PlayerId
    reason: Annotated[int, Number("u8"), Snap]
    x: F32
    y: F32


class CommandAccepted(Message, tag=5):
    """To its owner alone, after the outcomes that the command had."""

    client_seq: U32


class SwingLanded(Message, tag=6):
    """A strike (spark 0xFFFF) or a Spark hurt an enemy at (x, y)."""

    victim: U32
    x: Fixed
    y: Fixed
    damage: U32
    staggered: Flag
    lethal: Flag
    spark: U16


class DamageAbsorbed(Message, tag=7):
    """A player was hurt. Their own client moves them by the push, colliding as usual."""

    player: PlayerId
    attacker: U32
    damage: U16
    push_x: Fixed
    push_y: Fixed


class HarvestResolved(Message, tag=8):
    """A swing at a node paid."""

    node: U32
    item: U16
    count: U16


class CraftCommitted(Message, tag=9):
    """Something was crafted. `gear` holds the new row if it was a piece of gear."""

    recipe: U16
    gear: Annotated[tuple[GearRow, ...], Counted(1)]


class StructurePlaced(Message, tag=10):
    """A player built something."""

    player: PlayerId
    instance: U32
    structure: U16
    x: I16
    y: I16


class StructureDemolished(Message, tag=11):
    """A player took something down."""

    player: PlayerId
    instance: U32
    x: I16
    y: I16
    refunded: Flag


class EquipmentChanged(Message, tag=12):
    """A player put a piece on, or took one off (gear 0)."""

    player: PlayerId
    slot: U8
    gear: U32


class PlayerDowned(Message, tag=13):
    """A player fell to 0 HP."""

    player: PlayerId


class PlayerDied(Message, tag=14):
    """A player bled out, and lost that many raw materials."""

    player: PlayerId
    lost: U32


class SparkFired(Message, tag=15):
    """A Spark resolved at (x, y), toward or at (to_x, to_y). `entity` is what it spawned, or 0.

    `spawn_id` is, high to low: slot 14 bits, socket 2, fire count 12, fork 4.
    """

    spawn_id: U32
    spark: U16
    entity: U32
    x: Fixed
    y: Fixed
    to_x: Fixed
    to_y: Fixed


class PlayerRevived(Message, tag=16):
    """The owner got a downed player back up."""

    player: PlayerId


class PlayerLeft(Message, tag=17):
    """A player's connection ended."""

    player: PlayerId


class WindupStarted(Message, tag=18):
    """A player began a strike (spark 0xFFFF) or a Spark, which resolves in `ticks`."""

    spark: U16
    facing: Facing
    ticks: U16


class PlayerDashed(Message, tag=19):
    """A player dashed."""


class ZonePulsed(Message, tag=20):
    """A zone struck all that is in it."""

    zone: U32


class GearHoned(Message, tag=21):
    """A piece is as good as new."""

    gear: U32


class MapMarked(Message, tag=22):
    """A player points everyone to a place."""

    x: Fixed
    y: Fixed


class ItemsLost(Message, tag=23):
    """To its owner alone: what their last death took. It comes at each join, until dismissed."""

    stacks: Annotated[tuple[ItemStack, ...], Counted(MAX_BAG_SLOTS)]


class TideSkipped(Message, tag=32):
    """In a sandbox, the snapshot's `tide` has a new `activation_t`."""

    activation_t: I64


class LootTaken(Message, tag=40):
    """A player put spoils from (x, y) in their bag."""

    item: U16
    count: U16
    x: Fixed
    y: Fixed


class PickupHealed(Message, tag=41):
    """A player gained `hp` from a pickup at (x, y)."""

    item: U16
    hp: U16
    x: Fixed
    y: Fixed


class StrikeChained(Message, tag=42):
    """The strike in the next WindupStarted is hit number `place` of `player.combo`, from 1."""

    place: U8


class AttackMissed(Message, tag=43):
    """An enemy hit nobody, and takes `combat.punish` times the damage while it is in RECOVER."""

    enemy: U32


class WardenFell(Message, tag=68):
    """A warden fell at (x, y). `shard` says whether the world won its shard by that."""

    warden: U16
    x: Fixed
    y: Fixed
    shard: Flag


class ShrineOffered(Message, tag=56):
    """To its owner alone: the mutations that they may choose from. It may be none."""

    mutations: Annotated[tuple[U16, ...], Counted(8)]


class MutationGained(Message, tag=57):
    """A player has a mutation, for good."""

    mutation: U16


class SparkLeapt(Message, tag=58):
    """A Spark's hit leapt from one enemy to another. A SwingLanded follows."""

    spark: U16
    x: Fixed
    y: Fixed
    to_x: Fixed
    to_y: Fixed


class KillBurst(Message, tag=59):
    """What a Spark killed exploded, and hurt the enemies within `radius`."""

    spark: U16
    x: Fixed
    y: Fixed
    radius: Fixed


class LifeSiphoned(Message, tag=60):
    """A kill at (x, y) healed a player."""

    x: Fixed
    y: Fixed
    hp: U16


class PlayerWarded(Message, tag=61):
    """A player cannot be hurt for `ticks`."""

    ticks: U32


class LensSupplied(Message, tag=76):
    """A player gave materials for the next lens."""

    item: U16
    count: U16


class LensSet(Message, tag=77):
    """A player set that lens. The first is 0."""

    lens: U8


class LighthouseLit(Message, tag=78):
    """A player called the last warden to the land at that socket."""

    socket: U8


class VoyageWon(Message, tag=79):
    """The last warden has fallen, for that many times in all. The world goes on."""

    victories: U16


class Blocked(Message, tag=48):
    """An enemy's shield took most of the hit that the next SwingLanded tells of."""

    enemy: U32


class Mended(Message, tag=49):
    """One enemy gave another some health back."""

    mender: U32
    patient: U32


class WelcomeBack(Message, tag=50):
    """To its owner alone, as they join after a while away: the tide time at which they left."""

    left_t: I64


Outcome = (
    CommandRejected
    | PlayerJoined
    | CarrySync
    | PlayerSnapped
    | CommandAccepted
    | SwingLanded
    | DamageAbsorbed
    | HarvestResolved
    | CraftCommitted
    | StructurePlaced
    | StructureDemolished
    | EquipmentChanged
    | PlayerDowned
    | PlayerDied
    | SparkFired
    | PlayerRevived
    | PlayerLeft
    | WindupStarted
    | PlayerDashed
    | ZonePulsed
    | GearHoned
    | MapMarked
    | ItemsLost
    | TideSkipped
    | LootTaken
    | PickupHealed
    | StrikeChained
    | AttackMissed
    | Blocked
    | Mended
    | WelcomeBack
    | WardenFell
    | ShrineOffered
    | MutationGained
    | SparkLeapt
    | KillBurst
    | LifeSiphoned
    | PlayerWarded
    | LensSupplied
    | LensSet
    | LighthouseLit
    | VoyageWon
)
