"""The whole game on a phone, with real touches and no key."""

import json
import math

import pytest

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.world.entries import Meta
from tests.support.fingers import PHONES, TOUCH_SCREEN, Fingers
from tests.support.homestead import FAR_FUTURE
from tests.support.processes import hosting, save_world, write_overlay

LAND = {"rock": 0, "length": 18, "width": 19}
LAND |= {"warden": None, "enemies": {"dummy": 1, "leviathan": None, "husk": None}}
# A Dummy that falls to one Hook, and logs that pay for a pick and a chest.
SMALL_WORLD = {
    "lands": dict.fromkeys(["gym_coral", "gym_sand", "gym_slate"], LAND),
    "enemies": {"dummy": {"hp": 1, "loot": None}},
    "sparks": {"hook": {"range": 20, "radius": 1, "cooldown_s": 0.5}},
    "combat": {"enemy_respawn_s": 3600},
    "nodes": {"drift_log": {"amount": 15, "swings": 2, "regrow_s": 3600}},
    "recipes": {"stone_pick": {"inputs": {"driftwood": 8, "stone": None, "fibre": None}}},
    "structures": {"chest": {"cost": {"driftwood": 16, "fibre": None}}},
}
AN_ON_SCREEN_KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: height });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.fixture
def host(tmp_path):
    config = write_overlay(tmp_path / "config", **SMALL_WORLD)
    meta = Meta(f"{1:016x}", "gym", has_overlay=True)
    world = new_world(load_content("gym", config), meta, "TESTC0DE", FAR_FUTURE)
    save_world(tmp_path / "world", world)
    with hosting("--world", tmp_path / "world", "--profile", "gym", "--config", config) as host:
        yield host


@pytest.mark.parametrize("way", PHONES)
def test_a_phone_gathers_fights_crafts_builds_and_chats(open_page, host, way):
    ada = open_page(viewport=PHONES[way], **TOUCH_SCREEN)
    fingers = Fingers(ada)
    ada.page.goto(host.link)
    ada.until("true")
    ada.page.get_by_label("Your name").tap()
    ada.page.keyboard.insert_text("Ada")  # as an on-screen keyboard does, with no key events
    fingers.tap("Set sail")
    ada.aboard().watch_commands().expect("with the stick")

    gather(ada, fingers)
    fight(ada, fingers)
    craft(ada, fingers)
    build(ada, fingers)
    chat(ada, fingers, PHONES[way]["height"] // 2)

    assert ada.read("[scrollX, scrollY]") == [0, 0]


def toward(pilot, x, y):
    return pilot.read(f"[{x} - scene.focus.x, {y} - scene.focus.y]")


def gather(ada, fingers):
    logs = ada.read("scene.lands[0].layout.nodes.filter((it) => it.kind === 'drift_log')")
    log = min(logs, key=lambda it: math.hypot(it["x"], it["y"]))
    spot = log["x"] + 0.5, log["y"] + 0.5
    ada.walk_to(*spot, within=1.3, by=fingers)
    fingers.push("Strike", *toward(ada, *spot))
    ada.until(f"scene.swings.get({log['id']}) === 0")
    fingers.up("Strike")


def fight(ada, fingers):
    dummy = ada.read("scene.enemies[0]")
    ada.walk_to(dummy["x"], dummy["y"], within=6, by=fingers)
    ada.commands()
    fingers.push("Hook", *toward(ada, dummy["x"], dummy["y"]))
    ada.page.locator("#guide").wait_for()
    assert ada.commands() == []
    fingers.up("Hook")
    ada.until("scene.enemies.length === 0")


def craft(ada, fingers):
    ada.expect("Tap Craft")
    fingers.tap("Craft")
    ada.commands()
    fingers.tap("Craft Stone Pick", times=2)
    ada.expect("You made")
    assert ada.commands() == ["CraftCommit"]
    fingers.pinch(150, 200)
    assert ada.read("visualViewport.scale") == 1
    fingers.tap("Bag")
    fingers.tap("Equip")
    ada.until("own.tool === 'stone_pick'")
    fingers.tap("Close")


def build(ada, fingers):
    ada.walk_to(7.5, 0.5, within=1.5, by=fingers)
    fingers.tap("Build")
    ada.button("Place").wait_for()
    ada.until("scene.ghost?.x === 6 && scene.ghost.y === -2", lambda: fingers.tap_world(6.5, -1.5))
    assert ada.read("scene.structures") == []
    fingers.tap("Place")
    ada.until("scene.structures.length")
    fingers.tap("Done")

    fingers.tap("Open")
    ada.expect("Chest · 0 of")
    fingers.tap("Driftwood")
    fingers.down("Discard")
    ada.until("mirror.bag.length === 0")
    fingers.up("Discard")
    fingers.tap("Close")


def chat(ada, fingers, above_keyboard):
    fingers.tap("Chat")
    field = ada.page.get_by_role("textbox", name="Chat")
    field.wait_for()
    ada.page.evaluate(AN_ON_SCREEN_KEYBOARD, above_keyboard)
    assert field.bounding_box()["y"] + field.bounding_box()["height"] <= above_keyboard
    ada.page.keyboard.insert_text("Home at last")
    fingers.tap("Send")
    ada.expect("Ada: Home at last")


def test_controls_come_with_a_touch_work_all_at_once_and_go_with_a_key(open_page, host):
    bo = open_page(viewport=PHONES["sideways"], has_touch=True).join(host.link, "Bo")
    fingers, stick = Fingers(bo), bo.page.locator("#stick")
    bo.page.keyboard.press("KeyQ")
    stick.wait_for(state="hidden")
    fingers.tap_world(3, -2)
    bo.watch_commands()

    fingers.push("Walk", -1, 0)
    fingers.push("Strike", 0, 1)
    bo.until("scene.focus.x < -1 && session.aim.y > 1 && submitted.includes('StrikeResolve')")
    fingers.tap("Dash")
    bo.until("submitted.includes('DashStarted')")
    fingers.up("Strike")

    fingers.push("Hook", 1, 0)
    fingers.push("Hook", 1, 0, pixels=0)
    fingers.up("Hook")
    fingers.push("Ping", 0, -1)
    fingers.up("Ping")
    bo.until("submitted.includes('MarkMap')")
    assert "FireSpark" not in bo.commands()

    fingers.tap("Build")  # with the stick still held
    bo.until("session.builder.active")
    fingers.up("Walk")
    fingers.tap("Full screen")
    bo.until("Boolean(document.fullscreenElement)")

    bo.page.keyboard.press("KeyB")
    stick.wait_for(state="hidden")
    bo.expect("W A S D")

    manifest = fingers.devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert bo.page.evaluate("(src) => fetch(src).then((it) => it.ok)", icon["src"])
