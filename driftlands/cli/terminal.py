"""Reports for people to read."""

import time

import click

from driftlands.content.problems import printable


def say(line: str) -> None:
    """One line of a report. It may hold a player's name, which must not steer the terminal."""
    click.echo(printable(line))


def local_time(t: int) -> str:
    try:
        return time.strftime("%a %Y-%m-%d %H:%M:%S", time.localtime(t))
    except OSError:  # Windows has no dates before 1970
        return f"Unix time {t}"
