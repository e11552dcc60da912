"""A saved world with a furnished home and stocked bags, for pages to come home to."""

import json

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.world.entries import Chest, Gear, Meta, Stack, Structure
from tests.support.stage import JOIN_CODE, key_for
from transport.records import player_id

FAR_FUTURE = 4_000_000_000  # a tide that is ahead of the clock stands still
WORKBENCH = Structure(1, "workbench", -2, -2, 2, 1, False)
DOOR = Structure(2, "door", 2, 0, 1, 1, False)
CHEST = Structure(3, "chest", -2, 2, 1, 1, False)
MATERIALS = (Stack("stone", 20), Stack("moon_dust", 3))


def settled_world(*names, materials=MATERIALS, stored=None, traits=()):
    """Each player holds the materials and a dull blade. With `stored`, there is a chest of it."""
    content = load_content()
    world = new_world(content, Meta(f"{1:016x}", None, False), JOIN_CODE, FAR_FUTURE)
    sockets = (Socket("hook", 0, 0.0),) * 4
    gear, players = [], []
    for serial, name in enumerate(names, 1):
        who = player_id(key_for(name)).hex()
        bag = (materials[0], Stack("coral_blade", 1, gear=serial, uses=90), *materials[1:])
        gear.append(Gear(serial, "coral_blade", who, "atoll", traits))
        players.append(
            SavedPlayer(who, name, 0.5, 0.5, None, "harpooner", sockets, (None,) * 3, bag)
        )
    return replace(
        world,
        counters=replace(world.counters, next_structure=4, next_gear=len(names) + 1),
        known=replace(world.known, recipes=tuple(content.recipes)),
        structures=(WORKBENCH, DOOR, CHEST) if stored else (WORKBENCH, DOOR),
        chests=(Chest(CHEST.instance, stored),) if stored else (),
        gear=tuple(gear),
        players=tuple(players),
    )


def come_home(pilot, host, name="Ada", **remembered):
    for key, value in {"key": key_for(name).hex(), **remembered}.items():
        pilot.page.add_init_script(
            f"localStorage['driftlands.player1.{key}'] = '{json.dumps(value)}'"
        )
    return pilot.join(host.link, name)
