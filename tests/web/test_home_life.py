"""What one does at home between crossings, in a real page."""

import json

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.world.entries import Gear, Meta, Stack, Structure
from tests.support.processes import hosting, save_world
from tests.support.stage import JOIN_CODE, START_UTC, key_for
from transport.records import player_id

KEY = key_for("Ada")
ADA = player_id(KEY).hex()
BAG = (Stack("stone", 20), Stack("coral_blade", 1, gear=1, uses=90), Stack("moon_dust", 3))


def settled_world():
    world = new_world(load_content(), Meta(f"{1:016x}", None, False), JOIN_CODE, START_UTC)
    sockets = (Socket("hook", 0, 0.0),) * 4
    return replace(
        world,
        counters=replace(world.counters, next_structure=3, next_gear=2),
        structures=(
            Structure(1, "workbench", -2, -2, 2, 1, False),
            Structure(2, "door", 2, 0, 1, 1, False),
        ),
        gear=(Gear(1, "coral_blade", ADA, "atoll", ()),),
        players=(SavedPlayer(ADA, "Ada", 0.5, 0.5, None, "harpooner", sockets, (None,) * 3, BAG),),
    )


def test_honing_discarding_socketing_and_doors(open_page, tmp_path):
    save_world(tmp_path / "world", settled_world())
    with hosting("--world", tmp_path / "world") as host:
        ada = open_page()
        ada.page.add_init_script(
            f"localStorage['driftlands.player1.key'] = '{json.dumps(KEY.hex())}'"
        )
        ada.join(host.link, "Ada")

        ada.page.keyboard.press("KeyI")
        ada.expect("% dull")
        ada.click("Hone")
        ada.expect("As good as new")

        for name in ["Unknown item", "Discard", "Destroy for good?"]:
            ada.click(name)
        ada.expect("Bag · 2 of")

        ada.page.keyboard.press("KeyK")
        ada.click("Beam")
        ada.until("session.sparks.loaded(0).spark.title === 'Beam'")
        ada.page.keyboard.press("Escape")

        ada.aim_at(2.5, 0.5)
        ada.page.keyboard.down("KeyD")
        ada.until("scene.focus.x > 1.6")
        ada.next_frames()
        assert ada.read("scene.focus.x") < 2
        ada.page.keyboard.press("KeyE")
        ada.until("scene.focus.x > 3")
