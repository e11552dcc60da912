"""Two friends play the whole game in real pages, with real key and mouse events."""

import math

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.world.entries import Meta
from tests.support.processes import hosting, save_world, write_overlay

# A tide that is ahead of the clock stands still, so the land is the same on any day.
FAR_FUTURE = 4_000_000_000
FRIEND = "scene.players.find((it) => !it.own)"
LANDING = (22.5, 0.5)
AWAY_FROM_THE_DOCK = (8.5, 0.5)
# A Dummy that falls to one strike. A Husk that never moves, fells anyone, and dies to a hook.
BLOW = {"style": "slam", "trigger_range": 1, "reach": 1, "radius": 2, "damage": 500}
SLOW = {"knockback": 0, "telegraph_s": 0.95, "attack_s": 0.2, "recover_s": 1.2}
HUSK = {"speed": 0, "hp": 5000, "attacks": [BLOW | SLOW], "loot": None}
LAND = {"rock": 0, "length": 18, "width": 19, "warden": None}
LAND["enemies"] = {"dummy": 1, "leviathan": None, "husk": 1}
SMALL_WORLD = {
    "lands": dict.fromkeys(["gym_coral", "gym_sand", "gym_slate"], LAND),
    "enemies": {"dummy": {"hp": 1, "loot": None}, "husk": HUSK},
    "sparks": {"hook": {"damage": 5000, "range": 20, "radius": 1, "cooldown_s": 0.5}},
    "client": {"reconnect_max_s": 1},
    "combat": {"enemy_respawn_s": 3600},
    "player": {"bleed_out_s": 600, "revive_s": 0.3, "revive_range": 3},
    "nodes": {"drift_log": {"amount": 15, "swings": 2, "regrow_s": 3600}},
    "recipes": {"stone_pick": {"inputs": {"driftwood": 8, "stone": None, "fibre": None}}},
    "structures": {"chest": {"cost": {"driftwood": 16, "fibre": None}}},
}


def test_two_friends_play_an_evening_and_outlast_a_restart(open_page, tmp_path):
    config = write_overlay(tmp_path / "config", **SMALL_WORLD)
    world = ["--world", tmp_path / "world", "--profile", "gym", "--config", config]
    meta = Meta(f"{1:016x}", "gym", has_overlay=True)
    save_world(
        tmp_path / "world", new_world(load_content("gym", config), meta, "TESTC0DE", FAR_FUTURE)
    )
    with hosting(*world) as host:
        ada = open_page()
        ada.page.goto(host.link)
        ada.until("true")
        ada.page.get_by_label("Your name").fill("Ada")
        ada.click("Set sail")
        ada.aboard()
        cross(ada)
        bo = open_page(beside=ada).join(host.link, "Bo", player=2)
        cross(bo)
        ada.until(f"{FRIEND}.x > {LANDING[0] - 1}")
        harvest_in_sight_of(ada, bo)
        fight(ada)
        fall_and_be_revived(ada, bo)
        bo.page.close()
        craft_and_equip(ada)
        build_and_use_a_chest(ada)
        assert host.stop() == 0

    ada.expect("Reconnecting")
    with hosting(*world, "--port", host.port):
        ada.aboard()
        ada.page.get_by_text("Reconnecting").wait_for(state="hidden")
        assert ada.until("own.tool") == "stone_pick"
        take_it_back_and_demolish(ada)


def cross(walker):
    walker.expect("Cross to the docked land")
    walker.walk_to(*LANDING)


def harvest_in_sight_of(ada, bo):
    logs = ada.read("scene.lands[0].layout.nodes.filter((it) => it.kind === 'drift_log')")
    log = min(logs, key=lambda it: math.dist(LANDING, (it["x"], it["y"])))
    spot = log["x"] + 0.5, log["y"] + 0.5
    assert bo.read(f"scene.swings.get({log['id']})") == 2

    assert math.dist(spot, bo.read(f"[{FRIEND}.x, {FRIEND}.y]")) > 1.5
    ada.walk_to(*spot, within=1.2)
    bo.until(f"Math.hypot({FRIEND}.x - {spot[0]}, {FRIEND}.y - {spot[1]}) < 1.5")
    ada.aim_at(*spot)
    ada.strike_until(f"scene.swings.get({log['id']}) === 0")

    bo.until(f"scene.swings.get({log['id']}) === 0")
    assert sum(stack["count"] for stack in ada.read("mirror.bag")) >= 30


def enemy(pilot, kind):
    found = pilot.read(f"scene.enemies.find((it) => it.kind === '{kind}')")
    return (found["x"], found["y"]), f"scene.enemies.every((it) => it.id !== {found['id']})"


def fight(ada):
    spot, is_gone = enemy(ada, "dummy")
    ada.walk_to(*spot, within=1.5)
    ada.aim_at(*spot)
    ada.strike_until(is_gone)


def fall_and_be_revived(ada, bo):
    spot, is_gone = enemy(ada, "husk")
    ada.until("own.life === 'downed'", lambda: ada.stride_toward(*spot))
    ada.expect("You are down")
    bo.expect("is down!")

    bo.walk_to(*spot, within=5)
    bo.aim_at(*spot)
    bo.until(is_gone, lambda: bo.page.keyboard.press("1"))
    bo.walk_to(**ada.read("scene.focus"), within=1.5)
    bo.expect("to revive")
    bo.page.keyboard.down("KeyE")
    ada.until("own.life === 'alive'")
    bo.page.keyboard.up("KeyE")


def craft_and_equip(ada):
    ada.expect("You have all it takes")
    ada.page.keyboard.press("KeyC")
    ada.click("Craft Stone Pick")
    ada.expect("You made")
    ada.page.keyboard.press("KeyI")
    ada.expect("Made by Ada")
    ada.click("Equip")
    ada.until("own.tool === 'stone_pick'")
    ada.page.keyboard.press("Escape")


def build_and_use_a_chest(ada):
    ada.walk_to(*AWAY_FROM_THE_DOCK)
    ada.page.keyboard.press("KeyB")
    ada.page.get_by_role("button", name="Chest", exact=True).click()
    ada.aim_at(11.5, 0.5)
    ada.expect("must stay clear")
    ada.aim_at(7.5, -1.5)
    ada.strike_until("scene.structures.length")
    ada.page.keyboard.press("KeyB")

    ada.expect("Open")
    ada.page.keyboard.press("KeyE")
    ada.click("Store all materials")
    ada.until("mirror.bag.length === 0 && mirror.all('ChestRow')[0].stacks.length")
    ada.page.keyboard.press("Escape")


def take_it_back_and_demolish(ada):
    ada.expect("Open")
    ada.page.keyboard.press("KeyE")
    for left in reversed(range(ada.read("mirror.all('ChestRow')[0].stacks.length"))):
        ada.page.locator("#chest button").first.click(modifiers=["Shift"])
        ada.expect(f"Chest · {left} of")
    ada.page.keyboard.press("KeyB")
    ada.click("Demolish")
    ada.aim_at(7.5, -1.5)
    ada.strike_until("scene.structures.length === 0")
