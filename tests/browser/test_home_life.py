"""What one does at home between crossings, in a real page."""

import json

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.world.entries import Gear, Meta, Stack, Structure
from tests.support.processes import hosting, save_world
from tests.support.stage import JOIN_CODE, key_for
from transport.records import player_id

FAR_FUTURE = 4_000_000_000  # a tide that is ahead of the clock stands still
KEY = key_for("Ada")
ADA = player_id(KEY).hex()
BAG = (Stack("stone", 20), Stack("coral_blade", 1, gear=1, uses=90), Stack("moon_dust", 3))


def settled_world():
    world = new_world(load_content(), Meta(f"{1:016x}", None, False), JOIN_CODE, FAR_FUTURE)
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


def come_home(open_page, host, **remembered):
    ada = open_page()
    for name, value in {"key": KEY.hex(), **remembered}.items():
        ada.page.add_init_script(
            f"localStorage['driftlands.player1.{name}'] = '{json.dumps(value)}'"
        )
    return ada.join(host.link, "Ada")


def press(pilot, *keys):
    """Returns what then has the focus."""
    for key in keys:
        pilot.page.keyboard.press(key)
    return pilot.read("document.activeElement.dataset.key")


def test_honing_discarding_socketing_and_doors(open_page, tmp_path):
    save_world(tmp_path / "world", settled_world())
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page, host)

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


def test_arrows_reach_their_neighbours_and_nothing_is_discarded_by_accident(open_page, tmp_path):
    save_world(tmp_path / "world", settled_world())
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page, host)
        assert press(ada, "KeyC", "ArrowRight", "ArrowRight") == "craft"
        assert ada.read("document.activeElement.closest('nav')") is None
        assert press(ada, "Escape", "Escape", "ArrowDown", "ArrowLeft") == "Invite link"
        assert press(ada, "ArrowDown") == "volume"

        press(ada, "KeyI")
        ada.page.get_by_role("button", name="Discard").focus()
        for _ in range(4):  # all but the first are a held key's repeats
            ada.page.keyboard.down("Enter")
        ada.page.keyboard.up("Enter")
        ada.expect("Destroy for good?")
        press(ada, "Escape", "KeyI")
        ada.expect("Discard")
        assert ada.read("mirror.bag.length") == len(BAG)


def test_hints_go_on_to_a_station_and_send_the_hurt_home(open_page, tmp_path):
    save_world(tmp_path / "world", replace(settled_world(), structures=()))
    with hosting("--world", tmp_path / "world") as host:
        lessons = ["HarvestResolved", "CraftCommitted", "EquipmentChanged", "StructurePlaced"]
        ada = come_home(open_page, host, learned=lessons)
        ada.expect("Build a Workbench")

        ada.walk_to(*ada.read("mirror.content.home.sockets[mirror.lands[0].layout.socket].landing"))
        ada.read("mirror.own('VitalsRow').hp = 1")
        ada.expect("Being at home heals you")
