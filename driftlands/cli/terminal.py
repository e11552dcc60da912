"""Reports for people to read."""

import io
import re
import shlex
import sys
import time
from contextlib import suppress
from datetime import timedelta, timezone
from pathlib import Path

import click

from driftlands.content.problems import printable


def say(line: str) -> None:
    """One line of a report. It may hold a player's name, which must not steer the terminal."""
    click.echo(printable(line))


def show_qr_code(link: str) -> None:
    """For a phone's camera, on standard error, if that is a terminal."""
    if sys.stderr.isatty():
        import segno  # A service never needs it.

        drawn = io.StringIO()
        segno.make_qr(link).terminal(drawn, compact=True)
        with suppress(OSError, UnicodeEncodeError):  # The link is there to read all the same.
            for row in drawn.getvalue().splitlines():
                click.secho(row, fg="bright_white", bg="black", err=True)


def local_time(t: int) -> str:
    """With its offset: friends live in other zones, and a forecast may cross a clock change."""
    try:
        text = time.strftime("%a %Y-%m-%d %H:%M:%S", local := time.localtime(t))
    except OSError:  # Windows has no dates before 1970
        return f"Unix time {t}"
    return f"{text} {timezone(timedelta(seconds=local.tm_gmtoff))}"


def quoted(path: Path) -> str:
    """A path as this system's shell needs it, for a command that someone will copy."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w.:\\-]+", str(path)) else f'"{path}"'
