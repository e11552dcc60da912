"""`scripts/bench`: both hosts in turn, round after round, and the medians against the targets."""

import json
import platform
import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click
import load
import scaling
import tide

Medians = dict[str, dict[str, float]]
Rounds = dict[str, list[dict[str, float]]]
NOISE = 1.1  # two timings this close count as the same


class Row(NamedTuple):
    measure: str
    driftlands: str
    colyseus: str
    target: str
    met: bool


def run_rounds(rounds: int, seconds: int) -> Rounds:
    cases: dict[str, Callable[[], dict[str, float]]] = {
        "driftlands_1": lambda: load.driftlands(1, seconds),
        "colyseus_1": lambda: load.colyseus(1, seconds),
        "driftlands_8": lambda: load.driftlands(8, seconds),
        "colyseus_8": lambda: load.colyseus(8, seconds),
        "twenty_enemies": lambda: load.driftlands(1, seconds, enemies=20),
        "scaling": scaling.measure,
        "tide": tide.measure,
    }
    results: Rounds = {name: [] for name in cases}
    for number in range(rounds):
        for name, case in cases.items():
            click.echo(f"Round {number + 1} of {rounds}: {name}", err=True)
            results[name].append(case())
    results["empty_100"] = [load.empty_worlds(100, seconds)]
    return results


def medians_of(results: Rounds) -> Medians:
    return {
        name: {key: statistics.median(run[key] for run in runs) for key in runs[0]}
        for name, runs in results.items()
    }


def compared_rows(m: Medians, results: Rounds) -> Iterator[Row]:
    for measure, worlds, key, unit, limit in (
        ("host CPU, 1 world of 5", 1, "cpu_percent", "%", 1.0),
        ("host CPU, 8 worlds of 5", 8, "cpu_percent", "%", 2.0),
        ("bytes down per client", 1, "down_bytes_per_s", " B/s", 0.5),
        ("command to answer, p99", 1, "answer_p99_ms", " ms", 1.1),
        ("command to answer, p99, 8 worlds", 8, "answer_p99_ms", " ms", 1.1),
        ("memory, 1 world", 1, "memory_mb", " MB", 1.0),
    ):
        ours, theirs = m[f"driftlands_{worlds}"], m[f"colyseus_{worlds}"]
        ratio = ours[key] / theirs[key]
        met = ratio <= limit and not ours["ticks_skipped"]
        pairs = zip(results[f"driftlands_{worlds}"], results[f"colyseus_{worlds}"], strict=True)
        ratios = [our[key] / their[key] for our, their in pairs]
        shown = f"{ours[key]:.1f}{unit} ({ratio:.2f}x; {min(ratios):.2f} to {max(ratios):.2f})"
        yield Row(measure, shown, f"{theirs[key]:.1f}{unit}", f"≤ {limit}x", met)


def own_rows(m: Medians) -> Iterator[Row]:
    grown, clock = m["scaling"], m["tide"]
    per_world_mb = (m["driftlands_8"]["memory_mb"] - m["driftlands_1"]["memory_mb"]) / 7
    snapshot = f"a joiner's tick, {grown['snapshot_bytes'] / 1000:.0f} KB snapshot"
    cold = clock["cold_ten_years_us"] / clock["cold_today_us"]
    enemies = grown["tick_200_enemies_us"] / grown["tick_20_enemies_us"]
    join = grown["snapshot_ten_times_ms"] / grown["snapshot_ms"]
    quiet = grown["quiet_tick_ten_times_us"] / grown["quiet_tick_us"]
    for measure, value, unit, limit in (
        ("memory, each further world", per_world_mb, " MB", 3),
        ("100 empty worlds, CPU", m["empty_100"]["cpu_percent"], "%", 1),
        ("100 empty worlds, writes", m["empty_100"]["writes"], "", 0),
        ("tick work p99, 20 enemies", m["twenty_enemies"]["tick_work_p99_ms"], " ms", 2),
        (snapshot, grown["snapshot_ms"], " ms", 5),
        ("tide evaluation, N = 8", clock["warm_us"], " µs", tide.WARM_TARGET_US),
        ("cold tide, +10 years over today", cold, "x", NOISE),
        ("tick, ten times the enemies", enemies, "x", 10),
        ("join, ten times the structures and gear", join, "x", 10),
        ("quiet tick, ten times the structures and gear", quiet, "x", NOISE),
    ):
        yield Row(measure, f"{value:.2f}{unit}", "", f"≤ {limit}{unit}", value <= limit)


@click.command(epilog="Example: scripts/bench --rounds 5 --json")
@click.option("--rounds", type=click.IntRange(1, 50), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(2, 300), default=15, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the rows and every median as JSON.")
def main(rounds: int, seconds: int, as_json: bool) -> None:
    """Measure Driftlands against a minimal Colyseus room. Run nothing else meanwhile."""
    load.install_colyseus()
    results = run_rounds(rounds, seconds)
    medians, python = medians_of(results), platform.python_version()
    rows = [*compared_rows(medians, results), *own_rows(medians)]
    if as_json:
        table = [row._asdict() for row in rows]
        click.echo(json.dumps({"rows": table, "medians": medians, "python": python}))
        return
    click.echo(f"On Python {python}. Beside each ratio is its range over the rounds.\n")
    click.echo("| measure | Driftlands | Colyseus | target | met |\n" + "| --- " * 5 + "|")
    for *cells, met in rows:
        click.echo(f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |")


if __name__ == "__main__":
    main()
