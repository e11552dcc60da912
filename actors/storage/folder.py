"""A world's folder: its lock, save, backups, archives and history. `names` lists the files.

Every file is written under a temporary name, synced, and only then renamed, so a name always
stands for a whole file. All of this blocks: call it in a thread, and from one at a time.
"""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from actors.storage import history_file, parts
from actors.storage.disk import Disk, RealDisk
from actors.storage.names import (
    BROUGHT_IN,
    LOCK,
    SAVE,
    TEMPORARY_SUFFIX,
    Listing,
    archive_name,
    backup_name,
)
from actors.storage.saves import OVER_THE_LIMIT, candidates_among, sealed, thinned_out
from actors.storage.store import Candidate, Found, Loaded
from driftlands.errors import UserError
from driftlands.save.envelope import MAX_SAVE_BYTES, Damaged, Document, NewerFormat, unseal
from driftlands.save.history import Deed
from driftlands.save.retention import Archive
from driftlands.save.snapshots import choose

BACKUPS_KEPT = 3

_REAL_DISK = RealDisk()


class _Survey(msgspec.Struct, frozen=True):
    listing: Listing
    newest: Loaded | None
    unusable: dict[str, str]  # by name: the words that complete "The file ..."


class _Rotation(msgspec.Struct):
    """What a writer remembers, so that a write need not read the folder."""

    highest_counter: int
    saved_counter: int | None  # of world.json, if there is one
    backups: list[str]  # oldest first


