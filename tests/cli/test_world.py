import json
import time

import pytest

from actors.storage.folder import WorldFolder
from driftlands.tide import Tide, new_state
from driftlands.world.entries import Access, Chest, Diff, Stack, Structure
from tests.support.operating import (
    CONTENT,
    SEED,
    cli,
    cli_json,
    files_in,
    inspected,
    make_world,
    player_row,
    refusal,
)
from tests.support.processes import write_overlay

ADA, BO = "a" * 32, "b" * 32
ITEM = CONTENT.index.items[0]
CHEST = Structure(1, "chest", 2, 2, 1, 1)


def lived_in(path, count=3, **more):
    players = (player_row(ADA, "Ada", **{ITEM: count}), player_row(BO, "Bo\x1b[2J\nBo"))
    chests = (Chest(1, (Stack(ITEM, 4),)),)
    return make_world(path, players=players, structures=(CHEST,), chests=chests, **more)


def test_show_counts_what_is_in_bags_and_chests(tmp_path):
    shown = cli_json("world", "show", lived_in(tmp_path))
    assert (shown["seed"], shown["items"]) == (SEED, {ITEM: 7})
    assert [(each["id"], each["items"]) for each in shown["players"]] == [
        (ADA, {ITEM: 3}),
        (BO, {}),
    ]
    assert [each["kind"] for each in shown["structures"]] == ["chest"]


def test_a_name_stays_text_on_a_terminal(tmp_path):
    assert r"Bo\x1b[2J\nBo" in cli("world", "show", lived_in(tmp_path), color=True).stdout


def test_looking_changes_nothing_even_in_a_damaged_world_that_a_host_has(tmp_path):
    lived_in(lived_in(tmp_path), count=9)
    (tmp_path / "world.json").write_text("")
    with WorldFolder(tmp_path).lock():
        before = files_in(tmp_path)
        shown = cli("world", "show", tmp_path, "--json")
        assert "Using backup-1.json" in refusal("world", "check", tmp_path)
        assert "world.json     is empty" in cli("world", "restore", tmp_path).stdout
        assert "Another host" in refusal("world", "restore", tmp_path, "backup-1.json")
        assert "Another host" in refusal("world", "reset-tide", tmp_path)
        assert files_in(tmp_path) == before
    assert json.loads(shown.stdout)["items"] == {ITEM: 7}
    assert "world.json is empty" in shown.stderr


