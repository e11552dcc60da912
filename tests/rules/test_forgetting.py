import pytest

from actors.messages import Forget
from driftlands.errors import UserError
from driftlands.rules import forgetting
from driftlands.world.entries import Remainder
from tests.support.scenes import Scene, pinned


def test_all_that_a_forgotten_player_had_is_in_the_chests_and_nothing_else_is_left():
    scene = Scene(pinned(structures={"chest": {"slots": 2}}))
    ada, bo = scene.join("Ada"), scene.join("Bo")
    chests = scene.build("chest", 2, 0, stone=45), scene.build("chest", 2, 2)
    pick = scene.give_gear(bo, "stone_pick", "brittle", uses=3, worn=True)
    scene.give(bo, stone=25)
    who, before = bo.player_id.hex(), scene.item_totals()
    with scene.arranging() as world:
        world.put(Remainder((who, "stone"), 0.25))
    scene.drop(bo)
    scene.step()
    scene.world.tell_session(Forget(who))
    scene.step()

    assert sum(map(scene.chest, chests), type(before)()) == scene.item_totals() == before
    stacks = [stack for chest in scene.view.chests.values() for stack in chest.stacks]
    assert [(each.gear, each.uses) for each in stacks if each.gear] == [(pick, 3)]
    tables = scene.flush.save.document.tables
    assert [name for name, table in tables.items() if who.encode() in table] == ["gear"]
    assert sum(len(chest.contents) for chest in ada.mirror.chests()) == len(stacks)
    scene.assert_mirrors_the_host(scene.join("Cy"))
    assert scene.bag(scene.join("Bo")) == {}


@pytest.mark.parametrize(
    ("trouble", "words"),
    [("here", "is connected"), ("downed", "middle of a fight"), ("no room", "no room")],
)
def test_a_player_who_cannot_be_forgotten_keeps_everything(trouble, words):
    scene = Scene(pinned(structures={"chest": {"slots": 2}}))
    bo = scene.join("Bo")
    chest = scene.build("chest", 2, 0)
    scene.give(bo, stone=101 if trouble == "no room" else 1)
    if trouble == "downed":
        scene.wound(bo, 0)
    if trouble != "here":
        scene.drop(bo)
        scene.step()
    bag = scene.bag(bo)
    scene.world.tell_session(Forget(bo.player_id.hex()))
    scene.step()
    assert (scene.bag(bo), scene.chest(chest)) == (bag, {})
    with pytest.raises(UserError, match=words):
        forgetting.plan(scene.view, bo.player_id.hex())


def test_forgetting_someone_on_any_tick_after_they_left_a_fight_breaks_nothing():
    scene = Scene(enemies=[("husk", 40, 0)])
    scene.join("Ada")
    bo = scene.join("Bo", at=(38.5, 0.5))
    bo.strike()
    bo.fire(2, (40, 0))
    scene.drop(bo)
    while bo.player_id.hex() in scene.view.players:
        assert scene.view.tick < 2000
        scene.world.tell_session(Forget(bo.player_id.hex()))
        scene.step()
    scene.wait(2)
    assert scene.enemy.hp < 110
