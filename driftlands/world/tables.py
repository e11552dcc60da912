"""The world's tables with the means to write them, which only the commit channel holds."""

from collections import defaultdict
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from driftlands.content.model import Content
from driftlands.tide import TideState
from driftlands.world import entries as e
from driftlands.world.fields import NOBODY
from driftlands.world.ground import Ground
from driftlands.world.journal import Combat, Economy, Loggable
from driftlands.world.outcomes import Outcome
from driftlands.world.proposals import Notice
from driftlands.world.view import WorldView

E = TypeVar("E", bound=e.Entry)


class WrittenOutsideDrain(RuntimeError):
    """A bug: something changed the world between drains."""


class Told(NamedTuple):
    """An outcome about the player in slot `owner`: for one connection, or for all (None)."""

    outcome: Outcome
    owner: int
    connection: int | None


class Changes:
    """All that one drain did. `touched` has the keys written or dropped, by kind of entry."""

    def __init__(self) -> None:
        self.touched: defaultdict[type, dict[Any, None]] = defaultdict(dict)
        self.told: list[Told] = []
        self.journal: list[Loggable] = []
        self.notices: list[Notice] = []
        self.refused_poses: list[tuple[int, str]] = []
        self.freed_ids: list[int] = []
        self.writes = 0


class World(WorldView):
    """Writable between `begin` and `end` only. `keys` names each kind of entry's key field."""

    def __init__(self, content: Content, keys: Mapping[type, str | None]) -> None:
        self._key_of = {kind: attrgetter(key) for kind, key in keys.items() if key}
        self._tables: defaultdict[type, dict[Any, Any]] = defaultdict(dict)
        self._ground = Ground(content)
        self._network_ids: set[int] = set()
        self._changes: Changes | None = None
        super().__init__(content, self._tables, self._ground)
        self.view = WorldView(content, self._tables, self._ground)

    def begin(self, tick: int) -> None:
        self._changes = Changes()
        self._tables[object][int] = tick

    def end(self) -> Changes:
        changes, self._changes = self.changes, None
        # Freed only now, so that no id names two bodies in one tick.
        self._network_ids.difference_update(changes.freed_ids)
        return changes

    @property
    def changes(self) -> Changes:
        if self._changes is None:
            raise WrittenOutsideDrain("only the commit channel writes the world, in its drain")
        return self._changes

    def put(self, entry: E) -> E:
        kind, changes = type(entry), self._changes or self.changes  # which raises
        key = self._key_of[kind](entry)
        changes.touched[kind][key] = None
        changes.writes += 1
        self._tables[kind][key] = entry
        return entry

    def update(self, entry: E, **fields: object) -> E:
        """Change some fields of the entry that has this one's key, as it stands now."""
        kind = type(entry)
        current: E = self._tables[kind][self._key_of[kind](entry)]
        return self.put(replace(current, **fields))

    def drop(self, entry: e.Entry) -> None:
        kind = type(entry)
        key = self._key_of[kind](entry)
        self._touch(kind, key)
        del self._tables[kind][key]

    def set(self, single: e.Entry | TideState) -> None:
        """Replace one of the things that a world has just one of."""
        self._touch(type(single), None)
        self._tables[object][type(single)] = single

    def edit_ground(self) -> Ground:
        self.changes.writes += 1
        return self._ground

    def take_network_ids(self, count: int) -> int:
        """The first of the lowest free run. Low ids keep moving bodies cheap on the wire."""
        self.changes.writes += 1
        first = 1
        while first in self._network_ids or not self._network_ids.isdisjoint(
            range(first, first + count)
        ):
            first += 1
        self._network_ids.update(range(first, first + count))
        return first

    def tell(self, outcome: Outcome, owner: int = NOBODY, *, only: int | None = None) -> None:
        self.changes.writes += 1
        self.changes.told.append(Told(outcome, owner, only))

    def note(self, event: Loggable) -> None:
        """A player's deed is stamped with the land that they are on."""
        if isinstance(event, Combat | Economy) and (place := self.places.get(event.player)):
            land = self.lands.get(place.docking[1]) if place.docking else None
            event = replace(event, land=land.layout.template if land else "home")
        self.changes.journal.append(event)

    def _touch(self, kind: type, key: object) -> None:
        changes = self.changes
        changes.touched[kind][key] = None
        changes.writes += 1
