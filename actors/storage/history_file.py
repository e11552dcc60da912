"""A world's history on disk: a JSON line for each deed, in one file and the one before it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from actors.storage.disk import Disk
from actors.storage.names import HISTORY, OLDER_HISTORY
from driftlands.save.history import Deed

MAX_FILE_BYTES = 2 << 20


def add(disk: Disk, folder: Path, deeds: Sequence[Deed]) -> None:
    """Not synced: a kill loses none of it, and a power cut only its end."""
    with suppress(FileNotFoundError):
        if disk.size(folder / HISTORY) >= MAX_FILE_BYTES:
            disk.replace(folder / HISTORY, folder / OLDER_HISTORY)
    # The line break comes first, so that a line which was cut short spoils no other.
    disk.append(folder / HISTORY, b"".join(b"\n" + msgspec.json.encode(deed) for deed in deeds))


def read(disk: Disk, folder: Path) -> Iterator[Deed]:
    """Oldest first."""
    for name in (OLDER_HISTORY, HISTORY):
        with suppress(FileNotFoundError):
            yield from deeds_from(disk.read(folder / name))


def deeds_from(lines: bytes) -> Iterator[Deed]:
    for line in filter(None, lines.splitlines()):
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            yield msgspec.json.decode(line, type=Deed)
