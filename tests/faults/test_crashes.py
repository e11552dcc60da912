"""A bug in a command's code, and the death of the whole process."""

import sys

import pytest
import trio

from actors.storage.folder import WorldFolder
from driftlands.client import Disconnected
from driftlands.save.reconcile import item_totals
from tests.faults.bugs import plant_half_discard
from tests.faults.hosts import health, hello, ledger_process, local_host, on_disk, stock
from tests.faults.ledger import CHEST, audit_save, clerks_at_work, playing, until_cut_off
from tests.support.console import Console
from tests.support.loopback import until
from tests.support.operating import token_of
from transport.records import Close

QUICK_RECONNECT = {"reconnect_min_s": 0.05, "reconnect_max_s": 0.1}


async def test_a_world_restarts_from_its_save_and_its_neighbour_never_notices(
    tmp_path, monkeypatch
):
    plant_half_discard(monkeypatch)
    buggy, calm = stock(tmp_path / "buggy"), stock(tmp_path / "calm", "CA1MC0DE")
    stocked = item_totals(on_disk(buggy))
    async with (
        local_host(buggy, calm, client=QUICK_RECONNECT) as host,
        clerks_at_work(host.links[1]) as clerks,
        playing(host.link) as ada,
    ):
        await ada.store(CHEST, "stone", 7)
        bag = ada.mirror.bag
        with pytest.raises(Disconnected):
            await ada.discard("stone")
        await ada.wait_until(lambda: ada.disconnects)
        assert ada.mirror.bag == bag
        await ada.take(CHEST, "stone", 7)

        (crash,) = host.logged("world_crashed")
        assert crash["world"] == "buggy" and "half_discard" in crash["traceback"]
        assert await health(host) == (200, "ok")
        assert all(clerk.confirmed and not clerk.client.disconnects for clerk in clerks)
    assert item_totals(on_disk(buggy)) == stocked
    applied = audit_save(on_disk(calm))
    assert all(applied[clerk.client.name] >= clerk.confirmed for clerk in clerks)


async def test_a_world_that_keeps_crashing_is_given_up_until_it_is_retried(tmp_path, monkeypatch):
    plant_half_discard(monkeypatch)
    buggy, calm = stock(tmp_path / "buggy"), stock(tmp_path / "calm", "CA1MC0DE")
    async with (
        local_host(buggy, calm, client=QUICK_RECONNECT, netcode={"max_world_restarts": 2}) as host,
        playing(host.links[1], "Bo") as bo,
    ):
        with pytest.raises(Disconnected, match="repeated errors"):
            async with playing(host.link) as ada:
                ada.on_tick = lambda _: ada.ready and ada.discard("stone")
                await until(lambda: False)  # being disconnected cancels the block
        assert [line["restarting"] for line in host.logged("world_crashed")] == [True, True, False]
        assert await health(host) == (503, "failed")

        latecomer = await (await host.raw()).upgrade()
        await latecomer.send(hello("Cy"))
        await latecomer.read_until(Close.WORLD_FAILED.words.encode())
        await Console(host.port, token_of(buggy), "buggy").ask("retry")
        async with playing(host.link):
            assert await health(host) == (200, "ok")
        await bo.store(CHEST, "clay")
        assert not bo.disconnects
    assert audit_save(on_disk(buggy)) == {"Ada": 0, "Bo": 0, "Cy": 0}


async def test_after_each_sigkill_the_world_opens_balanced_and_has_not_gone_back(tmp_path):
    """How much a kill may lose is a matter of time: see the flusher's tests, and the benchmark."""
    at_least, at_most = [0, 0, 0], [0, 0, 0]
    for round_number in range(3):
        with ledger_process(tmp_path) as host:
            async with clerks_at_work(host.link) as clerks:
                for clerk, least, most in zip(clerks, at_least, at_most, strict=True):
                    assert least <= clerk.found <= most
                while min(at_least) <= max(at_most):
                    await trio.sleep(0.02 + 0.01 * round_number)
                    at_least = list(audit_save(on_disk(tmp_path / "world")).values())
                host.process.kill()
                await until_cut_off(clerks)
        at_most = [clerk.sent for clerk in clerks]
    assert not WorldFolder(tmp_path / "world").load().notes
    assert not list(tmp_path.glob("world/set-aside-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="terminate() is a kill there")
async def test_sigterm_saves_exactly_what_was_confirmed(tmp_path):
    with ledger_process(tmp_path, {"save": {"flush_deadline_ms": 60_000}}) as host:
        async with clerks_at_work(host.link) as clerks:
            await until(lambda: all(clerk.confirmed > 50 for clerk in clerks))
            host.process.terminate()
            await until_cut_off(clerks)
        assert host.stop() == 0
    confirmed = {clerk.client.name: clerk.confirmed for clerk in clerks}
    assert audit_save(on_disk(tmp_path / "world")) == confirmed
