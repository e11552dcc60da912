"""A real host on a fast tide, with bots that come and go, rollbacks and reloads of its config.

Prints the host's memory, descriptors and threads as JSON. Exits with 1 if there are `problems`.

python scripts/benchmarks/soak.py --minutes 30
"""

import itertools
import json
import random
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil
import trio

from driftlands.client.bots.crew import Crew
from driftlands.errors import UserError
from driftlands.host.admin.client import to_host
from tests.support.processes import HostProcess, count_descriptors, hosting, write_overlay

FAST_TIDE = {"window_s": 44, "gap_s": 28, "preload_lead_s": 4, "eviction_grace_s": 2}
CREW_SIZES = (2, 1)
STAY_S = (5, 40)
EMPTY_S = 1
SAMPLE_S = 5
SAMPLES_PER_MINUTE = 60 // SAMPLE_S
WARM_MINUTES = 10
"""A shorter run is still filling its caches, so its growth is shown but not judged."""
MOST_GROWTH = {"rss_mb": 2, "descriptors": 1, "threads": 2}


class Sample(NamedTuple):
    rss_mb: float
    descriptors: int
    threads: int


class Admin:
    """Changes the world by the routes that `driftlands admin` uses. A failure is a UserError."""

    def __init__(self, world: Path, overlay: Path) -> None:
        self._line, self._overlay = to_host(world), overlay
        self._numbers = itertools.count(1)
        self._snapshot = ""

    def reload(self) -> None:
        """Each config is new, so that a cache of them would show. Keeps the next `roll_back`'s."""
        write_overlay(self._overlay, player={"use_range": 4 + next(self._numbers) / 10_000})
        answer = json.loads(self._line.ask_host("reload", {}))
        world = answer["worlds"].get(self._line.world)
        if not world or "error" in world:
            raise UserError(f"The world was not restarted: {answer}")
        self._snapshot = self._ask("snapshot", name="soak")["snapshot"]

    def roll_back(self) -> None:
        answer = self._ask("rollback", snapshot=self._snapshot)
        if answer["snapshot"] != self._snapshot or not answer["saved"]:
            raise UserError(f"The world was not saved as {self._snapshot}: {answer}")

    def _ask(self, action: str, **body: str) -> Any:
        return json.loads(self._line.ask_world(action, body))


class Soak:
    def __init__(self, host: HostProcess, admin: Admin, change_every_s: float) -> None:
        self._host, self._process = host, psutil.Process(host.process.pid)
        self._admin, self._change_every_s = admin, change_every_s
        self._random = random.Random(1)
        # A client does not retry its first join, so none is made while the world restarts.
        self._turn = trio.Lock()
        self._aboard = 0
        self.samples: list[Sample] = []
        self.when_empty = [self._sample()]
        self.crews: list[Crew] = []
        self.changes = Counter[str]()
        self.changes_in_play = Counter[str]()
        self.sent_away = 0
        self.failures: list[str] = []
        self.cpu_s = 0.0

    async def run(self, seconds: float) -> None:
        """In each round two crews overlap, and then the world is left to fall asleep."""
        end_s = trio.current_time() + seconds
        async with trio.open_nursery() as background:
            background.start_soon(self._keep_sampling)
            background.start_soon(self._keep_changing)
            while trio.current_time() < end_s and not self.failures:
                async with trio.open_nursery() as visits:
                    for size in CREW_SIZES:
                        visits.start_soon(self._visit, size)
                async with self._turn:
                    await trio.sleep(EMPTY_S)
                    self.when_empty.append(self._sample())
            async with self._turn:
                background.cancel_scope.cancel()
        self.cpu_s = sum(self._process.cpu_times()[:2])

    async def _visit(self, size: int) -> None:
        await trio.sleep(self._random.uniform(0, STAY_S[0]))
        crew = Crew(self._host.link, seed=size, rtt_ms=0, jitter_ms=0)
        self.crews.append(crew)
        async with trio.open_nursery() as playing, self._turn:
            playing.start_soon(crew.play, size, self._random.uniform(*STAY_S))
            while crew.tally.joined < size and not crew.failures:  # noqa: ASYNC110
                await trio.sleep(0.1)
            self._aboard += size
        self._aboard -= size
        self.failures += [f"a bot: {failure}" for failure in crew.failures]

    async def _keep_changing(self) -> None:
        changes: dict[str, Callable[[], None]] = {
            "reloads": self._admin.reload,
            "rollbacks": self._admin.roll_back,
        }
        for kind, change in itertools.cycle(changes.items()):
            await trio.sleep(self._change_every_s)
            async with self._turn:
                self.sent_away += (aboard := self._aboard)
                try:
                    await trio.to_thread.run_sync(change)
                except UserError as error:
                    self.failures.append(f"one of the {kind}: {error}")
                    return
                self.changes[kind] += 1
                self.changes_in_play[kind] += bool(aboard)

    async def _keep_sampling(self) -> None:
        while True:
            await trio.sleep(SAMPLE_S)
            self.samples.append(self._sample())
            if sys.stderr.isatty():
                print(f"\r{len(self.samples) * SAMPLE_S} s", end="", file=sys.stderr)

    def _sample(self) -> Sample:
        process = self._process
        rss_mb = round(process.memory_info().rss / 1e6, 2)
        return Sample(rss_mb, count_descriptors(process), process.num_threads())


