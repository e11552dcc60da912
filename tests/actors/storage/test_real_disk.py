"""What RealDisk asks of the system. The answers of macOS and Windows are played by stand-ins."""

import errno
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from actors.storage import disk
from actors.storage.disk import RealDisk


@pytest.fixture
def file(tmp_path):
    (tmp_path / "file").write_bytes(b"data")
    return tmp_path / "file"


@pytest.fixture
def synced(monkeypatch):
    inodes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


def pretend(monkeypatch, platform):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=platform))


def test_a_file_is_synced_and_on_windows_a_folder_is_not(file, synced, monkeypatch):
    pretend(monkeypatch, "win32")
    RealDisk().sync_file(file)
    RealDisk().sync_folder(file.parent)
    assert synced == [file.stat().st_ino]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_each_new_folder_is_synced_into_its_parent(tmp_path, synced, monkeypatch):
    pretend(monkeypatch, "linux")
    RealDisk().make_folder(tmp_path / "a" / "b")
    assert set(synced) == {tmp_path.stat().st_ino, (tmp_path / "a").stat().st_ino}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
@pytest.mark.parametrize("code", [errno.EINVAL, errno.EIO])
def test_a_folder_sync_may_be_unsupported_but_may_not_fail(tmp_path, monkeypatch, code):
    pretend(monkeypatch, "linux")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(code, "refused")))
    with pytest.raises(OSError, match="refused") if code == errno.EIO else nullcontext():
        RealDisk().sync_folder(tmp_path)
    os.fsync.assert_called_once()


@pytest.mark.parametrize("code", [None, errno.ENOTSUP, errno.EIO])
def test_macos_flushes_the_drive_wherever_it_can(file, synced, monkeypatch, code):
    fcntl = Mock(side_effect=code and OSError(code, "refused"))
    pretend(monkeypatch, "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    with pytest.raises(OSError, match="refused") if code == errno.EIO else nullcontext():
        RealDisk().sync_file(file)
    assert fcntl.call_args.args[1] == 51
    assert bool(synced) == (code == errno.ENOTSUP)


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_replace_waits_for_a_scanner_but_not_for_ever(file, monkeypatch, refusals):
    monkeypatch.setattr(disk, "REPLACE_RETRY_DELAYS_S", (0, 0))
    monkeypatch.setattr(Path, "replace", Mock(side_effect=[PermissionError] * refusals + [None]))
    with pytest.raises(PermissionError) if refusals == 3 else nullcontext():
        RealDisk().replace(file, file.with_name("new"))
    assert Path.replace.call_count == 3
