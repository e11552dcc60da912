"""The folder's promises, with a fault at every step that it takes."""

import errno
from itertools import count, product
from pathlib import Path

import pytest

from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.save.envelope import Document, unseal
from driftlands.sim.disk import FakeDisk, PowerLoss

PATH = Path("world")
SEEDS = range(8)


class WithoutLinks(FakeDisk):
    def link(self, source, target):
        raise OSError(errno.EPERM, "FAT has no hard links")


class SkipsFileSync(FakeDisk):
    def sync_file(self, path):
        pass


class SkipsFolderSync(FakeDisk):
    def sync_folder(self, folder):
        pass


class FailsOnce(FakeDisk):
    failing_step = None

    def _step(self):
        super()._step()
        if self.steps == self.failing_step:
            raise OSError(errno.EIO, "Input/output error")


def world(number):
    return Document(1, {"number": b"%d" % number})


def played(disk, saves=5):
    folder = WorldFolder(PATH, disk)
    disk.make_folder(PATH)
    for number in range(1, saves + 1):
        folder.write(world(number))
        folder.archive(number, "start")
    return folder


def cut_at_every_step(act, disk_type=FakeDisk, saves=5):
    """For a cut at each step and after the last: the rebooted folder, and if `act` returned."""
    for seed in SEEDS:
        for step in count(1):
            disk = disk_type(seed)
            folder = played(disk, saves)
            disk.lose_power_at(step)
            try:
                act(folder)
            except PowerLoss:
                yield WorldFolder(PATH, disk), False
            else:
                disk.lose_power()
                yield WorldFolder(PATH, disk), True
                break


def check_writes(disk_type):
    for folder, returned in cut_at_every_step(lambda f: f.write(world(6)), disk_type):
        loaded = folder.load()
        assert loaded.document in ([world(6)] if returned else [world(5), world(6)])
        assert (loaded.source, loaded.notes) == ("world.json", ())
        folder.write(world(7))
        assert folder.load().counter == loaded.counter + 1


@pytest.mark.parametrize("disk_type", [FakeDisk, WithoutLinks])
def test_a_cut_write_leaves_the_old_save_or_the_new_and_a_finished_one_lasts(disk_type):
    check_writes(disk_type)


@pytest.mark.parametrize("disk_type", [SkipsFileSync, SkipsFolderSync])
def test_that_check_catches_a_skipped_fsync(disk_type):
    with pytest.raises((AssertionError, UserError)):
        check_writes(disk_type)


def test_a_cut_first_write_leaves_a_new_world_or_a_saved_one():
    for folder, returned in cut_at_every_step(lambda f: f.write(world(1)), saves=0):
        loaded = folder.load()
        assert (loaded and loaded.document) in ([world(1)] if returned else [None, world(1)])


def test_a_cut_archive_is_whole_or_absent_and_displaces_nothing_early():
    for folder, returned in cut_at_every_step(lambda f: f.archive(9, "hourly")):
        assert folder.load().document == world(5)
        assert all(candidate.whole for candidate in folder.candidates())
        newest = [c.name for c in folder.candidates() if "Z-5-" in c.name]
        assert newest
        assert not returned or any("hourly" in name for name in newest)


def test_a_cut_restore_never_takes_effect_without_its_way_back():
    for folder, returned in cut_at_every_step(lambda f: f.restore("backup-2.json", 9)):
        document = folder.load().document
        assert document in ([world(2)] if returned else [world(2), world(5)])
        if document == world(2):
            assert [c.counter for c in folder.candidates() if "restore" in c.name] == [5]


def test_a_cut_repair_loses_neither_the_damaged_file_nor_the_fallback():
    for seed, step in product(SEEDS, range(1, 20)):
        disk = FakeDisk(seed)
        folder = played(disk)
        disk.write(PATH / "world.json", b"damaged")
        disk.sync_file(PATH / "world.json")
        disk.lose_power_at(step)
        with pytest.raises(PowerLoss):
            for _ in range(3):
                folder.write(folder.load().document)
        assert WorldFolder(PATH, disk).load().document == world(4)
        assert b"damaged" in [disk.read(PATH / name) for name in disk.list_names(PATH)]


def test_a_full_disk_fails_cleanly_and_saving_resumes_with_space():
    disk = FakeDisk()
    folder = played(disk)
    names = disk.list_names(PATH)
    disk.full = True
    for attempt in (lambda: folder.write(world(6)), lambda: folder.archive(9, "hourly")):
        with pytest.raises(OSError, match="space"):
            attempt()
        assert disk.list_names(PATH) == names
    assert WorldFolder(PATH, disk).load().document == world(5)
    disk.full = False
    folder.write(world(6))
    assert folder.load().document == world(6)


@pytest.mark.parametrize("step", range(1, 7))
def test_after_an_error_at_any_step_the_next_write_succeeds(step):
    disk = FailsOnce()
    folder = played(disk)
    disk.failing_step = disk.steps + step
    try:
        folder.write(world(6))
    except OSError:
        assert not any(name.endswith(".tmp") for name in disk.list_names(PATH))
    assert disk.steps >= disk.failing_step
    folder.write(world(7))
    disk.lose_power()
    assert WorldFolder(PATH, disk).load().document == world(7)
    for name in disk.list_names(PATH):
        if name.startswith("backup"):
            assert name == f"backup-{unseal(disk.read(PATH / name))[0]}.json"


def test_a_write_takes_six_steps():
    disk = FakeDisk()
    folder = played(disk)
    before = disk.steps
    folder.write(world(6))
    assert disk.steps - before == 6
