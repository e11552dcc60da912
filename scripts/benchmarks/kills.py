"""SIGKILLs a real host while clients transfer and craft, again and again. Prints JSON.

After each kill a new host opens the same folder, and the clients audit what they find there.

    python scripts/benchmarks/kills.py --kills 100
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import trio

from driftlands.config_files import load_content
from tests.faults.ledger import (
    OVERLAY,
    Clerk,
    clerks_at_work,
    loss_ms,
    stocked_world,
    until_cut_off,
)
from tests.support.processes import HostProcess, hosting, save_world, write_overlay

WORK_S = (0.3, 1.2)
KILLS_PER_WORLD = 20  # after which the clerks' stock runs low


async def work_and_kill(host: HostProcess, work_s: float) -> tuple[list[Clerk], float]:
    """The clerks, and when the host died by their clock."""
    async with clerks_at_work(host.link) as clerks:
        await trio.sleep(work_s)
        host.process.kill()
        killed_s = trio.current_time()
        await until_cut_off(clerks)
    return clerks, killed_s


def kill_repeatedly(world: Path, overlay: Path, kills: int) -> Iterator[tuple[float, int]]:
    """For each kill, the largest loss in milliseconds and the number of commands confirmed."""
    before, killed_s = [], 0.0
    for _ in range(kills + 1):  # the last start audits the last kill
        with hosting("--world", world, "--config", overlay) as host:
            after, next_killed_s = trio.run(work_and_kill, host, random.uniform(*WORK_S))
        assert not list(world.glob("set-aside-*")), "a kill left a damaged file"
        if before:
            losses_ms = [loss_ms(*same, killed_s) for same in zip(before, after, strict=True)]
            yield max(losses_ms), sum(len(clerk.confirmed_at_s) for clerk in before)
        before, killed_s = after, next_killed_s


def measure(folder: Path, kills: int) -> dict[str, Any]:
    overlay = write_overlay(folder / "overlay", **OVERLAY)
    content, results = load_content(config_dir=overlay), []
    with click.progressbar(length=kills, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for done in range(0, kills, KILLS_PER_WORLD):
            world = folder / f"world-{done}"
            save_world(world, stocked_world(content, int(time.time()), has_overlay=True))
            for result in kill_repeatedly(world, overlay, min(KILLS_PER_WORLD, kills - done)):
                results.append(result)
                bar.update(1)
    losses_ms, confirmed = zip(*results, strict=True)
    deadline_ms = content.saving.flush_deadline_ms
    return {
        "kills": len(results),
        "commands_confirmed": sum(confirmed),
        "flush_deadline_ms": deadline_ms,
        "median_loss_ms": round(statistics.median(losses_ms)),
        "largest_loss_ms": round(max(losses_ms)),
        "kills_past_deadline": sum(loss > deadline_ms for loss in losses_ms),
    }


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(min=1), default=100, show_default=True)
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        result = measure(Path(folder), kills)
    print(json.dumps(result))
    sys.exit(bool(result["kills_past_deadline"]))


if __name__ == "__main__":
    main()
