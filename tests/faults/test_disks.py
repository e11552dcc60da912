"""A whole host on a disk that is damaged, read-only, full or stuck."""

import errno
import os
import sys
import threading

import psutil
import pytest

from actors.storage.disk import RealDisk
from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.world.rows import Saving
from tests.faults.hosts import health, ledger_process, local_host, on_disk, stock
from tests.faults.ledger import CHEST, playing, stones_stored
from tests.support.loopback import PATIENCE_S, until
from tests.support.processes import HostProcess, driftlands_after, run_driftlands

QUICK_SAVES = {"retry_s": 0.05, "lazy_flush_s": 0.5}
DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "bit flipped": lambda data: data.replace(b'"count":999', b'"count":998', 1),
}


def is_saving(client):
    return client.mirror.rows[Saving][None].ok


def files_in(path):
    return {file.name: file.read_bytes() for file in path.glob("*.json")}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_save_is_set_aside_and_play_goes_on_from_the_backup(tmp_path, damage):
    folder, save = WorldFolder(stock(tmp_path)), tmp_path / "world.json"
    folder.write(folder.load().document)
    save.write_bytes(damaged := DAMAGE[damage](save.read_bytes()))
    async with local_host(tmp_path) as host, playing(host.link) as ada:
        assert ada.mirror.carried_counts() == {"stone": 4 * 999}
        await ada.store(CHEST, "stone")
    assert "Using backup-1.json" in "".join(host.said)
    assert [file.read_bytes() for file in tmp_path.glob("set-aside-*")] == [damaged]
    assert stones_stored(on_disk(tmp_path)) == 1


def test_with_no_whole_copy_the_host_refuses_and_changes_nothing(tmp_path):
    (stock(tmp_path) / "world.json").write_bytes(b"")
    before = files_in(tmp_path)
    ended = run_driftlands("host", "--world", tmp_path, "--port", 0)
    assert ended.returncode == 1
    assert "world.json is empty" in ended.stderr and "Traceback" not in ended.stderr
    assert files_in(tmp_path) == before


# Root may write anywhere, so the host gives that up: last of all, once it has loaded its code.
AS_NOBODY = """
import os
from actors.storage.folder import WorldFolder
lock = WorldFolder.lock
def lock_as_nobody(folder):
    if os.getuid() == 0:
        os.setuid(65534)
    return lock(folder)
WorldFolder.lock = lock_as_nobody
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's mode means nothing there")
def test_a_read_only_folder_stops_the_start_with_one_sentence(tmp_path):
    world = stock(tmp_path / "cove")
    before = files_in(world)
    tmp_path.chmod(0o755)
    world.chmod(0o555)
    host = HostProcess(["--world", "cove"], driftlands_after(AS_NOBODY), cwd=tmp_path)
    try:
        assert host.wait() == 1
    finally:
        host.kill()
        world.chmod(0o755)
    (sentence,) = host.said
    assert "cove is read-only or not yours" in sentence
    assert files_in(world) == before


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs prlimit")
async def test_a_full_disk_is_shown_and_survived_but_fails_a_shutdown(tmp_path):
    def limit_files(size):
        psutil.Process(host.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    world = tmp_path / "world"
    with ledger_process(tmp_path, {"save": {"retry_s": 0.05}}) as host:
        async with playing(host.link) as ada:
            limit_files(100)
            await ada.store(CHEST, "stone")
            await until(lambda: not is_saving(ada))
            await ada.store(CHEST, "stone")
            assert await health(host) == (503, "not saving")
            assert stones_stored(on_disk(world)) == 0

            limit_files(psutil.RLIM_INFINITY)
            await until(lambda: is_saving(ada) and stones_stored(on_disk(world)) == 2)
            assert await health(host) == (200, "ok")

            limit_files(100)
            await ada.store(CHEST, "stone")
        assert host.stop() == 1
    assert os.strerror(errno.EFBIG) in host.said[-1]
    assert host.logged("save_recovered") and host.logged("host_stopped", saved=False)
    assert stones_stored(on_disk(world)) == 2


class Trouble:
    """From `begin` to `end`, the real disk's writes to one folder hang, or are refused."""

    def __init__(self, monkeypatch, folder, hangs):
        self._over, write = threading.Event(), RealDisk.write
        self.begin, self.end = self._over.clear, self._over.set
        self.end()

        def troubled_write(disk, path, data):
            if path.parent == folder and not self._over.wait(2 * PATIENCE_S * hangs):
                raise OSError(errno.EROFS, os.strerror(errno.EROFS))
            write(disk, path, data)

        monkeypatch.setattr(RealDisk, "write", troubled_write)


@pytest.mark.parametrize("hangs", [True, False], ids=["stuck", "read-only"])
async def test_trouble_with_one_folder_shows_to_its_players_and_passes(
    tmp_path, monkeypatch, hangs
):
    troubled, calm = stock(tmp_path / "troubled"), stock(tmp_path / "calm", "CA1MC0DE")
    trouble = Trouble(monkeypatch, troubled, hangs)
    async with (
        local_host(troubled, calm, save=QUICK_SAVES) as host,
        playing(host.link) as ada,
        playing(host.links[1]) as neighbour,
    ):
        trouble.begin()
        await ada.store(CHEST, "stone")
        await until(lambda: not is_saving(ada))
        async with playing(host.link, "Bo") as latecomer:
            assert not is_saving(latecomer)
        await ada.store(CHEST, "stone")
        await neighbour.store(CHEST, "stone")
        await until(lambda: stones_stored(on_disk(calm)) == 1 and is_saving(neighbour))
        assert await health(host) == (503, "not saving")
        assert stones_stored(on_disk(troubled)) == 0

        trouble.end()
        await until(lambda: is_saving(ada) and stones_stored(on_disk(troubled)) == 2)


async def test_a_stuck_disk_does_not_hold_up_a_shutdown_which_then_fails(tmp_path, monkeypatch):
    trouble = Trouble(monkeypatch, stock(tmp_path), hangs=True)
    try:
        with pytest.raises(UserError, match="could not be saved"):
            async with (
                local_host(tmp_path, save={"lazy_flush_s": 1}) as host,
                playing(host.link) as ada,
            ):
                trouble.begin()
                await ada.store(CHEST, "stone")
        assert stones_stored(on_disk(tmp_path)) == 0
    finally:
        trouble.end()
