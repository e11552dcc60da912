"""All that a running world asks of wherever it is kept. `WorldFolder` is one such place."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from driftlands.save.envelope import Document
from driftlands.save.history import Deed


class Found(NamedTuple):
    name: str
    utc: int
    document: Document


class Store(Protocol):
    """Each call blocks. Those that write raise OSError, and come from one thread at a time."""

    def write(self, document: Document) -> None:
        """Make it the save, durably. After a failure there is still a whole save."""

    def keep(self, document: Document, utc: int, reason: str) -> str:
        """Make it a snapshot, durably, thin the others, and return its name."""

    def add_history(self, deeds: Sequence[Deed]) -> None:
        """The oldest deeds give way."""

    def find(self, choice: str, now_utc: int) -> Found:
        """The snapshot with this name, reason or age. UserError if there is no whole one."""
