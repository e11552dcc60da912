import pytest

from driftlands.world import commands as c
from driftlands.world import outcomes as o
from driftlands.world.journal import Combat, Economy
from driftlands.world.reasons import Reason
from driftlands.world.rows import Life, Phase
from tests.support.scenes import Scene, pinned

SLAM = {
    "style": "slam",
    "trigger_range": 2,
    "reach": 2,
    "radius": 2,
    "damage": 20,
    "knockback": 0,
    "telegraph_s": 1,
    "attack_s": 0.2,
    "recover_s": 60,
}


def under_a_slam(damage=20, **overlays):
    """Ada stands where a Husk's blow will land, fifty ticks after the last."""
    content = pinned(enemies={"husk": {"attacks": [SLAM | {"damage": damage}]}}, **overlays)
    scene = Scene(content, enemies=[("husk", 40, 0)])
    ada = scene.join(at=(39, 0.5))
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    return scene, ada


def fallen_and_friend(**overlays):
    scene = Scene(pinned(**overlays))
    ada, bo = scene.join("Ada", at=(40, 0.5)), scene.join("Bo", at=(41, 0.5))
    scene.wound(ada, 0)
    return scene, ada, bo


@pytest.mark.parametrize(
    ("power", "base", "taken"), [(0.25, 20, 15), (5, 20, 8), (0.6, 1, 1)], ids=str
)
def test_armour_stops_a_capped_share_and_a_blow_always_costs_something(power, base, taken):
    vest = {"sailcloth_vest": {"gear": {"power": power}}}
    scene, ada = under_a_slam(base, items=vest, gear={"max_reduction": 0.6})
    scene.give_gear(ada, "sailcloth_vest", worn=True)
    scene.wait(1)
    assert [hit.damage for hit in scene.heard(ada, o.DamageAbsorbed)] == [taken]
    assert ada.mirror.player(ada.player_id).hp == 100 - taken
    assert scene.player(ada).equipment[1].uses == 1


@pytest.mark.parametrize(
    ("ticks_early", "hp"), [(16, 80), (15, 100), (1, 100), (0, 80)], ids="{} ticks early".format
)
def test_a_dash_protects_from_when_it_arrives_so_one_a_tick_late_does_not(ticks_early, hp):
    scene, ada = under_a_slam(frames={"harpooner": {"invulnerable_s": 0.3}})
    scene.step(49 - ticks_early)
    scene.accepted(ada.submit(c.DashStarted(1)))
    scene.wait(1)
    assert scene.vitals(ada).hp == hp


@pytest.mark.parametrize(("ticks_early", "reason"), [(1, None), (0, Reason.ActorDead)])
def test_a_player_downed_on_the_tick_of_their_own_strike_lands_nothing(ticks_early, reason):
    scene, ada = under_a_slam(damage=100)
    scene.step(44 - ticks_early)
    ticket = ada.strike(at=scene.enemy_at)
    scene.until(lambda: scene.vitals(ada).life is Life.DOWNED)
    assert (ticket.answered, ticket.reason) == (True, reason)
    assert scene.enemy.hp == (110 if reason else 100)
    assert scene.heard(ada, o.PlayerDowned) == [o.PlayerDowned(ada.player_id)]


def test_the_downed_can_only_call_for_help():
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=1)
    for command in (c.DashStarted(1), c.StrikeResolve(1, 1, 0, 0, 0), c.ReviveStart(ada.player_id)):
        assert scene.refusal(ada.submit(command)) == Reason.ActorDead
    assert scene.refusal(ada.discard("stone")) == Reason.ActorDead
    scene.accepted(ada.mark(40, 0.5))
    assert scene.heard(bo, o.MapMarked) == [o.MapMarked(40, 0.5)]
    assert scene.refusal(ada.mark(40, 0.5)) == Reason.OnCooldown


def test_bleeding_out_costs_a_share_of_raw_materials_and_ends_at_home():
    scene, ada, _ = fallen_and_friend()
    scene.give(ada, stone=61, clay=1, rope=8)
    scene.give_gear(ada, "stone_pick")
    scene.until(lambda: scene.vitals(ada).life is Life.DEAD, within_s=5)
    assert ada.mirror.carried_counts() == {"stone": 31, "clay": 1, "rope": 8, "stone_pick": 1}
    assert scene.heard(ada, o.PlayerDied) == [o.PlayerDied(ada.player_id, 30)]
    assert [(each.kind, each.count) for each in scene.logged(Economy)] == [("loss", 30)]
    assert [(each.kind, each.amount) for each in scene.logged(Combat)] == [("death", 0)]
    scene.wait(1)
    assert [snap.reason for snap in scene.heard(ada, o.PlayerSnapped)] == [o.Snap.RESPAWN]
    assert (scene.vitals(ada).hp, ada.body.position) == (100, scene.content.home.respawn)


def test_a_friend_revives_by_holding_on():
    scene, ada, bo = fallen_and_friend()
    scene.accepted(bo.revive(ada.player_id))
    scene.step(49)
    assert ada.mirror.player(ada.player_id).being_revived
    scene.step()
    assert (scene.vitals(ada).life, scene.vitals(ada).hp) == (Life.ALIVE, 40)
    assert [each.owner for each in scene.events(ada, o.PlayerRevived)] == [bo.slot]