@pytest.mark.parametrize("action", ["show", "check", "restore", "reset-tide"])
def test_a_mistyped_folder_is_named_and_not_made(action, tmp_path):
    assert f"no world in {tmp_path / 'typo'}" in refusal("world", action, tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


def test_check_passes_a_sound_world_and_says_what_the_config_lacks(tmp_path):
    make_world(tmp_path, profile="playtest", players=(player_row(ADA, "Ada", moonstone=1),))
    report = cli_json("world", "check", tmp_path)
    (note,) = report["notes"]
    assert report["ok"]
    assert "moonstone" in note


def test_check_fails_on_a_damaged_archive_and_on_a_newer_config_version(tmp_path):
    archive = WorldFolder(make_world(tmp_path)).archive(0, "start")
    (tmp_path / archive).write_text("{")
    result = cli("world", "check", tmp_path, "--json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert (result.exit_code, problem.split()[0]) == (1, archive)
    newer = make_world(tmp_path / "newer", config_version=99)
    assert "config_version 99" in refusal("world", "check", newer)
    assert cli_json("world", "show", newer)["config_version"] == 99


def test_an_overlay_is_asked_for_where_it_is_needed(tmp_path):
    world, overlay = make_world(tmp_path / "w", has_overlay=True), write_overlay(tmp_path / "c")
    assert "--config" in cli_json("world", "check", world)["notes"][0]
    assert cli_json("world", "check", world, "--config", overlay)["notes"] == []
    assert "a --config overlay" in refusal("world", "reset-tide", world)
    assert cli("world", "reset-tide", world, "--config", overlay).exit_code == 0


def test_restore_goes_back_but_keeps_todays_code_and_bans_and_can_be_undone(tmp_path):
    today = Access("N3WC0DE1", banned=(BO,))
    lived_in(lived_in(tmp_path), count=9, access=today)
    undo = cli_json("world", "restore", tmp_path, tmp_path / "backup-1.json")["archive"]
    assert cli_json("world", "show", tmp_path)["items"] == {ITEM: 7}
    assert inspected(tmp_path).saved.access == today
    assert cli("world", "restore", tmp_path, undo).exit_code == 0
    assert cli_json("world", "show", tmp_path)["items"] == {ITEM: 13}


def test_restore_takes_a_save_that_was_copied_in_by_hand(tmp_path):
    old = (lived_in(tmp_path) / "world.json").read_bytes()
    lived_in(lived_in(tmp_path, count=9), count=9)
    (tmp_path / "world.json").write_bytes(old)
    assert cli("world", "restore", tmp_path, "world.json").exit_code == 0
    assert cli_json("world", "show", tmp_path)["items"] == {ITEM: 7}
    assert cli_json("world", "check", tmp_path)["ok"]


def test_restore_refuses_what_is_damaged_unknown_or_elsewhere(tmp_path):
    (lived_in(lived_in(tmp_path)) / "backup-1.json").write_text("")
    save = (tmp_path / "world.json").read_bytes()
    assert "is empty" in refusal("world", "restore", tmp_path, "backup-1.json")
    assert "backup-7.json" in refusal("world", "restore", tmp_path, "backup-7.json")
    assert "is not in" in refusal("world", "restore", tmp_path, tmp_path.parent / "world.json")
    assert (tmp_path / "world.json").read_bytes() == save


def test_reset_tide_frees_a_stuck_tide_and_keeps_all_that_is_permanent(tmp_path):
    ahead, next_dock = int(time.time()) + 10**8, int(time.time()) + 7200
    land = Tide(int(SEED, 16), CONTENT.tide, new_state(CONTENT.tide, 0)).forecast(ahead, 1)[0]
    docking = (0, land.docking.socket, land.docking.cycle)
    away = player_row(ADA, "Ada", docking, **{ITEM: 3})
    harvest = (Diff((*docking, 1), 1, ahead),)
    make_world(tmp_path, t=ahead, players=(away,), harvest=harvest, structures=(CHEST,))
    before = (tmp_path / "world.json").read_bytes()
    assert "has passed" in refusal("world", "reset-tide", tmp_path, "--next-dock", "2020-01-01")

    archive = cli_json("world", "reset-tide", tmp_path, "--next-dock", next_dock)["archive"]
    saved = inspected(tmp_path).saved
    assert (tmp_path / archive).read_bytes() == before
    assert (saved.tide.epoch, saved.harvest, saved.structures) == (1, (), (CHEST,))
    assert (saved.players[0].docking, saved.players[0].bag) == (None, away.bag)
    assert cli_json("world", "check", tmp_path)["notes"] == []
    sockets = cli_json("tide", "--world", tmp_path, "--at", next_dock)["sockets"]
    assert 0.0 in [socket["progress"] for socket in sockets]


def test_a_copy_from_elsewhere_is_restored_as_backup_0(tmp_path):
    copy = (lived_in(tmp_path / "elsewhere") / "world.json").read_bytes()
    world = tmp_path / "world"
    for _ in range(5):
        lived_in(world, count=9)
    (world / "backup-0.json").write_bytes(copy)
    assert cli("world", "restore", world, "backup-0.json").exit_code == 0
    assert cli_json("world", "show", world)["items"] == {ITEM: 7}


def test_a_copy_that_was_saved_more_often_waits_to_be_restored_and_brings_no_old_code(tmp_path):
    for _ in range(9):
        copy = lived_in(tmp_path / "elsewhere") / "world.json"
    today = Access("N3WC0DE1", banned=(BO,))
    world = lived_in(tmp_path / "world", count=9, access=today)
    (world / "backup-0.json").write_bytes(copy.read_bytes())
    for _ in range(4):
        lived_in(world, count=9, access=today)
    assert cli_json("world", "show", world)["file"] == "world.json"

    undo = cli_json("world", "restore", world, "backup-0.json")["archive"]
    assert cli_json("world", "show", world)["items"] == {ITEM: 7}
    assert inspected(world).saved.access == today
    cli("world", "restore", world, undo)
    assert cli_json("world", "show", world)["items"] == {ITEM: 13}


def test_restore_says_when_it_cannot_keep_todays_code_and_bans(tmp_path):
    folder = WorldFolder(make_world(tmp_path))
    document = folder.load().document
    folder.write(type(document)(1, {**document.tables, "moons": b"[]"}))
    assert "join code and bans are" in cli("world", "restore", tmp_path, "backup-1.json").stderr
