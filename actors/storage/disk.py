"""The few steps that saving asks of a disk, so that a simulated one can fail between any two."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

import filelock

# Windows refuses to replace a file that a virus scanner or an indexer has open.
REPLACE_RETRY_DELAYS_S = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


class Disk(Protocol):
    """Each step fails with OSError. Data and names outlive a power cut only once synced."""

    def make_folder(self, folder: Path) -> None:
        """Make the folder and its parents, durably, unless it exists."""

    def lock(self, path: Path) -> AbstractContextManager[None]:
        """Hold `path` exclusively, in a writable folder. BlockingIOError if someone else does."""

    def list_names(self, folder: Path) -> list[str]:
        """The names in the folder, sorted."""

    def size(self, path: Path) -> int:
        """In bytes."""

    def read(self, path: Path) -> bytes:
        """The whole file."""

    def write(self, path: Path, data: bytes) -> None:
        """Create or overwrite the file."""

    def append(self, path: Path, data: bytes) -> None:
        """Add to the file's end, creating it if need be."""

    def sync_file(self, path: Path) -> None:
        """Make the file's data durable."""

    def link(self, source: Path, target: Path) -> None:
        """Give the file a second name, which must be free. Some file systems cannot."""

    def replace(self, source: Path, target: Path) -> None:
        """Rename atomically, over `target` if it exists."""

    def remove(self, path: Path) -> None:
        """Delete the file."""

    def sync_folder(self, folder: Path) -> None:
        """Make the folder's names durable."""


class RealDisk:
    """The operating system's Disk."""

    def make_folder(self, folder: Path) -> None:
        missing = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        for path in missing:
            self.sync_folder(path.parent)

    @contextmanager
    def lock(self, path: Path) -> Iterator[None]:
        # A lock file left from better days would open even in a read-only folder.
        if not os.access(path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path.parent))
        # A soft lock would outlive a killed host, and shut its owner out.
        lock = filelock.FileLock(path, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise BlockingIOError(errno.EAGAIN, "Locked by another process", str(path)) from None
        try:
            yield
        finally:
            lock.release()

    def list_names(self, folder: Path) -> list[str]:
        return sorted(path.name for path in folder.iterdir())

    def size(self, path: Path) -> int:
        return path.stat().st_size

    def read(self, path: Path) -> bytes:
        return path.read_bytes()

    def write(self, path: Path, data: bytes) -> None:
        path.write_bytes(data)

    def append(self, path: Path, data: bytes) -> None:
        with path.open("ab") as file:
            file.write(data)

    def sync_file(self, path: Path) -> None:
        _sync(path, os.O_WRONLY)

    def link(self, source: Path, target: Path) -> None:
        os.link(source, target)

    def replace(self, source: Path, target: Path) -> None:
        for delay_s in REPLACE_RETRY_DELAYS_S:
            try:
                source.replace(target)
            except PermissionError:
                time.sleep(delay_s)
            else:
                return
        source.replace(target)

    def remove(self, path: Path) -> None:
        path.unlink()

    def sync_folder(self, folder: Path) -> None:
        if sys.platform == "win32":
            return  # Windows cannot open a folder as a file.
        try:
            _sync(folder, os.O_RDONLY)
        except OSError as error:
            # Some shared folders have no such operation, and would otherwise never save.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        _flush_to_medium(descriptor)
    finally:
        os.close(descriptor)


def _flush_to_medium(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS fsync stops at the drive's cache. Network volumes offer nothing better.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):
                raise
        else:
            return
    os.fsync(descriptor)
