"""`driftlands world create`, `list`, `export` and `import`: in folders, or a database."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from actors.storage.folder import WorldFolder
from actors.storage.store import WorldStore
from driftlands.cli.database import database_option, name_in_database, visit, world_at
from driftlands.cli.files import read_bytes, write_new
from driftlands.cli.options import (
    Folder,
    JoinCode,
    Seed,
    UnixTime,
    config_option,
    default_world,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.cli.terminal import quoted, say
from driftlands.config_files import load_content
from driftlands.errors import UserError
from driftlands.host.discovery import added_in, worlds_to_host
from driftlands.host.inspection import inspect
from driftlands.host.opening import WorldChoices, found_world
from driftlands.host.packing import NEW_CODE_NOTE, Packed, pack, snapshots_of, unpack
from driftlands.host.settings import Settings

_place = click.argument("place", metavar="DIR", type=Folder())


@click.command("create", epilog="Example: driftlands world create our-island --database URL")
@_place
@click.option("--seed", type=Seed(), help="The world's seed.")
@click.option("--join-code", type=JoinCode(), help="Its join code.")
@click.option("--start-at", type=UnixTime(), help="A playtest world's tide time.")
@click.option("--sandbox", is_flag=True, help="Let its players conjure things.")
@profile_option
@config_option
@database_option
@json_option
def create(
    place: Path,
    profile: str | None,
    config_dir: Path | None,
    database: str | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Make a world, and print its join code. With --database, DIR is its name."""
    content, utc = load_content(profile, config_dir), int(time.time())
    saved, notes = found_world(
        content, WorldChoices(profile, config_dir is not None, **chosen), utc
    )
    with _new_place(place, database) as (make, is_taken):
        if is_taken(saved.access.join_code):
            raise UserError("Another world has that join code. Choose another.")
        Packed(saved, content.config_version, Settings(), {}, []).write_to(make(), utc, "start")
    for note in notes:
        tell(note)
    _report("Made", place, saved.access.join_code, database, as_json)


@click.command("list", epilog="Example: driftlands world list --database URL")
@click.argument("parent", metavar="[DIR]", required=False, type=Folder())
@database_option
@json_option
def list_worlds(parent: Path | None, database: str | None, as_json: bool) -> None:
    """List the worlds in a database or else in DIR, which is by default where hosts keep theirs."""
    worlds: list[dict[str, Any]]
    if database is None:
        worlds = list(_in_folders(parent or default_world(None).parent))
    elif parent:
        raise UserError("Give DIR or else --database (or DRIFTLANDS_DATABASE), and not both.")
    else:
        with visit(database) as collection:
            worlds = [each._asdict() for each in collection.listing()]
    if as_json:
        print_json({"worlds": worlds})
        return
    width = max((len(each["name"]) for each in worlds), default=0)
    for each in worlds:
        where = f"  open on {each['host']}" if each["host"] else ""
        say(f"{each['name']:{width}}  {each['join_code'] or '(no whole save)'}{where}")
    if not worlds:
        tell("There are no worlds yet. `driftlands world create` makes one.")


@click.command("export", epilog="Example: driftlands world export ~/our-island our-island.zip")
@_place
@click.argument("target", metavar="FILE", type=click.Path())
@profile_option
@config_option
@database_option
@json_option
def export(
    place: Path,
    target: str,
    profile: str | None,
    config_dir: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Write the world, its settings and its config to a new file. It works beside a running host.

    If the world is hosted with --config, give the same here, and it is packed too. If FILE is an
    empty folder, or ends in a slash, the world becomes that folder, with its snapshots.
    """
    with world_at(place, database) as store:
        data = _packed(store, profile, config_dir)
        if not (target.endswith(("/", os.sep)) or Path(target).is_dir()):
            write_new(Path(target), data, as_json)
            return
        packed = unpack(data)
        packed.write_to(WorldFolder(Path(target)), int(time.time()), earlier=snapshots_of(store))
    _report("Exported", Path(target), packed.saved.access.join_code, None, as_json)


@click.command("import", epilog="Example: driftlands world import our-island.zip ~/our-island")
@click.argument("source", metavar="FILE", type=click.Path(path_type=Path))
@_place
@profile_option
@config_option
@database_option
@json_option
def import_world(
    source: Path,
    place: Path,
    profile: str | None,
    config_dir: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Make a world in a new folder from an export. Hosting it needs no --profile or --config.

    With --database, DIR is its name. FILE may be a world's folder, whose snapshots then come too:
    give any --config that it is hosted with.
    """
    folder, utc = WorldFolder(source) if source.is_dir() else None, int(time.time())
    if folder:
        data = _packed(folder, profile, config_dir)
    else:
        data = read_bytes(source, load_content(profile, config_dir).console.max_import_bytes)
    packed = unpack(data)
    packed.check(load_content(), utc)
    with _new_place(place, database) as (make, is_taken):
        if is_taken(packed.saved.access.join_code):
            packed = packed.with_new_code()
            tell(NEW_CODE_NOTE)
        packed.write_to(make(), utc, earlier=snapshots_of(folder) if folder else ())
    _report("Imported", place, packed.saved.access.join_code, database, as_json)


COMMANDS = (create, list_worlds, export, import_world)


@contextmanager
def _new_place(
    place: Path, database: str | None
) -> Iterator[tuple[Callable[[], WorldStore], Callable[[str], object]]]:
    """How to make it, and how to ask whether a join code is taken there."""
    if database is None:
        yield lambda: WorldFolder(place), lambda _: False
        return
    name = name_in_database(place)
    with visit(database) as collection:
        yield lambda: collection.create(name), collection.find


def _packed(store: WorldStore, profile: str | None, config_dir: Path | None) -> bytes:
    world = inspect(store, profile, config_dir)
    if world.lacks_overlay:
        raise UserError("This world is hosted with an overlay. Add --config, so that it goes too.")
    for note in world.loaded.notes:
        tell(note)
    for added in added_in(store.path) if isinstance(store, WorldFolder) else ():
        tell(f"{added.path} is a world of its own, and is left out. Export it too.")
    return pack(store, load_content(world.profile, config_dir))


def _in_folders(parent: Path) -> Iterator[dict[str, Any]]:
    if not (parent.is_dir() and any(parent.iterdir())):
        return
    for name, (path, _) in worlds_to_host((), parent, lambda _: None).items():
        try:
            code = inspect(WorldFolder(path)).saved.access.join_code
        except UserError:
            code = None
        yield {"name": name, "join_code": code, "host": None}


def _report(done: str, place: Path, code: str, database: str | None, as_json: bool) -> None:
    if as_json:
        print_json({"name": place.name, "join_code": code})
    elif database is None:
        say(f"{done}, with the join code {code}. To play: driftlands host --world {quoted(place)}")
    else:
        say(f"{done} {place}. Its link is the fleet's address, followed by /#{code}")
