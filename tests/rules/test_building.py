import pytest

from driftlands.world import commands as c
from driftlands.world.outcomes import StructureDemolished, StructurePlaced
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned


def builders(*names, **overlays):
    scene = Scene(pinned(**overlays))
    crew = [scene.join(name) for name in names]
    for client in crew:
        scene.give(client, driftwood=8)
    return scene, *crew


def test_a_wall_costs_its_materials_and_everyone_sees_who_placed_it():
    scene, ada, bo = builders("Ada", "Bo")
    scene.accepted(ada.place("wall", 2, 0))
    assert scene.bag(ada) == {"driftwood": 4}
    assert [(each.kind, each.corner) for each in bo.mirror.structures()] == [("wall", (2, 0))]
    assert [each.player for each in scene.heard(bo, StructurePlaced)] == [ada.player_id]


def test_of_two_placements_on_one_cell_in_one_tick_exactly_one_commits():
    scene, ada, bo = builders("Ada", "Bo")
    first, second = ada.place("wall", 2, 0), bo.place("wall", 2, 0)
    scene.step()
    assert (first.accepted, second.reason) == (True, Reason.Occupied)
    assert (scene.bag(ada), scene.bag(bo)) == ({"driftwood": 4}, {"driftwood": 8})


@pytest.mark.parametrize(
    ("standing", "cell", "reason"),
    [
        ((0.5, 0.5), (8, 0), Reason.OutOfRange),
        ((0.5, 0.5), (2**31 - 1, -(2**31)), Reason.OutOfRange),
        ((30.5, 0.5), (32, 0), Reason.NotPlaceable),
        ((-4.5, -5.5), (-6, -7), Reason.BadTerrain),
        ((8.5, 0.5), (11, 0), Reason.Reserved),
        ((2.5, 0.5), (0, 0), Reason.Reserved),
        ((2.9, 0.5), (3, 0), Reason.PlayerInTheWay),
    ],
    ids=["far", "i32", "a land", "rock", "dock", "respawn", "builder"],
)
def test_a_bad_site_is_refused_with_its_reason(standing, cell, reason):
    scene, ada = builders("Ada")
    scene.put(ada, *standing)
    assert scene.refusal(ada.place("wall", *cell)) == reason


def test_every_cell_of_a_wide_structure_is_checked():
    scene, ada = builders("Ada", structures={"wall": {"width": 2, "height": 2}})
    scene.build("lantern", 3, 3)
    assert scene.refusal(ada.place("wall", 2, 2)) == Reason.Occupied


def test_what_the_content_lacks_cannot_be_built():
    scene, ada = builders("Ada")
    assert scene.refusal(ada.submit(c.PlaceStructure(2**32 - 1, 2, 0))) == Reason.Invalid


@pytest.mark.parametrize(
    ("chest_x", "reason"),
    [(-1, None), (7, None), (-6, Reason.MissingItems)],
    ids=["by the builder", "by the site", "by neither"],
)
def test_the_chests_that_pay_are_those_near_the_builder_or_the_site(chest_x, reason):
    scene = Scene()
    ada = scene.join()
    chest = scene.build("chest", chest_x, 1, driftwood=4)
    assert scene.answer(ada.place("wall", 6, 0)).reason == reason
    assert scene.chest(chest)["driftwood"] == (4 if reason else 0)


def test_anyone_may_demolish_for_a_refund_and_the_id_is_never_used_again():
    scene, ada, bo = builders("Ada", "Bo")
    scene.accepted(ada.place("wall", 2, 0))
    scene.accepted(bo.demolish(1))
    assert scene.bag(bo) == {"driftwood": 10}
    assert scene.heard(ada, StructureDemolished) == [
        StructureDemolished(bo.player_id, 1, 2, 0, refunded=True)
    ]
    assert scene.refusal(ada.demolish(1)) == Reason.NoSuchStructure
    scene.restart()
    scene.accepted(scene.rejoin(ada).place("wall", 2, 0))
    assert list(scene.view.structures) == [2]


def test_demolishing_needs_reach_and_room_for_the_refund():
    scene, ada = builders("Ada", player={"bag_slots": 1})
    scene.give(ada, driftwood=41)
    near, far = scene.build("wall", 2, 0), scene.build("wall", 8, 3)
    assert scene.refusal(ada.demolish(near)) == Reason.BagFull
    assert scene.refusal(ada.demolish(far)) == Reason.OutOfRange


def walks_through(scene, client):
    scene.put(client, 0.5, 0.5)
    client.body.walk(1, 0)
    scene.wait(1)
    client.body.walk(0, 0)
    scene.wait(0.3)
    return scene.place(client).x > 2


@pytest.mark.parametrize(("kind", "passable"), [("wall", False), ("chest", False), ("floor", True)])
def test_structures_block_the_way_but_for_floors(kind, passable):
    scene, ada = builders("Ada")
    scene.build(kind, 2, 0)
    assert walks_through(scene, ada) == scene.view.ground.walkable((2, 0)) == passable


def test_a_door_opens_and_does_not_close_on_anyone():
    scene, ada = builders("Ada")
    door = scene.build("door", 2, 0)
    assert not walks_through(scene, ada)
    scene.accepted(ada.use_door(door, open=True))
    assert walks_through(scene, ada)
    scene.put(ada, 2.5, 0.5)
    assert scene.refusal(ada.use_door(door, open=False)) == Reason.PlayerInTheWay
    scene.put(ada, 0.5, 0.5)
    scene.accepted(ada.use_door(door, open=False))
    assert not scene.view.ground.walkable((2, 0))
