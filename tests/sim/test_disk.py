import errno
from pathlib import Path

import pytest

from actors.storage.disk import RealDisk
from driftlands.sim.disk import FakeDisk, PowerLoss

FOLDER = Path("world")
A, B = FOLDER / "a", FOLDER / "b"


def disk_with_a_file(seed=0):
    disk = FakeDisk(seed)
    disk.make_folder(FOLDER)
    disk.write(A, b"old")
    disk.sync_file(A)
    disk.sync_folder(FOLDER)
    return disk


def contents(disk, folder=FOLDER):
    return tuple((name, disk.read(folder / name)) for name in disk.list_names(folder))


def aftermaths(act):
    found = []
    for seed in range(60):
        disk = disk_with_a_file(seed)
        act(disk)
        disk.lose_power()
        found.append(contents(disk))
    return found


def test_with_the_power_on_it_behaves_as_a_real_disk(tmp_path):
    def story(disk):
        folder = tmp_path / "world"
        a, b, c = (folder / name for name in "abc")
        seen = []
        for step, *arguments in [
            (disk.list_names, folder),
            (disk.write, a, b"no folder yet"),
            (disk.make_folder, folder),
            (disk.write, a, b"one"),
            (disk.link, a, b),
            (disk.link, a, b),
            (disk.write, a, b"shared"),
            (disk.read, b),
            (disk.write, c, b"two"),
            (disk.replace, c, a),
            (disk.replace, c, a),
            (disk.sync_file, c),
            (disk.remove, b),
            (disk.remove, b),
        ]:
            try:
                seen.append(step(*arguments))
            except OSError as error:
                seen.append(type(error))
        return seen, contents(disk, folder)

    assert story(FakeDisk()) == story(RealDisk())


def test_what_is_synced_survives():
    assert set(aftermaths(lambda disk: None)) == {(("a", b"old"),)}


def test_unsynced_data_is_kept_lost_or_torn_as_the_seed_decides():
    found = aftermaths(lambda disk: disk.write(A, b"new"))
    assert found == aftermaths(lambda disk: disk.write(A, b"new"))
    assert {data for [(_, data)] in found} >= {b"old", b"new", b"", b"n", b"n\0\0"}


def test_an_unsynced_rename_happens_whole_or_not_at_all():
    assert set(aftermaths(lambda disk: disk.replace(A, B))) == {(("a", b"old"),), (("b", b"old"),)}


def test_power_fails_once_in_place_of_the_chosen_step():
    disk = disk_with_a_file()
    disk.lose_power_at(2)
    disk.read(A)
    with pytest.raises(PowerLoss):
        disk.remove(A)
    assert contents(disk) == (("a", b"old"),)


def test_a_power_cut_frees_a_lock_for_the_next_host():
    disk = disk_with_a_file()
    dead_host = disk.lock(B)
    dead_host.__enter__()
    disk.lose_power()
    with disk.lock(B):
        dead_host.__exit__(None, None, None)
        with pytest.raises(BlockingIOError), disk.lock(B):
            pass


def test_a_full_disk_leaves_part_of_a_file():
    disk = disk_with_a_file()
    disk.full = True
    with pytest.raises(OSError, match="b") as raised:
        disk.write(B, b"1234")
    assert (raised.value.errno, disk.read(B)) == (errno.ENOSPC, b"12")
