"""Every seed of every config, shared out among the cores, and their logs turned into CSVs."""

import functools
import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from actors.observe.events import HostStarted, HostStopped
from driftlands import __version__
from driftlands.balance.evenings import play_evenings
from driftlands.balance.fight import fight_figures, fight_overrides, play_fight
from driftlands.balance.plan import Plan
from driftlands.balance.table import START_UTC, Logged
from driftlands.config_files import load_content, recorded_content
from driftlands.errors import UserError
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.convert import Conversion
from driftlands.playtest.measures import Figures, Measures
from driftlands.playtest.reader import Stamp

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

_REDRAW_S = 0.25


class Side(NamedTuple):
    """One config to play. It is kept as JSON, which can be sent to another process."""

    profile: str | None
    resolved: bytes
    csvs: Conversion | None

    @property
    def config(self) -> dict[str, Any]:
        return msgspec.json.decode(self.resolved, type=dict[str, Any])


class Played(NamedTuple):
    """One seed. `used` is as `Measures` has it."""

    figures: Figures
    used: set[tuple[str, str]]


def load_side(
    plan: Plan, profile: str | None, config_dir: Path | None, out: Path | None, force: bool
) -> Side:
    overrides = {"netcode": {"tick_rate": plan.tick_rate}}
    if plan.fight:
        overrides |= fight_overrides(load_content(profile, config_dir), plan.fight)
    content = load_content(profile, config_dir, overrides=overrides)
    if plan.bots > (seats := content.netcode.max_players):
        raise UserError(f"--bots is {plan.bots}, but this config's max_players is {seats}.")
    csvs = Conversion(out, force=force, summarise=False) if out else None
    return Side(profile, content.resolved, csvs)


def play(
    plan: Plan, sides: Sequence[Side], on_progress: Callable[[int], None]
) -> list[list[Played]]:
    """By side, then by seed. `on_progress` is told how many game seconds have been played."""
    seeds = range(1, plan.seeds + 1)
    jobs = [(plan, side.resolved, seed, bool(side.csvs)) for side in sides for seed in seeds]
    results = _on_all_cores(jobs, on_progress)
    played: list[list[Played]] = []
    for side in sides:
        played.append([])
        for seed, (result, log) in zip(seeds, results, strict=False):
            played[-1].append(result)
            if side.csvs:
                _write(side, side.csvs, seed, log)
    return played


_Job = tuple[Plan, bytes, int, bool]
_seconds_played: "Synchronized[int]"


def _on_all_cores(
    jobs: list[_Job], on_progress: Callable[[int], None]
) -> Iterator[tuple[Played, list[Logged]]]:
    context = multiprocessing.get_context("spawn")
    seconds = context.Value("q", 0)
    with context.Pool(min(len(jobs), context.cpu_count()), _start_worker, (seconds,)) as pool:
        results = pool.imap(_play_seed, jobs)
        for _ in jobs:
            while True:
                on_progress(seconds.value)
                try:
                    yield results.next(_REDRAW_S)
                    break
                except multiprocessing.TimeoutError:
                    pass


def _start_worker(seconds: "Synchronized[int]") -> None:
    global _seconds_played
    _seconds_played = seconds
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's, which ends the pool


def _count(seconds: int = 1) -> None:
    with _seconds_played.get_lock():
        _seconds_played.value += seconds


_content = functools.cache(recorded_content)


def _play_seed(job: _Job) -> tuple[Played, list[Logged]]:
    plan, resolved, seed, wants_log = job
    content = _content(resolved)
    if plan.fight:
        log = play_fight(content, plan, plan.fight, seed, lambda: None)
        _count(plan.seconds_per_seed)
    else:
        log = play_evenings(content, plan, seed, _count)
    measures = Measures(Catalogue.of(msgspec.json.decode(resolved)))
    for event, elapsed_s, _ in log:
        measures.add(event, seed, elapsed_s)  # type: ignore[arg-type]
    figures = fight_figures(log, measures) if plan.fight else measures.figures()
    return Played(figures, measures.used), log if wants_log else []


def _write(side: Side, csvs: Conversion, seed: int, log: list[Logged]) -> None:
    """Each seed is a run of the host, with one world."""
    started = Logged(HostStarted(__version__, side.profile, side.config), 0, 0)
    for event, elapsed_s, tick in (started, *log, log[-1]._replace(event=HostStopped(saved=True))):
        moment = datetime.fromtimestamp(START_UTC + elapsed_s, UTC)
        stamp = Stamp("", moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ"), f"seed-{seed}", tick)
        csvs.add(event, stamp, START_UTC + elapsed_s)  # type: ignore[arg-type]
    csvs.folder.flush()
    csvs.describe()
