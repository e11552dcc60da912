"""The entries behind mutations: what players have, and what mutated Sparks leave under way."""

from driftlands.content.definitions import SPARK_SOCKETS, Spark
from driftlands.world.entries import DockingKey, Entry


class Collection(Entry):
    """A player's mutations. `shrines` has, for each tide socket, the last that they took from."""

    player: str
    owned: tuple[str, ...] = ()
    fitted: tuple[tuple[str, ...], ...] = ((),) * SPARK_SOCKETS
    shrines: tuple[DockingKey, ...] = ()


class FoundMutation(Entry):
    """One that somebody has had, so the lighthouse sells it."""

    name: str


class MutatedEffect(Entry):
    """Beside an Effect: its Spark as it was folded, and the enemies that it has passed through.

    Of a fan, only the fork that `leads` leaves anything behind.
    """

    id: int
    spark: Spark
    mutations: tuple[str, ...]
    leads: bool
    pierced: tuple[int, ...] = ()


class PendingEcho(Entry):
    """Its key is the player, the socket and the press's fire count."""

    key: tuple[str, int, int]
    spark: str
    docking: DockingKey | None
    due_tick: int


class Frenzied(Entry):
    """`cooldown` is what all of the stacks multiply cooldowns by."""

    player: str
    stacks: int
    cooldown: float
    until_tick: int
