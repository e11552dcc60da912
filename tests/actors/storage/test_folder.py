"""A world's folder on the real disk."""

import os
import subprocess
import sys

import pytest

from actors.storage.disk import RealDisk
from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.save.envelope import Document, NewerFormat, seal

NOW = 1_800_000_000
ARCHIVE = "archive-20270115T080000Z-1-start.json"
DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "bit-flipped": lambda data: data[:-4] + bytes([data[-4] ^ 1]) + data[-3:],
}


def world(number):
    return Document(1, {"number": b"%d" % number})


def files(path):
    return {file.name: file.read_bytes() for file in path.iterdir() if file.name != "world.lock"}


@pytest.fixture
def path(tmp_path):
    """A world saved five times, and archived after the first."""
    folder = WorldFolder(tmp_path / "Zoë's worlds" / "one")
    with folder.lock():
        folder.write(world(1))
        folder.archive(NOW, "start")
        for number in range(2, 6):
            folder.write(world(number))
    return folder.path


def test_the_save_has_three_backups_and_its_counter_outlives_the_host(path):
    WorldFolder(path).write(world(6))
    assert files(path) == {
        "world.json": seal(world(6), 6),
        **{f"backup-{number}.json": seal(world(number), number) for number in (3, 4, 5)},
        ARCHIVE: seal(world(1), 1),
    }


def test_a_folder_with_nothing_of_a_world_in_it_is_new_and_keeps_its_files(tmp_path):
    foreign = ["notes.tmp", "backup-old.json", "archive-99999999T999999Z-1-start.json"]
    for name in [*foreign, "world.json.tmp"]:
        (tmp_path / name).write_bytes(b"{")
    folder = WorldFolder(tmp_path)
    assert (folder.load(), folder.archive(NOW, "start"), folder.candidates()) == (None, None, [])
    assert set(files(tmp_path)) == set(foreign)


def test_looking_at_a_missing_folder_does_not_make_it(tmp_path):
    assert WorldFolder(tmp_path / "absent").load(repair=False) is None
    assert not (tmp_path / "absent").exists()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_newest_backup_is_used(path, damage):
    damaged = DAMAGE[damage]((path / "world.json").read_bytes())
    for time in (1, 2):
        (path / "world.json").write_bytes(damaged)
        folder = WorldFolder(path)
        loaded = folder.load()
        assert (loaded.document, loaded.source) == (world(4), "backup-4.json")
        assert f"kept as set-aside-{time}-world.json" in loaded.notes[0]
        assert "Using backup-4.json" in loaded.notes[1]
        folder.write(world(6))
        assert folder.load().notes == ()
    assert [data for name, data in files(path).items() if "set-aside" in name] == [damaged] * 2


def test_a_damaged_backup_is_set_aside_and_the_save_is_used(path):
    (path / "backup-3.json").write_bytes(b"")
    loaded = WorldFolder(path).load()
    assert loaded.document == world(5)
    assert loaded.notes == ("backup-3.json is empty, and was kept as set-aside-1-backup-3.json.",)


def test_looking_beside_a_running_host_reports_damage_and_changes_nothing(path):
    (path / "world.json").write_bytes(b"")
    (path / "world.json.tmp").write_bytes(b"being written")
    before = files(path)
    with WorldFolder(path).lock():
        loaded = WorldFolder(path).load(repair=False)
    assert (loaded.document, loaded.notes[0]) == (world(4), "world.json is empty.")
    assert files(path) == before


def test_an_archive_is_the_last_resort(path):
    (path / "world.json").unlink()
    for backup in path.glob("backup-*"):
        backup.write_bytes(b"")
    folder = WorldFolder(path)
    loaded = folder.load()
    assert (loaded.document, loaded.source) == (world(1), ARCHIVE)
    assert "world.json is missing." in loaded.notes


def test_with_nothing_whole_the_world_is_refused_and_left_as_it_is(path):
    for name in files(path):
        (path / name).write_bytes(b"{")
    before = files(path)
    for attempt in (WorldFolder(path).load, lambda: WorldFolder(path).write(world(9))):
        with pytest.raises(UserError, match=r"no whole save.*world\.json is not a whole save"):
            attempt()
    assert files(path) == before


def test_a_folder_with_only_a_set_aside_file_is_not_new(tmp_path):
    (tmp_path / "set-aside-1-world.json").write_bytes(b"")
    with pytest.raises(UserError, match="no whole save"):
        WorldFolder(tmp_path).load()