class WorldFolder:
    """One world's files, and a `WorldStore`."""

    def __init__(self, path: Path, disk: Disk = _REAL_DISK) -> None:
        self.path = path
        self._disk = disk
        self._rotation: _Rotation | None = None

    @property
    def where(self) -> str:
        return str(self.path)

    @property
    def address(self) -> str:
        # The Store's Python keeps its files elsewhere than it says, until they are resolved.
        return str(self.path.resolve())

    def read_part(self, name: str) -> bytes | None:
        return parts.read_part(self.path, name)

    def write_part(self, name: str, data: bytes | None) -> None:
        parts.write_part(self.path, name, data)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Make the folder if need be, and keep every other host out of it."""
        with ExitStack() as held:
            with self._explaining_errors():
                self._disk.make_folder(self.path)
                held.enter_context(self._disk.lock(self.path / LOCK))
            self._rotation = None  # Another host may have written since this one last did.
            yield

    def load(self, *, repair: bool = True) -> Loaded | None:
        """The newest whole save, or None for a new world. UserError if it is neither.

        With `repair`, files that cannot be used are set aside; without it, nothing is changed.
        """
        with self._explaining_errors():
            survey = self._survey()
            newest = self._newest_unless_new(survey)
            moved = self._repair(survey)[1] if repair else {}
        if newest is None:
            return None
        notes = [
            f"{name} {problem}" + (f", and was kept as {moved[name]}." if repair else ".")
            for name, problem in survey.unusable.items()
        ]
        if newest.source != SAVE:
            if SAVE not in survey.unusable:
                notes.append(f"{SAVE} is missing.")
            notes.append(f"Using {newest.source} (save {newest.counter}) in place of {SAVE}.")
        return msgspec.structs.replace(newest, notes=tuple(notes))

    def write(self, document: Document) -> None:
        """Make `document` the save, durably. After an OSError there is still a whole save."""
        rotation = self._rotation = self._rotation or self._resume()
        counter = rotation.highest_counter + 1
        with self._staged(SAVE, sealed(document, counter)):
            self._back_up(rotation)
        rotation.highest_counter = rotation.saved_counter = counter
        self._disk.sync_folder(self.path)
        while len(rotation.backups) > BACKUPS_KEPT:
            self._discard(rotation.backups.pop(0))

    def archive(self, now_utc: int, reason: str) -> str | None:
        """Copy the newest whole save, if any, byte for byte, and return the copy's name."""
        newest = self._survey().newest
        if newest is None:
            return None
        data = self._disk.read(self.path / newest.source)
        return self._shelve(Archive(newest.counter, now_utc, reason), data)

    def keep(self, document: Document, utc: int, reason: str) -> str:
        """Archive a document that may never have been the save. It takes a counter of its own."""
        rotation = self._rotation = self._rotation or self._resume()
        counter = rotation.highest_counter = rotation.highest_counter + 1
        return self._shelve(Archive(counter, utc, reason), sealed(document, counter))

    def find(self, choice: str, now_utc: int) -> Found:
        with self._explaining_errors():
            archives = self._list().archives
            name = choose(archives, choice, now_utc)
            return Found(name, archives[name].utc, self._chosen(name))

    def add_history(self, deeds: Sequence[Deed]) -> None:
        history_file.add(self._disk, self.path, deeds)

    def history(self) -> list[Deed]:
        with self._explaining_errors():
            return list(history_file.read(self._disk, self.path))

    def candidates(self) -> list[Candidate]:
        """Every save, backup, archive and set-aside file: the whole ones first, newest first."""
        with self._explaining_errors():
            listing = self._list()
            names = [SAVE, *listing.backups, *listing.archives, *listing.set_aside]
            return candidates_among(names, listing.archives, self._read)

    def restore(
        self, name: str, now_utc: int, amend: Callable[[Document], Document] = lambda same: same
    ) -> str | None:
        """Make the candidate `name` the save, amended. Returns the old one's archive's name."""
        with self._explaining_errors():
            if name not in [candidate.name for candidate in self.candidates()]:
                raise UserError(f"{self.path} has no save, backup or archive named {name!r}.")
            document = amend(self._chosen(name))
            self._repair(self._survey())
            displaced = self.archive(now_utc, "restore")
            self.write(document)
        return displaced

    def _chosen(self, name: str) -> Document:
        try:
            return self._read(name).document
        except Damaged as error:
            raise UserError(f"{self.path / name} {error}. Choose another.") from None

    def _shelve(self, archive: Archive, data: bytes) -> str:
        name = archive_name(archive)
        self._put(name, data)
        self._disk.sync_folder(self.path)
        with suppress(OSError):  # as in `_discard`
            for doomed in thinned_out(self._list().archives, self._size, name):
                self._discard(doomed)
        return name

    def _list(self) -> Listing:
        try:
            return Listing(self._disk.list_names(self.path))
        except FileNotFoundError:
            return Listing([])

    def _size(self, name: str) -> int:
        return self._disk.size(self.path / name)

    def _read(self, name: str) -> Loaded:
        if self._size(name) > MAX_SAVE_BYTES:
            raise Damaged(f"is {OVER_THE_LIMIT}")
        try:
            counter, document = unseal(self._disk.read(self.path / name))
        except NewerFormat as error:
            raise NewerFormat(f"{self.path / name}: {error}") from None
        return Loaded(document, counter, name)

    def _survey(self) -> _Survey:
        listing = self._list()
        whole: dict[str, Loaded] = {}
        unusable: dict[str, str] = {}
        # The save is read last, so that a running host cannot make it seem older than a backup.
        # A copy from elsewhere counts its saves apart, so it is no rival to the world's own.
        for names in ([*listing.own_backups, SAVE], [*listing.archives, BROUGHT_IN]):
            for name in names:
                try:
                    whole[name] = self._read(name)
                except FileNotFoundError:
                    continue
                except Damaged as error:
                    unusable[name] = str(error)
            if whole:
                break
        newest = max(whole.values(), key=lambda s: (s.counter, s.source == SAVE), default=None)
        if newest and SAVE in whole and newest.source != SAVE:
            # Someone copied it in by hand, so it may be their only copy.
            unusable[SAVE] = "is older than a backup (`driftlands world restore` goes back to one)"
        return _Survey(listing, newest, unusable)

    def _newest_unless_new(self, survey: _Survey) -> Loaded | None:
        if survey.newest is None and (survey.unusable or survey.listing.set_aside):
            raise UserError(
                f"The world in {self.path} has no whole save, backup or archive: "
                f"{SAVE} {survey.unusable.get(SAVE, 'is missing')}. "
                f"Nothing was changed. Put back a copy of {SAVE}, or host another folder."
            )
        return survey.newest

    def _repair(self, survey: _Survey) -> tuple[_Rotation, dict[str, str]]:
        """Clear the way for writing. Also returns the new name of each file set aside."""
        listing, newest = survey.listing, survey.newest
        moved = {name: listing.free_set_aside_name(name) for name in survey.unusable}
        for name, new_name in moved.items():
            self._disk.replace(self.path / name, self.path / new_name)
        if moved:
            self._disk.sync_folder(self.path)
        for name in listing.temporary:
            self._discard(name)
        self._rotation = _Rotation(
            highest_counter=max(listing.highest_counter, newest.counter if newest else 0),
            saved_counter=newest.counter if newest and newest.source == SAVE else None,
            backups=sorted(
                {*listing.own_backups} - {*moved}, key=lambda n: (listing.backups[n], n)
            ),
        )
        return self._rotation, moved

    def _resume(self) -> _Rotation:
        """Stand in for a `load` that the caller skipped, so that a write buries nothing."""
        survey = self._survey()
        self._newest_unless_new(survey)
        return self._repair(survey)[0]

    def _back_up(self, rotation: _Rotation) -> None:
        """Give the outgoing save a second name: renaming it would leave an instant with none."""
        if rotation.saved_counter is None:
            return
        name = backup_name(rotation.saved_counter)
        if name in rotation.backups:
            return
        try:
            self._disk.link(self.path / SAVE, self.path / name)
        except FileNotFoundError:
            return  # Someone deleted the save, which makes this write all the more urgent.
        except OSError:
            self._put(name, self._disk.read(self.path / SAVE))  # FAT has no hard links.
        rotation.backups.append(name)

    @contextmanager
    def _staged(self, name: str, data: bytes) -> Iterator[None]:
        """Write and sync `data` under a temporary name, run the block, then rename it to `name`."""
        temporary = self.path / (name + TEMPORARY_SUFFIX)
        try:
            self._disk.write(temporary, data)
            self._disk.sync_file(temporary)
            yield
            self._disk.replace(temporary, self.path / name)
        except FileNotFoundError:
            raise OSError(errno.ENOENT, "its folder was moved or deleted: put it back") from None
        except OSError:
            self._discard(temporary.name)
            raise

    def _put(self, name: str, data: bytes) -> None:
        with self._staged(name, data):
            pass

    def _discard(self, name: str) -> None:
        # Tidying must never fail a save. Whatever stays is found again at the next start.
        with suppress(OSError):
            self._disk.remove(self.path / name)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except BlockingIOError:
            raise UserError(
                f"Another host has the world in {self.path} open: stop that host, have it "
                "let go with `driftlands admin close`, or use another folder."
            ) from None
        except (FileExistsError, NotADirectoryError):
            raise UserError(
                f"{self.path} is a file or a broken link, or lies under one: name a world's folder."
            ) from None
        except OSError as error:
            denied = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
            cause = "is read-only or not yours" if denied else f"failed ({error.strerror})"
            raise UserError(
                f"{error.filename or self.path} {cause}: mend that, or use another folder."
            ) from None
