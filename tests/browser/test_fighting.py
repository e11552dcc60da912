"""The page's chain agrees with the host's, and it shows openings and spoils."""

from driftlands.rules.presence import snap
from driftlands.world.entries import Pickup, Stack
from driftlands.world.outcomes import Snap, StrikeChained, WindupStarted
from tests.support.scenes import Scene, pinned
from tests.support.stepped_browser import BrowserClient

CHAIN = {"combo": [{"damage": 2}, {"damage": 3}], "combo_pause_s": 0.5}
SCENE = """async () => {
  const { composeScene } = await import("/js/play/compose.js");
  const { enemies, pickups } = composeScene(session, performance.now(), {});
  return { exposed: enemies.some((each) => each.exposed), pickups: pickups.map((it) => it.item) };
}"""


def put(scene, ada, x, y):
    with scene.arranging() as world:
        snap(world, ada.player_id.hex(), (x, y), Snap.DEPOSIT)
    scene.step(2)


def test_the_page_shows_the_hit_that_the_host_counts_at_180_ms(run_js):
    scene = Scene(pinned(player=CHAIN))
    ada = BrowserClient(run_js, scene, rtt_ms=180, jitter_ms=60)
    for held_s, then in ((1.5, "dash"), (0.7, "wait"), (0.7, "wait")):
        ada.held = ["strike"]
        scene.wait(held_s)
        ada.held = []
        ada.press(then)
        scene.wait(0.3 if then == "dash" else 1)
    chained = {tick: each.place for tick, each in ada.heard(StrikeChained)}
    counted = [chained.get(tick, 0) for tick, _ in ada.heard(WindupStarted)]
    shown = [cue["place"] for cue in ada.cues if cue["type"] == "windup"]
    assert shown == counted == [0, 1, 2, 0, 0, 1, 0, 1]


def test_an_opening_shows_for_as_long_as_the_enemy_recovers(run_js):
    scene = Scene(enemies=[("husk", 40, 0)])
    ada = BrowserClient(run_js, scene)
    put(scene, ada, 39, 0.5)
    scene.until(lambda: any(cue["type"] == "telegraph" for cue in ada.cues))
    put(scene, ada, 33, 0.5)
    scene.until(lambda: any(cue["type"] == "opening" for cue in ada.cues))
    assert run_js(SCENE)["exposed"]
    scene.until(lambda: not scene.enemy.missed)
    scene.step()
    assert not run_js(SCENE)["exposed"]


def test_a_full_bag_is_explained_once_and_what_fits_is_shown_going_in(run_js):
    scene = Scene(pinned(player={"bag_slots": 1}))
    ada = BrowserClient(run_js, scene)
    with scene.arranging() as world:
        world.update(world.players[ada.player_id.hex()], bag=(Stack("sinew", 1),))
        for number, item in enumerate(("sinew", "chitin"), 1):
            world.put(Pickup(number, item, 2, "husk", 0, (40, 0.5), 0, world.t + 60))
    put(scene, ada, 40, 0.5)
    scene.wait(0.5)
    assert [(cue["item"], cue["amount"]) for cue in ada.cues if cue["type"] == "loot"] == [
        ("sinew", 2)
    ]
    assert run_js(SCENE)["pickups"] == ["chitin"]
    assert ada.refusals == ["Your bag is full. Store or discard something."]
