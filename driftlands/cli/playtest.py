"""`driftlands playtest`. What is slow to import waits until Ctrl-C is in safe hands."""

import importlib.util
import io
import os
import stat
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from driftlands.cli.options import (
    EXIT_INTERRUPTED,
    Folder,
    config_option,
    force_option,
    profile_option,
    tell,
)
from driftlands.errors import UserError
from driftlands.playtest.interrupts import Interrupts

if TYPE_CHECKING:
    from driftlands.content.settings import PlaytestThresholds
    from driftlands.playtest.convert import Conversion

_CHUNK_BYTES = 256 * 1024
_RETRY_S = 0.5
_PIPELINE = "driftlands host | driftlands playtest --out run1"


class _OrCompare(click.Command):
    """`compare` in the place of LOG is a subcommand, unless a log has that name."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        if args[:1] != ["compare"] or Path("compare").is_file():
            return super().make_context(info_name, args, parent, **extra)
        from driftlands.cli.compare import command as compare

        return compare.make_context(f"{info_name} compare", args[1:], parent, **extra)


@click.command("playtest", cls=_OrCompare, epilog=f"Example: {_PIPELINE} --report")
@click.argument("logs", metavar="[LOG]...", type=click.File("rb"), nargs=-1, default=["-"])
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=Folder(),
    help="The folder for the CSVs and run.json. It is made if new.",
)
@click.option("--report", is_flag=True, help="Add report.html, with a verdict and plots.")
@force_option
@profile_option
@config_option
def command(
    logs: Sequence[io.BufferedReader],
    out: Path,
    report: bool,
    force: bool,
    profile: str | None,
    config_dir: Path | None,
) -> None:
    """Turn a host's log into CSVs and a report.

    LOG is a file; without it, the log is read from standard input as it arrives. Several, such
    as a fleet's, are merged by time. The profile and config only set the report's limits
    (playtest.json).

    `driftlands playtest compare A B` makes one page from two such folders.
    """
    if any(log.isatty() for log in logs):
        raise UserError(f"There is no log to read. Name a log file, or pipe one in: {_PIPELINE}")
    statuses = [os.fstat(log.fileno()) for log in logs]
    is_file = all(stat.S_ISREG(status.st_mode) for status in statuses)
    size_bytes = sum(status.st_size for status in statuses) if is_file else 0
    with Interrupts(None if is_file else _wait_for_the_host).installed() as interrupts:
        from driftlands.playtest.convert import Conversion

        limits = _report_limits(profile, config_dir) if report else None
        conversion = Conversion(out, force=force, summarise=report)
        try:
            _read(logs, size_bytes, conversion, interrupts)
            _wait_for_open_csvs(conversion, interrupts)
            _tell_written(conversion)
        except KeyboardInterrupt:
            tell("Stopped before the end of the log.")
            _tell_written(conversion)
            sys.exit(EXIT_INTERRUPTED)
        if limits:
            _report(conversion, limits, interrupts)


def _wait_for_the_host() -> None:
    tell("Reading on to the host's last line. Press Ctrl-C again to stop now.")


def _report_limits(profile: str | None, config_dir: Path | None) -> "PlaytestThresholds":
    from driftlands.config_files import load_content

    if importlib.util.find_spec("matplotlib") is None:
        raise UserError(
            "--report needs matplotlib, which the `report` extra installs. "
            f'Run "{sys.executable}" -m pip install matplotlib, or leave out --report.'
        )
    return load_content(profile, config_dir).playtest


def _read(
    logs: Sequence[io.BufferedReader],
    size_bytes: int,
    conversion: "Conversion",
    interrupts: Interrupts,
) -> None:
    from driftlands.playtest.merge import merged

    is_hidden = not (size_bytes and sys.stderr.isatty())
    with click.progressbar(length=size_bytes, file=sys.stderr, hidden=is_hidden) as progress:

        def read(log: io.BufferedReader) -> bytes:
            try:
                with interrupts.allowed():
                    chunk = log.read1(_CHUNK_BYTES)
            except OSError as error:
                raise UserError(f"Cannot read {log.name}: {error.strerror}.") from None
            progress.update(len(chunk))
            return chunk

        reads = [partial(read, log) for log in logs]
        conversion.consume(merged(reads) if len(reads) > 1 else reads[0])
    if not conversion.runs.listed:
        cause = conversion.parser.first_skip or "it is empty"
        raise UserError(
            f"{logs[0].name} holds no Driftlands log lines: {cause}. "
            f"The log is the standard output of a host that has started: {_PIPELINE}"
        )


def _wait_for_open_csvs(conversion: "Conversion", interrupts: Interrupts) -> None:
    folder = conversion.folder
    for path in folder.waiting:
        tell(f"Close {path.name}, which another program has open, to let its last rows in.")
    while folder.waiting:
        with interrupts.allowed():
            time.sleep(_RETRY_S)
        folder.flush()


def _tell_written(conversion: "Conversion") -> None:
    if not conversion.runs.listed:
        tell("Nothing was written.")
        return
    rows = ", ".join(f"{count:,} {table}" for table, count in conversion.folder.rows.items())
    tell(f"Wrote run.json and the CSVs to {conversion.folder.path}. Rows: {rows}.")
    for path, rest in conversion.folder.waiting.items():
        tell(f"{path.name} was open in another program, so its last rows are in {rest.name}.")
    for caveat in conversion.caveats():
        tell(caveat)


def _report(conversion: "Conversion", limits: "PlaytestThresholds", interrupts: Interrupts) -> None:
    from driftlands.playtest.folder import REPORT_FILE
    from driftlands.playtest.report import render

    try:
        with interrupts.allowed():
            headline, page = render(conversion, limits)
    except KeyboardInterrupt:
        tell("Stopped before the report was drawn.")
        sys.exit(EXIT_INTERRUPTED)
    conversion.folder.write(REPORT_FILE, page)
    tell(f"{headline}. See {conversion.folder.path / REPORT_FILE}")
