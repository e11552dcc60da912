"""Why a command was rejected: its number on the wire, and the words that a player reads."""

from enum import IntEnum


class Reason(IntEnum):
    words: str

    def __new__(cls, number: int, words: str = "") -> "Reason":
        reason = int.__new__(cls, number)
        reason._value_ = number
        reason.words = words
        return reason

    NotReady = 1, "The world is still loading."
    ActorDead = 2, "You can't do that while you are down."
    RateLimited = 3, "That was too much at once."
    Invalid = 4, "There is no such thing to do."
    TooFarAhead = 5, "That takes too long to wind up."
    AlreadyJoined = 6, "You are already in the world."
    OnCooldown = 7, "That isn't ready yet."
    WindingUp = 8, "You are still winding up."
    Revoked = 9, "You broke off the swing."
    NothingToCancel = 10, "It is too late to stop that."
    OutOfRange = 11, "That is too far away."
    LandGone = 12, "That land has drifted away."
    NodeSpent = 13, "There is nothing left to harvest there."
    BagFull = 14, "Your bag is full. Store or discard something."
    ChestFull = 15, "That chest is full."
    MissingItems = 16, "You don't have enough materials."
    NoSuchStructure = 17, "That isn't there any more."
    RecipeUnknown = 18, "Gather this recipe's materials to learn it."
    NeedsStation = 19, "You need the right station nearby."
    NotPlaceable = 20, "You can only build on the home island."
    BadTerrain = 21, "You can only build on firm ground."
    Occupied = 22, "Something is already built there."
    Reserved = 23, "Docks and the respawn point must stay clear."
    PlayerInTheWay = 24, "Someone is standing there."
    ChestNotEmpty = 25, "Empty the chest first."
    NotDowned = 26, "They don't need reviving."
    AlreadyReviving = 27, "Someone is already reviving them."
    NoSuchGear = 28, "You aren't carrying that gear."
    WrongSlot = 29, "That doesn't go in that slot."
    AlreadySharp = 30, "That is as good as new."
    NotAtHome = 31, "You can only change that at home."
    EmptySocket = 32, "There is no Spark in that socket."
    BuiltOn = 33, "Take down what stands on it first."
    NotSandbox = 34, "That works only in a sandbox world."
    NotOnLand = 35, "Cross to a land first."
    TooManyEnemies = 36, "Defeat some of the enemies that were spawned first."
    NotInPool = 37, "That land is not in the tide's pool."
    NotDown = 38, "You aren't down."
    NotOwned = 56, "You don't have that mutation."
    AlreadyOwned = 57, "You already have that mutation."
    Unsuited = 58, "That mutation does nothing for this Spark."
    NoFreeSlot = 59, "That socket holds no more mutations. Lenses add room."
    NotAtShrine = 60, "You need to be at the shrine."
    ShrineSpent = 61, "This shrine has already given you a mutation."
    NotOffered = 62, "This shrine doesn't offer you that."
    NotForSale = 63, "Nobody has found that mutation yet."
    NeedsLens = 76, "Set more lenses in the lighthouse first."
    NotAtLighthouse = 77, "You need to stand by the lighthouse."
    HasLighthouse = 78, "The island already has its lighthouse."
    NoShard = 79, "You need the shard of a warden that has not yet given one."
    NotWanted = 80, "The lighthouse no longer needs that."
    AlreadyCalled = 81, "The light has been answered. Its warden is waiting."
    NoLandToCall = 82, "The light needs a land to fall on. Wait for the next to dock."
    AlreadyBeaten = 83, "It has been beaten here. It can be called again once that land has left."


class Refused(Exception):
    """Raised by a rule, before it has changed anything."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refused(reason)
