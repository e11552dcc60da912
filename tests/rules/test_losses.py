"""Giving up, and being told what death took."""

import pytest

from driftlands.world import outcomes as o
from driftlands.world.journal import Combat, Economy
from driftlands.world.reasons import Reason
from driftlands.world.rows import Life
from tests.rules.test_vitals import fallen_and_friend, under_a_slam
from tests.support.scenes import Scene


def test_giving_up_costs_what_bleeding_out_does_without_the_wait():
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=11, rope=4)
    scene.accepted(bo.revive(ada.player_id))
    scene.accepted(ada.give_up())
    assert (scene.vitals(ada).life, scene.bag(ada)) == (Life.DEAD, {"stone": 6, "rope": 4})
    assert [(each.kind, each.source) for each in scene.logged(Combat)] == [("death", "gave_up")]
    assert scene.refusal(ada.give_up()) == scene.refusal(bo.give_up()) == Reason.NotDown
    scene.wait(1)
    assert (scene.vitals(ada).hp, ada.body.position) == (100, scene.content.home.respawn)


def test_a_loss_is_itemised_to_its_owner_alone():
    scene, ada, bo = fallen_and_friend()
    scene.give(ada, stone=121, fibre=9, clay=1, rope=8)
    scene.until(lambda: scene.vitals(ada).life is Life.DEAD)
    assert ada.mirror.lost_counts() == {"stone": 60, "fibre": 4}
    assert not scene.heard(bo, o.ItemsLost)


@pytest.mark.parametrize("by", ["closing the tab", "a silent link"])
def test_a_loss_is_told_at_each_return_until_it_is_dismissed(by):
    scene, ada, _ = fallen_and_friend()
    scene.give(ada, stone=10)
    if by == "a silent link":
        scene.wire_of(ada).stalled = True
    else:
        scene.drop(ada)
    scene.until(lambda: scene.bag(ada) == {"stone": 5})
    assert not ada.mirror.lost_counts()

    for _ in range(2):
        scene.restart()
        assert scene.rejoin(ada).mirror.lost_counts() == {"stone": 5}
    scene.accepted(ada.dismiss_loss())
    assert not ada.mirror.lost_counts()
    scene.restart()
    assert not scene.rejoin(ada).mirror.lost_counts()


def test_the_log_names_the_blow_behind_a_fall_and_leaves_out_overkill():
    scene, ada = under_a_slam(damage=150)
    scene.give(ada, stone=10)
    scene.until(lambda: scene.vitals(ada).life is Life.DEAD)
    assert [(each.kind, each.amount, each.cause) for each in scene.logged(Combat)] == [
        ("hurt", 100, "husk slam"),
        ("down", 0, "husk slam"),
        ("death", 0, "husk slam"),
    ]
    assert [(each.kind, each.cause) for each in scene.logged(Economy)] == [("loss", "husk slam")]


def test_the_log_names_the_act_that_was_paid_for():
    scene = Scene()
    ada = scene.join()
    scene.build("workbench", -2, 2)
    scene.give(ada, driftwood=4, fibre=6, stone=4)
    scene.give_gear(ada, "stone_pick", uses=1)
    for ticket in ada.hone(ada.mirror.carried()[-1]), ada.craft("rope"), ada.place("wall", 2, 0):
        scene.accepted(ticket)
    spent = [each.cause for each in scene.logged(Economy) if each.kind == "spend"]
    assert spent == ["hone", "craft", "build"]
