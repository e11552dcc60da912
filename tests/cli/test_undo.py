"""A host's owner finds out who did what, and goes back."""

import re

import pytest
import trio

from actors.storage.folder import WorldFolder
from driftlands.client import connect
from driftlands.save.history import Deed
from driftlands.save.reader import from_document
from driftlands.world.entries import Counters, Structure
from tests.support.operating import (
    cli,
    cli_json,
    files_in,
    inspected,
    make_world,
    player_row,
    refusal,
)
from tests.support.processes import PATIENCE_S, hosting

FLOORS = tuple(Structure(n + 1, "floor", n % 5 - 2, n // 5 - 2, 1, 1) for n in range(22))


def with_a_base(path, **more):
    return make_world(path, structures=FLOORS, counters=Counters(23, 1), **more)


async def test_a_demolition_is_traced_to_its_guest_and_to_the_moment_before(tmp_path):
    with hosting("--world", with_a_base(tmp_path)) as host, trio.fail_after(PATIENCE_S):
        async with connect(host.link, name="Guest\u202e") as guest:
            for floor in FLOORS:
                ticket = guest.demolish(floor.instance)
                await guest.wait_until(lambda ticket=ticket: ticket.answered)
            kept = await trio.to_thread.run_sync(
                cli_json, "admin", "snapshot", "The", "ruin", "--world", tmp_path
            )
        assert "cannot be part of" in refusal("admin", "snapshot", "../x", "--world", tmp_path)
        told = cli("admin", "history", "--world", tmp_path).stdout
    who = guest.player_id.hex()[:8]
    before = r"snapshot (archive-\S+-demolish\.json): 1 player, 22 structures, 0 items\n"
    assert re.search(f"(?s){before}.*{who} Guest demolished", told)
    assert sum(map(int, re.findall(r"demolished (\d+) floor", told))) == 22
    assert f"{kept['snapshot']}: 1 player, 0 structures" in told.splitlines()[-1]

    assert "-demolish.json" in cli("world", "restore", tmp_path, "demolish").stdout
    assert inspected(tmp_path).saved.structures == FLOORS
    cli("world", "restore", tmp_path, "the ruin")
    assert inspected(tmp_path).saved.structures == ()
    kinds = [deed["kind"] for deed in cli_json("admin", "history", "--world", tmp_path)["history"]]
    assert kinds == ["demolish"] * 22 + ["restore"] * 2


def test_the_history_is_told_in_runs_and_a_name_stays_text(tmp_path):
    ada, bo = ("a" * 32, "Ada"), ("b" * 32, "{Bo}\x1b[2J")
    WorldFolder(make_world(tmp_path)).add_history(
        [
            Deed(100, "build", *ada, "wall", 1),
            Deed(101, "build", *ada, "door", 1),
            Deed(103, "build", *ada, "wall", 1),
            Deed(900, "build", *ada, "wall", 1),
            Deed(901, "take", *bo, "stone", 40, "chest 3"),
            Deed(950, "rollback", detail="archive-x.json"),
        ]
    )
    told = cli("admin", "history", "--world", tmp_path, color=True).stdout.splitlines()
    assert [line.partition("  ")[2] for line in told] == [
        "aaaaaaaa Ada built 2 wall, 1 door in 3 s",
        "aaaaaaaa Ada built 1 wall",
        r"bbbbbbbb {Bo}\x1b[2J took 40 stone from chest 3",
        "the host rolled the world back to archive-x.json",
    ]
    brief = cli("admin", "history", "--world", tmp_path, "--lines", 1)
    assert (brief.stdout.splitlines(), "--lines 4" in brief.stderr) == (told[-1:], True)
    assert "no world in" in refusal("admin", "history", "--world", tmp_path / "typo")


def test_restore_lists_each_snapshot_with_its_time_reason_and_summary(tmp_path):
    name = WorldFolder(with_a_base(tmp_path)).archive(1_000_000_000, "play")
    (file,) = (each for each in cli_json("world", "restore", tmp_path)["files"] if each["reason"])
    assert (file["name"], file["utc"], file["reason"]) == (name, 1_000_000_000, "play")
    assert file["summary"] == {"players": 0, "structures": 22, "items": 0}
    listed = cli("world", "restore", tmp_path).stdout
    assert re.search(rf"{name} +\w+ 2001-09-0.* play: 0 players, 22 structures, 0 items", listed)


@pytest.mark.parametrize("today", [True, False])
def test_restore_keeps_whether_there_is_an_overlay_and_the_counters_and_says_so(tmp_path, today):
    WorldFolder(with_a_base(tmp_path, has_overlay=not today)).archive(0, "play")
    make_world(tmp_path, has_overlay=today, counters=Counters(40, 7))
    said = cli("world", "restore", tmp_path, "10m").stderr
    saved = inspected(tmp_path).saved
    assert (saved.structures, saved.counters) == (FLOORS, Counters(40, 7))
    assert saved.meta.has_overlay == today
    assert f"still hosted with no --profile and {'a' if today else 'no'} --config" in said


def test_restore_refuses_a_file_whose_tables_it_cannot_read_and_changes_nothing(tmp_path):
    folder = WorldFolder(make_world(tmp_path))
    document = folder.load().document
    name = folder.keep(type(document)(1, {**document.tables, "moons": b"[]"}), 0, "play")
    before = files_in(tmp_path)["world.json"]
    assert "cannot be read" in cli("world", "restore", tmp_path).stdout
    assert "`moons`" in refusal("world", "restore", tmp_path, name)
    assert files_in(tmp_path)["world.json"] == before


def test_forget_moves_a_players_goods_voids_their_link_and_keeps_their_ban(tmp_path):
    rows = player_row("a" * 32, "Ada", stone=7), player_row("b" * 32, "Bo", stone=60_000)
    make_world(tmp_path, players=rows, structures=(Structure(1, "chest", 2, 2, 1, 1),))
    with hosting("--world", tmp_path):
        for action in ("recover", "ban"):
            cli_json("admin", action, "Ada", "--world", tmp_path)
        said = cli("admin", "forget", "ada", "--world", tmp_path).stdout
        assert said == "Forgot Ada. Put into the chests: 7 stone.\n"
        assert "Bo has goods that the chests" in refusal(
            "admin", "forget", "Bo", "--world", tmp_path
        )
        assert "has no character" in refusal("admin", "forget", "aaaa", "--world", tmp_path)
        saved = inspected(tmp_path).saved
    assert [player.name for player in saved.players] == ["Bo"]
    before = from_document(WorldFolder(tmp_path).find("forget", 0).document)
    assert [player.bag for player in before.players] == [row.bag for row in rows]
    assert saved.chests[0].stacks == rows[0].bag
    assert (saved.access.banned, saved.access.recoveries) == (("a" * 32,), {})
    assert (
        "aaaaaaaa stored 7 stone in chest 1" in cli("admin", "history", "--world", tmp_path).stdout
    )
