"""A real host on a fast tide, with bots that come and go. Prints its memory and errors as JSON.

python scripts/benchmarks/soak.py --minutes 15
"""

import json
import random
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import click
import psutil
import trio

from driftlands.client.bots.crew import Crew
from tests.support.processes import HostProcess, count_descriptors, hosting, write_overlay

FAST_TIDE = {"window_s": 44, "gap_s": 28, "preload_lead_s": 4, "eviction_grace_s": 2}
CREW_SIZES = (3, 2)
STAY_S = (5, 40)
EMPTY_S = 1
SAMPLE_S = 5
SAMPLES_PER_MINUTE = 60 // SAMPLE_S


class Soak:
    def __init__(self, host: HostProcess) -> None:
        self._host, self._process = host, psutil.Process(host.process.pid)
        self._random = random.Random(1)
        self.rss_mb: list[float] = []
        self.descriptors_when_empty = [count_descriptors(self._process)]
        self.crews: list[Crew] = []

    async def run(self, seconds: float) -> None:
        """In each round two crews overlap, and then the world is left to fall asleep."""
        end_s = trio.current_time() + seconds
        async with trio.open_nursery() as sampling:
            sampling.start_soon(self._sample)
            while trio.current_time() < end_s:
                async with trio.open_nursery() as visits:
                    for size in CREW_SIZES:
                        visits.start_soon(self._visit, size)
                await trio.sleep(EMPTY_S)
                self.descriptors_when_empty.append(count_descriptors(self._process))
            sampling.cancel_scope.cancel()

    async def _visit(self, size: int) -> None:
        await trio.sleep(self._random.uniform(0, STAY_S[0]))
        crew = Crew(self._host.link, seed=size, rtt_ms=0, jitter_ms=0)
        self.crews.append(crew)
        await crew.play(size, self._random.uniform(*STAY_S))

    async def _sample(self) -> None:
        while True:
            await trio.sleep(SAMPLE_S)
            self.rss_mb.append(self._process.memory_info().rss / 1e6)
            if sys.stderr.isatty():
                print(f"\r{len(self.rss_mb) * SAMPLE_S} s", end="", file=sys.stderr)


def measure(folder: Path, minutes: float) -> dict[str, Any]:
    overlay = write_overlay(folder / "overlay", tide=FAST_TIDE)
    with hosting("--world", folder / "world", "--config", overlay, "--seed", "50AC") as host:
        soak = Soak(host)
        trio.run(soak.run, minutes * 60)
        exit_status = host.stop()
    rss_mb, crews = soak.rss_mb, soak.crews
    second_half = rss_mb[len(rss_mb) // 2 :]
    slope = statistics.linear_regression(range(len(second_half)), second_half).slope
    return {
        "minutes": round(len(rss_mb) / SAMPLES_PER_MINUTE, 1),
        "rss_mb_by_minute": [round(mb, 2) for mb in rss_mb[::SAMPLES_PER_MINUTE]],
        "rss_mb_per_minute_in_second_half": round(slope * SAMPLES_PER_MINUTE, 3),
        "descriptors_when_empty": soak.descriptors_when_empty,
        "joins": len(host.logged("player_joined")),
        "ticks": sum(line["ticks"] for line in host.logged("tick_stats")),
        "outcomes": sum((crew.tally.outcomes for crew in crews), Counter()),
        "disconnects": sum(crew.tally.disconnects for crew in crews),
        "errors": [line for line in host.events if line["level"] == "error"]
        + [str(failure) for crew in crews for failure in crew.failures],
        "exit_status": exit_status,
    }


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(min=0.5), default=15, show_default=True)
def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        result = measure(Path(folder), minutes)
    print(json.dumps(result))
    sys.exit(bool(result["errors"] or result["disconnects"] or result["exit_status"]))


if __name__ == "__main__":
    main()
