"""`--database`. psycopg is an extra, so nothing of the fleet is imported until it is given."""

import importlib.util
import sys
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import click

from driftlands.config_files import load_content
from driftlands.errors import UserError

if TYPE_CHECKING:
    from driftlands.fleet.collection import DatabaseCollection


def _with_the_extra(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is not None and not all(map(importlib.util.find_spec, ("psycopg", "psycopg_pool"))):
        raise UserError(
            "--database needs psycopg, which the `postgres` extra installs. "
            f'Run "{sys.executable}" -m pip install "psycopg[binary,pool]".'
        )
    return url


database_option = click.option(
    "--database",
    metavar="URL",
    envvar="DRIFTLANDS_DATABASE",
    callback=_with_the_extra,
    help="Worlds are in this PostgreSQL database, by name. DRIFTLANDS_DATABASE hides it from ps.",
)


def visit(url: str) -> "AbstractContextManager[DatabaseCollection]":
    from driftlands.fleet.collection import visiting

    return visiting(url, load_content().fleet)
