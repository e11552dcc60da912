"""One short visit, the same in each engine that friends' browsers are built on."""

import math

import pytest

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.world.entries import Meta
from tests.support import webdriver
from tests.support.processes import hosting, save_world, write_overlay

FAR_FUTURE = 4_000_000_000  # a tide that is ahead of the clock stands still
WINDOW = {"width": 960, "height": 700}
LANDING = (22.5, 0.5)
LAND = {"rock": 0, "length": 18, "width": 19, "warden": None}
LAND["enemies"] = dict.fromkeys(["leviathan", "husk"])
QUIET_WORLD = {
    "lands": dict.fromkeys(["gym_coral", "gym_sand", "gym_slate"], LAND),
    "client": {"reconnect_max_s": 1},
    "nodes": {"drift_log": {"amount": 15, "swings": 2, "regrow_s": 3600}},
    "recipes": {"stone_pick": {"inputs": {"driftwood": 8, "stone": None, "fibre": None}}},
}
MAKE_AN_ERROR = "(window.setTimeout(session.advance), window.errors.length)"
COUNT_ATTEMPTS = """() => {
  const attempts = (window.attempts = { sockets: 0, requests: 0 });
  const counted = (it, name) => new Proxy(it, {
    apply: (_, __, values) => (attempts[name]++, Reflect.apply(it, window, values)),
    construct: (_, values) => (attempts[name]++, Reflect.construct(it, values)),
  });
  window.WebSocket = counted(window.WebSocket, "sockets");
  window.fetch = counted(window.fetch, "requests");
}"""
HAS_A_PICK = "mirror.bag.some((stack) => stack.gear) || own.tool === 'stone_pick'"


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def pilot(request):
    if request.param == "chromium":
        yield request.getfixturevalue("open_page")()
        return
    with getattr(webdriver, request.param)(WINDOW) as pilot:
        yield pilot
        assert pilot.errors == []
        # The page's own code is made to fail, to show that an error would have been noticed.
        pilot.until(MAKE_AN_ERROR)


def test_join_walk_harvest_craft_reload_and_reconnect(pilot, tmp_path):
    config, meta = write_overlay(tmp_path / "config", **QUIET_WORLD), Meta(f"{1:016x}", "gym", True)
    saved = new_world(load_content("gym", config), meta, "TESTC0DE", FAR_FUTURE)
    save_world(tmp_path / "world", saved)
    world = ["--world", tmp_path / "world", "--profile", "gym", "--config", config]
    with hosting(*world) as host:
        pilot.page.goto(host.link)
        pilot.until("document.activeElement.id === 'name'")
        pilot.page.keyboard.type("Ada")
        pilot.click("Set sail")
        pilot.aboard()
        ada = host.wait_for("player_joined", name="Ada")["player"]

        harvest_a_log(pilot)
        pilot.page.keyboard.press("KeyC")
        pilot.click("Craft Stone Pick")
        pilot.expect("You made")
        look_through_the_menu(pilot)

        pilot.page.reload()
        pilot.click("Set sail")
        pilot.aboard().until(HAS_A_PICK)
        assert host.wait_for("player_joined", count=2)["player"] == ada
        pilot.page.evaluate(COUNT_ATTEMPTS)
        assert host.stop() == 0

    pilot.expect("Reconnecting")
    pilot.until("attempts.sockets + attempts.requests >= 3")
    assert pilot.read("attempts.sockets") == 0  # Firefox would delay the next, by up to a minute
    with hosting(*world, "--port", host.port) as host:
        assert host.wait_for("player_joined")["player"] == ada
        pilot.aboard().until(HAS_A_PICK)
        pilot.walk_to(*LANDING)


def harvest_a_log(pilot):
    logs = pilot.until("scene.lands[0]?.layout.nodes.filter((it) => it.kind === 'drift_log')")
    log = min(logs, key=lambda it: math.dist(LANDING, (it["x"], it["y"])))
    spot = log["x"] + 0.5, log["y"] + 0.5
    pilot.walk_to(*spot, within=1.2)
    pilot.aim_at(*spot)
    pilot.strike_until(f"scene.swings.get({log['id']}) === 0")


def look_through_the_menu(pilot):
    """Each page is built, and arrows move the focus, with no call that the engine lacks."""
    pilot.read("delete window.Element.prototype.checkVisibility")  # as in Safari before 17.4
    for key in ("KeyI", "KeyK", "Escape", "Escape", "ArrowDown"):
        pilot.page.keyboard.press(key)
        pilot.next_frames()
    pilot.until("document.activeElement.matches('#menu #page *')")
    assert pilot.read("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    pilot.page.keyboard.press("Escape")
