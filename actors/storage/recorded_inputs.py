"""A tick's inputs as a recording has them. Each is the twin of its namesake in `world.inputs`.

These are the format: a name is a tag, and fields go by their place. A command is as on the wire.
"""

from collections.abc import Iterable
from typing import Any, dataclass_transform, get_args

import msgspec

from driftlands.rules.tables.declaration import Undecided
from driftlands.rules.tables.singles import StoredAccess
from driftlands.world import inputs
from driftlands.world.commands import Command


@dataclass_transform(frozen_default=True)
class Recorded(msgspec.Struct, frozen=True, gc=False, tag=True, array_like=True):
    """Base of all recorded inputs."""


class Posed(Recorded):
    connection: int
    x: float
    y: float
    aim_x: float
    aim_y: float
    snap_count: int


class Arrived(Recorded):
    connection: int
    slot: int
    player: str
    name: str


class Left(Recorded):
    connection: int


class Submitted(Recorded):
    connection: int
    client_seq: int
    command: Command


class AccessChanged(Recorded):
    access: StoredAccess


class Forgotten(Recorded):
    player: str


Arrival = Arrived | Left | Submitted | AccessChanged | Forgotten


def pair_up(live: Iterable[Any], recorded: Iterable[Any]) -> dict[type, type]:
    """Each kind of input to its twin, and back."""
    by_shape = {(kind.__name__, frozenset(kind.__struct_fields__)): kind for kind in recorded}
    pairs: dict[type, type] = {}
    for kind in live:
        twin = by_shape.get((kind.__name__, frozenset(kind.__struct_fields__)))
        if twin is None:
            raise Undecided(f"the input {kind.__name__} needs a recorded twin with its fields")
        pairs |= {kind: twin, twin: kind}
    return pairs


_TWIN = pair_up(inputs.Input.__subclasses__(), (Posed, *get_args(Arrival)))


def twins(items: Iterable[object]) -> tuple[Any, ...]:
    """Live inputs as they are recorded, or recorded ones as they were live."""
    return tuple(msgspec.convert(each, _TWIN[type(each)], from_attributes=True) for each in items)
