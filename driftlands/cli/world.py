"""`driftlands world show`, `check`, `restore` and `reset-tide`. `world_moves` has the rest."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from actors.storage.store import Candidate, WorldStore
from driftlands.cli import world_moves
from driftlands.cli.database import database_option, world_at
from driftlands.cli.history import describe
from driftlands.cli.options import (
    Folder,
    UnixTime,
    accept_option,
    config_option,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.cli.terminal import local_time, quoted, say
from driftlands.errors import UserError
from driftlands.host import offline_edits
from driftlands.host.error_messages import no_world
from driftlands.host.inspection import Inspected, inspect
from driftlands.host.opening import WorldChoices, meta_under
from driftlands.rules.stacks import totals
from driftlands.save.reconcile import item_totals


def _of_a_world(function: Callable[..., None]) -> Callable[..., None]:
    """The function gets the world as `store`, and what was typed for it as `path`."""

    @wraps(function)
    def in_its_store(path: Path, database: str | None, **values: Any) -> None:
        with world_at(path, database) as store:
            function(store, path, **values)

    folder = click.argument("path", metavar="DIR", type=Folder())
    return folder(profile_option(config_option(database_option(in_its_store))))


@click.group(
    "world", commands=world_moves.COMMANDS, epilog="Example: driftlands world show ~/our-island"
)
def command() -> None:
    """Make, move, look into or mend a world. These use the profile that the save records.

    DIR is a world's folder or, with --database, its name.
    """


@command.command("show", epilog="Example: driftlands world show ~/our-island --json")
@_of_a_world
@json_option
def show(
    store: WorldStore, path: Path, profile: str | None, config_dir: Path | None, as_json: bool
) -> None:
    """Print the seed, players, structures and items. It works beside a running host."""
    world = inspect(store, profile, config_dir)
    _tell_notes(world)
    report = _contents(world)
    if as_json:
        print_json(report)
        return
    say(f"Seed: {report['seed']}")
    say(f"Profile: {report['profile'] or 'none'}{', with an overlay' * report['has_overlay']}")
    say(f"Saved: {local_time(report['t'])} ({report['file']}, save {report['counter']})")
    say(f"Players: {len(report['players']) or 'none'}")
    for player in report["players"]:
        banned = " (banned)" * player["banned"]
        say(f"  {player['id'][:8]}  {player['name']}{banned}: {_counted(player['items'])}")
    say(f"Structures: {_counted(Counter(each.kind for each in report['structures']))}")
    say(f"Items: {_counted(report['items'])}")


@command.command("check", epilog="Example: driftlands world check ~/our-island")
@_of_a_world
@accept_option
@json_option
def check(
    store: WorldStore,
    path: Path,
    profile: str | None,
    config_dir: Path | None,
    accept_config_change: bool,
    as_json: bool,
) -> None:
    """Verify every file, and say what hosting would change. It works beside a running host.

    Exits with 1 if a file is damaged, or a host would refuse the world.
    """
    files: list[Candidate] = []
    notes: list[str] = []
    problems: list[str] = []
    try:
        files = store.candidates()
        world = inspect(store, profile, config_dir)
        problems += world.loaded.notes
        notes += [note for note in world.notes(int(time.time())) if note not in problems]
        has_overlay = config_dir is not None or world.lacks_overlay
        choices = WorldChoices(world.profile, has_overlay, accept_config_change)
        meta_under(choices, store.where, world.saved.meta)
    except UserError as error:
        problems.append(str(error))
    problems += [
        f"{file.name} {file.problem}."
        for file in files
        # A file that was set aside has been dealt with.
        if not (file.whole or file.name.startswith("set-aside") or file.name in " ".join(problems))
    ]
    if as_json:
        print_json({"ok": not problems, "problems": problems, "notes": notes, "files": files})
        click.get_current_context().exit(1 if problems else 0)
    for note in notes:
        say(note)
    if problems:
        raise UserError("\n".join(problems))
    say(f"The world in {store.where} is sound. Whole files: {sum(file.whole for file in files)}.")


@command.command(
    "restore",
    epilog="Example: driftlands world restore ~/our-island archive-20270102T190000Z-38-start.json",
)
@_of_a_world
@click.argument("choice", metavar="[FILE]", required=False, type=click.Path(path_type=Path))
@json_option
def restore(
    store: WorldStore,
    path: Path,
    choice: Path | None,
    profile: str | None,
    config_dir: Path | None,
    as_json: bool,
) -> None:
    """Go back to a backup or an archive, or with no FILE list them. Stop the host first.

    FILE may also be a snapshot's name or reason, or an age such as 10m. The present save is
    archived. Its join code, bans, recovered keys and choice of config stay in force.
    """
    files = store.candidates()
    if not files:
        raise no_world(path)
    if choice is None:
        _list(path, files, as_json)
        return
    if choice.parent != Path() and choice.parent.resolve() != path.resolve():
        raise UserError(f"{choice} is not in {path}. Copy it there first.")
    name, utc = choice.name, int(time.time())
    if name not in [file.name for file in files]:
        name = store.find(name, utc).name
    archive, notes = offline_edits.restore(store, name, utc)
    _tell_change(f"Restored {name}.", archive, as_json)
    for note in notes:
        tell(note)
    _tell_notes(inspect(store, profile, config_dir))


@command.command(
    "reset-tide",
    epilog="Example: driftlands world reset-tide ~/our-island --next-dock '2027-01-08 19:30'",
)
@_of_a_world
@click.option("--next-dock", type=UnixTime(), help="Make a land dock at this local or Unix time.")
@accept_option
@json_option
def reset_tide(
    store: WorldStore,
    path: Path,
    profile: str | None,
    config_dir: Path | None,
    next_dock: int | None,
    accept_config_change: bool,
    as_json: bool,
) -> None:
    """Start the tide afresh from the true time. Stop the host first.

    Other lands will be docked. Players, items and buildings are kept, and the save is archived.
    """
    archive = offline_edits.reset_tide(
        store, profile, config_dir, int(time.time()), next_dock, accept_config_change
    )
    docking = f" A land docks on {local_time(next_dock)}." if next_dock else ""
    _tell_change(f"The tide starts afresh.{docking}", archive, as_json)


def _contents(world: Inspected) -> dict[str, Any]:
    saved = world.saved
    players = [
        {
            "id": player.id,
            "name": player.name,
            "banned": player.id in saved.access.banned,
            "x": player.x,
            "y": player.y,
            "items": totals((*player.bag, *player.equipment)),
        }
        for player in saved.players
    ]
    return {
        **asdict(saved.meta),
        "config_version": world.loaded.document.config_version,
        "file": world.loaded.source,
        "counter": world.loaded.counter,
        "t": saved.tide.last_good_t,
        "players": players,
        "structures": saved.structures,
        "items": item_totals(saved),
    }


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items())) or "none"


def _list(path: Path, files: list[Candidate], as_json: bool) -> None:
    if as_json:
        print_json({"files": files})
        return
    width = max(len(file.name) for file in files)
    for file in files:
        say(f"{file.name:{width}}  {describe(file)}")
    tell(f"Nothing was changed. To go back to one: driftlands world restore {quoted(path)} FILE")


def _tell_notes(world: Inspected) -> None:
    try:
        notes = world.notes(int(time.time()))
    except UserError as error:
        notes = [*world.loaded.notes, f"A host would refuse this world. {error}"]
    for note in notes:
        tell(note)


def _tell_change(sentence: str, archive: str | None, as_json: bool) -> None:
    if as_json:
        print_json({"archive": archive})
    else:
        say(f"{sentence} The save as it was is kept as {archive}." if archive else sentence)
