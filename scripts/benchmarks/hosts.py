"""Runs a host on a core of its own, and reads what it cost from the system and from its log."""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import psutil

CORES = sorted(os.sched_getaffinity(0))
HOST_CORE, PLAYERS_CORE = CORES[0], CORES[-1]
START_TIMEOUT_S = 120

Figures = dict[str, float]
Overlay = dict[str, Any]
Line = dict[str, Any]


@contextmanager
def pinned(core: int, *command: object, **options: Any) -> Iterator[psutil.Popen]:
    process = psutil.Popen(["taskset", "-c", str(core), *map(str, command)], **options)
    try:
        yield process
    finally:
        if process.is_running():
            process.terminate()
        process.wait()


@contextmanager
def driftlands_host(
    worlds: int,
    overlay: Overlay,
    prepare: Callable[[Path], None] = lambda root: None,
    python: str = sys.executable,
) -> Iterator[tuple[psutil.Popen, Path]]:
    """The real command, saving to a real disk and logging to a file. Gives that file's folder."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "config").mkdir()
        for stem, content in overlay.items():
            (root / "config" / f"{stem}.json").write_text(json.dumps(content))
        for number in range(worlds):
            (root / "worlds" / str(number)).mkdir(parents=True)
        prepare(root)
        command = [python, "-P", "-m", "driftlands", "host", "--port", 0, "--seed", 1]
        command += ["--profile", "gym", "--config", root / "config", "--worlds", root / "worlds"]
        with (
            (root / "log").open("w") as log,
            (root / "said").open("w") as said,
            pinned(HOST_CORE, *command, stdout=log, stderr=said) as host,
        ):
            deadline = time.monotonic() + START_TIMEOUT_S
            while not logged(root, "host_ready"):
                if host.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The host did not start: {(root / 'said').read_text()}")
                time.sleep(0.1)
            yield host, root


class Window:
    """The time that is measured: from now until `close`."""

    def __init__(self, host: psutil.Process) -> None:
        self._host, self._cpu_before_s = host, _cpu_s(host)
        self.began = self.ended = time.time()

    def close(self) -> Figures:
        self.ended, cpu_s = time.time(), _cpu_s(self._host) - self._cpu_before_s
        return {
            "cpu_percent": 100 * cpu_s / (self.ended - self.began),
            "memory_mb": self._host.memory_info().rss / 1e6,
        }

    def logged(self, root: Path, event: str) -> list[Line]:
        return [line for line in logged(root, event) if self.began <= _time_of(line) <= self.ended]


def _cpu_s(process: psutil.Process) -> float:
    """Of all its threads, by the scheduler's nanosecond count rather than by sampled ticks."""
    return time.clock_gettime(~process.pid << 3 | 2)


def logged(root: Path, event: str) -> list[Line]:
    lines = (root / "log").read_text().split("\n")[:-1]
    return [line for line in map(json.loads, lines) if line["event"] == event]


def _time_of(line: Line) -> float:
    return datetime.fromisoformat(line["timestamp"]).timestamp()


def tick_rates(root: Path, window: Window) -> dict[str, float]:
    """Each waking world's ticks a second. The log's own count of skips comes up to 10 s late."""
    marks = defaultdict[str, list[tuple[float, int]]](list)
    for line in window.logged(root, "tick_stats"):
        marks[line["world"]].append((_time_of(line), line["tick"]))
    return {
        world: statistics.linear_regression(*zip(*each, strict=True)).slope
        for world, each in marks.items()
        if len(each) > 1
    }


def tick_figures(root: Path, window: Window) -> Figures:
    stats = window.logged(root, "tick_stats") or sys.exit("The host logged no ticks.")
    return {
        "tick_work_p99_ms": _p99([second["work_max_ms"] for second in stats]),
        "tick_late_p99_ms": _p99([second["late_max_ms"] for second in stats]),
        "ticks_skipped": sum(line["count"] for line in logged(root, "ticks_skipped")),
    }


def _p99(worst_of_each_second: list[float]) -> float:
    """A second's 50 ticks are all under the p99 with a chance of 0.99^50, which is 61%."""
    if len(worst_of_each_second) == 1:
        return worst_of_each_second[0]
    return statistics.quantiles(worst_of_each_second, n=100)[60]
