import math

import pytest

from driftlands.config_files import check_content
from driftlands.content.layout import layout
from driftlands.world.journal import Combat
from driftlands.world.outcomes import DamageAbsorbed, SwingLanded
from driftlands.world.rows import EnemyRow, Phase
from tests.support.scenes import Scene, pinned
from tests.support.stage import content_with

TOUGH = {"harpooner": {"hp": 60000}}


def phases(scene, kind):
    return [enemy.phase for enemy in scene.view.enemies.values() if enemy.kind == kind]


def strike_at(scene, client, x, y):
    client.body.aim_at(x, y)
    scene.accepted(client.strike())


def test_a_geyser_keeps_its_beat_and_hurts_only_within_the_circle_that_it_showed():
    scene = Scene(pinned(frames=TOUGH), enemies=[("geyser", 45, 0)])
    geyser = scene.content.enemies["geyser"]
    (attack,) = geyser.attacks
    ada = scene.join("Ada", at=(45.5 + attack.radius - 0.1, 0.5))
    bo = scene.join("Bo", at=(45.5 - attack.radius - 0.1, 0.5))
    (shown,) = scene.until(bo.mirror.enemies)
    assert (shown.phase, shown.attack.style, shown.mark) == (Phase.TELEGRAPH, "slam", (45.5, 0.5))
    scene.until(lambda: len(scene.heard(bo, DamageAbsorbed)) == 1)
    scene.wait(1)
    scene.put(ada, 45.5, 0.5)
    scene.until(lambda: len(scene.heard(bo, DamageAbsorbed)) == 2)
    first, second = scene.events(bo, DamageAbsorbed)
    assert second.tick - first.tick == scene.view.ticks(geyser.period_s)
    assert (scene.vitals(ada).hp, scene.vitals(bo).hp) == (60000 - 2 * attack.damage, 60000)


def test_a_geyser_rests_while_nobody_is_near_and_cannot_be_hit():
    scene = Scene(enemies=[("geyser", 45, 0), ("dummy", 49, 0)])
    ada = scene.join(at=(30.5, 0.5))
    seen = set()
    scene.before_step.append(lambda _: seen.update(phases(scene, "geyser")))
    scene.wait(scene.content.enemies["geyser"].period_s + 1)
    assert seen == {Phase.IDLE}
    assert ada.mirror.rows[EnemyRow][scene.enemy.id].phase == Phase.DEAD
    scene.put(ada, 43.5, 0.5)
    ada.body.aim_at(49.5, 0.5)
    scene.accepted(ada.fire(0))
    (hit,) = scene.until(lambda: scene.heard(ada, SwingLanded))
    assert scene.view.enemies[hit.victim].kind == "dummy"


def test_a_barrel_sets_off_its_neighbour_which_kills_for_nobody():
    content = pinned(frames=TOUGH, enemies={"dummy": {"hp": 5}})
    row = [("barrel", 45, 0), ("barrel", 47, 0), ("dummy", 49, 0), ("barrel", 55, 0)]
    scene = Scene(content, enemies=row)
    ada = scene.join(at=(44, 0.5))
    strike_at(scene, ada, 45.5, 0.5)
    scene.step(2)
    assert phases(scene, "barrel") == [Phase.TELEGRAPH, Phase.IDLE, Phase.IDLE]
    scene.until(lambda: len(scene.view.enemies) == 1)
    assert phases(scene, "barrel") == [Phase.IDLE]
    assert [(e.kind, e.player, e.source, e.target) for e in scene.logged(Combat)] == [
        ("hurt", ada.player_id.hex(), "barrel", ""),
        ("hazard_hit", "", "barrel", "dummy"),
        ("hazard_kill", "", "barrel", "dummy"),
    ]
    scene.put(ada, 25.5, 0.5)
    scene.jump_to(scene.utc + int(content.combat.enemy_respawn_s) + 1)
    scene.until(lambda: phases(scene, "barrel") == [Phase.IDLE] * 3)
    scene.assert_mirrors_the_host(ada)


def test_a_hazard_neither_waits_for_a_turn_to_telegraph_nor_takes_one():
    content = pinned(frames=TOUGH, combat={"max_telegraphs": 1})
    scene = Scene(content, enemies=[("barrel", 45, 0), ("barrel", 43, 9), ("husk", 43, 5)])
    bo, ada = scene.join("Bo"), scene.join("Ada", at=(44, 0.5))
    strike_at(scene, ada, 45.5, 0.5)
    scene.step(2)
    scene.put(ada, scene.view.bodies[list(scene.view.enemies)[2]].x, 6.5)
    scene.until(lambda: phases(scene, "husk") == [Phase.TELEGRAPH])
    assert phases(scene, "barrel")[0] is Phase.TELEGRAPH
    scene.put(bo, 43.5, 8)
    strike_at(scene, bo, 43.5, 9.5)
    scene.step(2)
    assert phases(scene, "husk") == phases(scene, "barrel")[1:] == [Phase.TELEGRAPH]


@pytest.mark.parametrize("kind", ["geyser", "barrel"])
def test_a_hazard_can_be_walked_out_of_at_180_ms(kind):
    scene = Scene(enemies=[(kind, 45, 0)])
    ada = scene.join(at=(45.3, 0.5), rtt_ms=180)
    ada.body.aim_at(46, 0.5)
    ada.strike()
    scene.until(lambda: any(enemy.attack for enemy in ada.mirror.enemies()))
    scene.wait(0.2)  # to react
    ada.body.walk(-1, 0)
    scene.until(lambda: scene.enemy.phase is Phase.ATTACK)
    assert scene.vitals(ada).hp == 100


def test_no_hazard_reaches_a_landing_a_shrine_or_a_lair():
    content = content_with()
    for name in content.lands:
        for land in (layout(content, name, seed) for seed in range(3)):
            landing = 0, len(land.terrain) // 2
            assert land.hazards
            for kind, spot in land.hazards:
                reach = content.enemies[kind].attacks[0].radius
                assert math.dist(spot, landing) - reach > content.combat.landing_safe_radius
                assert min(math.dist(spot, land.shrine), math.dist(spot, land.lair)) - reach > 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"husk": {"hazard": True}}, "mind: is needed for a hazard"),
        ({"geyser": {"period_s": 0}}, "period_s: is needed for a geyser mind"),
        ({"barrel": {"hazard": False}}, "hazard: is needed for a barrel mind"),
    ],
)
def test_half_a_hazard_is_refused(change, words):
    content, problems = check_content(overrides={"enemies": change})
    assert content is None
    assert words in str(problems[0])
