"""Several hosts' logs as one, in the order of their timestamps."""

import heapq
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import itemgetter

from driftlands.playtest.reader import line_batches

_TIMESTAMP = re.compile(r'"timestamp": ?"([^"]*)"')
_BATCH_LINES = 1000


def merged(reads: Sequence[Callable[[], bytes]]) -> Callable[[], bytes]:
    """Each gives the next bytes of a log, or none at its end, and so does the result."""
    lines = heapq.merge(*map(_stamped, reads), key=itemgetter(0))
    return lambda: "".join(f"{line}\n" for _, line in islice(lines, _BATCH_LINES)).encode()


def _stamped(read: Callable[[], bytes]) -> Iterator[tuple[str, str]]:
    """A line with no time stays behind the one before it."""
    timestamp = ""
    for batch in line_batches(read):
        for line in batch:
            if found := _TIMESTAMP.search(line):
                timestamp = found[1]
            yield timestamp, line
