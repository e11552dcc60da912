import gc
from collections import Counter

import pytest

from driftlands.content.layout import build_layout, finish
from driftlands.rules import lands
from driftlands.world.journal import TideTurn
from driftlands.world.outcomes import DamageAbsorbed, PlayerSnapped, Snap
from driftlands.world.rows import KnownLand, LandRow, Life, Phase, Stage
from tests.support import stage as stages
from tests.support.scenes import Scene, pinned


def inhabited():
    scene = Scene(enemies=[("husk", 50, 0)], nodes=[("boulder", 35, 0)])
    return scene, scene.join(at=(34.5, 0.5))


def stage_seen(client):
    row = client.mirror.rows[LandRow].get(0)
    return row and Stage(row.stage)


def test_a_land_leaves_and_the_next_arrives_docks_and_becomes_known():
    scene, ada = inhabited()
    now, coming = scene.visit(), scene.visit(1)
    scene.accepted(ada.harvest(ada.mirror.nodes()[0]))
    scene.log.clear()
    grace_s = scene.content.tide.eviction_grace_s
    for utc, stage, walkable, bodies in [
        (now.closes_at - 1, Stage.DOCKED, True, 2),
        (now.closes_at, Stage.LEAVING, False, 2),
        (now.closes_at + grace_s, None, False, 1),
        (coming.docks_at - 30, Stage.ARRIVING, False, 1),
        (coming.docks_at, Stage.DOCKED, True, 2),
    ]:
        scene.jump_to(utc)
        assert stage_seen(ada) == stage
        assert (
            scene.view.ground.walkable((30, 0)) == ada.mirror.ground.walkable((30, 0)) == walkable
        )
        assert len(scene.view.bodies) == bodies
        scene.assert_mirrors_the_host(ada)
    turns = [turn.kind for turn in scene.logged(TideTurn)]
    assert turns == ["close", "deposit", "teardown", "preload", "dock"]
    assert ([node.swings for node in ada.mirror.nodes()], scene.view.diffs) == ([4], {})
    known = {scene.content.index.lands[land] for land in ada.mirror.rows[KnownLand]}
    assert known == {now.docking.template, coming.docking.template}


def test_a_closing_land_puts_everyone_ashore_with_their_bags_the_downed_and_dropped_too():
    scene, ada = inhabited()
    bo, cy, di = scene.join("Bo", at=(30, 0.5)), scene.join("Cy", at=(31, 0.5)), scene.join("Di")
    scene.give(ada, stone=9)
    scene.wound(bo, 0)
    scene.wound(cy, 0)
    scene.drop(cy)
    scene.close_land()
    deposit = scene.content.home.sockets[0].deposit
    assert [di.mirror.player(each.player_id).position for each in (ada, bo)] == [deposit] * 2
    assert scene.place(cy).point == deposit
    assert (ada.body.position, scene.bag(ada)) == (deposit, {"stone": 9})
    assert scene.vitals(bo).life is Life.ALIVE
    assert scene.place(di).point == scene.content.home.respawn


def test_a_blow_due_on_the_closing_tick_is_cancelled():
    scene, ada = inhabited()
    scene.put(ada, 49, 0.5)
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    scene.step(scene.view.ticks(scene.content.enemies["husk"].attacks[0].telegraph_s) - 1)
    scene.close_land()
    scene.wait(1)
    assert (scene.heard(ada, DamageAbsorbed), scene.enemy.phase) == ([], Phase.IDLE)


def test_anyone_still_there_at_teardown_is_evicted():
    scene, ada = inhabited()
    now, there = scene.visit(), scene.place(ada)
    scene.close_land()
    scene.step()
    with scene.arranging() as world:  # no rule leaves anyone behind; this is the last line
        world.put(there)
    scene.jump_to(now.closes_at + scene.content.tide.eviction_grace_s)
    assert [snap.reason for snap in scene.heard(ada, PlayerSnapped)] == [
        Snap.DEPOSIT,
        Snap.EVICTION,
    ]


@pytest.mark.parametrize("same_docking", [True, False])
def test_a_player_rejoins_where_they_left_only_while_that_docking_lasts(same_docking):
    scene, ada = inhabited()
    scene.drop(ada)
    scene.step()
    scene.jump_to(scene.visit().closes_at - 5 if same_docking else scene.visit(1).docks_at)
    expected = (34.5, 0.5) if same_docking else scene.content.home.sockets[0].deposit
    assert scene.rejoin(ada).body.position == expected


