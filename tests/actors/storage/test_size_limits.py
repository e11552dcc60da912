import pytest

from actors.storage.disk import RealDisk
from actors.storage.folder import WorldFolder
from driftlands.save import retention
from driftlands.save.envelope import MAX_SAVE_BYTES, Document

SMALL = Document(1, {"number": b"1"})


def of_size(size):
    return Document(1, {"filler": b'"%b"' % (b"x" * size)})


def test_a_file_over_the_limit_is_set_aside_without_being_read(tmp_path):
    class Fussy(RealDisk):
        def read(self, path):
            assert self.size(path) <= MAX_SAVE_BYTES
            return super().read(path)

    folder = WorldFolder(tmp_path, Fussy())
    folder.write(SMALL)
    folder.write(SMALL)
    with (tmp_path / "world.json").open("wb") as file:
        file.truncate(150_000_000)
    loaded = folder.load()
    assert loaded.document == SMALL
    assert "over the 32 MiB that a save may be, and was kept as set-aside-1" in loaded.notes[0]
    assert (tmp_path / "set-aside-1-world.json").stat().st_size == 150_000_000
    assert "32 MiB" in folder.candidates()[-1].problem


def test_no_save_is_written_that_would_be_set_aside(tmp_path):
    folder = WorldFolder(tmp_path)
    folder.write(SMALL)
    with pytest.raises(OSError, match="32 MiB"):
        folder.write(of_size(MAX_SAVE_BYTES))
    assert folder.load().document == SMALL


def test_snapshots_are_bounded_in_bytes_whatever_they_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(retention.over_budget, "__defaults__", (50_000,))
    folder = WorldFolder(tmp_path)
    names = [folder.keep(of_size(9000), hour * 3600, f"named-{hour}") for hour in range(20)]
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) in range(40_000, 50_001)
    assert {names[0], names[-1]} < {file.name for file in tmp_path.iterdir()}
