"""From the figures of many worlds to a median with its interval, and to what really changed.

Nothing here assumes a bell curve: counts are small, and a milestone may never come.
"""

import math
import operator
import random
import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from driftlands.playtest.measures import FAMILIES, Figures, family_of

FALSE_ALARM = 0.05
"""The chance that two configs which play alike are said to differ, in any measure at all."""
FEWEST_FOR_AN_INTERVAL = 6
"""Fewer figures than this have no 95% interval, and their range stands in for it."""
_SHUFFLES = 2000


class Estimate(Struct, frozen=True):
    """The median of `worlds` figures, and a 95% interval for it. Infinity means never."""

    median: float
    low: float
    high: float
    worlds: int


class Change(Struct, frozen=True):
    """Two medians. `p` already allows for the number of measures."""

    measure: str
    before: float
    after: float
    p: float


def estimates(worlds: Sequence[Figures], names: Sequence[str]) -> dict[str, Estimate]:
    found = {}
    for name in names:
        if values := sorted(each for each in _column(worlds, name) if each is not None):
            found[name] = _share(values) if name == "won" else _median(values)
    return found


def measures_in(*samples: Sequence[Figures]) -> list[str]:
    """Every measure that some world has, family by family."""
    names = {name for worlds in samples for figures in worlds for name in figures}
    return sorted(names, key=lambda name: (list(FAMILIES).index(family_of(name)), name))


def changes(before: Sequence[Figures], after: Sequence[Figures]) -> list[Change]:
    """The measures that differ beyond noise, between worlds that are paired by seed.

    Each gets a signed-rank score. If the configs played alike, swapping any pair would be just as
    likely, so a score counts only if random swaps seldom give as high a one to *any* measure
    (Westfall and Young's max-T).
    """
    names = measures_in(before, after)
    ranks = {name: _signed_ranks(_column(before, name), _column(after, name)) for name in names}
    ranks = {name: each for name, each in ranks.items() if any(each)}
    dice, by_chance = random.Random(0), []
    for _ in range(_SHUFFLES if ranks else 0):
        swaps = dice.choices((-1, 1), k=len(before))
        by_chance.append(max(abs(sum(map(operator.mul, each, swaps))) for each in ranks.values()))
    old, new, found = estimates(before, names), estimates(after, names), []
    for name, each in ranks.items():
        score = abs(sum(each)) - 1e-9
        p = (1 + sum(chance >= score for chance in by_chance)) / (1 + _SHUFFLES)
        if p <= FALSE_ALARM:
            found.append(Change(name, old[name].median, new[name].median, round(p, 4)))
    return found


def fewest_pairs(measures: int) -> int:
    """With fewer seeds, even a change in all of them can be chance, among so many measures."""
    return math.ceil(math.log2(2 * max(measures, 1) / FALSE_ALARM))


def _column(worlds: Sequence[Figures], name: str) -> list[float | None]:
    return [figures.get(name, FAMILIES[family_of(name)].absent) for figures in worlds]


def _median(ordered: list[float]) -> Estimate:
    """By order statistics."""
    n = len(ordered)
    tails = accumulate(math.comb(n, k) for k in range(n))
    cut = max(0, sum(40 * tail <= 2**n for tail in tails) - 1)
    return _rounded(statistics.median(ordered), ordered[cut], ordered[~cut], n)


def _share(outcomes: list[float]) -> Estimate:
    """The median of wins and losses says little, so this is their mean, with Wilson's interval."""
    n, share, z = len(outcomes), statistics.fmean(outcomes), 1.96
    middle, scale = share + z * z / (2 * n), 1 + z * z / n
    reach = z * math.sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2)
    return _rounded(share, max(0, middle - reach) / scale, (middle + reach) / scale, n)


def _rounded(median: float, low: float, high: float, worlds: int) -> Estimate:
    return Estimate(round(median, 3), round(low, 3), round(high, 3), worlds)


def _signed_ranks(before: list[float | None], after: list[float | None]) -> list[float]:
    """Scaled to length 1, so that measures which few worlds have are scored like the rest."""
    steps = [
        0.0 if old is None or new is None or math.isclose(old, new) else new - old
        for old, new in zip(before, after, strict=True)
    ]
    sizes = sorted(abs(step) for step in steps if step)
    ranks = [
        math.copysign(bisect_left(sizes, abs(step)) + bisect_right(sizes, abs(step)) + 1, step)
        if step
        else 0.0
        for step in steps
    ]
    length = math.hypot(*ranks) or 1
    return [rank / length for rank in ranks]