def test_a_player_who_asks_for_a_body_on_the_closing_tick_gets_it_at_home():
    scene, ada = inhabited()
    scene.drop(ada)
    scene.connect(ada)
    scene.until(lambda: ada.has_snapshot)
    scene.close_land()
    assert (ada.ready, ada.body.position) == (True, scene.content.home.sockets[0].deposit)


def test_a_downed_player_deposited_while_rejoining_can_move_once_up():
    scene, ada = inhabited()
    scene.wound(ada, 0)
    scene.drop(ada)
    scene.connect(ada)
    scene.until(lambda: ada.has_snapshot)
    scene.close_land()
    scene.wound(ada, 50)
    scene.put(ada, 3, 0.5)
    assert ada.body.snaps == 0


def test_a_pose_on_a_land_that_is_not_docked_is_snapped_home_once():
    scene = Scene()
    ada = scene.join(rtt_ms=180)
    scene.close_land()
    ada.body.place(30, 0.5)
    scene.before_step.append(lambda now_s: ada.body.aim_at(now_s, 100))  # a pose on every tick
    scene.wait(1)
    assert len(scene.heard(ada, PlayerSnapped)) == 1
    assert scene.place(ada).point == ada.body.position == scene.content.home.sockets[0].deposit


@pytest.mark.parametrize("start_s", [-40, -30, 0, 1500, 3000, 3005])
@pytest.mark.parametrize("jump_s", [1, 30, 3000, 3031, 3100, 3100 * 4096, 10**8])
def test_after_any_jump_exactly_the_lands_that_the_tide_says_are_docked(start_s, jump_s):
    scene, ada = inhabited()
    scene.jump_to(scene.visit(1).docks_at + start_s)
    scene.jump_to(scene.view.t + jump_s)
    (reading,) = ada.mirror.tide.evaluate(ada.mirror.t).sockets
    docked = scene.view.docked(0)
    assert (docked and docked.layout.cycle) == (reading.cycle if reading.docked else None)
    assert scene.view.ground.walkable((30, 0)) == reading.docked
    assert len(scene.view.enemies) == len(scene.view.nodes) <= 1
    assert scene.place(ada).docking is None
    scene.assert_mirrors_the_host(ada)


def test_a_layout_is_built_a_slice_a_tick_or_at_once_when_due_and_comes_out_the_same():
    def docked_after(preload_ticks):
        stage = stages.Stage(pinned(combat={"layout_steps_per_tick": 1}))
        visit = Scene.visit(stage, 1)
        stage.utc = visit.docks_at - 30
        stage.step(preload_ticks)
        arrived = 0 in stage.view.lands
        stage.utc = visit.docks_at
        stage.step()
        assert stage.view.docked(0).layout == finish(build_layout(stage.content, visit.docking))
        return arrived

    assert (docked_after(2), docked_after(1000)) == (False, True)


def test_a_proposal_for_a_docking_that_is_not_there_changes_nothing():
    scene, _ = inhabited()
    epoch, socket, cycle = scene.view.lands[0].docking
    with scene.arranging() as world:
        lands.soft_close(world, (epoch, socket, cycle - 1))
        lands.tear_down(world, (epoch, socket, cycle - 1))
        assert world.changes.writes == 0


def held_by(*roots):
    """How many objects of each type the roots keep alive, short of code and content."""
    seen, queue = {}, list(roots)
    while queue:
        each = queue.pop()
        if id(each) not in seen and not callable(each) and not hasattr(each, "data_hash"):
            seen[id(each)] = each
            queue += gc.get_referents(each)
    sizes = Counter()
    for each in seen.values():
        if isinstance(each, dict | list | set):
            sizes[type(each).__name__] += len(each)
    return sizes


def test_lands_come_and_go_without_memory_growing():
    scene, ada = inhabited()

    def play(dockings):
        for _ in range(dockings):
            scene.jump_to(scene.visit(1).docks_at - 10)
            scene.jump_to(scene.visit().docks_at)
            scene.put(ada, 34.5, 0.5)
            scene.accepted(ada.harvest(ada.mirror.nodes()[0]))
            scene.accepted(ada.discard("stone", 2))
            scene.put(ada, 47, 0.5)
            scene.wait(0.4)
        scene.jump_to(scene.visit(1).docks_at - 50)
        scene.step(5)
        return held_by(scene.actors)

    early = play(2 * len(scene.content.tide.pool))  # by now, every template is known
    assert play(30) == early
    assert max(scene.view.bodies) < 4, "network ids are used again"
