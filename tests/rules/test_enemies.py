import math
from itertools import groupby

import pytest

from driftlands.world.entries import Enemy
from driftlands.world.ground import cell_at
from driftlands.world.outcomes import DamageAbsorbed
from driftlands.world.rows import EnemyRow, Life, Phase
from tests.support.scenes import FIELD, Scene, pinned
from tests.support.stage import Stage, content_with

ARCHETYPES = ["rusher", "husk", "spitter", "leviathan"]
TOUGH = {"harpooner": {"hp": 60000}}


def facing(kind, **link):
    scene = Scene(pinned(frames=TOUGH), enemies=[(kind, 45, 0)])
    return scene, scene.join(at=(40.5, 0.5), **link)


def watch(scene, read):
    """A list that gains a reading on every tick."""
    readings = []
    scene.before_step.append(lambda _: readings.append(read()))
    return readings


@pytest.mark.parametrize("kind", ARCHETYPES)
def test_an_enemy_telegraphs_then_hits_once_whoever_stays_put(kind):
    scene, ada = facing(kind)
    phases = watch(scene, lambda: scene.enemy.phase)
    scene.until(lambda: scene.enemy.phase is Phase.RECOVER)
    attack = scene.content.enemies[kind].attacks[scene.enemy.attack]
    assert [phase for phase, _ in groupby(phases)][-3:] == [
        Phase.CHASE,
        Phase.TELEGRAPH,
        Phase.ATTACK,
    ]
    assert phases.count(Phase.TELEGRAPH) == scene.view.ticks(attack.telegraph_s)
    assert [hit.damage for hit in scene.heard(ada, DamageAbsorbed)] == [attack.damage]


@pytest.mark.parametrize("kind", ARCHETYPES)
def test_stepping_aside_from_a_telegraph_works_at_180_ms(kind):
    scene, ada = facing(kind, rtt_ms=180)
    scene.until(lambda: ada.mirror.enemies()[0].phase is Phase.TELEGRAPH)
    scene.wait(0.2)  # to react
    ada.body.walk(0, 1)
    scene.until(lambda: scene.enemy.phase is Phase.RECOVER)
    assert scene.vitals(ada).hp == 60000


def test_a_boss_takes_turns_among_its_attacks():
    scene, ada = facing("leviathan")
    used = set()
    for _ in scene.content.enemies["leviathan"].attacks:
        scene.put(ada, scene.enemy_at[0] - 2, scene.enemy_at[1])
        scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
        used.add(scene.enemy.attack)
        scene.until(lambda: scene.enemy.phase is Phase.RECOVER)
        scene.wait(0.5)
    assert used == set(range(len(scene.content.enemies["leviathan"].attacks)))


def test_only_so_many_telegraph_at_once_and_the_rest_keep_their_distance():
    pack = [("spitter", 42, y) for y in range(-2, 3)]
    scene = Scene(pinned(frames=TOUGH, combat={"max_telegraphs": 2}), enemies=pack)
    ada = scene.join(at=(40.5, 0.5))
    seen = watch(scene, lambda: {e.id for e in ada.mirror.enemies() if e.phase is Phase.TELEGRAPH})
    scene.wait(0.5)
    waiting = [each for each in ada.mirror.enemies() if each.phase is Phase.CHASE]
    assert len(waiting) == 3
    assert all(math.dist(each.position, (40.5, 0.5)) > 3 for each in waiting)
    scene.wait(5)
    assert max(map(len, seen)) == 2
    assert set().union(*seen) == set(scene.view.enemies), "each gets its turn"


@pytest.mark.parametrize("cells_per_tick", [300, 8])
@pytest.mark.parametrize("kind", ["rusher", "husk"])
def test_an_enemy_finds_its_way_out_of_a_pocket_however_small_its_budget(kind, cells_per_tick):
    rock = [(42, y) for y in range(-2, 3)] + [(x, y) for x in (43, 44) for y in (-2, 2)]
    content = pinned(combat={"path_cells_per_tick": cells_per_tick, "give_up_factor": 3})
    scene = Scene(content, enemies=[(kind, 43, 0)], rock=rock)
    ada = scene.join(at=(39.5, 0.5))
    trail = watch(scene, lambda: cell_at(*scene.enemy_at))
    scene.until(lambda: scene.heard(ada, DamageAbsorbed), within_s=15)
    assert set(trail).isdisjoint(rock)


