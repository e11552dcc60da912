"""The names of the files that saving keeps in a world's folder. It leaves all others alone.

world.json                                the newest save
world.lock                                held by the host
backup-41.json                            one of the saves just before, by its counter
backup-0.json                             a copy that someone has brought in, to restore it
archive-20270102T030405Z-38-start.json    a dated copy: UTC, counter and reason
set-aside-1-world.json                    a file that could not be used, kept as it was found
history.jsonl, history-older.jsonl        who did what
world.json.tmp                            one of the above, still being written
"""

import re
from datetime import UTC, datetime
from itertools import count

from driftlands.save.retention import Archive

SAVE = "world.json"
BROUGHT_IN = "backup-0.json"
LOCK = "world.lock"
HISTORY = "history.jsonl"
OLDER_HISTORY = "history-older.jsonl"
TEMPORARY_SUFFIX = ".tmp"

_BACKUP = re.compile(r"backup-([0-9]+)\.json")
_ARCHIVE = re.compile(r"archive-([0-9]{8}T[0-9]{6}Z)-([0-9]+)-([a-z0-9-]+)\.json")
_SET_ASIDE = re.compile(r"set-aside-[0-9]+-.+\.json")


def backup_name(counter: int) -> str:
    return f"backup-{counter}.json"


def archive_name(archive: Archive) -> str:
    reason = "-".join(re.findall("[a-z0-9]+", archive.reason.lower())) or "other"
    when = datetime.fromtimestamp(archive.utc, UTC)
    return f"archive-{when:%Y%m%dT%H%M%SZ}-{archive.counter}-{reason}.json"


class Listing:
    """A folder's names, sorted into their kinds."""

    def __init__(self, names: list[str]) -> None:
        self.backups = {name: int(match[1]) for name in names if (match := _BACKUP.fullmatch(name))}
        self.own_backups = [name for name in self.backups if name != BROUGHT_IN]
        self.archives = {name: archive for name in names if (archive := _parse_archive(name))}
        self.set_aside = [name for name in names if _SET_ASIDE.fullmatch(name)]
        self.temporary = [name for name in names if _is_temporary(name)]

    @property
    def highest_counter(self) -> int:
        """The highest counter in any name, whatever state the file is in."""
        return max([0, *self.backups.values(), *(a.counter for a in self.archives.values())])

    def free_set_aside_name(self, name: str) -> str:
        """Where to move `name` without overwriting anything."""
        choices = (f"set-aside-{number}-{name}" for number in count(1))
        return next(choice for choice in choices if choice not in self.set_aside)


def _parse_archive(name: str) -> Archive | None:
    if (match := _ARCHIVE.fullmatch(name)) is None:
        return None
    try:
        when = datetime.fromisoformat(match[1])
    except ValueError:
        return None
    return Archive(int(match[2]), int(when.timestamp()), match[3])


def _is_temporary(name: str) -> bool:
    stem = name.removesuffix(TEMPORARY_SUFFIX)
    return stem != name and bool(stem == SAVE or _BACKUP.fullmatch(stem) or _parse_archive(stem))
