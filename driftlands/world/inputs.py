"""What the session hands to the commit channel. A connection's number is never used again."""

from typing import dataclass_transform

from msgspec import Struct

from driftlands.world.commands import Command
from driftlands.world.entries import Access


@dataclass_transform(frozen_default=True)
class Input(Struct, frozen=True, gc=False):
    """Base of all inputs. Each has a twin in `actors/storage/recorded_inputs.py`."""


class Arrived(Input):
    """A Hello was accepted. The connection gets a snapshot of the end of this drain."""

    connection: int
    slot: int
    player: str
    name: str


class Left(Input):
    connection: int


class Posed(Input):
    connection: int
    x: float
    y: float
    aim_x: float
    aim_y: float
    snap_count: int


class Submitted(Input):
    connection: int
    client_seq: int
    command: Command


class AccessChanged(Input):
    access: Access


class Forgotten(Input):
    """The host's owner wants a past player removed."""

    player: str


Arrival = Arrived | Left | Submitted | AccessChanged | Forgotten
"""Inputs whose order matters."""
