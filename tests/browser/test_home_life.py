"""What one does at home between crossings, in a real page."""

from msgspec.structs import replace

from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world


def press(pilot, *keys):
    """Returns what then has the focus."""
    for key in keys:
        pilot.page.keyboard.press(key)
    return pilot.read("document.activeElement.dataset.key")


def test_honing_discarding_socketing_and_doors(open_page, tmp_path):
    save_world(tmp_path / "world", settled_world("Ada"))
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page(), host)

        ada.page.keyboard.press("KeyI")
        ada.expect("% dull")
        ada.click("Hone")
        ada.expect("As good as new")

        ada.click("Unknown item")
        ada.hold("Discard", until="mirror.bag.length === 2")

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


def test_arrows_reach_their_neighbours(open_page, tmp_path):
    save_world(tmp_path / "world", settled_world("Ada"))
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page(), host)
        assert press(ada, "KeyC", "ArrowRight", "ArrowRight") == "craft"
        assert ada.read("document.activeElement.closest('nav')") is None
        assert press(ada, "Escape", "Escape", "ArrowDown", "ArrowLeft") == "copy Invite link"
        assert press(ada, "ArrowLeft") == "Invite link"
        assert press(ada, "ArrowDown") == "volume"


def test_hints_go_on_to_a_station_and_send_the_hurt_home(open_page, tmp_path):
    save_world(tmp_path / "world", replace(settled_world("Ada"), structures=()))
    with hosting("--world", tmp_path / "world") as host:
        lessons = ["HarvestResolved", "CraftCommitted", "EquipmentChanged", "StructurePlaced"]
        ada = come_home(open_page(), host, learned=lessons)
        ada.expect("Build a Workbench")

        ada.walk_to(*ada.read("mirror.content.home.sockets[mirror.lands[0].layout.socket].landing"))
        ada.read("mirror.own('VitalsRow').hp = 1")
        ada.expect("Being at home heals you")
