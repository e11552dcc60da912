"""One writer. Time is moved by editing the hosts' rows, so that nothing here waits for a lease."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.fleet import world as world_module
from driftlands.fleet.collection import DatabaseCollection
from driftlands.fleet.database import Database, DatabaseFailed
from driftlands.fleet.keeper import Keeper
from driftlands.fleet.leases import LeaseLost, Member, lock_and_check
from driftlands.save.history import Deed
from tests.fleet.test_storage import NOW, document
from tests.support.fleet import PATIENT, sql
from tests.support.loopback import until
from tests.support.operating import CONTENT


@pytest.fixture
def database(url):
    with Database(url, PATIENT) as opened:
        yield opened


def joined(database):
    """A host that has been in touch for long."""
    member = Member(database)
    member.beat()
    database.query("UPDATE hosts SET in_touch_since = now() - interval '1 hour'")
    return DatabaseCollection(database, member)


def fall_silent(database, *hosts):
    database.query(
        "UPDATE hosts SET seen_at = now() - interval '1 hour', lapses_at = now() - interval '1 s'"
        " WHERE id = ANY(%s)",
        [[host.member.id for host in hosts]],
    )


@pytest.fixture
def first(database):
    return joined(database)


@pytest.fixture
def second(database):
    return joined(database)


@pytest.fixture
def cove(first):
    with (store := first.create("cove")).lock():
        store.write(document("Ada"))
        yield store


WRITES = {
    "save": lambda store: store.write(document("Stale")),
    "snapshot": lambda store: store.keep(document("Stale"), NOW, "play"),
    "history": lambda store: store.add_history([Deed(NOW, "take")]),
    "settings": lambda store: store.write_part("settings", b"{}"),
}


def contents(store):
    return store.load().document, store.candidates(), store.history(), store.read_part("settings")


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
@pytest.mark.parametrize("is_fenced", [True, False])
def test_only_the_fence_keeps_a_host_that_lost_its_lease_from_writing(
    database, first, second, cove, write, is_fenced, monkeypatch
):
    fall_silent(database, first)
    with (successor := second.world("cove")).lock():
        successor.write(document("Ada", "Bo"))
        before = contents(successor)
        if is_fenced:
            with pytest.raises((LeaseLost, UserError), match="another host has taken"):
                write(cove)
        else:
            monkeypatch.setattr(world_module, "lock_and_check", lambda *_: 99)
            write(cove)
        assert (contents(successor) == before) == is_fenced
        assert first.member.beat() == {}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_host_that_has_given_a_world_up_writes_nothing(first, cove, write):
    first.member.give_up(cove.lease)
    with pytest.raises((LeaseLost, UserError), match="another host has taken"):
        write(cove)


def test_a_number_that_a_restored_database_gives_again_makes_no_second_writer(
    database, first, second, cove
):
    database.query("UPDATE worlds SET holder = NULL, lease = lease - 1")
    with (successor := second.world("cove")).lock():
        assert successor.lease.number == cove.lease.number
        with pytest.raises(LeaseLost):
            cove.write(document("Stale"))
        first.member.give_up(cove.lease)
        successor.write(document("Ada", "Bo"))


async def test_a_host_renews_its_leases_while_all_of_trios_threads_are_taken(database, first):
    fall_silent(database, first)
    keeper = Keeper(first, SimpleNamespace(content=CONTENT, worlds={}), lambda: True, print)
    (shared := trio.to_thread.current_default_thread_limiter()).total_tokens = 1
    async with shared, trio.open_nursery() as nursery:
        nursery.start_soon(keeper.run, database)
        await until(lambda: database.query("SELECT 1 FROM hosts WHERE lapses_at > now()"))
        nursery.cancel_scope.cancel()


def test_what_it_could_not_save_is_kept_but_never_chosen_unasked(database, first, second, cove):
    fall_silent(database, first)
    with (successor := second.world("cove")).lock():
        start = successor.archive(NOW - 60, "start")
        assert cove.keep_unsaved(NOW) is None
        with pytest.raises(LeaseLost):
            cove.write(document("Stale"))
        kept = cove.keep_unsaved(NOW)
        assert successor.load().document == document("Ada")
        assert successor.find("0s", NOW).name == start
        assert successor.find("unsaved", NOW) == (kept, NOW, document("Stale"))


def test_a_live_lease_is_not_taken_and_one_given_up_is_at_once(database, first, cove):
    newcomer = Member(database)
    newcomer.beat()
    assert joined(database).member.take("cove") is None
    first.member.leave()
    assert newcomer.take("cove").number > cove.lease.number


def test_after_an_outage_the_holder_renews_and_nobody_takes_over(database, first, second, cove):
    fall_silent(database, first, second)
    assert second.member.take("cove") is None
    second.member.beat()
    assert second.member.take("cove") is None
    cove.write(document("Ada", "Bo"))
    assert first.member.beat() == {"cove": cove.lease}


def test_of_many_who_reach_for_a_lapsed_lease_one_gets_it(database, first, cove):
    rivals, ready = [joined(database).member for _ in range(4)], threading.Barrier(4)
    fall_silent(database, first)
    with ThreadPoolExecutor(4) as threads:
        taken = list(threads.map(lambda rival: (ready.wait(), rival.take("cove"))[1], rivals))
    assert sum(lease is not None for lease in taken) == 1


def test_a_host_frozen_in_mid_write_does_not_block_its_successor(
    url, database, first, second, cove
):
    fall_silent(database, first)
    with Database(url, replace(PATIENT, lease_s=2)) as frozen, pytest.raises(DatabaseFailed):  # noqa: SIM117
        with frozen.transaction() as connection:
            lock_and_check(connection, cove.lease)
            connection.execute("DELETE FROM saves")
            assert second.member.take("cove")
    assert cove.load().document == document("Ada")


def test_a_join_code_is_one_worlds_and_a_failed_creation_frees_its_name(first, cove):
    with (copy := first.create("copy")).lock(), pytest.raises(OSError, match="same join code"):
        copy.write(document())
    assert first.names() == ["cove"]
    first.create("copy")


def test_a_damaged_save_is_refused_and_a_snapshot_restores_it(url, cove):
    past = cove.archive(NOW, "start")
    sql(url, "UPDATE driftlands.saves SET data = substr(data, 1, 99)")
    with pytest.raises(UserError, match="world restore"):
        cove.load()
    cove.restore(past, NOW)
    assert cove.load().document == document("Ada")
