"""`--database`. psycopg is an extra, so nothing of the fleet is imported until it is given."""

import functools
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from actors.storage.folder import WorldFolder
from actors.storage.store import WorldStore
from driftlands.config_files import load_content
from driftlands.errors import UserError
from driftlands.host.admin import tokens
from driftlands.host.admin.client import Line

if TYPE_CHECKING:
    from driftlands.fleet.collection import DatabaseCollection

_shipped = functools.cache(load_content)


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

    return visiting(url, _shipped().fleet)


@contextmanager
def world_at(place: Path, url: str | None) -> Iterator[WorldStore]:
    """`place` is a folder or, in a database, a name."""
    if url is None:
        yield WorldFolder(place)
        return
    with visit(url) as worlds:
        yield worlds.world(name_in_database(place))


def name_in_database(place: Path) -> str:
    if len(place.parts) != 1:
        raise UserError(
            f"With --database or DRIFTLANDS_DATABASE, give a world's name, not {place}. "
            "`driftlands world list` has them."
        )
    return str(place)


def line_to_fleet(url: str, world: str) -> Line:
    """With the hosts' token, to the host that has the world or else to any."""
    from driftlands.fleet.directory import Directory

    with visit(url) as worlds, worlds.database.explaining_errors():
        directory = Directory(worlds.database, _shipped().netcode.server)
        host = directory.holder_of(worlds.world(world).name) if world else None
        if not (host and host.address) and not (host := directory.host_for(world, with_room=False)):
            raise UserError(f"No host is running on the database {worlds.database.where}.")
        token, address = tokens.read_or_make(worlds), urlsplit(f"//{host.address}")
    unreachable = (
        f"The host {host.id} does not answer at {host.address}. From outside the hosts' network, "
        "use --console with the link that `driftlands admin console --host` prints there."
    )
    return Line(address.hostname or "", address.port or 0, token, unreachable, world)
