"""`driftlands simulate`: one seeded run of the simulator."""

import shlex
import sys
from pathlib import Path

import click

from driftlands.cli.options import config_option, json_option, print_json, profile_option, tell
from driftlands.sim.scenario import hurried_content
from driftlands.sim.simulation import Report, simulate

_TICKS_PER_REDRAW = 100


@click.command("simulate", epilog="Example: driftlands simulate --seed 7 --ticks 20000")
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="Decides the world, the bots' play and every fault.",
)
@click.option(
    "--ticks",
    metavar="N",
    type=click.IntRange(min=1),
    default=20_000,
    show_default=True,
    help="How long to run, in ticks of simulated time.",
)
@profile_option
@config_option
@json_option
def command(
    seed: int, ticks: int, profile: str | None, config_dir: Path | None, as_json: bool
) -> None:
    """Run a host and five bots through simulated faults, checking that nothing is lost.

    The same seed gives the same run. It touches no real socket or world, and exits with 1 if an
    invariant is broken.
    """
    content = hurried_content(profile, config_dir)
    with click.progressbar(
        length=ticks,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=_TICKS_PER_REDRAW,
    ) as progress:
        report = simulate(content, seed, ticks, lambda: progress.update(1))
    if as_json:
        print_json(report)
    else:
        _describe(report)
    for violation in report.violations:
        tell(f"Violation of {violation.invariant} at tick {violation.tick}: {violation.detail}")
        words = ["driftlands", "simulate", "--seed", str(seed), "--ticks", str(violation.tick)]
        words += ["--profile", profile] if profile else []
        words += ["--config", str(config_dir)] if config_dir else []
        tell(f"To reproduce it: {shlex.join(words)}")
    if report.violations:
        sys.exit(1)


def _describe(report: Report) -> None:
    tallies = {
        "Faults": report.faults,
        "Outcomes": report.outcomes,
        "Rejections": report.rejections,
        "Closes": report.closes,
        "Tide": report.tide,
    }
    for title, counts in tallies.items():
        listed = ", ".join(f"{name} {count}" for name, count in counts.items())
        click.echo(click.wrap_text(f"{title}: {listed or 'none'}", subsequent_indent="  "))
    verdict = "an invariant was broken" if report.violations else "every invariant held"
    click.echo(f"Seed {report.seed}, {report.ticks} ticks, state {report.state_hash}: {verdict}.")
