"""The chain of strikes, and punishing a miss."""

import pytest

from driftlands.config_files import check_content
from driftlands.world.outcomes import AttackMissed, StrikeChained, SwingLanded
from driftlands.world.rows import Phase
from tests.support.scenes import Scene, pinned
from tests.support.stage import content_with

CHAIN = {
    "combo": [{"damage": 2, "arc": 2}, {"damage": 3, "stagger": 4, "range": 2}],
    "combo_pause_s": 0.5,
    "strike": {"arc_deg": 90, "knockback": 0},
}
HERE = (39, 0.5)


def duel(*others, player=None, **link):
    content = pinned(player=CHAIN | (player or {}))
    scene = Scene(content, enemies=[("dummy", 40, 0), *others], nodes=[("boulder", 38, 1)])
    return scene, scene.join(at=HERE, **link)


def strike(scene, client, times=1):
    for _ in range(times):
        scene.until(lambda: not client.strike_cooldown_s)
        scene.accepted(client.strike(at=(40.5, 0.5)))


def damages(scene, client):
    return [hit.damage for hit in scene.heard(client, SwingLanded)]


@pytest.mark.parametrize("link", [{}, {"rtt_ms": 180, "jitter_ms": 60}])
def test_strikes_chain_three_times_and_the_third_staggers(link):
    scene, ada = duel(**link)
    bo = scene.join("Bo")
    strike(scene, ada, 4)
    hits = [(hit.damage, hit.staggered) for hit in scene.heard(ada, SwingLanded)]
    assert hits == [(10, False), (20, False), (30, True), (10, False)]
    told = [(event.owner, event.what.place) for event in scene.events(bo, StrikeChained)]
    assert told == [(ada.slot, 1), (ada.slot, 2)]


def test_a_dash_a_pause_or_a_harvest_ends_the_chain():
    scene, ada = duel()

    def dash():
        scene.accepted(ada.dash())
        scene.put(ada, *HERE)

    def harvest():
        scene.until(lambda: not ada.strike_cooldown_s)
        scene.accepted(ada.harvest(ada.mirror.nodes()[0]))

    for interruption in (dash, lambda: scene.wait(0.9), harvest, lambda: scene.wait(0.7)):
        strike(scene, ada)
        interruption()
    strike(scene, ada)
    assert damages(scene, ada) == [10, 10, 10, 10, 20]


def test_each_hit_has_its_own_arc_and_reach():
    scene, ada = duel(("dummy", 39, 2), ("dummy", 43, 0))
    ahead, aside, far = scene.view.enemies
    strike(scene, ada, 3)
    victims = [hit.victim for hit in scene.heard(ada, SwingLanded)]
    assert victims == [ahead, ahead, aside, ahead, far]


@pytest.mark.parametrize("key", ["arc", "range"])
def test_no_hit_may_cover_less_than_a_released_client_shows(key):
    _, (problem,) = check_content(overrides={"player": {"combo": [{key: 0.9}]}})
    assert (problem.key, problem.is_warning) == (f"combo[0].{key}", False)


def test_a_harvest_has_a_windup_of_its_own():
    scene, ada = duel(player={"strike": {"harvest_windup_s": 0.3}})
    ticket, began = ada.harvest(ada.mirror.nodes()[0]), scene.view.tick
    scene.accepted(ticket)
    assert scene.view.tick - began == 1 + 15


@pytest.mark.parametrize(("dodges", "damage"), [(True, 20), (False, 10)])
def test_an_enemy_that_hits_nobody_takes_more_until_it_has_recovered(dodges, damage):
    scene = Scene(pinned(combat={"punish": 2}), enemies=[("husk", 40, 0)])
    ada = scene.join(at=HERE)

    def hit():
        x, y = scene.enemy_at
        scene.put(ada, x - 1.5, y)
        scene.accepted(ada.strike(at=scene.enemy_at))

    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    if dodges:
        scene.put(ada, 35, 0.5)
    scene.until(lambda: scene.enemy.phase is Phase.RECOVER)
    assert ada.mirror.enemy(scene.enemy.id).exposed == dodges
    assert len(scene.heard(ada, AttackMissed)) == dodges
    hit()
    scene.until(lambda: scene.enemy.phase is not Phase.RECOVER)
    assert not ada.mirror.enemy(scene.enemy.id).exposed
    hit()
    assert damages(scene, ada) == [damage, 10]


@pytest.mark.parametrize("players", [1, 3])
def test_no_number_of_chains_keeps_an_enemy_from_striking_back(players):
    husk = {"hp": 60000, "immovable": True, "speed": 0}
    content = content_with(tide={"sockets": 1}, enemies={"husk": husk})
    scene = Scene(content, enemies=[("husk", 40, 0)])
    crew = [scene.join(f"Player {number}", at=HERE) for number in range(players)]

    def keep_striking(_):
        for each in (each for each in crew if not each.strike_cooldown_s):
            each.body.place(*HERE)  # back from wherever it was knocked
            each.strike(at=(40.5, 0.5))

    scene.before_step.append(keep_striking)
    scene.until(lambda: scene.enemy.phase is Phase.STAGGERED, within_s=4)
    scene.until(lambda: scene.enemy.phase is Phase.ATTACK, within_s=2)
