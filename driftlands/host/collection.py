"""Wherever a host's worlds are kept, by name. `FolderCollection` is one such place."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from actors.storage.store import Parts, WorldStore
from driftlands.errors import UserError
from driftlands.host.admin_file import Contact

# Windows keeps these for devices, and a world must be able to move there.
_RESERVED = r"con|prn|aux|nul|com[0-9]|lpt[0-9]"


class WorldCollection(Parts, Protocol):
    """Each call blocks, and fails with a UserError. Its own parts are the host's token."""

    def names(self) -> list[str]:
        """Sorted."""

    def at_start(self) -> Mapping[str, bool]:
        """The worlds that a host opens as it starts, and whether it needs each in order to."""

    def world(self, name: str) -> WorldStore:
        """One of `names`, not locked."""

    def create(self, name: str) -> WorldStore:
        """A place for a new world, with no save yet. The name must be free and pass `checked`."""

    def discard(self, name: str) -> None:
        """Give up a place that `create` has just made, and that could not be filled."""

    def find(self, code: str) -> str | None:
        """The world whose save has this join code or recovery code."""

    def hold(self, name: str, tell: Callable[[str], None]) -> AbstractContextManager[WorldStore]:
        """Lock a world in order to host it. `tell` gets sentences for the operator."""

    def publish(self, name: str | None, contact: Contact) -> AbstractContextManager[None]:
        """Tell `driftlands admin` how to reach a world that has been opened, or else the host."""


def checked(name: str) -> str:
    """A new world's name, which must do in a URL, and for a folder on any system."""
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", name) or re.fullmatch(_RESERVED, name):
        raise UserError(
            f"{name!r:.60} cannot name a world. Use up to 40 of the small letters a to z, digits "
            "and hyphens, such as our-island. The name that players see can be anything."
        )
    return name
