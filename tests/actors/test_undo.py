"""The snapshots and the history that a running world leaves behind it."""

import pytest

from actors.messages import Halt, KeepSnapshot, RollBack
from actors.storage.folder import WorldFolder
from driftlands.save.reader import from_document
from driftlands.save.rollback import rolled_back
from tests.support.scenes import Scene, pinned
from tests.support.stage import START_UTC


def snapshots(scene, reason):
    return [each for each in scene.folder.candidates() if each.reason == reason]


def saved_in(scene, choice):
    return from_document(scene.folder.find(choice, scene.utc).document)


def ask(scene, reason):
    names = []
    scene.world.inboxes.flusher.post(KeepSnapshot(reason, names.append))
    return names


def with_walls(count, content=None):
    scene = Scene(content)
    return scene, [scene.build("wall", x - 2, 3) for x in range(count)]


def test_a_world_has_a_snapshot_from_its_first_moment():
    (first,) = snapshots(Scene(), "start")
    assert (first.utc, first.summary.players) == (START_UTC, 0)


def test_the_history_says_who_did_what_to_which_thing_and_when():
    scene = Scene()
    ada, began = scene.join(), scene.utc
    chest = scene.build("chest", 2, 0, driftwood=9)
    scene.accepted(ada.take(chest, "driftwood", 9))
    scene.accepted(ada.place("wall", -2, 2))
    scene.wait(2)
    scene.accepted(ada.demolish(chest + 1))
    scene.accepted(ada.store(chest, "driftwood", 3))
    scene.accepted(ada.discard("driftwood", 1))
    assert not scene.answer(ada.demolish(chest)).accepted
    scene.restart()
    deeds = scene.folder.history()
    assert [(deed.kind, deed.item, deed.count, deed.detail) for deed in deeds] == [
        ("take", "driftwood", 9, "chest 1"),
        ("build", "wall", 1, ""),
        ("demolish", "wall", 1, ""),
        ("store", "driftwood", 3, "chest 1"),
        ("discard", "driftwood", 1, ""),
    ]
    assert {(deed.player, deed.name) for deed in deeds} == {(ada.player_id.hex(), "Ada")}
    assert [deed.utc - began for deed in deeds] == [0, 0, 2, 2, 2]


def test_a_deed_in_the_last_drain_is_in_the_history_once():
    scene, (wall,) = with_walls(1)
    scene.join().demolish(wall)
    scene.world.inboxes.commit.post(Halt())
    scene.step()
    assert [deed.kind for deed in scene.folder.history()] == ["demolish"]


def test_the_world_is_kept_as_it_was_before_each_players_first_blow():
    scene, walls = with_walls(5)
    ada, guest = scene.join("Ada"), scene.join("Guest")
    scene.accepted(ada.demolish(walls[0]))
    scene.wait(2)
    for wall in walls[1:]:
        scene.accepted(guest.demolish(wall))
        scene.wait(0.3)
    assert [each.summary.structures for each in snapshots(scene, "demolish")] == [4, 5]
    past = scene.folder.find("demolish", scene.utc).document
    undone = rolled_back(scene.flusher.newest, past, scene.content, scene.utc)
    assert [each.instance for each in undone.structures] == walls[1:]


def test_someone_who_demolishes_again_much_later_is_snapshotted_again():
    scene, walls = with_walls(2, pinned(save={"archive_every_s": 2}))
    ada = scene.join()
    for wall in walls:
        scene.accepted(ada.demolish(wall))
        scene.wait(2.5)
    assert len(snapshots(scene, "demolish")) == 2


def test_someone_who_demolishes_again_after_a_rollback_is_snapshotted_again():
    scene, (wall,) = with_walls(1)
    scene.accepted(scene.join().demolish(wall))
    scene.wait(0.3)
    kept, past = [], scene.folder.find("demolish", scene.utc)
    scene.world.inboxes.supervisor.post(RollBack(past, kept.append))
    scene.until(lambda: kept)
    scene.build("wall", 2, 3)
    scene.accepted(scene.join().demolish(wall))
    scene.wait(0.3)
    assert len(saved_in(scene, "demolish").structures) == 2


def test_an_asked_snapshot_is_of_its_moment_and_waits_out_a_full_disk_with_the_history():
    scene, walls = with_walls(2)
    ada = scene.join()
    scene.disk.full = True
    names = ask(scene, "rollback")
    scene.step()
    for wall in walls:
        scene.accepted(ada.demolish(wall))
        scene.wait(scene.content.saving.retry_s)
    assert names == []
    scene.disk.full = False
    scene.until(lambda: names)
    assert len(saved_in(scene, names[0]).structures) == 2
    assert len(saved_in(scene, "demolish").structures) == 2
    assert from_document(scene.folder.load().document).structures == ()
    assert len(scene.folder.history()) == 2


def test_no_later_save_is_written_until_an_asked_snapshot_is(monkeypatch):
    scene, (wall,) = with_walls(1)
    ada = scene.join()
    scene.wait(1)
    monkeypatch.setattr(WorldFolder, "keep", lambda *_: 1 / 0)
    ask(scene, "rollback")
    scene.accepted(ada.demolish(wall))
    scene.wait(2 * scene.content.saving.retry_s)
    assert len(from_document(scene.folder.load().document).structures) == 1


@pytest.mark.parametrize("broken", ["keep", "add_history"])
def test_what_nobody_asked_for_never_holds_up_a_save(broken, monkeypatch):
    scene, (wall,) = with_walls(1)
    monkeypatch.setattr(WorldFolder, broken, lambda *_: 1 / 0)
    scene.accepted(scene.join().demolish(wall))
    scene.wait(0.3)
    assert from_document(scene.folder.load().document).structures == ()
    assert "ZeroDivisionError" in scene.flusher.error
    scene.until(lambda: scene.flusher.error is None)
