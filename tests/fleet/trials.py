"""The trials of docs/fleet.md. scripts/benchmarks/fleet.py runs them in full, and CI in short.

Each asserts what must hold however slow the machine is, and returns the times that it saw.
"""

import random
import statistics
import time
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from functools import partial

import psutil
import psycopg
import trio
from msgspec.structs import replace

from actors.storage.saves import sealed
from driftlands.client import Disconnected
from driftlands.client.connection import ungrouped
from driftlands.fleet.database import Database
from driftlands.save.reconcile import new_world
from driftlands.save.writer import to_document
from driftlands.world.entries import Access, Meta
from tests.faults.ledger import audit_save, clerks_at_work, loss_ms, playing
from tests.support.fleet import FleetHost, eventually, new_database
from tests.support.loopback import until
from tests.support.processes import PATIENCE_S
from transport.records import Close

_WORK_EVERY_S = 0.05
in_thread = trio.to_thread.run_sync


@asynccontextmanager
async def patiently(join):
    """A first join is not retried by the client, as a later one is."""
    async with AsyncExitStack() as stack:
        deadline_s = trio.current_time() + PATIENCE_S
        while True:
            try:
                joined = await stack.enter_async_context(join())
                break
            except Disconnected as ending:
                if ending.code not in (None, Close.HOST_STOPPING):
                    raise
                assert trio.current_time() < deadline_s, ending
                await trio.sleep(0.2)
        yield joined


@asynccontextmanager
async def at_work(link, every_s=_WORK_EVERY_S):
    """The ledger's clerks, at a pace that their stock can last, once each has had an answer."""

    def paced(clerk):
        due_s = 0.0

        def work(now_s):
            nonlocal due_s
            if now_s >= due_s:
                due_s = now_s + every_s
                clerk.work(now_s)

        return work

    async with patiently(partial(clerks_at_work, link)) as clerks:
        for clerk in clerks:
            clerk.client.on_tick = paced(clerk)
        await until(lambda: all(clerk.confirmed_at_s for clerk in clerks))
        yield clerks


async def until_back(clerks):
    await until(lambda: all(each.client.disconnects and each.client.ready for each in clerks))


async def rest(clerks):
    for clerk in clerks:
        clerk.client.on_tick = lambda _: None
    await until(lambda: not any(clerk.client.unanswered for clerk in clerks))


async def until_saved(fleet, name, clerks):
    confirmed = {clerk.client.name: clerk.confirmed for clerk in clerks}
    await in_thread(eventually, lambda: audit_save(fleet.saved(name)) == confirmed)


async def kills(fleet, count):
    """kill -9 of the world's host, which is started again at once. Each join audits the items."""
    name, code = fleet.add_world()
    back_s, losses_ms, before, killed_s, confirmed = [], [], [], 0.0, 0
    for kill in range(count + 1):
        async with at_work(fleet.link_to(code)) as clerks:
            if before:
                losses_ms += [max(map(partial(loss_ms, killed_s=killed_s), before, clerks))]
            if kill == count:
                break
            await trio.sleep(random.uniform(0.3, 1.2))
            (victim := await in_thread(fleet.holder_of, name)).process.kill()
            killed_s = trio.current_time()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(in_thread, fleet.replace, victim)
                await until_back(clerks)
                back_s.append(trio.current_time() - killed_s)
        before = clerks
        confirmed += sum(len(clerk.confirmed_at_s) for clerk in clerks)
    return {
        "kills": len(back_s),
        "commands_confirmed": confirmed,
        "median_back_s": statistics.median(back_s),
        "longest_back_s": max(back_s),
        "largest_loss_ms": max(losses_ms),
    }


async def rolling_restart(fleet, count):
    """SIGTERM to whichever host has the world, so that every restart moves it."""
    name, code = fleet.add_world()
    back_s = []
    for _ in range(count):
        async with at_work(fleet.link_to(code)) as clerks:
            (leaver := await in_thread(fleet.holder_of, name)).process.terminate()
            stopped_s = trio.current_time()
            await until_back(clerks)
            back_s.append(trio.current_time() - stopped_s)
            assert await in_thread(leaver.wait) == 0
            await until_saved(fleet, name, clerks)
        await in_thread(fleet.replace, leaver)
    return {"restarts": count, "longest_back_s": max(back_s)}


async def freeze(fleet):
    """The frozen host wakes with commands in its sockets, and a world that is out of date."""
    name, code = fleet.add_world()
    async with AsyncExitStack() as stack:
        early = await stack.enter_async_context(at_work(fleet.link_to(code)))
        sleeper = await in_thread(fleet.holder_of, name)
        with sleeper.frozen():
            frozen_s = trio.current_time()
            await until_back(early)
            back_s = trio.current_time() - frozen_s
            await stack.aclose()
            clerks = await stack.enter_async_context(at_work(fleet.link_to(code)))
            await rest(clerks)
            await until_saved(fleet, name, clerks)
            live = audit_save(await in_thread(fleet.saved, name))
        lost = await in_thread(partial(sleeper.wait_for, "world_lost", world=name))
        assert audit_save(await in_thread(fleet.saved, name)) == live
        assert fleet.holder_of(name) not in (sleeper, None)
        assert not any(clerk.client.disconnects for clerk in clerks)
    return {"back_s": back_s, "kept_as": lost["snapshot"]}


