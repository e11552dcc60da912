"""Tending the lighthouse, in a real page."""

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.world.entries import Shard, Stack, Structure
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.mutations import FoundMutation
from tests.support.gamepad import RT, A, B, Gamepad
from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world, write_overlay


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


def test_a_gamepad_plays_each_screen_of_the_voyage_and_is_told_the_story(open_page, tmp_path):
    world = replace(one_lens_to_go("Ada"), found_mutations=(FoundMutation("linger"),))
    save_world(tmp_path / "world", world)
    overlay = write_overlay(
        tmp_path / "overlay",
        enemies={"the_undertow": {"hp": 1, "speed": 0}},
        frames={"harpooner": {"hp": 60000}},
        tide={"sockets": 1},
    )
    arguments = "--world", tmp_path / "world", "--config", overlay, "--accept-config-change"
    with hosting(*arguments) as host:
        ada = come_home(open_page(), host)
        pad = Gamepad(ada)
        ada.read("(window.cues = [], session.cue = (cue) => cues.push(cue.type), 0)")
        ada.until("session.usable")
        pad.tap(A)
        for name in ("Buy mutations", "Buy Linger", "Fit to"):
            pad.choose(name)
        ada.until("cues.join() === 'mutate,equip'")
        pad.tap(B, A)
        pad.choose("Set the Star Lens")
        pad.steer_to("Light the lighthouse")
        pad.down(A)
        ada.until("scene.lighthouse.lair")
        pad.up(A)
        pad.tap(B)

        x, y = ada.read("mirror.ground.lands[0].shrine")
        ada.read(f"session.body.place({{x: {x + 0.5}, y: {y + 0.5}}})")
        ada.until("session.shrine.offers")
        pad.tap(A)
        pad.choose("Keep")
        ada.expect("are fitted at home")
        pad.tap(B)

        x, y = ada.read("mirror.ground.lands[0].lair")
        beside_it = f"session.body.place({{x: {x - 0.5}, y: {y + 0.5}}})"
        ada.page.evaluate("pad.axes = [0, 0, 1, 0]")
        ada.until("cues.includes('roar')", lambda: ada.read(beside_it))
        pad.down(RT)
        ada.until("cues.includes('victory')", lambda: ada.read(beside_it))
        pad.up(RT)
        on_its_cache = f"session.body.place({{x: {x + 0.5}, y: {y + 0.5}}})"
        ada.until("!mirror.rows.CacheRow.get(0).stacks.length", lambda: ada.read(on_its_cache))
        assert ada.read("cues.includes('loot')")
        ada.read("session.body.place({x: 0.5, y: 0.5})")
        for words in ("How the lighthouse was lit", "Ada lit the lighthouse", "won the voyage"):
            ada.expect(words)
