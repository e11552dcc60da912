"""Hints, on the browser's real session. The test stands in for the page and its storage."""

import pytest

from driftlands.rules.presence import snap
from driftlands.world.outcomes import Snap
from driftlands.world.reasons import Reason
from driftlands.world.rows import Phase
from tests.support.scenes import Scene
from tests.support.stepped_browser import BrowserClient

ATTACH = """async (stored) => {
  const { Hints } = await import("/js/ui/hints.js");
  window.stored = stored;
  const app = {
    identity: {
      recall: (name, fallback) => stored[name] ?? fallback,
      remember: (name, value) => (stored[name] = value),
    },
    bindings: { label: (action) => action },
    preferences: { now: { hints: true } },
  };
  window.hints = new Hints(app, session);
  session.tell = (event) => hints.observe(event);
}"""
ALL_AS_RELEASED = ["HarvestResolved", "CraftCommitted", "EquipmentChanged", "StructurePlaced"]


class Newcomer(BrowserClient):
    def __init__(self, run_js, scene, stored=None):
        super().__init__(run_js, scene)
        run_js(ATTACH, stored or {})

    def hint(self):
        self.stage.step(2)
        return self.run_js("() => (hints.update(), JSON.parse(JSON.stringify(hints.current)))")

    def do(self, command, **names):
        index = self.stage.content.index
        places = {key: getattr(index, f"{key}s").index(name) for key, name in names.items()}
        self.run_js("(command) => session.submit(command)", command | places)
        return self.hint()["title"]

    def craft(self, recipe):
        return self.do({"type": "CraftCommit", "station": 0}, recipe=recipe)

    def equip(self, slot, gear):
        return self.do({"type": "Equip", "slot": slot, "gear": gear})

    def build(self, structure, x):
        return self.do({"type": "PlaceStructure", "x": x, "y": 2}, structure=structure)

    def go(self, x, y):
        with self.stage.arranging() as world:
            snap(world, self.player_id.hex(), (x, y), Snap.RESPAWN)
        self.stage.step(2)

    def harvest(self):
        self.go(22.5, 0.5)
        self.press("strike")
        self.stage.wait(0.2)
        self.go(0.5, 0.5)

    def leave(self):
        """Returns what the browser has stored."""
        self.stage.drop(self)
        self.stage.step()
        return self.run_js("stored")

    def closed(self, _code):
        pass


def beach(**stage):
    return Scene(nodes=[("boulder", 23, 0)], **stage)


def test_each_hint_ends_on_its_own_step_and_no_other(run_js):
    scene = beach()
    ada = Newcomer(run_js, scene)
    assert ada.hint()["title"] == "Cross to the docked land"
    ada.harvest()
    scene.give(ada, driftwood=100, stone=50, fibre=50)

    assert ada.craft("rope") == "Craft a Stone Pick"
    assert ada.craft("driftwood_spear") == "Put it to use"
    assert ada.equip(0, 1) == "Craft a Stone Pick"
    assert ada.craft("stone_pick") == "Put it to use"
    assert ada.equip(0, 0) == "Put it to use"
    assert ada.equip(2, 2) == "Build a Chest"
    assert ada.build("wall", 2) == "Build a Chest"
    assert ada.build("chest", 3) == "Build a Workbench"


@pytest.mark.parametrize("seed", [2, 1], ids=["another world", "one made afresh from its seed"])
def test_progress_is_kept_for_each_world(run_js, seed):
    first = beach(seed=1)
    ada = Newcomer(run_js, first)
    ada.harvest()
    ada = Newcomer(run_js, first, ada.leave())
    assert ada.hint()["title"] == "Craft a Stone Pick"

    ada = Newcomer(run_js, beach(seed=seed), ada.leave())
    assert ada.hint()["title"] == "Cross to the docked land"
    if seed != 1:
        assert Newcomer(run_js, first, ada.leave()).hint()["title"] == "Craft a Stone Pick"


def test_what_the_first_release_stored_counts_only_where_the_player_is_known(run_js):
    known = beach(seed=1)
    known.drop(known.join("Ada"))
    known.step()
    ada = Newcomer(run_js, known, {"learned": ALL_AS_RELEASED})
    assert ada.hint()["title"] == "Build a Workbench"

    new = beach(seed=2)
    ada = Newcomer(run_js, new, ada.leave())
    assert Newcomer(run_js, new, ada.leave()).hint()["title"] == "Cross to the docked land"


def test_a_newcomer_is_led_neither_to_a_guarded_node_nor_past_a_guard(run_js):
    guarded, beyond, quiet = ("boulder", 29, 0), ("boulder", 43, 0), ("boulder", 24, 11)
    scene = Scene(nodes=[guarded, beyond, quiet], enemies=[("husk", 34, 0)])
    ada = Newcomer(run_js, scene)
    ada.go(22.5, 0.5)
    assert ada.hint()["target"] == {"x": 24.5, "y": 11.5, "label": "Stone"}

    scene = Scene(nodes=[guarded, beyond], enemies=[("husk", 34, 0)])
    ada = Newcomer(run_js, scene)
    ada.go(22.5, 0.5)
    hint = ada.hint()
    assert ("guarded" in hint["words"], "target" in hint) == (True, False)

    with scene.arranging() as world:
        world.update(scene.enemy, hp=0, phase=Phase.DEAD)
    assert ada.hint()["target"]["x"] == 29.5


def test_a_hint_does_not_send_a_full_bag_to_craft(run_js):
    scene = beach()
    ada = Newcomer(run_js, scene)
    ada.harvest()
    scene.give(ada, driftwood=200, stone=198, fibre=100)
    assert ada.hint()["words"] == Reason.BagFull.words
