"""`admin rollback`, on a real host with players in it."""

import re

import pytest
import trio

from driftlands.client import connect
from driftlands.world.rows import StructureRow
from tests.cli.test_undo import FLOORS, with_a_base
from tests.faults.hosts import local_host, stock
from tests.faults.ledger import CHEST, playing
from tests.faults.test_disks import Trouble
from tests.support.loopback import until
from tests.support.operating import cli, cli_json, inspected, refusal, turned_away
from tests.support.processes import PATIENCE_S, hosting
from tests.support.stage import key_for
from transport.records import Close


def admin(world, *words, run=cli):
    return trio.to_thread.run_sync(run, "admin", *words, "--world", world)


async def test_a_guests_demolition_is_traced_and_undone_in_two_commands_in_mid_game(tmp_path):
    def floors_seen():
        return len(ada.mirror.rows[StructureRow]) if ada.ready else None

    with hosting("--world", with_a_base(tmp_path)) as host, trio.fail_after(PATIENCE_S):
        async with connect(host.link, name="Ada") as ada:
            async with connect(host.link, name="Guest", key=key_for("Guest")) as guest:
                for floor in FLOORS:
                    await guest.demolish(floor.instance)
            await until(lambda: floors_seen() == 0)
            await admin(tmp_path, "ban", "Guest")

            told = (await admin(tmp_path, "history")).stdout
            before = re.search(r"snapshot (\S+): .* 22 structures.*\n.*Guest demolished", told)
            said = (await admin(tmp_path, "rollback", before[1])).stdout

            await until(lambda: floors_seen() == 22)
            await ada.demolish(FLOORS[0].instance)
            assert ada.disconnects == 1
            assert await turned_away(host.link, key=key_for("Guest")) == Close.KICKED

            kept = re.search(r"kept as (\S+)\. ", said)[1]
            undone = await admin(tmp_path, "rollback", kept, run=cli_json)
            assert (undone["snapshot"], undone["saved"]) == (kept, True)
            assert inspected(tmp_path).saved.structures == ()
            await until(lambda: floors_seen() == 0)
        assert host.logged("admin", action="rollback") and not host.logged("world_crashed")


@pytest.mark.parametrize(
    ("choice", "words"), [("10m", "No snapshot is 10m old"), ("../world.json", "no snapshot named")]
)
async def test_a_choice_that_fits_no_snapshot_is_refused_and_play_goes_on(tmp_path, choice, words):
    async with local_host(stock(tmp_path)) as host, playing(host.link) as ada:
        assert words in await admin(tmp_path, "rollback", choice, run=refusal)
        await ada.store(CHEST, "stone")
        assert not ada.disconnects


async def test_a_world_that_is_not_saving_is_not_rolled_back(tmp_path, monkeypatch):
    trouble = Trouble(monkeypatch, stock(tmp_path), hangs=False)
    async with local_host(tmp_path) as host, playing(host.link) as ada:
        trouble.begin()
        await ada.store(CHEST, "stone")
        await until(lambda: host.logged("save_failed"))
        assert "cannot keep the present" in await admin(tmp_path, "rollback", "0s", run=refusal)
        assert not ada.disconnects
        trouble.end()


async def test_a_rollback_names_who_had_not_joined_yet_and_they_can_still_be_banned(tmp_path):
    async with local_host(stock(tmp_path)) as host:
        assert await turned_away(host.link, key=key_for("Guest")) is None
        assert "start afresh: Caller." in (await admin(tmp_path, "rollback", "start")).stdout
        await admin(tmp_path, "ban", "Caller", run=cli_json)
        assert await turned_away(host.link, key=key_for("Guest")) == Close.KICKED


async def test_a_new_code_outlives_a_save_that_is_overwritten_with_an_old_one(tmp_path):
    old = (stock(tmp_path) / "world.json").read_bytes()
    async with local_host(tmp_path):
        code = (await admin(tmp_path, "rotate-code", run=cli_json))["join_code"]
    (tmp_path / "world.json").write_bytes(old)
    cli_json("world", "restore", tmp_path, "world.json")
    assert inspected(tmp_path).saved.access.join_code == code
