"""What the files must agree on, beyond each value's own type and range.

A check runs whenever the files that it needs allow, so that one mistake hides as few as it can.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from driftlands.content import suiting
from driftlands.content.checks import (
    economy,
    entries,
    island,
    lands,
    lighthouse,
    limits,
    references,
    wardens,
)
from driftlands.content.files import FILE_SHAPES, Files
from driftlands.content.kinds import Kinds
from driftlands.content.problems import Problem

Check = Callable[[Files], Iterable[Problem]]

# These can work on a table that lacks its faulty entries.
_LOCAL: tuple[tuple[Check, str], ...] = (
    (entries.items, "items gear"),
    (entries.structures, "structures"),
    (entries.nodes, "nodes items"),
    (wardens.forms, "enemies"),
    (wardens.lairs, "enemies lands lighthouse"),
    (wardens.caches, "enemies items"),
    (entries.loot, "enemies items"),
    (entries.hazards, "enemies lands"),
    (lighthouse.gates, "lighthouse recipes structures frames player"),
    (limits.connection, "netcode"),
    (limits.client, "client"),
    (limits.bag, "netcode player"),
    (limits.strike_windup, "netcode player"),
    (limits.spark_windups, "netcode sparks"),
    (island.terrain, "home"),
)


def run_checks(
    decoded: Mapping[str, Any],
    tree: Mapping[str, Any],
    faulty: Collection[str | int],
    kinds: Kinds,
    seeds: int,
) -> list[Problem]:
    """`decoded` is what could be made of `tree`. `faulty` are the files with errors so far."""
    files = Files(*(decoded.get(stem) for stem in FILE_SHAPES))  # type: ignore[arg-type]
    problems = list(references.check(decoded, tree))
    of_kinds: tuple[tuple[Check, str], ...] = (
        (partial(entries.enemies, kinds=kinds), "enemies"),
        (partial(entries.sparks, kinds=kinds), "sparks"),
    )
    for check, needs in (*of_kinds, *_LOCAL):
        if all(stem in decoded for stem in needs.split()):
            problems += check(files)

    # These would report mere echoes of an earlier error, so they need their files to be sound.
    whole: tuple[tuple[Check, str], ...] = (
        (partial(suiting.problems, kinds=kinds), "mutations sparks"),
        (island.sockets, "home tide lands"),
        (lighthouse.shards, "lighthouse lands tide combat"),
        (economy.obtainable, "items recipes structures nodes enemies lands gear lighthouse"),
        (economy.first_evening, "items recipes structures nodes enemies lands tide"),
        (partial(lands.room, seeds=seeds), "lands nodes enemies recipes combat"),
    )
    unsound = {*faulty, *(problem.path[0] for problem in problems if not problem.is_warning)}
    for check, needs in whole:
        if all(stem in decoded and stem not in unsound for stem in needs.split()):
            problems += check(files)
    return problems
