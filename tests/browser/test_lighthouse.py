"""Tending the lighthouse, in a real page."""

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.world.entries import Shard, Stack, Structure
from driftlands.world.lighthouse import Lighthouse
from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world


def one_lens_to_go(*names):
    """The last lens lacks 5 Sinew and 2 Ichor, and each player has more than that."""
    content = load_content()
    wardens = sorted(land.warden for land in content.lands.values())[:7]
    cost = content.lighthouse.lenses[-1].cost
    supplied = {**cost, "sinew": cost["sinew"] - 5, "ichor": cost["ichor"] - 2}
    return replace(
        settled_world(*names, materials=(Stack("sinew", 20), Stack("ichor", 20))),
        structures=(Structure(1, "lighthouse", 1, -2, 2, 2),),
        shards=tuple(map(Shard, wardens)),
        lighthouse=(Lighthouse(lenses=tuple(wardens[:5]), supplied=supplied),),
    )


def test_the_last_lens_is_brought_and_set_and_the_light_is_lit(open_page, tmp_path):
    save_world(tmp_path / "world", one_lens_to_go("Ada"))
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page(), host)
        assert ada.read("scene.lighthouse.colours.length") == 5
        ada.until("session.usable")
        ada.page.keyboard.press("KeyE")
        ada.button("Give 5").dblclick()
        ada.until("mirror.bag[0].count === 15")
        ada.click("Set the Star Lens")
        ada.expect("The Star Lens is set")
        assert ada.read("mirror.bag.map((stack) => stack.count)") == [15, 1, 18]
        ada.hold("Light the lighthouse", until="scene.lighthouse.lair")
        ada.expect("The Undertow waits in the lair")