@pytest.mark.parametrize("name", ["world.json", "backup-4.json"])
def test_a_newer_format_stops_the_start_before_anything_is_touched(path, name):
    (path / "backup-2.json").write_bytes(b"")
    (path / name).write_bytes(b'{"save_format_version": 99}')
    before = files(path)
    with pytest.raises(NewerFormat, match=name):
        WorldFolder(path).load()
    assert files(path) == before


def test_an_older_save_copied_in_by_hand_is_kept_and_can_be_restored(path):
    (path / "world.json").write_bytes(seal(world(77), 2))
    folder = WorldFolder(path)
    assert "world restore" in folder.load().notes[0]
    folder.restore("set-aside-1-world.json", NOW)
    assert folder.load().document == world(77)


def test_saving_goes_on_if_the_files_are_deleted_under_the_host(path):
    folder = WorldFolder(path)
    folder.load()
    for name in files(path):
        (path / name).unlink()
    for number in (6, 7):
        folder.write(world(number))
    assert folder.load().document == world(7)


def test_a_restart_loop_keeps_the_first_archive_the_last_and_those_before_changes(path):
    folder = WorldFolder(path)
    before_change = folder.archive(NOW + 1, "Config changed: ../x")
    for second in range(2, 12):
        last = folder.archive(NOW + second, "start")
    assert {file.name for file in path.glob("archive-*")} == {ARCHIVE, before_change, last}


def test_candidates_come_newest_first_with_the_damaged_last(path):
    (path / "backup-4.json").write_bytes(b"")
    assert [(c.name, c.counter, c.whole) for c in WorldFolder(path).candidates()] == [
        ("world.json", 5, True),
        ("backup-3.json", 3, True),
        ("backup-2.json", 2, True),
        (ARCHIVE, 1, True),
        ("backup-4.json", None, False),
    ]


def test_a_restore_outranks_the_backups_and_can_be_undone(path):
    displaced = WorldFolder(path).restore(ARCHIVE, NOW + 1)
    loaded = WorldFolder(path).load()
    assert (loaded.document, loaded.counter, loaded.notes) == (world(1), 6, ())
    WorldFolder(path).restore(displaced, NOW + 2)
    assert WorldFolder(path).load().document == world(5)


@pytest.mark.parametrize(
    ("name", "words"),
    [("backup-4.json", "is empty"), ("backup-9.json", "has no"), ("../one/world.json", "has no")],
)
def test_a_bad_choice_to_restore_is_refused_and_changes_nothing(path, name, words):
    (path / "backup-4.json").write_bytes(b"")
    before = files(path)
    with pytest.raises(UserError, match=words):
        WorldFolder(path).restore(name, NOW)
    assert files(path) == before


def test_a_world_is_locked_while_its_host_lives_and_no_longer(path):
    hold = (
        "import pathlib, sys; from actors.storage.folder import WorldFolder\n"
        "with WorldFolder(pathlib.Path(sys.argv[1])).lock(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as host:
        host.stdout.readline()
        with pytest.raises(UserError, match="Another host"), WorldFolder(path).lock():
            pass
        host.kill()
    with WorldFolder(path).lock():
        assert WorldFolder(path).load().counter == 5


def test_one_process_cannot_host_a_world_twice(path):
    with WorldFolder(path).lock(), pytest.raises(UserError), WorldFolder(path).lock():
        pass


def test_an_error_under_the_lock_is_not_blamed_on_the_folder(path):
    with pytest.raises(BlockingIOError), WorldFolder(path).lock():
        raise BlockingIOError


@pytest.mark.parametrize("name", ["world.json", "world.json/below"])
def test_a_file_is_not_taken_for_a_folder(path, name):
    with pytest.raises(UserError, match="is a file"), WorldFolder(path / name).lock():
        pass


def test_a_read_only_folder_is_refused(path, monkeypatch):
    path.chmod(0o555)
    if os.access(path, os.W_OK):  # Permissions bind neither root nor Windows.
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(UserError, match="read-only"), WorldFolder(path).lock():
        pass
    path.chmod(0o755)


def test_a_file_that_cannot_be_read_is_not_taken_for_damage(path):
    class Unreadable(RealDisk):
        def read(self, path):
            raise OSError(5, "Input/output error", str(path))

    before = files(path)
    with pytest.raises(UserError, match="Input/output error"):
        WorldFolder(path, Unreadable()).load()
    assert files(path) == before


def test_a_folder_that_is_moved_under_its_host_is_blamed_and_can_be_put_back(path):
    folder = WorldFolder(path)
    folder.load()
    moved = path.rename(path.with_name("two"))
    with pytest.raises(OSError, match="moved or deleted"):
        folder.write(world(6))
    moved.rename(path)
    folder.write(world(6))
    assert WorldFolder(path).load().document == world(6)
