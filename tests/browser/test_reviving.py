"""Being down, and helping a friend up, in the browser's real session."""

from driftlands.world.outcomes import MapMarked, PlayerRevived
from driftlands.world.rows import Life
from tests.support.scenes import Scene, pinned
from tests.support.stepped_browser import BrowserClient


def beside_a_fallen_friend(run_js, **link):
    scene = Scene()
    bo, cy = scene.join("Bo", at=(1.5, 0.5)), scene.join("Cy")
    ada = BrowserClient(run_js, scene, **link)
    scene.wound(bo, 0)
    return scene, ada, bo, cy


def test_the_second_to_hold_takes_over_when_the_first_lets_go(run_js):
    scene, ada, bo, cy = beside_a_fallen_friend(run_js, rtt_ms=100)
    scene.wait(0.2)
    ada.held = ["use"]
    scene.accepted(cy.revive(bo.player_id))
    scene.wait(0.5)
    scene.accepted(cy.stop_reviving(bo.player_id))

    scene.until(lambda: scene.vitals(bo).life is not Life.DOWNED)

    assert [each.owner for each in scene.events(bo, PlayerRevived)] == [scene.player(ada).slot]
    assert ada.refusals == []


def test_letting_go_stops_a_revive(run_js):
    scene, ada, bo, _ = beside_a_fallen_friend(run_js)
    ada.held = ["use"]
    scene.until(lambda: scene.vitals(bo).reviver)
    ada.held = []
    scene.step(2)
    assert scene.vitals(bo).reviver is None


def test_the_bleeding_ring_stands_still_during_a_revive(run_js):
    scene, ada, bo, cy = beside_a_fallen_friend(run_js)

    def ring_after(seconds):
        scene.wait(seconds)
        return next(each["bleed"] for each in ada.seen["players"] if each["name"] == "Bo")

    before = ring_after(1)
    scene.accepted(cy.revive(bo.player_id))
    during = [ring_after(0.1), ring_after(0.6)]
    scene.accepted(cy.stop_reviving(bo.player_id))
    assert before + 0.01 > during[0] == during[1] > ring_after(0.2) > before - 0.07


def test_the_downed_can_ping(run_js):
    scene = Scene()
    bo, ada = scene.join("Bo"), BrowserClient(run_js, scene)
    scene.wound(ada, 0)
    scene.step()
    ada.press("mark")
    assert scene.heard(bo, MapMarked) == [MapMarked(3.5, 0.5)]


def test_only_a_long_fresh_hold_of_dash_gives_up(run_js):
    scene = Scene(pinned(player={"bleed_out_s": 30}))
    bo, ada = scene.join("Bo"), BrowserClient(run_js, scene)

    def life_after_holding(seconds):
        scene.wait(seconds)
        ada.held = []
        scene.step()
        return scene.vitals(ada).life

    def press_dash():
        ada.held = ["dash"]
        ada.press("dash")

    press_dash()
    scene.wound(ada, 0)
    assert life_after_holding(1.7) is Life.DOWNED
    press_dash()
    assert life_after_holding(1) is Life.DOWNED
    press_dash()
    scene.wait(1)
    scene.accepted(bo.revive(ada.player_id))
    scene.step(2)
    scene.accepted(bo.stop_reviving(ada.player_id))
    assert life_after_holding(0.7) is Life.DOWNED
    press_dash()
    assert life_after_holding(1.6) is Life.DEAD


def test_what_the_page_says_is_at_stake_is_what_is_lost(run_js):
    scene = Scene(pinned(player={"death_loss": 0.35}))
    ada = BrowserClient(run_js, scene)
    scene.give(ada, stone=123, rope=9, clay=2, fibre=20, moon_dust=8)
    scene.wound(ada, 0)
    scene.step()
    at_stake, before = run_js("session.plight.atStake"), scene.bag(ada)

    run_js("session.plight.giveUp()")
    scene.step(2)

    assert before - scene.bag(ada) == {"stone": 43, "fibre": 7}
    assert at_stake == [{"title": "Stone", "count": 43}, {"title": "Fibre", "count": 7}]
