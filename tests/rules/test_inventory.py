from itertools import permutations

import pytest

from driftlands.world.entries import Stack
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned


def test_anyone_in_range_can_use_a_chest_and_everyone_sees_inside():
    scene = Scene()
    ada, bo = scene.join("Ada"), scene.join("Bo")
    chest = scene.build("chest", 2, 2)
    scene.give(ada, stone=70)
    scene.accepted(ada.store(chest, "stone", 60))
    assert [stack.count for stack in bo.mirror.chests()[0].contents] == [50, 10]
    scene.accepted(bo.take(chest, "stone", 15))
    assert [scene.bag(ada), scene.bag(bo), scene.chest(chest)] == [
        {"stone": count} for count in (10, 15, 45)
    ]


def test_a_transfer_moves_all_that_it_names_or_nothing():
    scene = Scene(pinned(player={"bag_slots": 1}, structures={"chest": {"slots": 1}}))
    ada = scene.join()
    chest, wall = scene.build("chest", 2, 2, stone=30), scene.build("wall", 2, 0)
    scene.give(ada, stone=30)
    assert scene.refusal(ada.store(chest, "stone", 21)) == Reason.ChestFull
    assert scene.refusal(ada.take(chest, "stone", 21)) == Reason.BagFull
    assert scene.refusal(ada.take(chest, "stone", 31)) == Reason.MissingItems
    assert scene.refusal(ada.take(chest, "clay")) == Reason.MissingItems
    assert scene.refusal(ada.take(chest, "stone", 0)) == Reason.Invalid
    assert scene.refusal(ada.take(wall, "stone")) == Reason.NoSuchStructure
    assert scene.refusal(ada.take(99, "stone")) == Reason.NoSuchStructure
    scene.put(ada, -4.5, 0.5)
    assert scene.refusal(ada.take(chest, "stone")) == Reason.OutOfRange


def test_gear_keeps_its_wear_through_a_chest_and_never_stacks():
    scene = Scene()
    ada, chest = scene.join(), scene.build("chest", 2, 2)
    worn, new = scene.give_gear(ada, "stone_pick", uses=7), scene.give_gear(ada, "stone_pick")
    assert scene.refusal(ada.store(chest, ada.mirror.carried()[0], 2)) == Reason.MissingItems
    for piece in ada.mirror.carried():
        scene.accepted(ada.store(chest, piece))
    assert scene.view.chests[chest].stacks == (
        Stack("stone_pick", 1, worn, 7),
        Stack("stone_pick", 1, new),
    )


def test_anything_can_be_discarded_and_the_bag_closes_up():
    scene = Scene()
    ada = scene.join()
    scene.give(ada, stone=5)
    scene.give_gear(ada, "stone_pick")
    scene.give(ada, clay=3)
    scene.accepted(ada.discard(ada.mirror.carried()[1]))
    scene.accepted(ada.discard("stone", 5))
    assert scene.player(ada).bag == (Stack("clay", 3),)


def test_discarding_one_unknown_item_spares_another():
    scene = Scene()
    ada = scene.join()
    scene.give(ada, moonstone=10, starfish=3)
    scene.accepted(ada.discard(ada.mirror.carried()[1]))
    assert scene.bag(ada) == {"moonstone": 10}


def test_a_cost_comes_from_the_bag_then_the_nearest_chests_or_not_at_all():
    scene = Scene(pinned(recipes={"rope": {"inputs": {"fibre": 6}, "count": 2}}))
    ada = scene.join()
    near, nearer = scene.build("chest", 2, 2, fibre=3), scene.build("chest", 2, 0, fibre=5)
    far = scene.build("chest", -7, 0, fibre=40)
    scene.give(ada, fibre=2)
    scene.accepted(ada.craft("rope"))
    assert scene.bag(ada) == {"rope": 2}
    assert [scene.chest(each)["fibre"] for each in (near, nearer, far)] == [3, 1, 40]
    assert scene.refusal(ada.craft("rope")) == Reason.MissingItems


def test_a_chest_just_out_of_range_only_rescues_a_craft():
    scene = Scene(pinned(recipes={"rope": {"inputs": {"fibre": 6}, "count": 2}}))
    ada = scene.join(at=(0.9, 2.5))
    older, beside = scene.build("chest", 5, 2, fibre=20), scene.build("chest", -1, 2, fibre=10)
    scene.accepted(ada.craft("rope"))
    assert [scene.chest(each)["fibre"] for each in (older, beside)] == [20, 4]
    scene.accepted(ada.craft("rope"))
    assert [scene.chest(each)["fibre"] for each in (older, beside)] == [18, 0]


@pytest.mark.parametrize("order", list(permutations(["take", "demolish", "craft"])), ids="-".join)
def test_take_demolish_and_craft_on_one_chest_in_one_tick(order):
    scene = Scene(pinned(recipes={"rope": {"inputs": {"fibre": 6}, "count": 2}}))
    chest = scene.build("chest", 2, 2, fibre=6)
    crew = {job: scene.join(job) for job in order}  # they are heard in the order that they joined
    tickets = {
        "take": crew["take"].take(chest, "fibre", 6),
        "demolish": crew["demolish"].demolish(chest),
        "craft": crew["craft"].craft("rope"),
    }
    scene.step()

    winner, loser = (job for job in order if job != "demolish")
    fell = order[0] != "demolish"
    took_from_rubble = order == ("craft", "demolish", "take")
    assert tickets[winner].accepted
    too_late = Reason.NoSuchStructure if took_from_rubble else Reason.MissingItems
    assert tickets[loser].reason == too_late
    assert tickets["demolish"].reason == (None if fell else Reason.ChestNotEmpty)
    assert (chest not in scene.view.structures) == fell
    assert scene.bag(crew[winner]) == ({"fibre": 6} if winner == "take" else {"rope": 2})
    assert not scene.bag(crew[loser])
    scene.assert_mirrors_the_host(crew[loser])
