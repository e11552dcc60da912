"""Runs a range of the simulator's seeds on several processes, and prints JSON.

Speed is simulated time over CPU time. It exits with 1 if any seed had a violation.
"""

import json
import os
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import click
import msgspec

from driftlands.sim.scenario import hurried_content
from driftlands.sim.simulation import Report, simulate

TARGET_TIMES_REAL_TIME = 30

content_of_this_process = cache(hurried_content)


def run(seed: int, ticks: int) -> tuple[Report, float]:
    content, started_s = content_of_this_process(), time.process_time()
    report = simulate(content, seed, ticks)
    return report, time.process_time() - started_s


def summarise(runs: list[tuple[Report, float]]) -> dict[str, object]:
    reports, tick_rate = [report for report, _ in runs], hurried_content().netcode.tick_rate
    speeds = [report.ticks / tick_rate / cpu_s for report, cpu_s in runs]
    summary: dict[str, object] = {
        "seeds": len(reports),
        "ticks": sum(report.ticks for report in reports),
        "violations": [
            {"seed": report.seed, **msgspec.structs.asdict(violation)}
            for report in reports
            for violation in report.violations
        ],
        "cpu_s": round(sum(cpu_s for _, cpu_s in runs), 1),
        "times_real_time": {
            "median": round(statistics.median(speeds), 1),
            "slowest": round(min(speeds), 1),
            "target": TARGET_TIMES_REAL_TIME,
        },
    }
    for name in ("faults", "outcomes", "rejections", "closes", "tide"):
        tallies = [Counter(getattr(report, name)) for report in reports]
        summary[name] = dict(sorted(sum(tallies, Counter()).items()))
        summary[f"fewest_kinds_of_{name}"] = min(map(len, tallies))
    return summary


@click.command(help=__doc__)
@click.option("--first", default=1, type=click.IntRange(min=0), show_default=True)
@click.option("--seeds", default=4, type=click.IntRange(min=1), show_default=True)
@click.option("--ticks", default=20_000, type=click.IntRange(min=1), show_default=True)
@click.option("--processes", default=os.cpu_count(), type=click.IntRange(min=1), show_default=True)
def main(first: int, seeds: int, ticks: int, processes: int) -> None:
    runs = []
    with ProcessPoolExecutor(processes) as pool:
        for report, cpu_s in pool.map(partial(run, ticks=ticks), range(first, first + seeds)):
            runs.append((report, cpu_s))
            verdict = ", ".join(f"{v.invariant} at {v.tick}" for v in report.violations) or "clean"
            click.echo(f"seed {report.seed}: {verdict}", err=True)
    summary = summarise(runs)
    print(json.dumps(summary))
    sys.exit(1 if summary["violations"] else 0)


if __name__ == "__main__":
    main()
