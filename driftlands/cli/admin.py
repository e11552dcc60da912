"""`driftlands admin`."""

from collections.abc import Callable
from pathlib import Path

import click

from driftlands.cli.options import Folder, default_world, json_option, print_json, profile_option
from driftlands.cli.terminal import say
from driftlands.errors import UserError
from driftlands.host.admin import Answer
from driftlands.host.admin_file import ask_host

Words = Callable[[Answer], list[str]]


@click.group("admin", epilog="Example: driftlands admin status --world ~/our-island")
def command() -> None:
    """Manage a running host, with the token that it keeps in the world's folder.

    A PLAYER is a name, or the first four or more digits of an id.
    """


def _action(name: str, *, of_a_player: bool = False) -> Callable[[Words], Words]:
    """Make a subcommand of a function that puts the host's answer into words."""

    def register(words: Words) -> Words:
        example = f"Example: driftlands admin {name}{' Ada' * of_a_player} --world ~/our-island"

        @command.command(name, help=words.__doc__, epilog=example)
        @click.option(
            "--world",
            "path",
            type=Folder(),
            envvar="DRIFTLANDS_WORLD",
            help="The world's folder. [default: the host's, for the profile]",
        )
        @profile_option
        @json_option
        def run(path: Path | None, profile: str | None, as_json: bool, player: str = "") -> None:
            answer = ask_host(path or default_world(profile), name, player)
            if as_json:
                print_json(answer)
            else:
                for line in words(answer):
                    say(line)
            if answer.get("saved") is False:
                raise UserError(
                    "The host could not save, and keeps trying. `driftlands admin status` says why."
                )

        if of_a_player:
            click.argument("player")(run)
        return words

    return register


@_action("status")
def _status(answer: Answer) -> list[str]:
    """Print the join link, whether the world is saving, and its players."""
    health = {
        "ok": "running",
        "not_saving": f"not saving ({answer['save_error']})",
        "failed": "stopped by a bug: see the host's log",
    }
    return [
        f"The world is {health[answer['state']]}. Restarts: {answer['restarts']}.",
        f"Join at {answer['link']}",
        f"Players: {len(answer['players']) or 'none'}",
        *(
            f"  {each['id'][:8]}  {_standing(each):9}  {each['items']:4} items  {each['name']}"
            for each in answer["players"]
        ),
    ]


def _standing(player: Answer) -> str:
    return "banned" if player["banned"] else "connected" if player["connected"] else "away"


@_action("kick", of_a_player=True)
def _kick(answer: Answer) -> list[str]:
    """Disconnect a player. They may join again."""
    return [f"Kicked {answer['name']}."]


@_action("ban", of_a_player=True)
def _ban(answer: Answer) -> list[str]:
    """Disconnect a player and refuse their key. Their things are kept."""
    return [f"Banned {answer['name']}. Run rotate-code too, or they can come back as a new player."]


@_action("unban", of_a_player=True)
def _unban(answer: Answer) -> list[str]:
    """Lift a ban."""
    return [f"{answer['name'] or answer['player']} may join again."]


@_action("rotate-code")
def _rotate_code(answer: Answer) -> list[str]:
    """Replace the join code, and void every recovery link. Nobody is disconnected."""
    return [f"Join at {answer['link']}", "Everyone needs this link the next time that they join."]


@_action("save")
def _save(answer: Answer) -> list[str]:
    """Save now, and wait until it is on disk."""
    return ["Saved."] if answer["saved"] else []


@_action("recover", of_a_player=True)
def _recover(answer: Answer) -> list[str]:
    """Make a one-use link for a player who has lost their key."""
    return [answer["link"], f"The first browser to open this link becomes {answer['name']}."]
