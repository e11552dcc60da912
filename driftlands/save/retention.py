"""Which archives to keep.

Archives are thinned to the first of each three minutes, hour, day and week. Keeping the first means
that a burst of new ones displaces nothing. Only periods that have an archive count, and they are
ordered by save counter, so neither a year's absence nor a wrong clock empties the shelf.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise

import msgspec

# Any other reason marks the last copy from before some change, and is thinned only by its own kind.
ROUTINE_REASONS = frozenset({"start", "play", "hourly"})
RECENT_ROUTINE = 1
RECENT_PER_OTHER_REASON = 10
PERIODS = ((180, 20), (3600, 24), (86_400, 14), (7 * 86_400, 26))  # (seconds, how many to keep)
MAX_SHELF_BYTES = 128 << 20


class Archive(msgspec.Struct, frozen=True, order=True):
    """A dated copy of a save. Archives sort oldest first."""

    counter: int
    utc: int
    reason: str


def surplus(archives: Iterable[Archive]) -> list[Archive]:
    """The archives to delete."""
    series: defaultdict[str | None, list[Archive]] = defaultdict(list)
    for archive in sorted(archives):
        series[None if archive.reason in ROUTINE_REASONS else archive.reason].append(archive)
    doomed: list[Archive] = []
    for reason, members in series.items():
        kept = set(members[-(RECENT_ROUTINE if reason is None else RECENT_PER_OTHER_REASON) :])
        for period_s, count in PERIODS:
            kept.update(_first_of_each_period(members, period_s)[-count:])
        doomed += [archive for archive in members if archive not in kept]
    return doomed


def over_budget(sizes: Mapping[Archive, int], max_bytes: int = MAX_SHELF_BYTES) -> list[Archive]:
    """Those to delete so that the rest fit, but never the newest.

    Routine ones go first, and of those the one that is closest to an older one, for its age.
    """
    kept = sorted(sizes)
    while len(kept) > 1 and sum(sizes[each] for each in kept) > max_bytes:
        gaps = {kept[0]: float("inf")} | {
            each: abs(each.utc - older.utc) / (abs(kept[-1].utc - each.utc) + 1)
            for older, each in pairwise(kept[:-1])
        }
        kept.remove(min(gaps, key=lambda each: (each.reason not in ROUTINE_REASONS, gaps[each])))
    return [each for each in sizes if each not in kept]


def _first_of_each_period(archives: list[Archive], period_s: int) -> list[Archive]:
    return [next(run) for _, run in groupby(archives, lambda archive: archive.utc // period_s)]
