"""All that is asked of wherever a world is kept. `WorldFolder` is one such place."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

import msgspec

from driftlands.save.envelope import Document
from driftlands.save.history import Deed
from driftlands.save.snapshots import Summary


class Found(NamedTuple):
    name: str
    utc: int
    document: Document


class Loaded(msgspec.Struct, frozen=True):
    """A whole save, the name of the file that held it, and sentences on anything amiss."""

    document: Document
    counter: int
    source: str
    notes: tuple[str, ...] = ()


class Candidate(msgspec.Struct, frozen=True):
    """A file that one might restore. One that is not whole has a `problem` and no counter.

    An archive has the time and `reason` in its name, and any other file its tide's time.
    """

    name: str
    counter: int | None
    whole: bool
    problem: str | None = None
    utc: int | None = None
    reason: str | None = None
    summary: Summary | None = None


class Store(Protocol):
    """What a running world needs.

    Each call blocks. Those that write raise OSError, and come from one thread at a time.
    """

    def write(self, document: Document) -> None:
        """Make it the save, durably. After a failure there is still a whole save."""

    def keep(self, document: Document, utc: int, reason: str) -> str:
        """Make it a snapshot, durably, thin the others, and return its name."""

    def add_history(self, deeds: Sequence[Deed]) -> None:
        """The oldest deeds give way."""

    def find(self, choice: str, now_utc: int) -> Found:
        """The snapshot with this name, reason or age. UserError if there is no whole one."""


class Parts(Protocol):
    """Small documents by name, such as `settings`. No snapshot has them, and any thread may ask."""

    def read_part(self, name: str) -> bytes | None:
        """None if there is none. Raises UserError."""

    def write_part(self, name: str, data: bytes | None) -> None:
        """Replace it whole and durably, or with None remove it. It needs no lock."""


class WorldStore(Store, Parts, Protocol):
    """The whole of one world. Hold `lock()` for whatever writes a save, as `load` may."""

    @property
    def where(self) -> str:
        """Completes "The world in ...", in the operator's own terms."""

    @property
    def address(self) -> str:
        """The same, spelt out in full."""

    def lock(self) -> AbstractContextManager[None]:
        """Keep every other writer out. UserError if one is in."""

    def load(self, *, repair: bool = True) -> Loaded | None:
        """The newest whole save, or None for a new world. UserError if it is neither."""

    def archive(self, now_utc: int, reason: str) -> str | None:
        """Make a snapshot of the newest whole save, if any, and return its name."""

    def history(self) -> list[Deed]:
        """Oldest first."""

    def candidates(self) -> list[Candidate]:
        """The save and all that could take its place: the whole ones first, newest first."""

    def restore(
        self, name: str, now_utc: int, amend: Callable[[Document], Document] = ...
    ) -> str | None:
        """Make the candidate `name` the save, amended. Returns the old one's snapshot's name."""
