"""A whole host that runs out of time, or of file descriptors."""

import socket
import sys
import time
from contextlib import ExitStack

import pytest
import trio

from actors.combat_state import CombatState
from actors.storage.disk import RealDisk
from driftlands.client import Disconnected
from driftlands.host.room import NO_ROOM_WORDS
from tests.faults.hosts import health, ledger_process, local_host, on_disk, stock
from tests.faults.ledger import CHEST, playing, stones_stored
from tests.support.loopback import PATIENCE_S, until
from tests.support.operating import cli_json
from tests.support.processes import driftlands_after, hosting
from transport.records import Close

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on descriptors")
ONE_WORLD = {"worlds_always_woken": 1, "max_load": 0, "wait_s": 0, "overloaded_after_s": 3600}


def with_descriptors(soft, hard):
    return driftlands_after(f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, ({soft}, {hard}))")


async def test_a_full_host_says_so_and_has_room_again_when_a_world_sleeps(tmp_path):
    worlds = stock(tmp_path / "first"), stock(tmp_path / "second", "SEC0ND00")
    async with local_host(*worlds, netcode={"room": ONE_WORLD}) as host:
        async with playing(host.link):
            with pytest.raises(Disconnected) as refused:
                async with playing(host.links[1]):
                    pass
            async with playing(host.link, "Bo") as bo:
                await bo.store(CHEST, "clay")
            assert await health(host) == (200, "full")
        assert (refused.value.code, str(refused.value)) == (Close.HOST_STOPPING, NO_ROOM_WORDS)
        assert host.logged("refused", rule="host_full", count=1)
        assert not host.logged("tick_stats", world="second")

        await until(lambda: len(host.logged("player_left")) == 2)
        await trio.testing.wait_all_tasks_blocked()
        async with playing(host.links[1]) as ada:
            await ada.store(CHEST, "stone")


async def test_a_host_that_cannot_keep_time_says_so_and_still_lets_its_players_in(
    tmp_path, monkeypatch
):
    step = CombatState.step
    netcode = {"max_catch_up_ticks": 1, "room": {"overloaded_after_s": 0}}
    async with local_host(stock(tmp_path), netcode=netcode) as host, playing(host.link):
        monkeypatch.setattr(CombatState, "step", lambda *given: time.sleep(0.03) or step(*given))
        await until(lambda: host.logged("host_overloaded"))
        assert await health(host) == (503, "overloaded")
        async with playing(host.link, "Bo") as bo:
            await bo.store(CHEST, "clay")
    skips = host.logged("ticks_skipped")
    assert sum(line["count"] for line in skips) > 2 * len(skips)


async def test_a_stop_waits_for_a_disk_that_is_slow_but_working(tmp_path, monkeypatch):
    save = {"flush_deadline_ms": 60_000, "retry_s": 0.01, "lazy_flush_s": PATIENCE_S}
    async with local_host(stock(tmp_path), save=save) as host, playing(host.link) as ada:
        await host.world.save_now()
        await ada.store(CHEST, "stone")
        delays_s, write = [2.6], RealDisk.write

        def slow_write(*given):
            time.sleep(delays_s.pop() if delays_s else 0)
            write(*given)

        monkeypatch.setattr(RealDisk, "write", slow_write)
    assert stones_stored(on_disk(tmp_path)) == 1


@posix
async def test_idle_connections_cannot_take_the_descriptors_that_a_save_needs(tmp_path):
    patient = {"server": {"handshake_timeout_s": PATIENCE_S, "max_handshakes_per_address": 500}}
    with (
        ledger_process(tmp_path, {"netcode": patient}, command=with_descriptors(100, 100)) as host,
        ExitStack() as idlers,
    ):
        async with playing(host.link) as ada:
            for _ in range(120):
                idlers.enter_context(socket.create_connection(("127.0.0.1", host.port)))
            await until(lambda: host.logged("refused"))
            await ada.store(CHEST, "stone")
            await until(
                lambda: host.logged("save_failed") or stones_stored(on_disk(tmp_path / "world"))
            )
        assert not host.logged("save_failed")
        assert host.logged("refused", rule="too_many_connections")


@posix
@pytest.mark.parametrize("hard", [1000, 100])
def test_worlds_are_hosted_as_far_as_the_hard_limit_on_descriptors_goes(tmp_path, hard):
    for name in range(10, 40):
        (tmp_path / str(name)).mkdir()
    with hosting("--worlds", tmp_path, command=with_descriptors(24, hard)) as host:
        assert len(host.worlds) == (30 if hard == 1000 else 12)
        assert cli_json("admin", "save", "--world", tmp_path / host.worlds[-1]["name"])["saved"]
        assert host.stop() == 0
    assert ("ulimit -n" in "".join(host.said)) == (hard == 100)