def growth(values: list[float]) -> float:
    """From the median of the second quarter to that of the last."""
    quarter = max(1, len(values) // 4)
    earlier = values[quarter : 2 * quarter] or values
    return round(statistics.median(values[-quarter:]) - statistics.median(earlier), 2)


def measure(folder: Path, minutes: float, change_every_s: float) -> dict[str, Any]:
    world, overlay = folder / "world", write_overlay(folder / "overlay", tide=FAST_TIDE)
    with hosting("--world", world, "--config", overlay, "--seed", "50AC") as host:
        soak = Soak(host, Admin(world, overlay), change_every_s)
        trio.run(soak.run, minutes * 60)
        exit_status = host.stop()
    samples, crews = soak.samples or soak.when_empty, soak.crews
    rss_mb = [each.rss_mb for each in samples]
    descriptors = [each.descriptors for each in soak.when_empty]
    threads = [each.threads for each in samples]
    return {
        "minutes": round(len(samples) / SAMPLES_PER_MINUTE, 1),
        "rollbacks": soak.changes["rollbacks"],
        "reloads": soak.changes["reloads"],
        "with_bots_playing": soak.changes_in_play,
        "rss_mb_by_minute": rss_mb[::SAMPLES_PER_MINUTE],
        "threads_by_minute": threads[::SAMPLES_PER_MINUTE],
        "descriptors_when_empty": descriptors,
        "growth_from_second_quarter_to_last": {
            "rss_mb": growth(rss_mb),
            "descriptors": growth([*descriptors]),
            "threads": growth([*threads]),
        },
        "host_cpu_s": round(soak.cpu_s, 1),
        "joins": len(host.logged("player_joined")),
        "ticks": sum(line["ticks"] for line in host.logged("tick_stats")),
        "outcomes": sum((crew.tally.outcomes for crew in crews), Counter()),
        "disconnects": sum(crew.tally.disconnects for crew in crews),
        "sent_away": soak.sent_away,
        "errors": [line for line in host.events if line["level"] == "error"] + soak.failures,
        "exit_status": exit_status,
    }


def problems(result: dict[str, Any]) -> Iterator[str]:
    for kind in ("rollbacks", "reloads"):
        if not result["with_bots_playing"][kind]:
            yield f"There were no {kind} while bots played."
    if result["errors"]:
        yield "There were errors."
    if result["disconnects"] > result["sent_away"]:
        yield "Bots were dropped more often than rollbacks and reloads explain."
    if result["exit_status"]:
        yield "The host did not stop cleanly."
    for name, grown in result["growth_from_second_quarter_to_last"].items():
        if result["minutes"] >= WARM_MINUTES and grown > MOST_GROWTH[name]:
            yield f"{name} grew by {grown}."


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(min=0.5), default=30, show_default=True)
@click.option(
    "--change-every",
    type=click.FloatRange(min=0.1),
    default=10,
    show_default=True,
    help="Seconds from a reload to a rollback, and from that to the next reload.",
)
def main(minutes: float, change_every: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        result = measure(Path(folder), minutes, change_every)
    result["problems"] = list(problems(result))
    print(json.dumps(result))
    sys.exit(bool(result["problems"]))


if __name__ == "__main__":
    main()
