"""Tells a world from a copy of its folder, when both are there to be hosted."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from driftlands.errors import UserError
from driftlands.host.folders import Wanted
from driftlands.host.inspection import inspect

# Holds the name that the folder had when it was last hosted, which in a copy is not its own.
HOSTED_AS = "hosted-as.txt"


class _Glance(NamedTuple):
    name: str
    hosted_as: str
    seed: str
    join_code: str
    claim: tuple[bool, bool, int, int]


def note_hosted(path: Path, name: str) -> None:
    with suppress(OSError):  # The save that has just been made matters. This is only a hint.
        (path / HOSTED_AS).write_text(name, encoding="utf-8", errors="surrogateescape")


def find_copies(worlds: Mapping[str, Wanted]) -> dict[str, str]:
    """For each folder that is a copy of another of `worlds`, the sentences that say so."""
    if len(worlds) < 2:
        return {}
    glances = [each for name, wanted in worlds.items() if (each := _glance(name, wanted))]
    originals: list[_Glance] = []
    copies = {}
    for world in sorted(glances, key=lambda each: each.claim, reverse=True):
        for other in originals:
            # After `rotate-code` the codes differ, and a copy would let the old link in.
            is_stale = (world.hosted_as, world.seed) == (other.name, other.seed)
            if world.join_code == other.join_code or (
                is_stale and not worlds[world.name].was_named
            ):
                sign = "was copied from" if is_stale else "has the same join code as"
                copies[world.name] = (
                    f"{world.name} {sign} {other.name}. Keep copies in another folder. To play "
                    f"both, host {world.name} alone, once, with another --join-code."
                )
                break
        else:
            originals.append(world)
    return copies


def _glance(name: str, wanted: Wanted) -> _Glance | None:
    try:
        world = inspect(wanted.path)
    except UserError:
        return None  # It is new, or opening it will say what is wrong.
    hosted_as = ""
    with suppress(OSError):
        hosted_as = (wanted.path / HOSTED_AS).read_text("utf-8", "surrogateescape")
    # Failing all else, the one that was played on, and then the one without "copy" in its name.
    claim = (wanted.was_named, hosted_as == name, world.loaded.counter, -len(name))
    return _Glance(name, hosted_as, world.saved.meta.seed, world.saved.access.join_code, claim)