@pytest.mark.parametrize("by", ["letting go", "walking off", "leaving"])
def test_a_revive_is_broken(by):
    scene, ada, bo = fallen_and_friend()
    scene.accepted(bo.revive(ada.player_id))
    if by == "letting go":
        scene.accepted(bo.stop_reviving(ada.player_id))
    elif by == "walking off":
        scene.put(bo, 43.1, 0.5)
    else:
        scene.drop(bo)
    scene.wait(2)
    assert (scene.vitals(ada).life, scene.vitals(ada).reviver) == (Life.DOWNED, None)


def test_a_revive_is_broken_when_the_reviver_goes_down():
    scene, ada = under_a_slam(damage=100)
    bo = scene.join("Bo", at=(38, 0.5))
    scene.wound(bo, 0)
    scene.accepted(ada.revive(bo.player_id))
    scene.wait(2)
    assert (scene.vitals(bo).life, scene.vitals(bo).reviver) == (Life.DOWNED, None)


def test_a_revive_needs_someone_downed_near_and_not_yet_tended():
    scene, ada, bo = fallen_and_friend()
    cy = scene.join("Cy")
    assert scene.refusal(cy.revive(ada.player_id)) == Reason.OutOfRange
    assert scene.refusal(cy.revive(bo.player_id)) == Reason.NotDowned
    assert scene.refusal(cy.revive(bytes(16))) == Reason.NotDowned
    scene.accepted(bo.revive(ada.player_id))
    assert scene.refusal(cy.revive(ada.player_id)) == Reason.AlreadyReviving
    assert scene.refusal(cy.stop_reviving(ada.player_id)) == Reason.NothingToCancel


def test_a_player_who_drops_while_downed_can_be_revived_and_rejoins_on_their_feet():
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=10)
    scene.drop(ada)
    scene.accepted(bo.revive(ada.player_id))
    assert bo.mirror.player(ada.player_id).position == (40, 0.5)
    scene.wait(1)
    assert bo.mirror.player(ada.player_id).position is None
    scene.rejoin(ada)
    assert (ada.body.position, scene.vitals(ada).hp) == ((40, 0.5), 40)
    assert ada.mirror.carried_counts() == {"stone": 10}
    scene.assert_mirrors_the_host(bo)


def test_rejoining_does_not_stop_the_bleeding_or_leave_a_second_body():
    scene, ada, bo = fallen_and_friend()
    before = scene.vitals(ada)
    scene.drop(ada)
    scene.rejoin(ada)
    assert scene.vitals(ada) == before
    assert len(bo.mirror.spawns) == 2


def test_a_player_who_bleeds_out_while_away_rejoins_at_home_and_the_world_waits_for_it():
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=10)
    scene.drop(ada)
    scene.drop(bo)
    scene.step()
    scene.until(lambda: scene.flush.resting)
    assert not scene.view.bodies
    assert scene.rejoin(ada).body.position == scene.content.home.respawn
    assert ada.mirror.carried_counts() == {"stone": 5}


def test_only_being_at_home_heals():
    scene = Scene(pinned(player={"home_heal_hp": 7, "home_heal_period_s": 0.5}))
    ada = scene.join(at=(40, 0.5))
    scene.wound(ada, 80)
    scene.wait(1)
    scene.put(ada, 0.5, 0.5)
    scene.drop(ada)
    scene.wait(1)
    assert scene.vitals(ada).hp == 80
    scene.rejoin(ada)
    scene.until(lambda: scene.vitals(ada).hp == 87, within_s=0.6)
    scene.wait(2)
    assert scene.vitals(ada).hp == 100


def test_a_revive_begun_at_the_last_moment_works():
    scene, ada, bo = fallen_and_friend()
    scene.wait(4.8)
    scene.accepted(bo.revive(ada.player_id))
    scene.wait(1)
    assert (scene.vitals(ada).life, scene.vitals(ada).hp) == (Life.ALIVE, 40)
    assert not scene.heard(ada, o.PlayerDied)


def test_bleeding_pauses_for_as_long_as_a_revive_was_held():
    scene, ada, bo = fallen_and_friend()
    due = scene.vitals(ada).until_tick
    scene.accepted(bo.revive(ada.player_id))
    began = scene.view.tick
    scene.step(20)
    scene.accepted(bo.stop_reviving(ada.player_id))
    held = scene.view.tick - began
    scene.until(lambda: scene.vitals(ada).life is Life.DEAD)
    assert scene.view.tick == due + held


@pytest.mark.parametrize("away", [False, True], ids=["playing", "away"])
def test_being_put_ashore_gets_the_downed_up_with_all_they_hold(away):
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=10)
    if away:
        scene.drop(ada)
    scene.close_land()
    assert (scene.vitals(ada).life, scene.vitals(ada).hp >= 40) == (Life.ALIVE, True)
    assert bool(scene.player(ada).body) != away
    assert scene.heard(bo, o.PlayerRevived) == [o.PlayerRevived(ada.player_id)]
    scene.wait(6)
    assert scene.bag(ada) == {"stone": 10}
