"""What the world still owes a player: fractions of yield and damage, and word of a loss."""

from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.rules.tables.declaration import (
    HexId,
    Lazily,
    Never,
    Promptly,
    Section,
    Stored,
    Table,
)
from driftlands.rules.tables.home import StoredStack
from driftlands.world.entries import Loss, Remainder


class StoredRemainder(Stored):
    key: tuple[HexId, str]
    fraction: Annotated[float, Bounds(ge=-0.5, le=0.5)]


class StoredLoss(Stored):
    player: HexId
    stacks: tuple[StoredStack, ...]


TABLES = (
    Table(
        Remainder,
        key="key",
        saved=Lazily(Section("remainders", StoredRemainder, each=Remainder)),
        shown=Never("clients see whole amounts"),
    ),
    Table(
        Loss,
        key="player",
        saved=Promptly(Section("losses", StoredLoss, each=Loss)),
        shown=Never("only its owner is told, as with a bag"),
    ),
)
