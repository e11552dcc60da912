"""A disk in memory that is as unkind as a real one is allowed to be.

A file's data is durable once the file is synced, and its name once the folder is. At a power cut
each unsynced change of name happens or not, whatever the others do, and unsynced data is kept,
lost, cut short or partly zeroed. The seed decides.
"""

import errno
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


class PowerLoss(BaseException):
    """The machine died. Not an Exception, because no handler would have run."""


@dataclass
class _File:
    data: bytes = b""
    synced: bytes = b""


_Renaming = dict[Path, _File | None]  # one atomic change of names; None removes a name


class FakeDisk:
    """A `Disk` for the simulator. After a PowerLoss it is at once the rebooted machine's disk."""

    def __init__(self, seed: int = 0) -> None:
        self.full = False  # while set, a write stores half of its data and fails
        self.steps = 0  # every call of a Disk method is one
        self._random = random.Random(seed)
        self._fatal_step: int | None = None
        self._folders: set[Path] = set()
        self._locks: dict[Path, object] = {}
        self._files: dict[Path, _File] = {}
        self._durable: dict[Path, _File] = {}
        self._unsynced: list[tuple[Path, _Renaming]] = []  # each with its folder, oldest first

    def lose_power_at(self, step: int | None) -> None:
        """Raise PowerLoss in place of the `step`th coming step: 1 is the next, None is never."""
        self._fatal_step = None if step is None else self.steps + step

    def lose_power(self) -> None:
        """Cut the power now, between steps, and reboot."""
        for _, renaming in self._unsynced:
            if self._random.random() < 0.5:
                _apply(renaming, self._durable)
        for file in self._durable.values():
            if file.data != file.synced:
                file.data = file.synced = self._tear(file)
        self._files = dict(self._durable)
        self._unsynced.clear()
        self._locks.clear()
        self._fatal_step = None

    def make_folder(self, folder: Path) -> None:
        self._step()
        self._folders.update((folder, *folder.parents))

    @contextmanager
    def lock(self, path: Path) -> Iterator[None]:
        self._step()
        if path in self._locks:
            raise _error(errno.EAGAIN, path)
        holder = self._locks[path] = object()
        try:
            yield
        finally:
            # A power cut may have passed the lock on to the next host.
            if self._locks.get(path) is holder:
                del self._locks[path]

    def list_names(self, folder: Path) -> list[str]:
        self._step()
        self._require_folder(folder)
        return sorted(path.name for path in self._files if path.parent == folder)

    def size(self, path: Path) -> int:
        self._step()
        return len(self._file(path).data)

    def read(self, path: Path) -> bytes:
        self._step()
        return self._file(path).data

    def write(self, path: Path, data: bytes) -> None:
        self._store(path, b"", data)

    def append(self, path: Path, data: bytes) -> None:
        self._store(path, self._files.get(path, _File()).data, data)

    def _store(self, path: Path, kept: bytes, data: bytes) -> None:
        self._step()
        self._require_folder(path.parent)
        if path not in self._files:
            self._rename(path.parent, {path: _File()})
        self._files[path].data = kept + (data[: len(data) // 2] if self.full else data)
        if self.full:
            raise _error(errno.ENOSPC, path)

    def sync_file(self, path: Path) -> None:
        self._step()
        file = self._file(path)
        file.synced = file.data

    def link(self, source: Path, target: Path) -> None:
        self._step()
        file = self._file(source)
        if target in self._files:
            raise _error(errno.EEXIST, target)
        self._rename(target.parent, {target: file})

    def replace(self, source: Path, target: Path) -> None:
        self._step()
        self._rename(target.parent, {source: None, target: self._file(source)})

    def remove(self, path: Path) -> None:
        self._step()
        self._file(path)
        self._rename(path.parent, {path: None})

    def sync_folder(self, folder: Path) -> None:
        self._step()
        for changed, renaming in self._unsynced:
            if changed == folder:
                _apply(renaming, self._durable)
        self._unsynced = [entry for entry in self._unsynced if entry[0] != folder]

    def _step(self) -> None:
        self.steps += 1
        if self.steps == self._fatal_step:
            self.lose_power()
            raise PowerLoss

    def _file(self, path: Path) -> _File:
        if path not in self._files:
            raise _error(errno.ENOENT, path)
        return self._files[path]

    def _require_folder(self, folder: Path) -> None:
        if folder not in self._folders:
            raise _error(errno.ENOENT, folder)

    def _rename(self, folder: Path, renaming: _Renaming) -> None:
        _apply(renaming, self._files)
        self._unsynced.append((folder, renaming))

    def _tear(self, file: _File) -> bytes:
        head = file.data[: self._random.randint(0, len(file.data))]
        return self._random.choice(
            (file.data, file.synced, head, head.ljust(len(file.data), b"\0"))
        )


def _apply(renaming: _Renaming, files: dict[Path, _File]) -> None:
    for path, file in renaming.items():
        if file is None:
            files.pop(path, None)
        else:
            files[path] = file


def _error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), str(path))
