"""Forks as the browser predicts them, and a mutation's way from a shrine to a socket."""

import math
from itertools import pairwise

from driftlands.world.mutations import Collection
from driftlands.world.outcomes import SparkFired
from tests.support.processes import hosting
from tests.support.stage import Stage, content_with
from tests.support.stepped_browser import BrowserClient


def test_an_eight_way_fork_at_180_ms_shows_eight_with_no_double_and_no_jump(run_js):
    stage = Stage(content_with("gym", mutations={"fork": {"forks": 8, "spread_deg": 8}}))
    ada = BrowserClient(run_js, stage, rtt_ms=180, jitter_ms=60)
    ada.aim = (0, -3)  # where home has no rock in the way
    with stage.arranging() as world:
        world.put(Collection(ada.player_id.hex(), ("fork",), (("fork",), (), (), ())))
    stage.wait(0.3)

    ada.press("spark1")
    stage.until(lambda: ada.seen["effects"])
    assert not ada.heard(SparkFired)
    frames, adopted = [], {}
    while effects := ada.seen["effects"]:
        frames.append({each["id"]: (each["x"], each["y"]) for each in effects})
        assert len(effects) == 8
        adopted |= {spawn_id: entity for _, spawn_id, entity in ada.seen["projectiles"]}
        stage.step()

    assert adopted == {shot.spawn_id: shot.entity for _, shot in ada.heard(SparkFired)}
    stride = stage.content.sparks["hook"].speed * 1.1 / stage.content.netcode.tick_rate
    for before, after in pairwise(frames):
        assert before.keys() == after.keys()
        for shot, at in after.items():
            assert math.dist(before[shot], at) < 1.3 * stride
            assert math.dist(ada.seen["at"], at) > math.dist(ada.seen["at"], before[shot]) - 0.02
    assert all(8 < math.dist(ada.seen["at"], at) < 9.5 for at in frames[-1].values())


def test_a_mutation_is_kept_at_a_shrine_and_fitted_at_home(open_page, tmp_path):
    with hosting("--world", tmp_path, "--profile", "gym", "--seed", "1") as host:
        ada = open_page().join(host.link, "Ada")
        x, y = ada.until("mirror.ground.lands[0]?.shrine")
        ada.read(f"session.body.place({{x: {x + 0.5}, y: {y + 0.5}}})")
        ada.expect("Mutate")
        ada.page.keyboard.press("KeyE")
        offers = ada.until("session.shrine.offers?.map((n) => mirror.content.index.mutations[n])")
        suits = content_with("gym").mutation_suits
        name = next(name for name in offers if {"hook", "wisp", "vortex"} & set(suits[name]))
        ada.page.locator("button.entry").filter(has_text=name.title()).click()
        ada.button(f"Keep {name}").dblclick()
        ada.expect("are fitted at home")
        assert not ada.read("scene.lands[0].shrineIsLit")

        ada.read("session.body.place({x: 0.5, y: 0.5})")
        ada.until("Math.abs(mirror.rows.Transform.get(session.bodyId).x) < 1")
        ada.click("Fit to")
        ada.expect("✓ On")
        ada.click("Sparks")
        ada.expect(f"+ {name.title()}")
