"""What a client may ask for. Each gets exactly one answer, once it has run.

Items, recipes and the like are named by their place in the content's index tables.
"""

from enum import IntEnum
from typing import Annotated

from driftlands.content.features import Feature
from driftlands.world.fields import F32, I32, U8, U16, U32, Flag, Message, Number, PlayerId


class Target(IntEnum):
    """What the client saw under its aim. Anything but a node swings at the arc."""

    NOTHING = 0
    HOSTILE = 1
    NODE = 2


class SessionReady(Message, tag=1):
    """Asks for a body, once the snapshot has arrived."""

    player: PlayerId


class StrikeResolve(Message, tag=2):
    """Starts a swing, which is answered when its windup ends. The client numbers its swings."""

    swing: U32
    aim_x: F32
    aim_y: F32
    target: Annotated[int, Number("u8"), Target]
    node: U32


class StrikeRevoke(Message, tag=3):
    """Withdraws a swing that is still winding up; the swing is rejected as Revoked."""

    swing: U32


class DashStarted(Message, tag=4):
    """Reports a dash. Invulnerability starts when this arrives. The client numbers its dashes."""

    dash: U32


class ReviveStart(Message, tag=5):
    """Starts reviving a downed player. It goes on until it is done, cancelled or broken."""

    player: PlayerId


class ReviveCancel(Message, tag=6):
    """Stops reviving."""

    player: PlayerId


class InventoryTransfer(Message, tag=7):
    """Moves exactly `count` of an item, or one piece of gear, between the bag and a chest."""

    chest: U32
    to_chest: Flag
    item: U16
    gear: U32
    count: U16


class CraftCommit(Message, tag=8):
    """Crafts once, from the bag and the chests in range. Station 0 means any that will do."""

    recipe: U32
    station: U32


class PlaceStructure(Message, tag=9):
    """Builds with the north-west corner on cell (x, y)."""

    structure: U32
    x: I32
    y: I32


class Demolish(Message, tag=10):
    """Takes a structure down, for a refund."""

    instance: U32


class Discard(Message, tag=11):
    """Destroys `count` of an item, or one piece of gear, from the bag."""

    item: U16
    gear: U32
    count: U16


class Equip(Message, tag=12):
    """Swaps a piece in the bag into slot 0 (weapon), 1 (armour) or 2 (tool). Gear 0 unequips."""

    slot: U8
    gear: U32


class Hone(Message, tag=13):
    """Restores a carried or worn piece, at a station of its tier or better (0: any such)."""

    gear: U32
    station: U32


class SocketSpark(Message, tag=14):
    """At home, puts a Spark in socket 0 to 3, or empties it with 0xFFFF. Its cooldown stays."""

    socket: U8
    spark: U16


class ChooseFrame(Message, tag=15):
    """At home, changes frame, and takes that frame's default Sparks."""

    frame: U16


class FireSpark(Message, tag=16):
    """Fires a socket; answered when its windup ends, and aimed by the pose of that moment.

    `fire_count` is the client's count of presses of this socket, mod 4096.
    """

    socket: U8
    fire_count: U16


class UseDoor(Message, tag=17):
    """Opens or closes a door."""

    instance: U32
    open: Flag


class MarkMap(Message, tag=18):
    """Points everyone to a place."""

    x: F32
    y: F32


class GiveUp(Message, tag=19):
    """Dies now, instead of lying downed, with the same loss."""

    feature = Feature.GIVE_UP


class DismissLoss(Message, tag=20):
    """The player has seen ItemsLost, which need not be sent again."""

    feature = Feature.LOSSES


class Give(Message, tag=32):
    """In a sandbox, puts `count` of a material, or one new piece of gear, in the bag."""

    feature = Feature.SANDBOX
    item: U16
    count: U16


class SpawnEnemy(Message, tag=33):
    """In a sandbox, puts an enemy on the player's land, as near to (x, y) as it may stand."""

    feature = Feature.SANDBOX
    enemy: U16
    x: F32
    y: F32


class Heal(Message, tag=34):
    """In a sandbox, restores all health, and gets a downed player up."""

    feature = Feature.SANDBOX


class DockLand(Message, tag=35):
    """In a sandbox, skips the tide on to this land's next docking."""

    feature = Feature.SANDBOX
    land: U16


class FitMutation(Message, tag=56):
    """At home, fits a mutation to a socket, in place of `replaces`. Either may be 0xFFFF, for none.

    It comes out of any other socket.
    """

    feature = Feature.MUTATIONS
    socket: U8
    mutation: U16
    replaces: U16


class ConsultShrine(Message, tag=57):
    """At a shrine, asks what it offers. The answer is ShrineOffered."""

    feature = Feature.MUTATIONS


class TakeMutation(Message, tag=58):
    """At a shrine, keeps one of its offers. It then offers this player no more."""

    feature = Feature.MUTATIONS
    mutation: U16


class BuyMutation(Message, tag=59):
    """At the lighthouse, buys a KnownMutation for its `price`."""

    feature = Feature.MUTATIONS
    mutation: U16


class GrantMutation(Message, tag=60):
    """In a sandbox, gives the player a mutation."""

    feature = Feature.MUTATIONS
    mutation: U16


class SupplyLens(Message, tag=76):
    """At the lighthouse, gives materials for the next lens, from the bag and the chests in range.

    `lens` is the number of those that are set.
    """

    feature = Feature.LIGHTHOUSE
    lens: U8
    item: U16
    count: U16


class SetLens(Message, tag=77):
    """At the lighthouse, sets the next lens with a spare shard, and pays what it still lacks."""

    feature = Feature.LIGHTHOUSE
    lens: U8


class LightLighthouse(Message, tag=78):
    """At the lighthouse, with every lens set, calls the last warden to the latest docked land."""

    feature = Feature.LIGHTHOUSE


class GrantLens(Message, tag=79):
    """In a sandbox, sets the next lens for nothing."""

    feature = Feature.LIGHTHOUSE


Command = (
    SessionReady
    | StrikeResolve
    | StrikeRevoke
    | DashStarted
    | ReviveStart
    | ReviveCancel
    | InventoryTransfer
    | CraftCommit
    | PlaceStructure
    | Demolish
    | Discard
    | Equip
    | Hone
    | SocketSpark
    | ChooseFrame
    | FireSpark
    | UseDoor
    | MarkMap
    | GiveUp
    | DismissLoss
    | Give
    | SpawnEnemy
    | Heal
    | DockLand
    | FitMutation
    | ConsultShrine
    | TakeMutation
    | BuyMutation
    | GrantMutation
    | SupplyLens
    | SetLens
    | LightLighthouse
    | GrantLens
)
