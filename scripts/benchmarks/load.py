"""Puts either host under the driver's load: busy worlds of five players and eight enemies."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import hosts
import psutil
from hosts import Figures, Overlay, Window
from msgspec.structs import replace

from actors.storage.folder import WorldFolder
from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.save.writer import to_document
from driftlands.world.entries import Meta, Stack
from transport.join_code import new_code
from transport.records import player_id

COLYSEUS = Path(__file__).parent / "colyseus"
WARM_UP_S = 4  # long enough for Node's compiler to settle
LAND_CENTRE = (40, 0)
ENEMIES = 8
KEYS = [bytes([seat + 1]) * 16 for seat in range(5)]  # as the driver makes them
PLAYER_IDS = [player_id(key).hex() for key in KEYS]


def overlay(enemies: int) -> Overlay:
    """On the gym's permanent land, enemies chase for ever, and no command has a windup."""
    runner = {
        "title": "Runner",
        "look": "rusher",
        "colour": "#e8684a",
        "prefab": "prefabs/enemy",
        "radius": 0.1,
        "hp": 60000,
        "stagger_meter": 60000,
        "speed": 4,
        "sight": 64,
        "attacks": [],
    }
    cast = {"dummy": None, "husk": None, "leviathan": None, "runner": enemies}
    land = {"length": 40, "width": 35, "enemies": cast, "warden": None}
    return {
        "enemies": {"runner": runner},
        "lands": dict.fromkeys(("gym_coral", "gym_sand", "gym_slate"), land),
        "player": {"strike": {"windup_s": 0, "cooldown_s": 0.3}, "mark_cooldown_s": 0.5},
        "sparks": {"blink": {"windup_s": 0, "cooldown_s": 0.5}},
        "frames": {"harpooner": {"dash_cooldown_s": 0.5, "sparks": ["blink", None, None, None]}},
    }


def stock_bags(root: Path, **tables: object) -> None:
    """Saves each world with stone in its players' bags, to discard, and with those tables."""
    content = load_content("gym", root / "config")
    frame, bag = content.player.default_frame, (Stack("stone", 60_000),)
    sockets = tuple(Socket(spark, 0, 0) for spark in content.frames[frame].sparks)
    rows = tuple(
        SavedPlayer(who, "", 0.5, 0.5, None, frame, sockets, (None,) * 3, bag) for who in PLAYER_IDS
    )
    for path in (root / "worlds").iterdir():
        saved = new_world(content, Meta(f"{1:016x}", "gym", True), new_code(), int(time.time()))
        WorldFolder(path).write(
            to_document(replace(saved, players=rows, **tables), content.config_version)
        )


def install_colyseus() -> None:
    if not (COLYSEUS / "node_modules").exists():
        command = ["npm", "install", "--no-package-lock", "--no-audit", "--silent"]
        subprocess.run(command, cwd=COLYSEUS, check=True, stdout=sys.stderr)


def drive(host: psutil.Process, seconds: int, /, **plan: object) -> tuple[Figures, Window]:
    """The driver fails if any player is refused or dropped."""
    plan |= {"centre": LAND_CENTRE, "warm_up_s": WARM_UP_S, "seconds": seconds}
    command = ("node", COLYSEUS / "driver.js", json.dumps(plan))
    with hosts.pinned(hosts.PLAYERS_CORE, *command, stdout=subprocess.PIPE, text=True) as driver:
        driver.stdout.readline()
        window = Window(host)
        figures = json.loads(driver.stdout.readline() or sys.exit("The load driver failed."))
        return figures | window.close(), window


def colyseus(worlds: int, seconds: int) -> Figures:
    command = ("node", COLYSEUS / "room.js")
    with hosts.pinned(hosts.HOST_CORE, *command, stdout=subprocess.PIPE, text=True) as host:
        port = json.loads(host.stdout.readline())["port"]
        return drive(host, seconds, host="colyseus", port=port, codes=[None] * worlds)[0]


def driftlands(worlds: int, seconds: int, python: str = sys.executable) -> Figures:
    """Every world is let in, however busy the host is."""
    config = overlay(ENEMIES) | {"netcode": {"room": {"worlds_always_woken": worlds}}}
    with hosts.driftlands_host(worlds, config, stock_bags, python) as (host, root):
        (ready,) = hosts.logged(root, "host_ready")
        codes = [world["join_code"] for world in ready["worlds"]]
        content = load_content("gym")
        item = content.index.items.index("stone")
        figures, window = drive(
            host, seconds, host="driftlands", port=ready["port"], codes=codes, item=item
        )
        host.terminate()
        host.wait()  # for the end of its log
        discards = [line for line in window.logged(root, "economy") if line["kind"] == "discard"]
        if len({line["world"] for line in discards}) < worlds:
            sys.exit("A world had nothing to save: its players' discards were not accepted.")
        rates = hosts.tick_rates(root, window)
        rate = statistics.fmean(rates.get(world["name"], 0) for world in ready["worlds"])
        skipped_percent = max(0, 100 * (1 - rate / content.netcode.tick_rate))
        return figures | hosts.tick_figures(root, window) | {"skipped_percent": skipped_percent}


def empty_worlds(worlds: int, seconds: int, python: str = sys.executable) -> Figures:
    with hosts.driftlands_host(worlds, overlay(ENEMIES), python=python) as (host, _):
        time.sleep(1)
        window, writes_before = Window(host), host.io_counters().write_count
        time.sleep(seconds)
        return window.close() | {"writes": host.io_counters().write_count - writes_before}
