"""Runs one host under the driver's load, each on a core of its own, and measures the host."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from msgspec.structs import replace

from actors.storage.folder import WorldFolder
from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.save.writer import to_document
from driftlands.world.entries import Meta, Stack
from transport.join_code import new_code
from transport.records import player_id

COLYSEUS = Path(__file__).parent / "colyseus"
WARM_UP_S = 4  # long enough for Node's compiler to settle
LAND_CENTRE = (40, 0)
START_TIMEOUT_S = 120

Figures = dict[str, float]


def overlay(enemies: int) -> dict[str, Any]:
    """On the gym's permanent land, enemies chase for ever, and no command has a windup."""
    runner = {
        "title": "Runner",
        "look": "rusher",
        "colour": "#e8684a",
        "prefab": "prefabs/enemy",
        "radius": 0.1,
        "hp": 60000,
        "stagger_meter": 60000,
        "speed": 4,
        "sight": 64,
        "attacks": [],
    }
    cast = {"dummy": None, "husk": None, "leviathan": None, "runner": enemies}
    land = {"length": 40, "width": 35, "enemies": cast, "warden": None}
    return {
        "enemies": {"runner": runner},
        "lands": dict.fromkeys(("gym_coral", "gym_sand", "gym_slate"), land),
        "player": {"strike": {"windup_s": 0, "cooldown_s": 0.3}, "mark_cooldown_s": 0.5},
        "sparks": {"blink": {"windup_s": 0, "cooldown_s": 0.5}},
        "frames": {"harpooner": {"dash_cooldown_s": 0.5, "sparks": ["blink", None, None, None]}},
    }


def stock_bags(root: Path) -> None:
    """Gives each of the driver's players, whose keys are all 1s to all 5s, stone to discard."""
    content = load_content("gym", root / "config")
    frame, bag = content.player.default_frame, (Stack("stone", 60_000),)
    sockets = tuple(Socket(spark, 0, 0) for spark in content.frames[frame].sparks)
    ids = [player_id(bytes([seat + 1]) * 16).hex() for seat in range(5)]
    rows = [SavedPlayer(who, "", 0.5, 0.5, None, frame, sockets, (None,) * 3, bag) for who in ids]
    for path in (root / "worlds").iterdir():
        saved = new_world(content, Meta(f"{1:016x}", "gym", True), new_code(), int(time.time()))
        WorldFolder(path).write(
            to_document(replace(saved, players=tuple(rows)), content.config_version)
        )


def install_colyseus() -> None:
    if not (COLYSEUS / "node_modules").exists():
        command = ["npm", "install", "--no-package-lock", "--no-audit", "--silent"]
        subprocess.run(command, cwd=COLYSEUS, check=True, stdout=sys.stderr)


@contextmanager
def pinned(core: int, *command: object, **options: Any) -> Iterator[psutil.Popen]:
    cores = sorted(os.sched_getaffinity(0))
    process = psutil.Popen(["taskset", "-c", str(cores[core]), *map(str, command)], **options)
    try:
        yield process
    finally:
        if process.is_running():
            process.terminate()
        process.wait()


@contextmanager
def driftlands_host(
    worlds: int, enemies: int, prepare: Callable[[Path], None] = lambda root: None
) -> Iterator[tuple[psutil.Popen, Path]]:
    """The real command, saving to a real disk and logging to a file. Gives that file's folder."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "config").mkdir()
        for stem, content in overlay(enemies).items():
            (root / "config" / f"{stem}.json").write_text(json.dumps(content))
        for number in range(worlds):
            (root / "worlds" / str(number)).mkdir(parents=True)
        prepare(root)
        command = [sys.executable, "-m", "driftlands", "host", "--port", 0, "--seed", 1]
        command += ["--profile", "gym", "--config", root / "config", "--worlds", root / "worlds"]
        with (
            (root / "log").open("w") as log,
            (root / "said").open("w") as said,
            pinned(0, *command, stdout=log, stderr=said) as host,
        ):
            deadline = time.monotonic() + START_TIMEOUT_S
            while not logged(root, "host_ready"):
                if host.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The host did not start: {(root / 'said').read_text()}")
                time.sleep(0.2)
            yield host, root


def logged(root: Path, event: str) -> list[dict[str, Any]]:
    lines = (root / "log").read_text().split("\n")[:-1]
    return [line for line in map(json.loads, lines) if line["event"] == event]


def cpu_s(process: psutil.Process) -> float:
    """Of all its threads, by the scheduler's nanosecond count rather than by sampled ticks."""
    return time.clock_gettime(~process.pid << 3 | 2)


def drive(host: psutil.Process, seconds: int, /, **plan: object) -> Figures:
    plan |= {"centre": LAND_CENTRE, "warm_up_s": WARM_UP_S, "seconds": seconds}
    command = ("node", COLYSEUS / "driver.js", json.dumps(plan))
    with pinned(1, *command, stdout=subprocess.PIPE, text=True) as driver:
        driver.stdout.readline()
        cpu_before_s, began_s = cpu_s(host), time.monotonic()
        figures = json.loads(driver.stdout.readline() or sys.exit("The load driver failed."))
        cpu_percent = 100 * (cpu_s(host) - cpu_before_s) / (time.monotonic() - began_s)
        return {**figures, "cpu_percent": cpu_percent, "memory_mb": host.memory_info().rss / 1e6}


def colyseus(worlds: int, seconds: int) -> Figures:
    with pinned(0, "node", COLYSEUS / "room.js", stdout=subprocess.PIPE, text=True) as host:
        port = json.loads(host.stdout.readline())["port"]
        return drive(host, seconds, host="colyseus", port=port, codes=[None] * worlds)


def driftlands(worlds: int, seconds: int, enemies: int = 8) -> Figures:
    with driftlands_host(worlds, enemies, stock_bags) as (host, root):
        (ready,) = logged(root, "host_ready")
        codes = [world["join_code"] for world in ready["worlds"]]
        item = load_content("gym").index.items.index("stone")
        figures = drive(
            host, seconds, host="driftlands", port=ready["port"], codes=codes, item=item
        )
        stats = logged(root, "tick_stats")[-seconds * worlds :]
        return figures | {
            "tick_work_p99_ms": p99([second["work_max_ms"] for second in stats]),
            "tick_late_p99_ms": p99([second["late_max_ms"] for second in stats]),
            "ticks_skipped": sum(line["count"] for line in logged(root, "ticks_skipped")),
        }


def p99(worst_of_each_second: list[float]) -> float:
    """A second's 50 ticks are all under the p99 with a chance of 0.99^50, which is 61%."""
    return statistics.quantiles(worst_of_each_second, n=100)[60]


def empty_worlds(worlds: int, seconds: int) -> Figures:
    with driftlands_host(worlds, enemies=8) as (host, _):
        time.sleep(1)
        cpu_before_s, writes_before = cpu_s(host), host.io_counters().write_count
        time.sleep(seconds)
        return {
            "cpu_percent": 100 * (cpu_s(host) - cpu_before_s) / seconds,
            "writes": host.io_counters().write_count - writes_before,
        }
