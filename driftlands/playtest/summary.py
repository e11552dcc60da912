"""What the report needs of a log, in memory that does not grow with its length."""

import contextlib
import functools
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

import msgspec

from actors.observe import events
from driftlands.content.definitions import Home
from driftlands.playtest.runs import MAX_LISTED_RUNS
from driftlands.world.journal import Combat, Economy, TideTurn

GAINS = ("harvest", "craft", "refund")
USES = ("spend", "discard", "loss")
MAX_BINS = 400
MAX_PLAYERS = 256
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
    """Totals by kind and name. Names past the limit share one entry."""

    def add(self, kind: str, name: str, amount: int = 1) -> None:
        has_room = len(self) < MAX_KEYS or (kind, name) in self
        self[kind, name if has_room else OTHERS] += int(_clamp(amount))

    def of(self, kind: str) -> Counter[str]:
        return Counter({name: total for (each, name), total in self.items() if each == kind})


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


@dataclass
class Player:
    name: str = ""
    rtt_ms: Measure = field(default_factory=Measure)
    warps: Series = field(default_factory=Series)
    frames_per_s: Measure = field(default_factory=Measure)
    deeds: Counter[str] = field(default_factory=Counter)

    @property
    def warps_per_minute(self) -> float | None:
        """Each sample is one second."""
        whole = self.warps.whole
        return whole.total / whole.count * 60 if whole.count else None


class Summary:
    """Runs lie end to end on one time axis, and worlds are pooled."""

    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.duration_s = 0.0
        self.run_starts_s: list[float] = []
        self.work_p50_ms, self.work_p99_ms, self.work_max_ms = Series(), Measure(), Series()
        self.late_p99_ms, self.save_lag_ms = Measure(), Series()
        self.items, self.damage, self.refusals, self.lands = Tally(), Tally(), Tally(), Tally()
        self.gained, self.used = Series(), Series()
        self.fights, self.downs, self.deaths = Spots(), Spots(), Spots()
        self.troubles: Counter[str] = Counter()
        self.home: Home | None = None
        self._run = 1
        self._run_start_s = 0.0

    def add(self, event: events.LogEvent, run: int, elapsed_s: float) -> None:
        if run != self._run:
            self._run, self._run_start_s = run, self.duration_s
            if run <= MAX_LISTED_RUNS:
                self.run_starts_s.append(self.duration_s)
        at_s = self._run_start_s + (elapsed_s if elapsed_s > 0 else 0)  # a clock may be set back
        if at_s > self.duration_s:
            self.duration_s = at_s
        match event:
            case events.LinkStats():
                self._link(event, at_s)
            case events.TickStats():
                self._ticks(event, at_s)
            case Combat():
                self._combat(event)
            case Economy():
                self._economy(event, at_s)
            case events.Refusals():
                self.refusals.add(event.action, f"{event.rule}: {event.kind}", event.count)
            case TideTurn():
                self.lands.add(event.kind, event.template)
            case events.SessionJoined():
                self._player(event.player, event.name).deeds["join"] += 1
            case events.HostStarted():
                with contextlib.suppress(msgspec.ValidationError):  # another version's config
                    self.home = msgspec.convert(event.config.get("home"), Home, strict=False)
            case _:
                self._trouble(event)

    def roster(self) -> list[Player]:
        """By name, so that the same players have the same colours from one report to the next."""
        return sorted(self.players.values(), key=lambda player: player.name.casefold())

    def _player(self, player_id: str, name: str = "") -> Player:
        if player_id not in self.players and len(self.players) >= MAX_PLAYERS:
            player_id = name = OTHERS
        if player_id not in self.players:
            self.players[player_id] = Player(player_id[:8])
        player = self.players[player_id]
        player.name = name or player.name
        return player

    def _link(self, event: events.LinkStats, at_s: float) -> None:
        player = self._player(event.player, event.name)
        if event.rtt_ms is not None:
            player.rtt_ms.add(at_s, event.rtt_ms)
        if event.buffer_ms == 0:
            return  # a bot draws nothing, so its zero warps say nothing
        if event.warps is not None:
            player.warps.add(at_s, event.warps)
        if event.frames_per_s is not None:
            player.frames_per_s.add(at_s, event.frames_per_s)

    def _ticks(self, event: events.TickStats, at_s: float) -> None:
        self.work_p50_ms.add(at_s, event.work_p50_ms)
        self.work_p99_ms.add(at_s, event.work_p99_ms)
        self.work_max_ms.add(at_s, event.work_max_ms)
        self.late_p99_ms.add(at_s, event.late_p99_ms)
        self.save_lag_ms.add(at_s, event.save_lag_ms)

    def _combat(self, event: Combat) -> None:
        if event.player:
            self._player(event.player).deeds[event.kind] += 1
        if event.kind in ("hit", "hurt"):
            self.damage.add(event.kind, event.source, event.amount)
            self.fights.add(event.x, event.y)
        elif event.kind in ("down", "death"):
            (self.downs if event.kind == "down" else self.deaths).add(event.x, event.y)

    def _economy(self, event: Economy, at_s: float) -> None:
        if event.player:
            self._player(event.player).deeds[event.kind] += 1
        self.items.add(event.kind, event.item, event.count)
        if event.kind in GAINS:
            self.gained.add(at_s, event.count)
        elif event.kind in USES:
            self.used.add(at_s, event.count)

    def _trouble(self, event: events.LogEvent) -> None:
        match event:
            case events.TicksSkipped():
                self.troubles["ticks skipped"] += event.count
            case events.SaveFailed() | events.HostStopped(saved=False):
                self.troubles["failed saves"] += 1
            case events.WorldCrashed() | events.ConnectionFault():
                self.troubles["crashes"] += 1
