"""`driftlands tide`."""

import time
from pathlib import Path

import click

from actors.storage.folder import WorldFolder
from driftlands.cli.options import (
    Folder,
    Seed,
    UnixTime,
    config_option,
    default_world,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.cli.terminal import local_time, say
from driftlands.config_files import load_content
from driftlands.content.omens import first_docking_of, omen_of
from driftlands.errors import UserError
from driftlands.host.inspection import inspect
from driftlands.tide import Tide, as_vector, new_state


@click.command("tide", epilog="Example: driftlands tide --world ~/our-island")
@click.option(
    "--world",
    "path",
    type=Folder(),
    help="A world's folder. A host may be running there. [default: the host's]",
)
@click.option("--seed", type=Seed(), help="Forecast for a new world with this seed.")
@click.option("--at", type=UnixTime(), help="A local or Unix time. [default: now]")
@click.option(
    "--count", type=click.IntRange(1, 1000), default=8, show_default=True, help="Lands to list."
)
@profile_option
@config_option
@json_option
def command(
    path: Path | None,
    seed: int | None,
    at: int | None,
    count: int,
    profile: str | None,
    config_dir: Path | None,
    as_json: bool,
) -> None:
    """Forecast which lands dock when, and their omens. --json gives each socket at one instant."""
    if path and seed is not None:
        raise UserError("Give --world or --seed, not both: a world has its own seed.")
    utc = int(time.time())
    if seed is None:
        world = inspect(WorldFolder(path or default_world(profile)), profile, config_dir)
        for note in world.notes(utc):
            tell(note)
        seed, content, state = int(world.saved.meta.seed, 16), world.content(), world.tide(utc)
        first = world.saved.meta.first_docking
    else:
        content = load_content(profile, config_dir)
        state = new_state(content.tide, utc)
        first = first_docking_of(Tide(seed, content.tide, state), utc)
    tide = Tide(seed, content.tide, state)
    t = max(utc, state.last_good_t) if at is None else at
    if as_json:
        reading = tide.evaluate(t)
        last = [tide.docking(each.cycle * state.sockets + each.socket) for each in reading.sockets]
        omens = [omen_of(content.omens, docking, first) for docking in last]
        print_json(as_vector(reading) | {"omens": omens})
        return
    visits = tide.forecast(t, count)
    width = max(len("land"), *(len(visit.docking.template) for visit in visits))
    omen_width = max(map(len, ("omen", *content.omens)))
    say(f"The tide on {local_time(t)}:")
    say(f"{'land':{width}}  socket  {'omen':{omen_width}}  {'docks':{len(local_time(t))}}  leaves")
    for visit in visits:
        times = f"{local_time(visit.docks_at)}  {local_time(visit.closes_at)}"
        docked = "  docked" * (visit.docks_at <= t)
        land, omen = visit.docking, omen_of(content.omens, visit.docking, first) or "-"
        say(f"{land.template:{width}}  {land.socket:<6}  {omen:{omen_width}}  {times}{docked}")
