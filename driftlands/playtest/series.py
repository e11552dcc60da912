"""Totals, series and maps whose memory does not grow with a log's length."""

import functools
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

MAX_BINS = 400
MAX_KEYS = 1024
OTHERS = "(others)"
_LARGEST = 1e9  # no real measurement is near it, and plots overflow far beyond it


def _clamp(value: float) -> float:
    return value if 0 <= value <= _LARGEST else min(max(value, 0), _LARGEST)


@functools.lru_cache(maxsize=16_384)
def _three_figures(hundredths: int) -> float:
    return float(f"{hundredths / 100:.3g}")


@dataclass(slots=True)
class Bin:
    count: int = 0
    total: float = 0.0
    peak: float = 0.0


class Series:
    """Values over time. Its bins double in width whenever the session outgrows them."""

    def __init__(self) -> None:
        self.bin_s = 1
        self.bins: defaultdict[float, Bin] = defaultdict(Bin)

    def add(self, at_s: float, value: float) -> None:
        while at_s >= self.bin_s * MAX_BINS:
            self._widen()
        value = _clamp(value)
        found = self.bins[at_s // self.bin_s]
        found.count += 1
        found.total += value
        if value > found.peak:
            found.peak = value

    @property
    def whole(self) -> Bin:
        return _merged(list(self.bins.values()))

    def _widen(self) -> None:
        pairs = defaultdict(list)
        for index, narrow in self.bins.items():
            pairs[index // 2].append(narrow)
        self.bins = defaultdict(Bin, {index: _merged(pair) for index, pair in pairs.items()})
        self.bin_s *= 2


def _merged(bins: list[Bin]) -> Bin:
    peak = max((each.peak for each in bins), default=0.0)
    return Bin(sum(each.count for each in bins), sum(each.total for each in bins), peak)


class Measure(Series):
    """A series that also knows its percentiles, to three significant figures or to 0.01."""

    def __init__(self) -> None:
        super().__init__()
        self._histogram: defaultdict[float, int] = defaultdict(int)

    def add(self, at_s: float, value: float) -> None:
        super().add(at_s, value)
        self._histogram[_three_figures(round(_clamp(value) * 100))] += 1

    def percentile(self, percent: float) -> float | None:
        values = sorted(self._histogram)
        seen = accumulate(self._histogram[value] for value in values)
        rank = self.whole.count * percent / 100
        return next((value for value, n in zip(values, seen, strict=True) if n >= rank), None)


class Tally(Counter[tuple[str, str]]):
    """Totals by kind and name. Pairs past the limit share one entry."""

    def add(self, kind: str, name: str, amount: int = 1) -> None:
        has_room = len(self) < MAX_KEYS or (kind, name) in self
        self[(kind, name) if has_room else (OTHERS, OTHERS)] += int(_clamp(amount))

    def of(self, kind: str) -> Counter[str]:
        return Counter({name: total for (each, name), total in self.items() if each == kind})

    def by_kind(self) -> dict[str, Counter[str]]:
        """The largest kind first."""
        kinds = {kind: self.of(kind) for kind, _ in self}
        return dict(sorted(kinds.items(), key=lambda pair: -pair[1].total()))


class Spots:
    """Counts on a grid, whose cells double in size whenever there are too many."""

    def __init__(self) -> None:
        self.cell_units = 1
        self.cells: Counter[tuple[int, int]] = Counter()

    def add(self, x: float, y: float) -> None:
        if max(abs(x), abs(y)) < _LARGEST:
            self.cells[int(x // self.cell_units), int(y // self.cell_units)] += 1
        while len(self.cells) > MAX_KEYS:
            fine, self.cells = self.cells, Counter()
            self.cell_units *= 2
            for (column, row), count in fine.items():
                self.cells[column // 2, row // 2] += count
