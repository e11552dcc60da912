"""Which folders to host."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from actors.storage.names import LOCK, SAVE, Listing
from driftlands.errors import UserError

MORE_WORLDS = "more-worlds"
"""Without --worlds, those that the console adds go here, in the first world's folder."""


class Wanted(NamedTuple):
    """The host does not start without a world that was named, but does without one it found."""

    path: Path
    was_named: bool


def worlds_to_host(
    named: Sequence[Path], parent: Path | None, tell: Callable[[str], None]
) -> dict[str, Wanted]:
    """By name, which is the folder's."""
    wanted = [Wanted(path, was_named=True) for path in named]
    wanted += _worlds_in(parent, tell) if parent else []
    if not wanted and parent and (parent / SAVE).is_file():
        raise UserError(f"{parent} is itself a world. Name it with --world, not --worlds.")
    if not wanted:
        raise UserError(f"--worlds {parent} has no worlds. Make an empty folder there for each.")
    worlds: dict[str, Wanted] = {}
    for each in wanted:
        real = _real(each.path)
        first = worlds.setdefault(real.name, each).path
        if _real(first) != real:
            raise UserError(f"{first} and {each.path} are both named {real.name}. Rename one.")
    return worlds


def added_to(worlds: Mapping[str, Wanted], tell: Callable[[str], None]) -> dict[str, Wanted]:
    """Those that the console has added to a host of these, which had no --worlds."""
    found = added_in(next(iter(worlds.values())).path, tell)
    return {each.path.name: each for each in found if each.path.name not in worlds}


def added_in(folder: Path, tell: Callable[[str], None] = lambda _: None) -> list[Wanted]:
    parent = folder / MORE_WORLDS
    return _worlds_in(parent, tell) if os.path.isdir(parent) else []  # noqa: PTH112 (never raises)


def left_out(worlds: Mapping[str, Wanted]) -> list[str]:
    """A sentence for each added world that lies in one of these, and is not itself among them."""
    hosted = {_real(each.path) for each in worlds.values()}
    return [
        f"Not hosting {added.path}. To host it, name it with --world, or move it under --worlds."
        for each in worlds.values()
        for added in added_in(each.path)
        if _real(added.path) not in hosted
    ]


def _worlds_in(parent: Path, tell: Callable[[str], None]) -> list[Wanted]:
    found = []
    for path in sorted(parent.iterdir()):
        if not path.is_dir() or path.name.startswith(".") or path.name == "lost+found":
            continue
        if _is_world_or_empty(path):
            found.append(Wanted(path, was_named=False))
        else:
            tell(f"Leaving {path} alone: it holds other files, and no world.")
    return found


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links for the opening to explain."""
    return Path(os.path.realpath(path))


def _is_world_or_empty(path: Path) -> bool:
    try:
        names = [each.name for each in path.iterdir() if not each.name.startswith(".")]
    except OSError:
        return True  # Opening it will say what is wrong.
    kept = Listing(names)
    return not names or any((SAVE in names, LOCK in names, kept.backups, kept.archives))
