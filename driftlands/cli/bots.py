"""`driftlands bots`: fills a world with players who need no browser."""

import math
import signal
import sys
from typing import Any

import click
import trio

from driftlands.cli.options import Seed, json_option, print_json, tell
from driftlands.client.bots.crew import Crew


class _Amount(click.FloatRange):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


@click.command(
    "bots",
    epilog='Example: driftlands bots "http://127.0.0.1:7777/#7K3M9QXA" --count 3 --seconds 60',
)
@click.argument("link")
@click.option(
    "--count", type=click.IntRange(1, 64), default=3, show_default=True, help="How many bots."
)
@click.option(
    "--seconds",
    type=_Amount(min=0),
    default=math.inf,
    help="How long they play.  [default: until Ctrl-C]",
)
@click.option(
    "--seed",
    type=Seed(),
    default="1",
    show_default=True,
    help="The same seed brings the same bots back, with their bags. Another brings new ones.",
)
@click.option("--rtt-ms", type=_Amount(0, 2000), default=0, help="Simulate this round trip.")
@click.option(
    "--jitter-ms", type=_Amount(0, 2000), default=0, help="Vary it by up to this much either way."
)
@json_option
def command(
    link: str, count: int, seconds: float, seed: int, rtt_ms: float, jitter_ms: float, as_json: bool
) -> None:
    """Send bots to play in the world at LINK, and sum up what they did."""
    crew = Crew(link, seed, rtt_ms, jitter_ms)
    trio.run(_play, crew, count, seconds)
    if crew.tally.joined or not crew.failures:
        (print_json if as_json else _print_summary)(crew.tally.as_json())
    if crew.failures:
        which = (
            f"{len(crew.failures)} of {count} bots could not play. " if crew.tally.joined else ""
        )
        raise click.ClickException(f"{which}{crew.failures[0]}")


async def _play(crew: Crew, count: int, seconds: float) -> None:
    async def stop_on_signal() -> None:
        async for _ in signals:
            crew.stop()

    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_signal)
            if sys.stderr.isatty():
                nursery.start_soon(_show_progress, crew)
            await crew.play(count, seconds)
            nursery.cancel_scope.cancel()


async def _show_progress(crew: Crew) -> None:
    started_s, tally = trio.current_time(), crew.tally
    await trio.sleep(1)
    try:
        while True:
            click.echo(
                f"\r{trio.current_time() - started_s:.0f} s: {tally.joined} joined, "
                f"{tally.outcomes['HarvestResolved']} harvests, "
                f"{tally.outcomes['SwingLanded']} hits. Ctrl-C stops them.",
                err=True,
                nl=False,
            )
            await trio.sleep(1)
    finally:
        tell("")


def _print_summary(summary: dict[str, Any]) -> None:
    click.echo(f"Bots joined: {summary['joined']}. Disconnects: {summary['disconnects']}.")
    for heading in ("outcomes", "rejections"):
        if summary[heading]:
            click.echo(f"{heading.capitalize()}:")
        for name, count in summary[heading].items():
            click.echo(f"  {name:<22}{count:>7}")
    if (latency := summary["latency_ms"])["p50"] is not None:
        click.echo(f"Command to answer: {latency['p50']} ms at p50, {latency['p99']} ms at p99.")
    click.echo(f"Each bot received {summary['down_bytes_per_s']} bytes a second.")
