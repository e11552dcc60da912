"""`driftlands balance`: what the config does to the game, and what a change to it did."""

import math
import sys
from pathlib import Path

import click

from driftlands.balance.batch import Played, Side, load_side, play
from driftlands.balance.findings import findings
from driftlands.balance.pairs import measure_pairs
from driftlands.balance.plan import Fight, Plan
from driftlands.cli.balance_text import describe, describe_pairs, voyage_line
from driftlands.cli.options import (
    EXISTING_FOLDER,
    EXIT_INTERRUPTED,
    Folder,
    config_option,
    force_option,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.client.bots.brain import USUAL_SKILL
from driftlands.config_files import load_content
from driftlands.playtest.inference import fewest_pairs
from driftlands.playtest.measures import Figures

_SEEDS, _FIGHTS = 16, 40


def _names(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> object:
    """Repeated, or parted by commas. Given but empty, it means none at all."""
    return tuple(" ".join(given).lower().replace(",", " ").split()) if given else None


@click.command(
    "balance",
    context_settings={"show_default": True},
    epilog="Example: driftlands balance --against tweaks",
)
@profile_option
@config_option
@click.option(
    "--against",
    metavar="DIR",
    type=EXISTING_FOLDER,
    help="Play this overlay too, in place of --config and on the same seeds, and say what changed.",
)
@click.option(
    "--seeds",
    metavar="N",
    type=click.IntRange(1, 10_000),
    show_default=f"{_SEEDS}, or {_FIGHTS} fights",
    help="How many worlds to play.",
)
@click.option("--bots", metavar="N", type=click.IntRange(min=1), default=3, help="In each world.")
@click.option(
    "--minutes",
    metavar="M",
    type=click.FloatRange(0.1, 1440),
    default=5,
    help="Of each evening, or the most for a fight.",
)
@click.option(
    "--evenings",
    metavar="N",
    type=click.IntRange(1, 100),
    default=1,
    help="Sittings in each world, two or three days apart.",
)
@click.option(
    "--until",
    metavar="MILESTONE",
    default="victory",
    help="Stop each seed there, such as at tier_2_gear or lens_1.",
)
@click.option("--fight", "enemy", metavar="ENEMY", help="Stage only a fight with this enemy.")
@click.option(
    "--gear", metavar="ITEMS", multiple=True, callback=_names, help="What each fighter wears."
)
@click.option(
    "--sparks", metavar="SPARKS", multiple=True, callback=_names, help="Each fighter's Sparks."
)
@click.option(
    "--mutations", metavar="NAMES", multiple=True, callback=_names, help="Each fighter's mutations."
)
@click.option(
    "--lenses", metavar="N", type=click.IntRange(min=0), default=0, help="Set before a fight."
)
@click.option(
    "--pairs",
    is_flag=True,
    help="Measure only the damage a minute of each Spark with each mutation, for --minutes each.",
)
@click.option(
    "--skill",
    metavar="SHARE",
    type=click.FloatRange(0, 1),
    default=USUAL_SKILL,
    help="The share of blows that a bot tries to dodge.",
)
@click.option(
    "--rtt-ms", metavar="MS", type=click.FloatRange(0, 1000), default=100, help="Each bot's link."
)
@click.option(
    "--tick-rate",
    metavar="HZ",
    type=click.IntRange(min=1),
    default=20,
    help="In place of the config's. A host's 50 takes twice as long.",
)
@click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(min=1),
    show_default="one for each core",
    help="Seeds to play at once.",
)
@click.option("--out", metavar="DIR", type=Folder(), help="Write a playtest's CSVs here.")
@force_option
@json_option
def command(
    profile: str | None,
    config_dir: Path | None,
    against: Path | None,
    seeds: int | None,
    bots: int,
    minutes: float,
    evenings: int,
    until: str,
    enemy: str | None,
    gear: tuple[str, ...] | None,
    sparks: tuple[str, ...] | None,
    mutations: tuple[str, ...] | None,
    lenses: int,
    pairs: bool,
    skill: float,
    rtt_ms: float,
    tick_rate: int,
    workers: int | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play the real rules with bots over many seeds, and measure the game.

    It opens no socket and no world. The same arguments give the same figures.
    """
    if math.isnan(minutes + skill + rtt_ms):  # which no range refuses
        raise click.UsageError("--minutes, --skill and --rtt-ms must be numbers.")
    if enemy is None and (gear, sparks) != (None, None):
        raise click.UsageError("--gear and --sparks are for a --fight. Bots earn their own.")
    if enemy is None and (mutations is not None or lenses):
        raise click.UsageError("--mutations and --lenses are for a --fight. Bots earn their own.")
    if pairs and (enemy or against or out or seeds or evenings > 1):
        raise click.UsageError("--pairs takes no --fight, --against, --out, --seeds or --evenings.")
    if enemy is not None and evenings > 1:
        raise click.UsageError("A --fight has no --evenings. For more fights, raise --seeds.")
    kit = gear or (), sparks, mutations or ()
    fight = None if enemy is None else Fight(enemy.lower(), *kit, lenses)
    seeds = seeds or (_FIGHTS if fight else _SEEDS)
    plan = Plan(
        seeds, bots, minutes, evenings, skill, rtt_ms, tick_rate, fight, until.lower(), workers
    )
    if pairs:
        content = load_content(profile, config_dir, overrides={"netcode": {"tick_rate": tick_rate}})
        (print_json if as_json else describe_pairs)(measure_pairs(content, plan))
        return
    sides = [load_side(plan, profile, config_dir, out, force)]
    if against:
        sides.append(load_side(plan, profile, against, out and out / "against", force))
    found = findings(sides, _play_with_progress(plan, sides))
    if as_json:
        print_json(found)
    else:
        describe(found, plan, sides)
    if against and seeds < (needed := fewest_pairs(len(found.names))):
        tell(f"Under {needed} seeds, even a large change can pass for noise.")
    for side in sides:
        if side.csvs:
            tell(f"Wrote run.json and the CSVs to {side.csvs.folder.path}.")


def _play_with_progress(plan: Plan, sides: list[Side]) -> list[list[Played]]:
    length = len(sides) * plan.seeds * plan.seconds_per_seed
    is_hidden = not sys.stderr.isatty()

    def report(seed: str, figures: Figures) -> None:
        if plan.evenings > 1:  # each takes minutes
            tell("\n" * (not is_hidden) + voyage_line(seed, figures))

    try:
        with click.progressbar(length=length, file=sys.stderr, hidden=is_hidden) as bar:
            return play(plan, sides, bar.update, report)
    except KeyboardInterrupt:
        has_rows = any(side.csvs and side.csvs.runs.listed for side in sides)
        tell("Stopped before the last seed." + " The CSVs are incomplete." * has_rows)
        sys.exit(EXIT_INTERRUPTED)
