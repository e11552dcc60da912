"""The entry point: finds a subcommand, and turns a user's mistake into one sentence."""

import importlib
import io
import re
import sys
from itertools import pairwise
from typing import Any

import click

from driftlands import __version__
from driftlands.cli.options import tell
from driftlands.cli.repeats import dropped_values
from driftlands.errors import UserError

SUBCOMMANDS = (
    "host",
    "bots",
    "tide",
    "config",
    "world",
    "admin",
    "playtest",
    "balance",
    "replay",
    "simulate",
    "schema",
)
_DATABASE_URL = re.compile(r"(\S*=)?postgres(ql)?://")


class _Subcommands(click.Group):
    """Imports only the subcommand that runs, so that a host never holds the simulator."""

    def main(self, *args: Any, **options: Any) -> Any:
        # Windows gives a pipe or a file an encoding that cannot spell most names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = importlib.import_module(f"driftlands.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        for before, word in pairwise(["", *args]):
            if _DATABASE_URL.match(word) and "--database" not in (before, word.partition("=")[0]):
                # Taken for anything else, it would be quoted back with its password.
                raise UserError(
                    "A database's URL goes after --database, or in DRIFTLANDS_DATABASE."
                )
        for sentence in dropped_values(ctx, self, args):
            tell(sentence)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    "driftlands",
    cls=_Subcommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: driftlands host --profile playtest",
)
@click.version_option(__version__)
def main() -> None:
    """Host, play and study Driftlands worlds."""
