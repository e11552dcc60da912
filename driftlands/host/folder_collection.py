"""Worlds that are folders: a `WorldCollection`."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from actors.session.admission import has_code
from actors.storage import parts
from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.host import admin_file
from driftlands.host.admin_file import HOSTS_NAME, NAME
from driftlands.host.collection import checked
from driftlands.host.copies import find_copies, last_hosted_as, note_hosted
from driftlands.host.discovery import MORE_WORLDS, Wanted
from driftlands.host.error_messages import saving_in
from driftlands.host.inspection import inspect
from driftlands.host.misplaced import misplaced_saves


class FolderCollection:
    """`parent` is the folder of `--worlds`. Without one, the first world's stands in for it."""

    def __init__(self, wanted: Mapping[str, Wanted], parent: Path | None = None) -> None:
        self._wanted = dict(wanted)
        self._home = parent or next(iter(wanted.values())).path
        self._parent = parent or self._home / MORE_WORLDS

    def names(self) -> list[str]:
        return sorted(self._wanted)

    def at_start(self) -> Mapping[str, bool]:
        return {name: each.was_named for name, each in self._wanted.items()}

    def world(self, name: str) -> WorldFolder:
        if name not in self._wanted:
            raise UserError(f"There is no world named {name!r:.60}.")
        return WorldFolder(self._wanted[name].path)

    def create(self, name: str) -> WorldFolder:
        path = self._parent / checked(name)
        with saving_in(self._parent):
            self._parent.mkdir(parents=True, exist_ok=True)
            if name not in map(str.lower, self.names()):
                with suppress(FileExistsError):
                    path.mkdir()
                    self._wanted[name] = Wanted(path, was_named=False)
                    return WorldFolder(path)
        raise UserError(f"The name {name} is taken. Choose another.")

    def discard(self, name: str) -> None:
        """Left there, it would be hosted as an empty world that anyone may join."""
        shutil.rmtree(self._wanted.pop(name).path, ignore_errors=True)

    def find(self, code: str) -> str | None:
        for name in self.names():
            with suppress(UserError):
                if has_code(inspect(self.world(name)).saved.access, code):
                    return name
        return None

    @contextmanager
    def hold(self, name: str, tell: Callable[[str], None]) -> Iterator[WorldFolder]:
        folder = self.world(name)
        if name in self._copies:
            raise UserError(self._copies[name])
        with folder.lock():
            for note in misplaced_saves(folder.path):
                tell(note)
            yield folder

    @contextmanager
    def publish(self, name: str | None, contact: admin_file.Contact) -> Iterator[None]:
        with ExitStack() as published:
            if name is None:
                with suppress(UserError):  # The folder of --worlds need not be writable.
                    file = admin_file.published(self._home, HOSTS_NAME, contact, self._home)
                    published.enter_context(file)
            else:
                if last_hosted_as(path := self._wanted[name].path) not in ("", name):
                    with saving_in(path):  # or the original's group would have the copy's console
                        parts.write_part(path, "token", None)
                note_hosted(path, name)
                published.enter_context(admin_file.published(path, NAME, contact, self._home))
            yield

    def read_part(self, name: str) -> bytes | None:
        return parts.read_part(self._home, f"host-{name}")

    def write_part(self, name: str, data: bytes | None) -> None:
        parts.write_part(self._home, f"host-{name}", data)

    @cached_property
    def _copies(self) -> Mapping[str, str]:
        """As things stood before any world was opened."""
        return find_copies(self._wanted)
