from driftlands.save.reader import from_document
from tests.support.scenes import Scene, pinned


def saves_during(scene, seconds):
    saves = []
    for _ in range(scene.view.ticks(seconds)):
        scene.step()
        saves += filter(None, [scene.flush.save])
    return saves


def test_a_confirmed_change_is_handed_over_on_its_own_tick_and_clean_tables_are_reused():
    scene = Scene()
    ada = scene.join()
    scene.build("chest", 2, 0, stone=5)
    before = scene.flush.save.document.tables
    scene.accepted(ada.take(1, "stone"))
    after = scene.flush.save.document.tables
    assert {name for name in after if after[name] is not before[name]} == {"chests", "players"}


def test_positions_and_the_time_wait_for_the_lazy_flush():
    scene = Scene(pinned(save={"lazy_flush_s": 2}))
    ada = scene.join()
    ada.body.walk(0.2, 0)
    assert saves_during(scene, 1.9) == []
    (save,) = saves_during(scene, 0.1)
    assert from_document(save.document).players[0].x == scene.place(ada).x > 1


def test_a_world_saves_as_its_last_player_leaves_and_then_rests():
    scene = Scene()
    scene.drop(scene.join(at=(3, 3)))
    scene.step()
    assert scene.flush.resting
    assert from_document(scene.flush.save.document).players[0].x == 3


def test_sparks_and_wear_wait_for_the_lazy_flush_and_a_change_of_gear_does_not():
    scene = Scene(pinned(save={"lazy_flush_s": 3}), enemies=[("dummy", 40, 0)])
    ada = scene.join(at=(38.5, 0.5))
    scene.give_gear(ada, "iron_cutlass", uses=1, worn=True)
    tickets = ada.strike(), ada.fire(1, (40, 0))
    assert saves_during(scene, 2.9) == []
    assert all(ticket.accepted for ticket in tickets)
    (save,) = saves_during(scene, 0.2)
    (row,) = from_document(save.document).players
    assert (row.sockets[1].fire_count, row.equipment[0].uses > 1) == (1, True)
    scene.accepted(ada.unequip("weapon"))
    assert scene.flush.save
