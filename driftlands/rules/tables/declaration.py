"""The words in which a table is declared: its entry, its key, and how it is saved and shown.

Table(
    Beacon,
    key="id",
    saved=Promptly(Section("beacons", StoredBeacon, each=Beacon)),
    shown=AsRows(_show_beacon, BeaconRow),
)
"""

from collections.abc import Callable
from typing import Annotated, Any, dataclass_transform

from msgspec import Meta as Bounds
from msgspec import Struct

from driftlands.world.rows import Row
from driftlands.world.tables import World
from driftlands.world.view import WorldView

Rows = tuple[Row, ...]

# What is stored is bounded, so that a save which loads can also be played and sent to clients.
HexId = Annotated[str, Bounds(pattern=r"^[0-9a-f]{32}\Z")]
Serial = Annotated[int, Bounds(ge=0, lt=1 << 32)]
UnixTime = Annotated[int, Bounds(ge=-(1 << 40), le=1 << 40)]


class Undecided(TypeError):
    """A bug, met at import: a table, or a field of one, that might be lost or never shown."""


@dataclass_transform(frozen_default=True)
class Stored(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """Base of what a save file holds. These are the format: see `save.migrations` to change one."""


class Section(Struct, frozen=True):
    """One named part of a save, and the field of `SavedWorld` with that name.

    It is a list with a row for `each` entry of a kind, or else one value. `take` makes a row from
    the world and an entry, or the value from the world, and `restore` puts it back. Each is copied
    to and from the `stored` type by its fields' names.
    """

    name: str
    stored: type[Stored]
    each: type[Any] | None = None
    take: Callable[..., object] = lambda _, entry: entry
    restore: Callable[[World, Any], object] = World.put


class Lazily(Struct, frozen=True):
    """A change is saved with the next save. `without` names the fields that a restart forgets."""

    section: Section
    without: tuple[str, ...] = ()


class Promptly(Lazily, frozen=True):
    """A change calls for a save: any change, or one to the part of an entry that `matters`."""

    matters: Callable[[Any], object] | None = None


class AsRows:
    """Clients hold the rows, of these kinds, that `project` makes of each entry."""

    def __init__(self, project: Callable[[WorldView, Any], Rows], *kinds: type[Row]) -> None:
        self.project, self.kinds = project, kinds


class Through(Struct, frozen=True):
    """A change shows in the rows of other entries: those of these kinds, whose key `key` gives."""

    kinds: tuple[type, ...]
    key: Callable[[Any], object] = lambda key: key


class Never(Struct, frozen=True):
    why: str


class Table(Struct, frozen=True):
    """`key` is a field of the entry, or None if a world has just one."""

    entry: type[Struct]
    key: str | None
    saved: Lazily | Never
    shown: AsRows | Through | Never

    def __post_init__(self) -> None:
        name, fields = self.entry.__name__, set(self.entry.__struct_fields__)
        if self.key is not None and self.key not in fields:
            raise Undecided(f"{name} has no field {self.key!r} to be its key")
        if not isinstance(self.saved, Lazily | Never):
            raise Undecided(f"{name} must be saved Promptly, Lazily or Never")
        if not isinstance(self.shown, AsRows | Through | Never):
            raise Undecided(f"{name} must be shown AsRows, Through another table, or Never")
        if isinstance(self.saved, Lazily) and self.saved.section.each:
            decided = {self.key, *self.saved.section.stored.__struct_fields__, *self.saved.without}
            if forgotten := sorted(fields - decided):
                raise Undecided(f"{name}'s {forgotten} must be stored, or listed in `without`")


def single(entry: type[Struct], name: str, stored: type[Stored]) -> Section:
    """The section for something that a world has just one of."""
    return Section(name, stored, take=lambda world: world.single(entry), restore=World.set)
