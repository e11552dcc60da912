"""Saves that someone has put in or near a world's folder, where the host would not look."""

from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from actors.storage.names import BROUGHT_IN, SAVE, Listing
from driftlands.errors import UserError

_MARK, _MARK_WITHIN_BYTES = b'"save_format_version"', 256
_PACKED = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz")
_MOST_FILES = 500  # A mistyped --world may be someone's whole home folder.


def misplaced_saves(path: Path) -> list[str]:
    """Sentences for the operator. Raises UserError where a new world would hide the mistake."""
    listing = Listing([file.name for file in _files(path, "*")])
    kept = {*listing.backups, *listing.archives, *listing.set_aside}
    own = {path / name for name in (SAVE, *kept, *listing.temporary)}
    if kept or (path / SAVE).exists():
        if (path / SAVE).exists():
            own.discard(path / BROUGHT_IN)
        return [
            f"{file.name} is a save, but is not in use. To go back to it, stop the host, and pick "
            f"it in `driftlands world restore` under the name {BROUGHT_IN}."
            for file in _files(path, "*")
            if file not in own and _is_save(file)
        ]
    # Of a whole world's folder, the file to point to is the save, and not an old snapshot.
    for file in sorted(_files(path, "*", "*/*", "*/*/*"), key=lambda file: file.name != SAVE):
        if file not in own and (_is_save(file) or (file.parent == path and _is_packed(file))):
            raise UserError(
                f"{path} has no {SAVE}, but there is {file}. To host that, {_cure(file, path)}. "
                "For a new world, name an empty folder."
            )
    return [
        f"This is a new world, since its folder has no {SAVE}.",
        *(
            f"{file} is a save, but lies outside that folder."
            for file in _files(path.parent, "*")
            if _is_save(file)
        ),
    ]


def _cure(file: Path, path: Path) -> str:
    if file.name == SAVE:
        return f"give --world {file.parent}"
    return f"{'unpack its save as' if _is_packed(file) else 'move it to'} {path / SAVE}"


def _is_packed(file: Path) -> bool:
    return file.suffix.lower() in _PACKED


def _files(folder: Path, *patterns: str) -> list[Path]:
    with suppress(OSError):
        return sorted(islice(chain.from_iterable(map(folder.glob, patterns)), _MOST_FILES))
    return []


def _is_save(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return _MARK in opened.read(_MARK_WITHIN_BYTES)
    return False
