"""Options and output that several subcommands share."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import msgspec
import platformdirs

from driftlands.content.problems import printable
from transport.join_code import canonical


class Seed(click.ParamType[int]):
    """A world seed, as a person copies it from `world show`."""

    name = "hex"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not re.fullmatch(r"(0[xX])?[0-9a-fA-F]{1,16}", value.strip()):
            self.fail(f"{value!r} is not 1 to 16 hex digits, such as d81f7a5d00c0ffee.", param, ctx)
        return int(value, 16)


class JoinCode(click.ParamType[str]):
    name = "code"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if (code := canonical(value)) is None:
            self.fail(f"{value!r} is not 8 digits or letters (U is not used).", param, ctx)
        return code


class UnixTime(click.ParamType[int]):
    """Unix seconds, or a date and time, which is local unless it has an offset."""

    name = "time"
    _LATEST = 32503680000  # the year 3000: anything later is probably milliseconds

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            t = int(value) if value.isdigit() else int(datetime.fromisoformat(value).timestamp())
        except (ValueError, OverflowError, OSError):
            t = -1
        if not 0 <= t <= self._LATEST:
            self.fail(f"{value!r} is neither Unix seconds nor like '2027-01-08 19:30'.", param, ctx)
        return t


class Folder(click.Path):
    """A folder that need not exist yet. An unset shell variable must not mean the current one."""

    def __init__(self) -> None:
        super().__init__(file_okay=False, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("is empty. Name a folder, or . for this one.", param, ctx)
        return super().convert(value, param, ctx)


EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
EXIT_INTERRUPTED = 130


def default_world(profile: str | None) -> Path:
    """Each profile has its own, so that a playtest never touches the real world."""
    return platformdirs.user_data_path("driftlands", appauthor=False) / (profile or "default")


profile_option = click.option(
    "--profile",
    metavar="NAME",
    envvar="DRIFTLANDS_PROFILE",
    help="A shipped overlay on the config: playtest (a fast tide) or gym.",
)
config_option = click.option(
    "--config",
    "config_dir",
    metavar="DIR",
    type=Folder(),  # Reading it gives the true cause, where click would say "does not exist".
    envvar="DRIFTLANDS_CONFIG",
    help="Your own overlay: only the files and keys that differ.",
)
accept_option = click.option(
    "--accept-config-change",
    is_flag=True,
    envvar="DRIFTLANDS_ACCEPT_CONFIG_CHANGE",
    help="Let a world have another --profile or --config than it had.",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace a playtest that is already in --out."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def tell(message: str) -> None:
    """Speak on standard error, which leaves standard output free to be piped."""
    with suppress(OSError):  # A closed terminal or pipe must not fail a shutdown that saved.
        click.echo("\n".join(map(printable, message.split("\n"))), err=True)
