"""Every seed of every config, and their logs turned into CSVs."""

import functools
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from actors.observe.events import HostStarted, HostStopped
from driftlands import __version__
from driftlands.balance.bot_world import START_UTC, Logged
from driftlands.balance.evenings import pace_figures, play_evenings
from driftlands.balance.fight import check_fight, fight_figures, play_fight
from driftlands.balance.plan import Plan
from driftlands.balance.workers import Progress, on_all_cores
from driftlands.config_files import load_content, recorded_content
from driftlands.errors import UserError
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.convert import Conversion
from driftlands.playtest.measures import Figures, Measures
from driftlands.playtest.reader import Stamp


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
    content = load_content(profile, config_dir, overrides=overrides)
    if plan.fight:
        check_fight(content, plan.fight)
    milestones = Catalogue.of(msgspec.json.decode(content.resolved)).all_milestones()
    if plan.until not in milestones:
        raise UserError(f"--until takes one of: {', '.join(sorted(milestones))}.")
    if plan.bots > (seats := content.netcode.max_players):
        raise UserError(f"--bots is {plan.bots}, but this config's max_players is {seats}.")
    csvs = Conversion(out, force=force, summarise=False) if out else None
    return Side(profile, content.resolved, csvs)


def play(
    plan: Plan,
    sides: Sequence[Side],
    on_progress: Progress,
    on_seed: Callable[[str, Figures], None],
) -> list[list[Played]]:
    """By side, then by seed. `on_progress` is told how many more game seconds have been played."""
    seeds = range(1, plan.seeds + 1)
    jobs = {
        f"seed {seed}{' of --against' * number}": _Job(plan, side.resolved, seed, bool(side.csvs))
        for number, side in enumerate(sides)
        for seed in seeds
    }
    played: list[list[Played]] = []
    names = iter(jobs)
    with closing(on_all_cores(_play_seed, jobs, on_progress, plan.workers)) as results:
        for side in sides:
            played.append([])
            for seed, (result, log) in zip(seeds, results, strict=False):
                played[-1].append(result)
                on_seed(next(names), result.figures)
                if side.csvs:
                    _write(side, side.csvs, seed, log)
    return played


class _Job(NamedTuple):
    plan: Plan
    resolved: bytes
    seed: int
    wants_log: bool


_content = functools.cache(recorded_content)


def _play_seed(job: _Job, on_progress: Progress) -> tuple[Played, list[Logged]]:
    plan, resolved, seed, wants_log = job
    content = _content(resolved)
    if plan.fight:
        log = play_fight(content, plan, plan.fight, seed)
        on_progress(plan.seconds_per_seed)
    else:
        log = play_evenings(content, plan, seed, lambda: on_progress(1))
    measures = Measures(Catalogue.of(msgspec.json.decode(resolved)))
    for event, elapsed_s, _ in log:
        measures.add(event, seed, elapsed_s)  # type: ignore[arg-type]
    figures = (
        fight_figures(log, plan.fight.enemy, measures)
        if plan.fight
        else measures.figures() | pace_figures(plan, measures)
    )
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
