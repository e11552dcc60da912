from actors.storage import history_file
from actors.storage.folder import WorldFolder
from driftlands.save.history import Deed


def test_the_history_is_bounded_and_keeps_its_newest(tmp_path, monkeypatch):
    monkeypatch.setattr(history_file, "MAX_FILE_BYTES", 1000)
    folder = WorldFolder(tmp_path)
    for utc in range(200):
        folder.add_history([Deed(utc, "build")])
    kept = [deed.utc for deed in folder.history()]
    assert kept == list(range(kept[0], 200))
    assert 1000 <= sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2200


def test_a_line_that_was_cut_short_spoils_no_other(tmp_path):
    folder, deeds = WorldFolder(tmp_path), [Deed(n, "take", name="Zoë\n\u2028") for n in range(3)]
    folder.add_history(deeds[:2])
    whole = (tmp_path / "history.jsonl").read_bytes()
    for length in range(len(whole) // 2 + 1, len(whole)):
        (tmp_path / "history.jsonl").write_bytes(whole[:length])
        folder.add_history(deeds[2:])
        assert folder.history() == [deeds[0], deeds[2]]
