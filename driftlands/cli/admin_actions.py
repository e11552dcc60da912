"""Makes a subcommand of `driftlands admin` out of a route and the words for its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import msgspec

from driftlands.cli.database import database_option, line_to_fleet
from driftlands.cli.options import Folder, default_world, json_option, print_json, profile_option
from driftlands.cli.terminal import say
from driftlands.errors import UserError
from driftlands.host.admin import client

Answer = dict[str, Any]
Words = Callable[[Answer], list[str]]
Decorator = Callable[[Any], Any]


@click.group("admin", epilog="Example: driftlands admin status --world ~/our-island")
def command() -> None:
    """Manage a running host, with the token that it keeps in a world's folder, or a console link.

    A PLAYER is a name, or the first four or more digits of an id.
    """


@dataclass(frozen=True)
class Target:
    """With a `link` or a `database`, `path` is only a world's name."""

    path: Path | None
    link: str | None
    profile: str | None
    database: str | None

    @property
    def folder(self) -> Path:
        return self.path or default_world(self.profile)

    def world(self, *, as_host: bool = False) -> client.Line:
        if self.link is None and self.database is None:
            return (client.to_host if as_host else client.to_world)(self.folder)
        if not (line := self.host()).world:
            raise UserError("That opens every world, so name one with --world NAME.")
        return line

    def host(self) -> client.Line:
        name = self.path.name if self.path else ""
        if self.link is not None:
            return client.by_link(self.link, name)
        if self.database is not None:
            return line_to_fleet(self.database, name)
        return client.to_host(self.folder)

    def world_open_or_not(self) -> client.Line:
        """Only an open world has a token of its own in its folder."""
        try:
            return self.world()
        except UserError:
            return self.world(as_host=True)


def subcommand(name: str, example: str, *parameters: Decorator) -> Decorator:
    """Of a function that takes a `Target`, `as_json` and the parameters' values."""

    def register(act: Callable[..., None]) -> Callable[..., None]:
        def run(
            path: Path | None,
            link: str | None,
            profile: str | None,
            database: str | None,
            **values: Any,
        ) -> None:
            act(Target(path, link, profile, database), **values)

        for parameter in reversed((*parameters, *_TARGET_OPTIONS)):
            run = parameter(run)
        words = " ".join(filter(None, ("driftlands admin", name, example, "--world ~/our-island")))
        command.command(name, help=act.__doc__, epilog=f"Example: {words}")(run)
        return act

    return register


def action(
    name: str,
    example: str = "",
    *parameters: Decorator,
    line: Callable[[Target], client.Line] = Target.world,
) -> Callable[[Words], Words]:
    """For the route of this name, whose body is those of the parameters that were given."""

    def register(words: Words) -> Words:
        def act(target: Target, as_json: bool, **values: object) -> None:
            body = {key: value for key, value in values.items() if value is not None}
            ask = client.Line.ask_host if line is Target.host else client.Line.ask_world
            show(ask(line(target), name, body), words, as_json)

        act.__doc__ = words.__doc__
        subcommand(name, example, *parameters)(act)
        return words

    return register


def show(data: bytes, words: Words, as_json: bool) -> None:
    answer = msgspec.json.decode(data, type=Answer)
    if as_json:
        print_json(answer)
    else:
        for line in words(answer):
            say(line)
    if answer.get("saved") is False:
        raise UserError(
            "The host could not save, and keeps trying. `driftlands admin status` says why."
        )


def phrase(name: str, *, required: bool = True) -> Decorator:
    """An argument that needs no quotes around its words."""

    def joined(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> str:
        return " ".join(words)

    metavar = name.upper() if required else f"[{name.upper()}]"
    return click.argument(name, metavar=metavar, nargs=-1, required=required, callback=joined)


_TARGET_OPTIONS = (
    click.option(
        "--world",
        "--worlds",
        "path",
        type=Folder(),
        envvar="DRIFTLANDS_WORLD",
        help="The world's folder or else its name. [default: the host's, by profile]",
    ),
    click.option(
        "--console",
        "link",
        metavar="LINK",
        envvar="DRIFTLANDS_CONSOLE",
        help="Reach the host by a console link. DRIFTLANDS_CONSOLE hides it from ps.",
    ),
    database_option,
    profile_option,
    json_option,
)
