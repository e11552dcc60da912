"""A world moves in one file, and a bad file writes nothing."""

import io
import zipfile

import pytest

from actors.storage.folder import WorldFolder
from driftlands.config_files import load_content
from driftlands.host.presets import presets
from driftlands.host.settings import Settings, content_for
from driftlands.save.history import Deed
from tests.support.operating import CODE, cli_json, inspected, make_world, player_row, refusal
from tests.support.processes import hosting, write_overlay


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return data.getvalue()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    cli_json("world", "export", make_world(folder / "world"), folder / "world.zip")
    with zipfile.ZipFile(folder / "world.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_an_imported_world_needs_no_flags_and_has_the_config_that_it_had(tmp_path):
    ada = player_row("a" * 32, "Ada", driftwood=3)
    old = make_world(tmp_path / "old", profile="playtest", has_overlay=True, players=(ada,))
    pool = {"pool": {"remove": "bog"}}
    config = write_overlay(tmp_path / "config", tide=pool, structures={"brick_wall": None})
    (old / "overlay.json").write_text('{"player": {"bag_slots": 7}}')
    (old / "settings.json").write_text('{"name": "Isle", "difficulty": "harsh"}')
    (old / "token.json").write_text(f'"{"5" * 48}"')
    WorldFolder(old).add_history([Deed(1, "build", item="wall")])
    file, new = tmp_path / "isle.zip", tmp_path / "new"

    assert "Add --config" in refusal("world", "export", old, file)
    cli_json("world", "export", old, file, "--config", config)
    assert "already" in refusal("world", "export", old, file, "--config", config)
    assert cli_json("world", "import", file, new)["join_code"] == CODE
    assert "already" in refusal("world", "import", file, new)

    had = inspected(old)._replace(config_dir=config).content()
    assert inspected(new).content().resolved == had.resolved
    assert (had.player.bag_slots, had.tide.window_s, had.player.death_loss) == (7, 440, 0.75)
    assert WorldFolder(new).history() == WorldFolder(old).history() != []
    assert not any(b"5" * 48 in each.read_bytes() for each in new.iterdir())
    with hosting("--world", new) as host:
        status = cli_json("admin", "status", "--world", new)
        assert (host.join_code, status["name"], status["players"][0]["items"]) == (CODE, "Isle", 3)


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"../world.json": b"{}"}, "outside itself"),
        ({"/etc/cron.d/x": b""}, "outside itself"),
        ({"C:\\x": b""}, "outside itself"),
        ({"a\\..\\..\\x": b""}, "outside itself"),
        ({"other/world.json": b"{}"}, "more than one"),
        ({"overlay.json": bytes(5 << 20)}, "larger than 4 MiB"),
        ({"overlay.json": b'{"player": {"bag_slots": 99}}'}, "bag_slots"),
        ({"overlay.json": b'{"nodes": {"tree": NaN}}'}, "NaN"),
        ({"settings.json": b'{"pace": "warp"}'}, "no pace"),
        ({"settings.json": b'{"gameplay": {"death_loss": "0,5"}}'}, "gameplay.death_loss"),
        ({"world.json": b"{"}, "not a whole save"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_export_is_refused_before_anything_is_written(files, changed, words, tmp_path):
    (tmp_path / "bad.zip").write_bytes(zipped(files | changed))
    assert words in refusal("world", "import", tmp_path / "bad.zip", tmp_path / "new")
    assert [each.name for each in tmp_path.iterdir()] == ["bad.zip"]


def test_a_file_that_is_cut_short_or_huge_is_refused_and_one_zipped_again_is_not(files, tmp_path):
    file, asked = tmp_path / "it.zip", ("world", "import", tmp_path / "it.zip", tmp_path / "new")
    file.write_bytes(zipped(files)[:-30])
    assert "not a whole file" in refusal(*asked)
    file.write_bytes(bytes(2 << 20))
    config = write_overlay(tmp_path / "config", console={"max_import_mib": 1})
    assert "1 MiB" in refusal(*asked, "--config", config)
    again = {f"isle/{name}": body for name, body in files.items()}
    file.write_bytes(zipped(again | {"__MACOSX/isle/._world.json": b"\0"}))
    (tmp_path / "settings.json").write_text("another program's")
    assert "in a world's way" in refusal("world", "import", file, tmp_path)
    assert (tmp_path / "settings.json").read_text() == "another program's"
    assert cli_json(*asked)["join_code"] == CODE


def test_every_preset_and_both_ends_of_every_gameplay_key_make_a_sound_config():
    base, known = load_content(), presets()
    assert content_for(base, {}, Settings()) is base
    choices = [Settings(difficulty=each) for each in known.difficulties if each != "normal"]
    choices += [Settings(pace=each) for each in known.paces if each != "weeks"]
    for end in ("min", "max"):
        ends = {name: getattr(key, end) for name, key in known.gameplay.items()}
        choices.append(Settings(gameplay=ends).checked())
    made = [content_for(base, {}, each) for each in choices]
    assert len({each.resolved for each in (base, *made)}) == len(choices) + 1
    hardest, usual = made[-1].enemies["husk"], base.enemies["husk"]
    assert (hardest.hp, hardest.attacks[0].damage) == (3 * usual.hp, 3 * usual.attacks[0].damage)
