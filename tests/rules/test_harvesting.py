import pytest

from driftlands.world import commands as c
from driftlands.world.journal import Economy
from driftlands.world.outcomes import CarrySync, HarvestResolved, PlayerSnapped
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned

BESIDE = (34.5, 0.5)


def quarry(kind="boulder", **overlays):
    scene = Scene(pinned(**overlays), nodes=[(kind, 35, 0)])
    ada = scene.join(at=BESIDE)
    return scene, ada, ada.mirror.nodes()[0]


def swing(scene, client, node):
    scene.until(lambda: not client.strike_cooldown_s)
    return client.harvest(node)


def test_a_swing_fills_the_bag_and_everyone_sees_the_node_shrink():
    scene, ada, node = quarry()
    bo = scene.join("Bo")
    scene.accepted(ada.strike(at=node.position))
    assert ada.mirror.carried_counts() == {"stone": 2}
    assert [each.swings for each in bo.mirror.nodes()] == [3]
    assert [(each.node, each.count) for each in scene.heard(bo, HarvestResolved)] == [(node.id, 2)]
    assert scene.heard(bo, CarrySync) == [CarrySync(())], "only Bo's own, from joining"
    assert [(each.kind, each.count) for each in scene.logged(Economy)] == [("harvest", 2)]


@pytest.mark.parametrize(("first", "ticks_ahead"), [(0, 0), (0, 1), (1, 1)])
def test_of_two_swings_at_the_last_yield_the_first_to_arrive_is_paid(first, ticks_ahead):
    """Within a tick, connections are read in the order that they were made."""
    scene, ada, node = quarry(nodes={"boulder": {"swings": 1}})
    pair = [ada, scene.join("Bo", at=BESIDE)]
    winner, loser = pair[first], pair[1 - first]
    won = winner.harvest(node)
    scene.step(ticks_ahead)
    lost = loser.harvest(node)
    scene.accepted(won)
    assert scene.answer(lost).reason == Reason.NodeSpent
    assert (scene.bag(winner), scene.bag(loser)) == ({"stone": 2}, {})


@pytest.mark.parametrize(("ticks_late", "paid"), [(0, {"stone": 2}), (1, {})])
def test_a_swing_is_paid_on_the_closing_tick_and_not_on_the_one_after(ticks_late, paid):
    scene, ada, node = quarry()
    ticket = ada.harvest(node)
    scene.step(5 - ticks_late)  # it arrives on the first of these, and winds up for five more
    scene.close_land()
    assert scene.heard(ada, PlayerSnapped)
    assert ticket.answered == bool(paid)
    assert scene.answer(ticket).reason == (None if paid else Reason.LandGone)
    assert scene.bag(ada) == paid


def test_a_full_bag_refuses_the_swing_and_leaves_the_node_whole():
    scene, ada, node = quarry(player={"bag_slots": 1})
    scene.give(ada, stone=49)
    assert scene.refusal(ada.harvest(node)) == Reason.BagFull
    scene.accepted(ada.discard("stone"))
    scene.accepted(swing(scene, ada, node))
    assert (scene.bag(ada), ada.mirror.nodes()[0].swings) == ({"stone": 50}, 3)


@pytest.mark.parametrize("rtt_ms", [0, 400])
def test_reach_is_the_range_plus_a_slack_that_a_slow_link_does_not_widen(rtt_ms):
    scene = Scene(nodes=[("boulder", 35, 0)])
    ada = scene.join(at=(32.45, 0.5), rtt_ms=rtt_ms)
    node = ada.mirror.nodes()[0]
    assert scene.refusal(ada.harvest(node)) == Reason.OutOfRange
    scene.put(ada, 32.55, 0.5)
    scene.accepted(ada.harvest(node))


def test_a_swing_meant_for_the_last_docking_misses_the_next():
    scene, ada, node = quarry()
    scene.jump_to(scene.visit(1).docks_at)
    scene.put(ada, *BESIDE)
    assert scene.refusal(ada.harvest(node)) == Reason.LandGone


def test_a_common_node_regrows_on_the_second():
    scene, ada, node = quarry()
    scene.accepted(ada.harvest(node))
    swung_t = scene.view.t
    scene.jump_to(swung_t + 299)
    assert ada.mirror.nodes()[0].swings == 3
    scene.jump_to(swung_t + 300)
    assert ada.mirror.nodes()[0].swings == 4
    assert not scene.view.diffs


def test_a_rare_node_never_regrows():
    scene, ada, node = quarry("giant_clam")
    scene.accepted(ada.harvest(node))
    scene.jump_to(scene.visit().closes_at - 1)
    assert scene.view.content.nodes["giant_clam"].regrow_s is None
    assert [each.swings for each in ada.mirror.nodes()] == [node.swings - 1]


def test_a_tool_raises_the_yield_and_dulls():
    scene, ada, node = quarry(items={"stone_pick": {"gear": {"power": 1}}})
    scene.give_gear(ada, "stone_pick", worn=True)
    scene.accepted(ada.harvest(node))
    assert scene.bag(ada) == {"stone": 4}
    assert scene.player(ada).equipment[2].uses == 1


def test_a_swing_sent_just_before_leaving_is_still_paid():
    scene, ada, node = quarry()
    ada.harvest(node)
    scene.drop(ada)
    scene.wait(0.2)
    assert scene.rejoin(ada).mirror.carried_counts() == {"stone": 2}


def test_a_target_kind_that_does_not_exist_is_invalid():
    scene, ada, node = quarry()
    assert scene.refusal(ada.submit(c.StrikeResolve(1, 1, 0, 3, node.id))) == Reason.Invalid
