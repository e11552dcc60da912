"""`driftlands replay`."""

import sys
from pathlib import Path
from typing import IO

import click

from actors.storage.folder import WorldFolder
from driftlands import __version__
from driftlands.cli.options import EXISTING_FILE, Folder, json_option, print_json, tell
from driftlands.cli.terminal import quoted
from driftlands.errors import UserError
from driftlands.playtest.replay import Replay
from transport.join_code import new_code


@click.command("replay", epilog="Example: driftlands replay evening.rec --until 9000 --out then")
@click.argument("path", metavar="FILE", type=EXISTING_FILE)
@click.option("--until", type=click.IntRange(min=0), metavar="TICK", help="Stop after this tick.")
@click.option(
    "--out",
    type=Folder(),
    metavar="DIR",
    help="Save the world, as it is where the replay stops, in this new folder.",
)
@json_option
def command(path: Path, until: int | None, out: Path | None, as_json: bool) -> None:
    """Re-run a recording, and check that each tick changes what it changed then."""
    if out and out.exists() and any(out.iterdir()):
        raise UserError(f"--out {out} is not empty. Give a new folder.")
    with path.open("rb") as file:
        replay = Replay(file)
        _run_with_progress(replay, until, file, path.stat().st_size)
    if replay.cut_short:
        tell(f"{path} was cut short, as by a crash. It replays up to the cut.")
    if replay.diverged_at is None and until not in (None, replay.tick):
        raise UserError(f"--until {until} is past the recording's last tick, {replay.tick}.")
    if out:
        _save(replay, out)
    if as_json:
        print_json(
            {
                "ticks": replay.ticks,
                "diverged_at": replay.diverged_at,
                "state_hash": replay.state_hash,
            }
        )
    elif replay.diverged_at is None:
        click.echo(f"All {replay.ticks} ticks match. The state hash is {replay.state_hash}.")
    if replay.diverged_at is not None:
        other = f" It was recorded by {replay.version}; this is {__version__}."
        raise UserError(
            f"The replay diverged at tick {replay.diverged_at}."
            + (other if replay.version != __version__ else "")
        )


def _run_with_progress(replay: Replay, until: int | None, file: IO[bytes], size: int) -> None:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=size, label="Replaying", file=sys.stderr, hidden=hidden) as bar:
        replay.run(until, on_tick=lambda: bar.update(file.tell() - bar.pos))


def _save(replay: Replay, out: Path) -> None:
    folder = WorldFolder(out)
    try:
        with folder.lock():
            folder.write(replay.document(new_code()))
    except OSError as error:
        raise UserError(f"--out {out} cannot be written: {error.strerror}.") from None
    tell(f"Saved tick {replay.tick} in {out}. See it with: driftlands world show {quoted(out)}")
