"""A cell holds a floor, and one thing on it."""

import pytest

from driftlands.world.reasons import Reason
from driftlands.world.rows import StructureRow
from tests.support.scenes import Scene, pinned


def on_a_deck():
    scene = Scene()
    ada = scene.join()
    scene.give(ada, driftwood=100, stone=50, fibre=50)
    return scene, ada, scene.build("floor", 2, 0)


@pytest.mark.parametrize("kind", ["wall", "door", "chest", "lantern", "workbench"])
def test_anything_stands_on_a_floor_and_leaves_it_when_it_goes(kind):
    scene, ada, floor = on_a_deck()
    grounds = scene.view.ground, ada.mirror.ground

    scene.accepted(ada.place(kind, 2, 0))
    assert [(g.structure_at((2, 0)), g.walkable((2, 0))) for g in grounds] == [(2, False)] * 2
    assert scene.refusal(ada.place("wall", 2, 0)) == Reason.Occupied

    scene.accepted(ada.demolish(2))
    assert [(g.structure_at((2, 0)), g.walkable((2, 0))) for g in grounds] == [(floor, True)] * 2
    scene.accepted(ada.demolish(floor))
    assert [g.structure_at((2, 0)) for g in grounds] == [None, None]


def test_no_floor_is_laid_or_taken_up_under_anything():
    scene, ada, floor = on_a_deck()
    assert scene.refusal(ada.place("floor", 2, 0)) == Reason.Occupied
    scene.build("wall", 2, 0)
    scene.build("wall", 3, 0)
    assert scene.refusal(ada.place("floor", 3, 0)) == Reason.Occupied
    assert scene.refusal(ada.demolish(floor)) == Reason.BuiltOn


def kinds_as_sent(client):
    return [each.kind for each in client.mirror.structures()]


def test_a_floors_row_comes_first_since_the_released_client_takes_the_last_for_a_cell():
    scene, ada, _ = on_a_deck()
    ada.place("floor", 3, 0)
    scene.accepted(ada.place("door", 3, 0))
    scene.accepted(ada.use_door(3, open=True))
    assert kinds_as_sent(ada) == kinds_as_sent(scene.join("Bo")) == ["floor", "floor", "door"]
    scene.restart()
    assert kinds_as_sent(scene.rejoin(ada)) == ["floor", "floor", "door"]


def test_a_wall_still_blocks_and_comes_down_first_when_its_floor_becomes_a_relic():
    scene, ada, floor = on_a_deck()
    wall = scene.build("wall", 2, 0)
    scene.restart(pinned(structures={"floor": None}))
    ada = scene.join()
    assert not ada.mirror.ground.walkable((2, 0))
    assert scene.refusal(ada.demolish(floor)) == Reason.BuiltOn
    scene.accepted(ada.demolish(wall))
    scene.accepted(ada.demolish(floor))
    assert not ada.mirror.rows[StructureRow]
