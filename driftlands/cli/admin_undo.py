"""`driftlands admin`, for a world's saves, snapshots and history."""

from typing import Any

import click
import msgspec

from actors.storage.store import Candidate
from driftlands.cli.admin_actions import Answer, Target, action, phrase, subcommand
from driftlands.cli.database import world_at
from driftlands.cli.history import describe, timeline
from driftlands.cli.options import UnixTime, print_json, tell
from driftlands.cli.terminal import local_time, quoted, say
from driftlands.host.admin.undo import Filters
from driftlands.host.error_messages import no_world
from driftlands.save.history import KINDS, Deed


@action("save")
def _save(answer: Answer) -> list[str]:
    """Save now, and wait until it is on disk."""
    return ["Saved."] if answer["saved"] else []


@action("snapshot", "before-the-boss", phrase("name"))
def _snapshot(answer: Answer) -> list[str]:
    """Keep the world as it is now, under a name that rollback takes."""
    return [f"Kept as {answer['snapshot']}."]


@action("rollback", "10m", phrase("snapshot"))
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


@action("snapshots", line=Target.world_open_or_not)
def _snapshots(answer: Answer) -> list[str]:
    """List the snapshots, newest first."""
    files = msgspec.convert(answer["snapshots"], list[Candidate])
    return [f"{each.name}  {describe(each)}" for each in files]


@action("map", "10m", phrase("snapshot", required=False))
def _map(answer: Answer) -> list[str]:
    """Draw the base as it is, or as a snapshot has it."""
    (left, top), rows = answer["origin"], [list(row) for row in answer["terrain"]]
    kinds = {name: each["kind"] for name, each in answer["legend"].items()}
    letters = {kind: kind[0].upper() for kind in kinds.values()}
    for each in sorted(answer["structures"], key=lambda it: kinds.get(it["kind"]) != "floor"):
        for row in rows[max(0, each["y"] - top) : each["y"] - top + each["height"]]:
            for x in range(max(0, each["x"] - left), each["x"] - left + each["width"]):
                row[x : x + 1] = letters.get(kinds.get(each["kind"]), "?")
    key = ", ".join(f"{letter} {kind}" for kind, letter in letters.items())
    return [*map(" ".join, rows), key or "Nothing is built."]


@subcommand(
    "history",
    "--player Ada --kind demolish",
    click.option(
        "--lines", type=click.IntRange(min=1), default=40, show_default=True, help="Print so many."
    ),
    click.option("--player", help="Only this player's deeds."),
    click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Only this kind."),
    click.option("--item", help="Only those whose item has this in its name."),
    click.option("--since", type=UnixTime(), help="Only from this local or Unix time."),
    click.option("--until", type=UnixTime(), help="Only up to this one."),
)
def _history(target: Target, lines: int, as_json: bool, **given: Any) -> None:
    """Print who built, demolished, took, stored and discarded what, among the snapshots.

    Given a folder or a database, it needs no running host. --json gives all that is kept.
    """
    filters = {key: value for key, value in given.items() if value is not None}
    deeds, files = _kept(target, filters)
    snapshots = [each for each in reversed(files) if each.reason]
    if as_json:
        print_json({"history": deeds, "snapshots": snapshots})
        return
    told = list(timeline(deeds, [] if filters else snapshots))
    if len(told) > lines:
        tell(f"For the earlier lines too, add --lines {len(told)}.")
    for line in told[-lines:]:
        say(line)
    if not target.link:
        tell(f"To go back: driftlands admin rollback SNAPSHOT --world {quoted(target.folder)}")


def _kept(target: Target, filters: dict[str, Any]) -> tuple[list[Deed], list[Candidate]]:
    if target.link:
        line = target.world()
        deeds = msgspec.json.decode(line.ask_world("history", filters | {"limit": 100_000}))
        files = msgspec.json.decode(line.ask_world("snapshots", {}))
        return (
            msgspec.convert(deeds["history"], list[Deed]),
            msgspec.convert(files["snapshots"], list[Candidate]),
        )
    with world_at(target.folder, target.database) as store:
        if not (files := store.candidates()):
            raise no_world(store.where)
        return Filters(**filters).applied_to(store.history()), files