@asynccontextmanager
async def shut_down(postgres):
    await in_thread(postgres.stop)
    try:
        yield
    finally:
        await in_thread(postgres.start)


@asynccontextmanager
async def hung(postgres):
    """Its connections stay open, and nothing answers."""
    (server := psutil.Process(postgres.process.pid)).suspend()
    with ExitStack() as thawing:
        thawing.callback(server.resume)
        for each in server.children():
            each.suspend()
            thawing.callback(each.resume)
        yield


async def outage(fleet, away_s, away=shut_down):
    """Afterwards a newcomer knocks at every host at once, and none of them may take the world."""
    name, code = fleet.add_world()
    async with at_work(fleet.link_to(code), every_s=0.2) as clerks:
        holder = await in_thread(fleet.holder_of, name)
        async with away(fleet.postgres):
            await trio.sleep(away_s)
            await in_thread(partial(holder.wait_for, "save_failed", world=name))
            during = sum(clerk.confirmed for clerk in clerks)
            await until(lambda: sum(clerk.confirmed for clerk in clerks) > during)
        returned_s = trio.current_time()
        async with trio.open_nursery() as nursery:
            others = [host for host in fleet.hosts if host is not holder]
            for number, host in enumerate(others):
                nursery.start_soon(look_in, host.link_to(code), f"Guest {number}")
            await in_thread(partial(holder.wait_for, "save_recovered", world=name))
            saving_s = trio.current_time() - returned_s
        await rest(clerks)
        confirmed = {clerk.client.name: clerk.confirmed for clerk in clerks}
        await in_thread(eventually, lambda: audit_save(fleet.saved(name)) == confirmed)
        assert not any(clerk.client.disconnects for clerk in clerks)
    assert len(fleet.logged("world_started", world=name)) == 1
    return {"away_s": away_s, "saving_again_s": saving_s, "confirmed": sum(confirmed.values())}


async def look_in(link, name):
    async with patiently(partial(playing, link, name)):
        pass


async def crowd(fleet, count):
    """Five players reach an unopened world through all the hosts at once."""
    longest_s = 0.0

    async def arrive(link, name, met):
        async with patiently(partial(playing, link, name)) as client:
            await client.wait_until(lambda: sum(p.connected for p in client.mirror.players()) == 5)
            met.append(trio.current_time())
            await until(lambda: len(met) == 5)

    for _ in range(count):
        (name, code), met, began_s = fleet.add_world(), [], trio.current_time()
        with trio.fail_after(PATIENCE_S), ungrouped():
            async with trio.open_nursery() as nursery:
                for n in range(5):
                    link = fleet.hosts[n % len(fleet.hosts)].link_to(code)
                    nursery.start_soon(arrive, link, f"Player {n}", met)
        await in_thread(eventually, partial(fleet.logged, "world_started", world=name))
        assert len(fleet.logged("world_started", world=name)) == 1
        longest_s = max(longest_s, max(met) - began_s)
    return {"worlds": count, "longest_until_all_met_s": longest_s}


async def stored_worlds(postgres, content, count, joins):
    """A host on a database of its own with this many worlds, and first joins to some of them."""
    url = new_database(postgres)
    codes = _store_worlds(url, content, count)
    began_s = time.monotonic()
    host = FleetHost(url)
    try:
        host.wait_until_ready()
        start_s, process = time.monotonic() - began_s, psutil.Process(host.process.pid)
        start = {
            "start_s": start_s,
            "start_cpu_s": sum(process.cpu_times()[:2]),
            "memory_mb": process.memory_info().rss / 1e6,
            "open_files": process.num_fds(),
        }
        assert not host.logged("world_started")
        joins_s = []
        for code in random.sample(codes, joins):
            began_s = time.monotonic()
            async with patiently(partial(playing, host.link_to(code))):
                joins_s.append(time.monotonic() - began_s)
        assert host.stop() == 0
        assert len(host.logged("world_started")) == joins
    finally:
        host.kill()
    median_s = statistics.median(joins_s)
    return {"worlds": count, **start, "median_join_s": median_s, "longest_join_s": max(joins_s)}


def _store_worlds(url, content, count):
    """In bulk, where `world create` would take a transaction or several for each."""
    with Database(url, content.fleet):
        pass
    codes = [f"{number:08}" for number in range(1, count + 1)]
    saved = new_world(content, Meta("00000000000000aa", None, False), codes[0], int(time.time()))
    with psycopg.connect(url, options="-c search_path=driftlands") as connection:
        connection.execute(
            "INSERT INTO worlds (name, counter) SELECT 'w' || n, 1 FROM generate_series(1, %s) n",
            [count],
        )
        connection.execute("INSERT INTO codes SELECT lpad(id::text, 8, '0'), id, true FROM worlds")
        with connection.cursor().copy("COPY saves FROM STDIN") as copy:
            for code in codes:
                document = to_document(replace(saved, access=Access(code)), content.config_version)
                copy.write_row((int(code), sealed(document, 1)))
    return codes
