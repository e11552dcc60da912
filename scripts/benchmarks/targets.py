"""The table's rows: what each is worked out from, and its target."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

import tide
from hosts import Figures

Rounds = dict[str, list[Figures]]
"""One Python's figures and Colyseus's, by case and then by round."""

NOISE = 1.1  # two timings this close count as the same
FIGHT = "tick work, p99, five players with Forks against a warden and 20 enemies"
LEAST_WORLDS = 30


class Row(NamedTuple):
    measure: str
    driftlands: str
    colyseus: str
    target: str
    met: bool


def rows(results: Rounds) -> list[Row]:
    """Those whose cases were run."""
    return [*_compared(results), *_capacity(results), *_own(results)]


def _each(results: Rounds, case: str, key: str) -> list[float]:
    return [run[key] for run in results.get(case, [])]


def _over(tops: list[float], bottoms: list[float]) -> list[float]:
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def _spread(values: list[float], unit: str) -> str:
    median = f"{statistics.median(values):.2f}{unit}"
    return f"{median} ({min(values):.2f} to {max(values):.2f})" if values[1:] else median


def _compared(results: Rounds) -> Iterator[Row]:
    for measure, worlds, key, unit, limit in (
        ("host CPU, 1 world of 5", 1, "cpu_percent", "%", 0.8),
        ("host CPU, 8 worlds of 5", 8, "cpu_percent", "%", 1.5),
        ("bytes down per client", 1, "down_bytes_per_s", " B/s", 0.45),
        ("command to answer, p99", 1, "answer_p99_ms", " ms", 1.1),
        ("command to answer, p99, 8 worlds", 8, "answer_p99_ms", " ms", 1.1),
        ("memory, 1 world", 1, "memory_mb", " MB", 0.85),
    ):
        if ours := _each(results, f"driftlands_{worlds}", key):
            theirs = _each(results, f"colyseus_{worlds}", key)
            ratios = _over(ours, theirs)
            skipped = statistics.median(_each(results, f"driftlands_{worlds}", "ticks_skipped"))
            shown = f"{statistics.median(ours):.1f}{unit}, {_spread(ratios, 'x')}"
            shown += ", with ticks skipped" if skipped else ""
            met = statistics.median(ratios) <= limit and not skipped
            yield Row(measure, shown, f"{statistics.median(theirs):.1f}{unit}", f"≤ {limit}x", met)


def _capacity(results: Rounds) -> Iterator[Row]:
    for found in results.get("capacity", []):
        shown = f"{found['worlds']} or more"
        if found["too_many"]:
            shown = f"{found['worlds']} (not {found['too_many']})"
        if found["driver_full_at"]:
            shown += f"; the driver could not keep up with {found['driver_full_at']}"
        measure = "busy worlds on one core with under 1% of ticks skipped"
        yield Row(measure, shown, "", f"≥ {LEAST_WORLDS}", found["worlds"] >= LEAST_WORLDS)


def _own(results: Rounds) -> Iterator[Row]:
    def ratios(case: str, top: str, bottom: str) -> list[float]:
        return _over(_each(results, case, top), _each(results, case, bottom))

    one, eight = (_each(results, f"driftlands_{worlds}", "memory_mb") for worlds in (1, 8))
    per_world_mb = [(more - less) / 7 for less, more in zip(one, eight, strict=False)]
    snapshot_kb = max(_each(results, "scaling", "snapshot_bytes"), default=0) / 1000
    snapshot = f"a joiner's tick, {snapshot_kb:.0f} KB snapshot"
    cold = ratios("tide", "cold_ten_years_us", "cold_today_us")
    enemies = ratios("scaling", "tick_200_enemies_us", "tick_20_enemies_us")
    join = ratios("scaling", "snapshot_ten_times_ms", "snapshot_ms")
    quiet = ratios("scaling", "quiet_tick_ten_times_us", "quiet_tick_us")
    for measure, values, unit, limit in (
        (FIGHT, _each(results, "twenty_enemies", "tick_work_p99_ms"), " ms", 3),
        ("memory, each further world", per_world_mb, " MB", 3),
        ("100 empty worlds, CPU", _each(results, "empty_100", "cpu_percent"), "%", 1),
        ("100 empty worlds, writes", _each(results, "empty_100", "writes"), "", 0),
        (snapshot, _each(results, "scaling", "snapshot_ms"), " ms", 5),
        ("tide evaluation, N = 8", _each(results, "tide", "warm_us"), " µs", tide.WARM_TARGET_US),
        ("cold tide, +10 years over today", cold, "x", NOISE),
        ("tick, ten times the enemies", enemies, "x", 10),
        ("join, ten times the structures and gear", join, "x", 10),
        ("quiet tick, ten times the structures and gear", quiet, "x", NOISE),
    ):
        if values:
            met = statistics.median(values) <= limit
            yield Row(measure, _spread(values, unit), "", f"≤ {limit}{unit}", met)
