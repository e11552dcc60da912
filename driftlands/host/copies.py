"""Tells a world from a copy of its folder, when both are there to be hosted."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.host.discovery import Wanted
from driftlands.host.inspection import inspect

# Holds the name that the folder had when it was last hosted, which in a copy is not its own.
HOSTED_AS = "hosted-as.txt"


class _Glance(NamedTuple):
    name: str
    hosted_as: str
    seed: str
    join_code: str
    claim: tuple[int, ...]


def note_hosted(path: Path, name: str) -> None:
    with suppress(OSError):  # The save that has just been made matters. This is only a hint.
        (path / HOSTED_AS).write_text(name, encoding="utf-8", errors="surrogateescape")


def last_hosted_as(path: Path) -> str:
    with suppress(OSError):
        return (path / HOSTED_AS).read_text("utf-8", "surrogateescape")
    return ""


def find_copies(worlds: Mapping[str, Wanted]) -> dict[str, str]:
    """For each folder that is a copy of another of `worlds`, the sentences that say so."""
    if len(worlds) < 2:
        return {}
    glances = [each for name in worlds if (each := _glance(name, worlds))]
    originals: list[_Glance] = []
    copies = {}
    for world in sorted(glances, key=lambda each: each.claim, reverse=True):
        for other in originals:
            if sign := _sign_of_copy(world, other, worlds[world.name].was_named):
                copies[world.name] = (
                    f"{world.name} {sign} {other.name}. Keep copies in another folder. To play "
                    f"both, host {world.name} alone, once, with another --join-code."
                )
                break
        else:
            originals.append(world)
    return copies


def _sign_of_copy(world: _Glance, other: _Glance, was_named: bool) -> str | None:
    """After `rotate-code` the codes differ, and a copy would let the old link in.

    The seed alone proves nothing, since `--seed` can give one to several worlds.
    """
    is_astray = world.hosted_as != world.name and bool(world.hosted_as or other.hosted_as)
    is_stale = is_astray and world.seed == other.seed and not was_named
    if is_stale and world.hosted_as == other.name:
        return "was copied from"
    if world.join_code == other.join_code:
        return "has the same join code as"
    return "was last hosted elsewhere, and has the same seed as" if is_stale else None


def _glance(name: str, worlds: Mapping[str, Wanted]) -> _Glance | None:
    path, was_named = worlds[name]
    try:
        world = inspect(WorldFolder(path))
        made_ns = (path / world.loaded.source).stat().st_ctime_ns
    except (UserError, OSError):
        return None  # It is new, or opening it will say what is wrong.
    hosted_as = last_hosted_as(path)
    is_suffixed = any(name != other and name.startswith(other) for other in worlds)  # "x - Copy"
    claim = (was_named, hosted_as == name, world.loaded.counter, not is_suffixed, -made_ns)
    return _Glance(name, hosted_as, world.saved.meta.seed, world.saved.access.join_code, claim)
