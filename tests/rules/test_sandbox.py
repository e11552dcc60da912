"""Give, spawn, heal and dock: commands like any other, in a sandbox world alone."""

import math

import pytest
from msgspec.structs import replace

from driftlands.client import Reason
from driftlands.world.rows import Life, Phase
from tests.support.stage import Stage, content_with


def sandbox(content=None):
    stage = Stage(content)
    with stage.arranging() as world:
        world.set(replace(world.meta, sandbox=True))
    return stage, stage.join()


def land_on_a_node(stage, ada):
    node = max(ada.mirror.nodes(), key=lambda node: math.hypot(*node.position))
    ada.body.place(*node.position)
    stage.step(2)
    return node.position


def test_an_ordinary_world_refuses_them_all():
    stage = Stage()
    ada = stage.join()
    at = land_on_a_node(stage, ada)
    tickets = [ada.give("stone"), ada.spawn("husk", at), ada.heal(), ada.dock("bog")]
    assert [stage.answer(each).reason for each in tickets] == [Reason.NotSandbox] * 4


def test_given_materials_teach_recipes_and_given_gear_is_real():
    stage, ada = sandbox()
    assert "brick" not in ada.mirror.known_recipes()
    for item, count in (("clay", 70), ("driftwood", 1), ("iron_pick", 1)):
        assert stage.answer(ada.give(item, count)).accepted
    assert ada.mirror.carried_counts() == {"clay": 70, "driftwood": 1, "iron_pick": 1}
    assert "brick" in ada.mirror.known_recipes()
    pick = ada.mirror.carried()[-1]
    assert pick.wear == 0
    assert stage.answer(ada.equip(pick)).accepted
    stage.assert_mirrors_the_host(ada)


@pytest.mark.parametrize(
    ("item", "count", "reason"),
    [("stone", 0, "Invalid"), ("iron_pick", 2, "Invalid"), ("stone", 65535, "BagFull")],
)
def test_a_gift_is_whole_or_not_at_all(item, count, reason):
    stage, ada = sandbox()
    assert stage.answer(ada.give(item, count)).reason == Reason[reason]
    assert ada.mirror.carried() == ()


def test_a_spawned_enemy_fights_and_never_returns():
    combat = {"max_sandbox_enemies": 1, "enemy_respawn_s": 0, "enemy_respawn_clearance": 0}
    lands = {name: {"enemies": {"dummy": 1}} for name in content_with().lands}
    for name, land in content_with().lands.items():
        lands[name]["enemies"] |= dict.fromkeys(land.enemies)
    stage, ada = sandbox(content_with(combat=combat, lands=lands, enemies={"husk": {"hp": 1}}))
    assert stage.answer(ada.spawn("husk", (0, 0))).reason == Reason.NotOnLand
    at, before = land_on_a_node(stage, ada), len(ada.mirror.enemies())
    assert stage.answer(ada.spawn("husk", at)).accepted
    assert stage.answer(ada.spawn("husk", at)).reason == Reason.TooManyEnemies
    (husk,) = [enemy for enemy in ada.mirror.enemies() if enemy.kind == "husk"]
    assert math.dist(husk.position, at) < 1
    stage.until(lambda: ada.mirror.enemy(husk.id).phase == Phase.TELEGRAPH)
    stage.answer(ada.strike(ada.mirror.enemy(husk.id).position))
    stage.wait(5)
    assert len(ada.mirror.enemies()) == before


def test_healing_gets_the_downed_up():
    stage, ada = sandbox(content_with(frames={"harpooner": {"hp": 2}}))
    ada.spawn("rusher", land_on_a_node(stage, ada))
    stage.until(lambda: not ada.body.alive)
    assert stage.answer(ada.heal()).accepted
    healed = ada.mirror.player(ada.player_id)
    assert (healed.life, healed.hp) == (Life.ALIVE, 2)


@pytest.mark.parametrize("profile", [None, "playtest"])
def test_any_land_of_the_pool_docks_at_once_and_stays_over_a_restart(profile):
    stage, ada = sandbox(content_with(profile))
    for name in (*stage.content.tide.pool, "ruins", "ruins"):
        land_on_a_node(stage, ada)
        ada.heal()
        assert stage.answer(ada.dock(name)).accepted
        stage.step(3)
        docked = {land.socket: land.template for land in ada.mirror.docked.values()}
        assert name in docked.values()
        forecast = ada.mirror.tide.evaluate(ada.mirror.t).sockets
        assert docked == {each.socket: each.template for each in forecast if each.docked}
        assert ada.mirror.ground.walkable(tuple(map(math.floor, ada.body.position)))
        assert ada.mirror.t == stage.utc
        stage.assert_mirrors_the_host(ada)
    layouts = dict(ada.mirror.docked)
    stage.restart()
    assert stage.rejoin(ada).mirror.docked == layouts
    assert stage.answer(ada.heal()).accepted


def test_a_land_outside_the_pool_cannot_dock():
    stage, ada = sandbox(content_with(tide={"pool": {"remove": "bog"}}))
    assert stage.answer(ada.dock("bog")).reason == Reason.NotInPool
