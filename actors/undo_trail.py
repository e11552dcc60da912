"""What is written beside the saves so that a world can be taken back: snapshots and history."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from actors.messages import Reply
from actors.storage.store import Store
from driftlands.save.envelope import Document
from driftlands.save.history import Deed

_MAX_WAITING_DEEDS = 10_000


class _Snapshot(NamedTuple):
    document: Document
    utc: int
    reason: str


class Extras:
    """What goes with one write. It belongs to the writing thread until that ends."""

    def __init__(self) -> None:
        self.asked: deque[tuple[_Snapshot, Reply[str]]] = deque()
        self.kept: list[tuple[str, Reply[str]]] = []
        self.unasked: dict[str, _Snapshot] = {}  # by reason, so that a bad disk piles none up
        self.deeds: deque[Deed] = deque(maxlen=_MAX_WAITING_DEEDS)

    def write_around(self, document: Document, store: Store) -> None:
        """A snapshot that was asked for may be the last copy of what this save replaces.

        So it comes first, and is tried until it works. The rest must never hold a save up: it comes
        after, and is tried once.
        """
        while self.asked:
            snapshot, reply = self.asked[0]
            self.kept.append((store.keep(*snapshot), reply))
            self.asked.popleft()
        store.write(document)
        while self.unasked:
            store.keep(*self.unasked.pop(next(iter(self.unasked))))
        deeds = list(self.deeds)
        self.deeds.clear()
        if deeds:
            store.add_history(deeds)


class UndoTrail:
    """Decides when a snapshot is due, and gathers the extras for the next write."""

    def __init__(
        self, every_s: float, clock: Callable[[], float], read_utc: Callable[[], int]
    ) -> None:
        self._every_s, self._clock, self._read_utc = every_s, clock, read_utc
        self._next = Extras()
        self._routine_s: float | None = None
        self._demolished_s: dict[str, float] = {}

    def ask(self, document: Document, reason: str, reply: Reply[str]) -> None:
        self._next.asked.append((_Snapshot(document, self._read_utc(), reason), reply))

    def note(self, deeds: Sequence[Deed], before: Document) -> None:
        """When a player starts demolishing, the world as it was just `before` is kept."""
        now_s = self._clock()
        self._next.deeds.extend(deeds)
        if any(deed.kind == "rollback" for deed in deeds):
            self._demolished_s = {}  # Their snapshots are of a world that is no more.
        for deed in [deed for deed in deeds if deed.kind == "demolish"]:
            lately = self._demolished_s.items()
            self._demolished_s = {who: at for who, at in lately if now_s - at < self._every_s}
            if deed.player not in self._demolished_s:
                self._add(_Snapshot(before, deed.utc, "demolish"))
            self._demolished_s[deed.player] = now_s

    def begin(self, document: Document) -> Extras:
        """For the write of this document. A world that nobody plays makes none."""
        now_s = self._clock()
        if self._routine_s is None:
            self._routine_s = now_s
        elif now_s - self._routine_s >= self._every_s:
            self._routine_s = now_s
            self._add(_Snapshot(document, self._read_utc(), "play"))
        extras, self._next = self._next, Extras()
        return extras

    def finish(self, extras: Extras) -> None:
        """Answer for what was kept. What a failure left goes with the next write."""
        while extras.kept:
            name, reply = extras.kept.pop(0)
            reply(name)
        extras.asked += self._next.asked
        extras.unasked = self._next.unasked | extras.unasked
        extras.deeds += self._next.deeds
        self._next = extras

    def _add(self, snapshot: _Snapshot) -> None:
        self._next.unasked.setdefault(snapshot.reason, snapshot)