def test_an_enemy_that_is_walled_in_stays_in():
    rock = [(45 + x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    scene = Scene(enemies=[("rusher", 45, 0)], rock=rock)
    ada = scene.join(at=(42.5, 0.5))
    scene.wait(3)
    assert (cell_at(*scene.enemy_at), scene.vitals(ada).hp) == ((45, 0), 100)


def test_an_enemy_stops_short_of_the_landing_and_goes_back():
    scene = Scene(pinned(frames=TOUGH), enemies=[("rusher", 32, 0)])
    ada = scene.join(at=(28.5, 0.5))
    xs = watch(scene, lambda: scene.enemy_at[0])
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    ada.body.walk(-1, 0)
    scene.wait(1.5)
    ada.body.walk(0, 0)
    scene.until(lambda: scene.enemy.phase is Phase.IDLE)
    scene.until(lambda: scene.enemy_at[0] > 32)
    assert 25 < min(xs) < 29


def test_no_blow_knocks_an_enemy_into_the_sea():
    scene = Scene(pinned(player={"strike": {"knockback": 60}}), enemies=[("dummy", 40, 10)])
    ada = scene.join(at=(40.5, 9.5))
    scene.accepted(ada.strike(at=scene.enemy_at))
    scene.wait(1)
    assert cell_at(*scene.enemy_at) == (40, FIELD[1][-1])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_enemies_keep_to_their_own_generated_land(seed):
    stage = Stage(content_with(frames=TOUGH), seed=seed)
    ada = stage.join()
    ground, land = stage.view.ground, next(iter(stage.view.lands.values()))
    for spot in land.layout.spawns[:6]:
        ada.body.place(spot.x + 0.5, spot.y + 0.5)
        for _ in range(20):
            stage.step(5)
            for enemy in stage.view.enemies.values():
                at = stage.view.bodies[enemy.id].point
                assert ground.walkable(cell_at(*at))
                assert ground.region_at(*at) == enemy.socket
    assert stage.view.vitals[ada.player_id.hex()].hp < 60000


def test_the_downed_are_left_alone():
    scene, ada = facing("husk")
    scene.wound(ada, 0)
    scene.wait(3)
    assert (scene.enemy.phase, scene.vitals(ada).life) == (Phase.IDLE, Life.DOWNED)


@pytest.mark.parametrize("tick_rate", [20, 50, 60])
def test_an_animation_frame_changes_at_most_twenty_times_a_second(tick_rate):
    content = pinned(netcode={"tick_rate": tick_rate}, combat={"animation_frames": 255})
    scene = Scene(content, enemies=[("husk", 42, 0)])
    ada = scene.join(at=(40.5, 0.5))
    frames = watch(scene, lambda: ada.mirror.rows[EnemyRow][scene.enemy.id].frame)
    scene.wait(4)
    held_ticks = [len(list(run)) for _, run in groupby(frames)][1:-1]
    assert len(held_ticks) > 10
    assert min(held_ticks) >= tick_rate / 20


def test_an_enemy_returns_after_its_time_once_nobody_is_near():
    rules = {"enemy_respawn_s": 100, "enemy_respawn_clearance": 10}
    scene = Scene(pinned(combat=rules, enemies={"dummy": {"hp": 10}}), enemies=[("dummy", 40, 0)])
    ada = scene.join(at=(39, 0.5))
    scene.accepted(ada.strike(at=scene.enemy_at))
    scene.until(lambda: not scene.view.enemies)
    for x, later_s in ((29, 98), (31, 10)):
        scene.put(ada, x, 0.5)
        scene.jump_to(scene.view.t + later_s)
        scene.step(2)
        assert not scene.view.enemies
    scene.put(ada, 29, 0.5)
    scene.step(5)
    (back,) = scene.view.enemies.values()
    assert (back, scene.enemy_at) == (Enemy(back.id, "dummy", 0, 0, 10), (40.5, 0.5))
    scene.assert_mirrors_the_host(ada)
