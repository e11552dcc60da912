"""The speed and peak memory of `driftlands playtest` on long logs. Run it to print JSON."""

import contextlib
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import psutil

from actors.observe import events
from driftlands.world.journal import Combat, Economy, TideTurn

TARGET_LINES_PER_S = 100_000
START_UNIX = 1_800_000_000
NAMES = ("Ada", "Björn", "=1+1", "潮", "Eli")
ITEMS = ("driftwood", "kelp", "flint", "shell", "copper", "amber")
ENEMIES = ("rusher", "husk", "spitter")


def one_second(rng: random.Random, players: dict[str, str]) -> Iterator[events.LogEvent]:
    """Five players who harvest and fight without a pause."""

    def near(mean: float) -> float:
        return round(rng.lognormvariate(0, 0.15) * mean, 2)

    yield events.TickStats(50, *map(near, (0.5, 1.4, 2, 0.6, 1.5, 2.2)), 9, 24, near(40))
    for player, name in players.items():
        by_client = near(185), near(100), int(rng.random() < 0.01), near(0.2), near(58)
        yield events.LinkStats(player, name, near(180), near(6), 1950, 4200, *by_client)
        enemy, x, y = rng.choice(ENEMIES), near(40), -near(25)
        match rng.choice(("harvest", "harvest", "spend", "hit", "hit", "hurt", "refused")):
            case "harvest" | "spend" as kind:
                yield Economy(kind, player, rng.choice(ITEMS), rng.randint(1, 3), "reef")
            case "hit":
                yield Combat("hit", player, rng.choice(("strike", "hook")), enemy, 12, x, y)
            case "hurt":
                yield Combat("down" if rng.random() < 0.03 else "hurt", player, enemy, "", 9, x, y)
            case _:
                yield events.Refusals("rejected", "OutOfRange", "StrikeResolve", 1, player)
    if rng.random() < 0.01:
        yield TideTurn("dock", 0, 1, "reef", START_UNIX)


def log_lines() -> Iterator[bytes]:
    rng = random.Random(1)
    players = {rng.randbytes(16).hex(): name for name in NAMES}
    opening = [events.HostStarted("0.1.0", None, {}), events.WorldStarted("ff", START_UNIX, 0)]
    for second in itertools.count():
        for event in one_second(rng, players) if second else opening:
            at = datetime.fromtimestamp(START_UNIX + second + rng.random() / 50, UTC)
            context = {"level": "info", "world": "world", "tick": second * 50, "timestamp": at}
            yield msgspec.json.encode(msgspec.to_builtins(event) | context) + b"\n"


def measure(folder: Path, lines: int, *flags: str) -> dict[str, float]:
    """The whole command, start-up included."""
    log, out = folder / f"{lines}.log", folder / "out"
    if not log.exists():
        with log.open("wb") as file:
            file.writelines(itertools.islice(log_lines(), lines))
    command = [sys.executable, "-m", "driftlands", "playtest", log, "--out", out, "--force", *flags]
    started_s, peak_bytes, cpu_s = time.perf_counter(), 0, 0.0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        with contextlib.suppress(psutil.NoSuchProcess):
            while process.poll() is None:
                peak_bytes = max(peak_bytes, process.memory_info().rss)
                cpu_s = sum(process.cpu_times()[:2])
                time.sleep(0.02)
        failed = process.wait()
    wall_s = time.perf_counter() - started_s
    run = json.loads((out / "run.json").read_bytes())
    if failed or run["lines"] - run["skipped_lines"] != lines:
        sys.exit(f"Not all of {lines} lines were converted.")
    return {
        "lines_per_s": round(lines / wall_s),
        "lines_per_cpu_s": round(lines / cpu_s),
        "peak_rss_mb": round(peak_bytes / 1e6, 1),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = {
            f"{lines}_lines{suffix}": measure(Path(scratch), lines, *flags)
            for suffix, flags in (("", ()), ("_with_report", ("--report",)))
            for lines in (100_000, 1_000_000)
        }
    print(json.dumps(results | {"target_lines_per_s": TARGET_LINES_PER_S}))
