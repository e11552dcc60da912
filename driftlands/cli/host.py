"""`driftlands host`. Each flag can also be set as DRIFTLANDS_<FLAG>, such as DRIFTLANDS_PORT."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import trio
from click.core import ParameterSource

from actors.observe.log_file import LogFile
from actors.observe.sink import logging_to
from driftlands.cli.database import database_option
from driftlands.cli.options import (
    EXISTING_FILE,
    EXISTING_FOLDER,
    FILE,
    Folder,
    JoinCode,
    Seed,
    UnixTime,
    accept_option,
    config_option,
    default_world,
    profile_option,
    tell,
)
from driftlands.cli.terminal import show_qr_code
from driftlands.config_files import load_content
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host.discovery import added_to, left_out, worlds_to_host
from driftlands.host.folder_collection import FolderCollection
from driftlands.host.opening import WorldChoices
from driftlands.host.process import Host, HostOptions
from driftlands.host.signals import stop_on_signals
from driftlands.host.windows import fine_timer
from transport.ports import addresses_in

_NOT_IN_A_FLEET = {
    ("--world", "--worlds"): "`driftlands world import` moves a folder into the database.",
    ("--seed", "--join-code", "--start-at", "--sandbox"): "Give it to `driftlands world create`.",
    ("--tls-cert", "--tls-key"): "Give the certificate to the load balancer.",
    ("--record",): "Export the world, and record it from a folder.",
}


def _flag(flag: str, *name: str, **options: Any) -> Callable[[Any], Any]:
    variable = "DRIFTLANDS_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *name, envvar=variable, **options)


def _public_url(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url._replace(fragment="", query="").geturl()
    raise click.BadParameter(f"{typed!r} is not an address like https://play.example.org.")


def _bind(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> str:
    bind = ",".join(typed)
    if "" in addresses_in(bind):  # An unset shell variable must not open the port to everyone.
        raise click.BadParameter("is empty. Use 127.0.0.1, or 0.0.0.0 to let others in.")
    return bind


@click.command(
    "host",
    epilog="Each flag can be set in the environment too: --public-url is DRIFTLANDS_PUBLIC_URL.\n\n"
    "Example: driftlands host --world ~/our-island --bind 0.0.0.0",
)
@_flag(
    "--world",
    "named",
    type=Folder(),
    multiple=True,
    help="A world's folder, made if new. Repeatable.",
)
@_flag(
    "--worlds",
    "parent",
    type=EXISTING_FOLDER,
    help="Host each folder in this one as a world.",
)
@database_option
@_flag(
    "--advertise",
    metavar="HOST[:PORT]",
    help="With --database: where other hosts reach this one.",
)
@_flag(
    "--bind",
    callback=_bind,
    multiple=True,
    default=["127.0.0.1"],
    show_default=True,
    metavar="ADDRESS",
    help="0.0.0.0 lets other computers in by IPv4, and :: by IPv6. Repeatable.",
)
@_flag("--port", type=int, default=7777, show_default=True, help="0 picks a free one.")
@_flag("--seed", type=Seed(), help="A new world's seed.")
@_flag("--join-code", type=JoinCode(), help="Set the world's join code, from now on.")
@_flag("--public-url", callback=_public_url, help="The address to put in join links.")
@_flag("--start-at", type=UnixTime(), help="A new playtest world's tide time.")
@_flag(
    "--record",
    type=FILE,
    help="Record the world into this new file, for `driftlands replay`.",
)
@_flag(
    "--log",
    type=FILE,
    help="Log to this file, which is rotated, in place of standard output.",
)
@_flag("--tls-cert", type=EXISTING_FILE, help="A PEM certificate chain, to serve https and wss.")
@_flag("--tls-key", type=EXISTING_FILE, help="Its PEM key.")
@_flag(
    "--trusted-proxy",
    "trusted_proxies",
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For from this address or CIDR range. Repeatable.",
)
@_flag("--sandbox", is_flag=True, help="Make a new world in which players can conjure things.")
@accept_option
@profile_option
@config_option
def command(
    named: tuple[Path, ...],
    parent: Path | None,
    database: str | None,
    advertise: str | None,
    seed: int | None,
    join_code: str | None,
    start_at: int | None,
    log: Path | None,
    sandbox: bool,
    accept_config_change: bool,
    profile: str | None,
    config_dir: Path | None,
    **serving: Any,
) -> None:
    """Host one or more worlds, and print the links that join them."""
    content = load_content(profile, config_dir)
    # A pipe or a journal is a log, which no token may reach.
    serving |= {"config_dir": config_dir, "shows_console_link": sys.stderr.isatty()}
    if database is not None:
        _refuse_in_a_fleet(click.get_current_context())
        choices = WorldChoices(
            profile, config_dir is not None, accept_config_change, adopts_plain_worlds=True
        )
        _host_in_a_fleet(database, advertise, content, choices, log, serving)
        return
    if advertise is not None:
        raise UserError("--advertise is for a host of a fleet. Add --database, or leave it out.")
    default = default_world(f"{profile or 'default'}-sandbox" if sandbox else profile)
    worlds = worlds_to_host(named if named or parent else [default], parent, tell)
    if join_code and len(worlds) > 1:
        raise UserError("--join-code is for one world at a time, since the code picks the world.")
    if serving["record"] and len(worlds) > 1:
        raise UserError("--record is for one world at a time. Host the others separately.")
    has_overlay = config_dir is not None
    choices = WorldChoices(
        profile, has_overlay, accept_config_change, seed, join_code, start_at, sandbox
    )
    added = {} if parent or serving["record"] else added_to(worlds, tell)
    for sentence in left_out(worlds | added):
        tell(sentence)
    options = HostOptions(
        FolderCollection(worlds | added, parent), choices, added=frozenset(added), **serving
    )
    _run(partial(Host, content, options, tell, invite=show_qr_code), log)


def _run(make_host: Callable[[Callable[[], int]], Host], log: Path | None) -> None:
    """`make_host` is given the way to count the log's lost lines."""
    destination = LogFile(log) if log else sys.stdout
    with fine_timer(), stop_on_signals() as stop, logging_to(destination) as sink:
        trio.run(make_host(lambda: sink.lost_lines).run, stop)


def _refuse_in_a_fleet(context: click.Context) -> None:
    """The container's image names a folder in its environment, which must not stand in the way."""
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source == ParameterSource.ENVIRONMENT and option.name == "named":
            continue
        for flags, advice in _NOT_IN_A_FLEET.items():
            if option.opts[0] in flags and source != ParameterSource.DEFAULT:
                raise UserError(
                    f"{option.opts[0]} does not go with --database or DRIFTLANDS_DATABASE. {advice}"
                )


def _host_in_a_fleet(
    url: str,
    advertise: str | None,
    content: Content,
    choices: WorldChoices,
    log: Path | None,
    serving: dict[str, Any],
) -> None:
    from driftlands.fleet.collection import DatabaseCollection
    from driftlands.fleet.database import Database
    from driftlands.fleet.host import FleetHost
    from driftlands.fleet.leases import Member

    with Database(url, content.fleet) as database:
        options = HostOptions(DatabaseCollection(database, Member(database)), choices, **serving)
        _run(partial(FleetHost, content, options, tell, advertise=advertise), log)
