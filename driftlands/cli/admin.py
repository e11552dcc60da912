"""`driftlands admin`."""

from collections.abc import Callable
from pathlib import Path

import click

from actors.storage.folder import WorldFolder
from driftlands.cli.history import timeline
from driftlands.cli.options import (
    Folder,
    default_world,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.cli.terminal import local_time, quoted, say
from driftlands.errors import UserError
from driftlands.host.admin import Answer
from driftlands.host.admin_file import ask_host
from driftlands.host.error_messages import no_world

Words = Callable[[Answer], list[str]]


@click.group("admin", epilog="Example: driftlands admin status --world ~/our-island")
def command() -> None:
    """Manage a running host, with the token that it keeps in the world's folder.

    A PLAYER is a name, or the first four or more digits of an id.
    """


_world_option = click.option(
    "--world",
    "path",
    type=Folder(),
    envvar="DRIFTLANDS_WORLD",
    help="The world's folder. [default: the host's, for the profile]",
)
_EXAMPLES = {"PLAYER": " Ada", "NAME": " before-the-boss", "SNAPSHOT": " 10m", "": ""}


def _phrase(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> str:
    return " ".join(words)


def _action(name: str, argument: str = "") -> Callable[[Words], Words]:
    """Make a subcommand of a function that puts the host's answer into words."""

    def register(words: Words) -> Words:
        example = f"Example: driftlands admin {name}{_EXAMPLES[argument]} --world ~/our-island"

        @command.command(name, help=words.__doc__, epilog=example)
        @_world_option
        @profile_option
        @json_option
        def run(path: Path | None, profile: str | None, as_json: bool, typed: str = "") -> None:
            answer = ask_host(path or default_world(profile), name, typed)
            if as_json:
                print_json(answer)
            else:
                for line in words(answer):
                    say(line)
            if answer.get("saved") is False:
                raise UserError(
                    "The host could not save, and keeps trying. `driftlands admin status` says why."
                )

        if argument == "PLAYER":
            click.argument("typed", metavar=argument)(run)
        elif argument:
            click.argument("typed", metavar=argument, nargs=-1, required=True, callback=_phrase)(
                run
            )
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


@_action("kick", "PLAYER")
def _kick(answer: Answer) -> list[str]:
    """Disconnect a player. They may join again."""
    return [f"Kicked {answer['name']}."]


@_action("ban", "PLAYER")
def _ban(answer: Answer) -> list[str]:
    """Disconnect a player and refuse their key. Their things are kept."""
    return [f"Banned {answer['name']}. Run rotate-code too, or they can come back as a new player."]


@_action("unban", "PLAYER")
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


@_action("recover", "PLAYER")
def _recover(answer: Answer) -> list[str]:
    """Make a one-use link for a player who has lost their key."""
    return [answer["link"], f"The first browser to open this link becomes {answer['name']}."]


@_action("forget", "PLAYER")
def _forget(answer: Answer) -> list[str]:
    """Remove a player who is away. All that they had goes into the chests. A ban stays."""
    goods = ", ".join(f"{count} {item}" for item, count in answer["items"].items())
    return [f"Forgot {answer['name']}. Put into the chests: {goods or 'nothing'}."]


@_action("snapshot", "NAME")
def _snapshot(answer: Answer) -> list[str]:
    """Keep the world as it is now, under a name that rollback takes."""
    return [f"Kept as {answer['snapshot']}."]


@_action("rollback", "SNAPSHOT")
def _rollback(answer: Answer) -> list[str]:
    """Take the running world back to a snapshot: a name, a reason, or an age such as 10m.

    The present is kept first. Players are told, and rejoin by themselves. The join code, bans,
    history and tide stay as they are.
    """
    done = f"Rolled back to {answer['snapshot']}, from {local_time(answer['utc'])}."
    kept = f"The world as it was is kept as {answer['present']}. Roll back to that to undo this."
    lines = [done, kept] if answer["present"] else [done]
    if removed := ", ".join(answer["removed"].values()):
        lines.append(f"These players had no character then, and start afresh: {removed}.")
    return lines


@command.command("history", epilog="Example: driftlands admin history --world ~/our-island")
@_world_option
@profile_option
@click.option(
    "--lines", type=click.IntRange(min=1), default=40, show_default=True, help="Print so many."
)
@json_option
def _history(path: Path | None, profile: str | None, lines: int, as_json: bool) -> None:
    """Print who built, demolished, took, stored and discarded what, among the snapshots.

    It needs no running host. --json gives all that is kept.
    """
    folder = WorldFolder(path or default_world(profile))
    if not (files := folder.candidates()):
        raise no_world(folder.path)
    snapshots = [each for each in reversed(files) if each.reason]
    if as_json:
        print_json({"history": folder.history(), "snapshots": snapshots})
        return
    told = list(timeline(folder.history(), snapshots))
    if len(told) > lines:
        tell(f"For the earlier lines too, add --lines {len(told)}.")
    for line in told[-lines:]:
        say(line)
    tell(f"To go back: driftlands admin rollback SNAPSHOT --world {quoted(folder.path)}")
