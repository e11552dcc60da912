"""Which archives to keep.

Archives are thinned to the first of each hour, day and week. Keeping the first means that a burst
of new ones displaces nothing. Only periods that have an archive count, and they are ordered by save
counter, so neither a year's absence nor a wrong clock empties the shelf.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

import msgspec

# Any other reason marks the last copy from before some change, and is thinned only by its own kind.
ROUTINE_REASONS = frozenset({"start", "hourly"})
RECENT_ROUTINE = 1
RECENT_PER_OTHER_REASON = 10
PERIODS = ((3600, 24), (86_400, 14), (7 * 86_400, 26))  # (length in seconds, how many to keep)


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


def _first_of_each_period(archives: list[Archive], period_s: int) -> list[Archive]:
    return [next(run) for _, run in groupby(archives, lambda archive: archive.utc // period_s)]
