"""The real actor tasks under their supervisor: order, sleep, crashes and the last save."""

import pytest
import trio
from msgspec.structs import replace

from actors import supervisor
from actors.combat_state import CombatState
from actors.land_lifecycle import LandLifecycle
from actors.lockstep import Lockstep
from actors.observe.events import WorldCrashed
from actors.session.delivery import Delivery
from actors.session.seats import Seats
from actors.storage.recording import changes_hash
from actors.tide_clock import TideClock
from driftlands.client.bots import Bot
from driftlands.save.reconcile import item_totals
from tests.faults.bugs import plant_half_discard
from tests.faults.ledger import CHEST, stones_stored
from tests.faults.supervised import TICK_S, supervised
from transport.records import Close

TURNS = range(8)  # a tick takes about five turns of the scheduler
FAST_TIDE = {"window_s": 8, "gap_s": 4, "preload_lead_s": 1, "eviction_grace_s": 1}
BANNED = ("ab" * 16,)


@pytest.fixture
def buggy_discard(monkeypatch):
    plant_half_discard(monkeypatch)


async def crash(rig, close=Close.HOST_STOPPING):
    client = await rig.join("Cy")
    client.discard("sand")
    await rig.until(lambda: client.close_code)
    assert client.close_code == close


async def store_a_stone(rig, ada):
    ticket = ada.store(CHEST, "stone")
    await rig.until(lambda: ticket.answered)
    assert ticket.accepted


async def ban(rig):
    await rig.world.change_access(lambda access: replace(access, banned=BANNED))


def test_the_tasks_pass_through_the_states_of_lockstep_whatever_the_scheduler_does():
    async def play():
        async with supervised(tide=FAST_TIDE) as rig:
            for seed, name in enumerate(("Ada", "Bo")):
                rig.before_step.append(Bot(await rig.join(name), seed).step)
            for _ in range(500):
                await rig.step()
        return rig

    # Trio shuffles its ready tasks afresh in every run.
    first, *others = (
        trio.run(play, clock=trio.testing.MockClock(autojump_threshold=0)) for _ in range(3)
    )
    assert all(other.drains == first.drains for other in others)
    by_hand = Lockstep(first.first_save, first.content)
    for inputs, changes in first.drains:
        assert changes_hash(by_hand.view, by_hand.tick(inputs)) == changes
    assert len({changes for _, changes in first.drains}) > 400
    assert by_hand.view.lands and by_hand.view.enemies


async def test_work_in_each_tick_does_not_stretch_the_period(autojump_clock):
    async with supervised() as rig:
        await rig.join()
        rig.flushed = lambda _: autojump_clock.jump(0.008)
        first_tick = rig.world.view.tick
        await trio.sleep(1000 * TICK_S)
        assert rig.world.view.tick - first_tick == 1000


async def test_an_empty_world_neither_ticks_nor_writes_and_a_join_catches_it_up(autojump_clock):
    async with supervised() as rig:
        await trio.sleep(60)
        assert rig.drains == []
        rig.leave(await rig.join())
        await trio.sleep(1)
        asleep, t = (len(rig.drains), rig.disk.steps), rig.world.view.t
        await trio.sleep(3600)
        assert (len(rig.drains), rig.disk.steps) == asleep
        assert (await rig.join()).mirror.t >= t + 3600


async def test_a_join_at_any_moment_of_falling_asleep_wakes_the_world(autojump_clock):
    async with supervised() as rig:
        client = await rig.join()
        for turns in TURNS:
            rig.leave(client)
            await rig.into_next_tick(turns)
            client = await rig.join()
        assert len(rig.world.view.seats) == 1


async def test_a_crowd_that_knocks_in_one_turn_does_not_fill_the_inbox(autojump_clock):
    async with supervised() as rig:
        crowd = [rig.knock(f"Guest {number}") for number in range(100)]
        await rig.until(lambda: sum(client.ready for client in crowd) == 5)
        assert [client.close_code for client in crowd].count(Close.WORLD_FULL) == 95
        assert not rig.logged(WorldCrashed)


@pytest.mark.parametrize("turns", TURNS)
@pytest.mark.parametrize("stays_awake", [True, False])
async def test_save_now_covers_an_act_at_any_moment_of_anothers_save(
    autojump_clock, turns, stays_awake
):
    async with supervised() as rig, trio.open_nursery() as nursery:
        ada = await rig.join()
        if not stays_awake:
            rig.leave(ada)
        nursery.start_soon(rig.world.save_now)
        await rig.into_next_tick(turns)
        await ban(rig)
        await rig.world.save_now()
        assert rig.on_disk().access.banned == BANNED


async def test_save_now_outlasts_a_failed_write(autojump_clock):
    async with supervised() as rig, trio.open_nursery() as nursery:

        async def free_space():
            await trio.sleep(1)
            rig.disk.full = False

        rig.disk.full = True
        nursery.start_soon(free_space)
        await ban(rig)
        await rig.world.save_now()
        assert rig.on_disk().access.banned == BANNED


async def test_an_act_whose_drain_crashes_is_saved_by_the_restarted_world(
    autojump_clock, buggy_discard
):
    async with supervised() as rig:
        (await rig.join()).discard("stone")
        await rig.step()
        await ban(rig)
        await rig.world.save_now()
        assert (rig.world.restarts, rig.on_disk().access.banned) == (1, BANNED)


async def test_a_crash_keeps_what_was_confirmed_and_nothing_half_applied(
    autojump_clock, buggy_discard
):
    async with supervised() as rig:
        ada = await rig.join()
        rig.disk.full = True  # so that the restart has only the flusher's copy to go by
        await store_a_stone(rig, ada)
        await crash(rig)
        assert "ZeroDivisionError" in rig.logged(WorldCrashed)[0].traceback
        assert (await rig.join("Cy")).mirror.carried_counts()["sand"]

        rig.disk.full = False
        await rig.world.stop()
        assert stones_stored(rig.on_disk()) == 1
        assert item_totals(rig.on_disk()) == item_totals(rig.first_save)


@pytest.mark.parametrize("turns", range(12))
async def test_a_client_that_arrives_during_a_restart_is_seated_or_told(
    autojump_clock, buggy_discard, turns
):
    async with supervised() as rig:
        (await rig.join()).discard("stone")
        await rig.step()
        await rig.into_next_tick(turns)
        bo = rig.knock("Bo")
        await rig.until(lambda: bo.ready or bo.close_code == Close.HOST_STOPPING)
        assert rig.world.restarts == 1


@pytest.mark.parametrize("turns", range(12))
async def test_a_stop_during_a_crash_saves_the_last_whole_drain(
    autojump_clock, buggy_discard, turns
):
    async with supervised() as rig:
        ada = await rig.join()
        await store_a_stone(rig, ada)
        ada.discard("stone")
        await rig.step()
        await rig.into_next_tick(turns)
        await rig.world.stop()
        assert rig.logged(WorldCrashed)
        assert stones_stored(rig.on_disk()) == 1
        assert item_totals(rig.on_disk()) == item_totals(rig.first_save)


@pytest.mark.parametrize(
    ("actor", "method"),
    [
        (TideClock, "step"),
        (CombatState, "step"),
        (LandLifecycle, "step"),
        (Seats, "keep_time"),
        (Delivery, "deliver"),
    ],
)
async def test_a_crash_in_any_actor_costs_one_restart(autojump_clock, monkeypatch, actor, method):
    def crash_once(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    async with supervised(tide=FAST_TIDE) as rig:
        ada = await rig.join()
        await store_a_stone(rig, ada)
        monkeypatch.setattr(actor, method, crash_once)
        await rig.until(lambda: ada.close_code)
        await store_a_stone(rig, await rig.join())
        await rig.world.stop()
        assert (ada.close_code, rig.world.restarts) == (Close.HOST_STOPPING, 1)
        assert stones_stored(rig.on_disk()) == 2


async def test_two_changes_of_access_at_once_both_hold(autojump_clock):
    async with supervised() as rig:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(ban, rig)
            nursery.start_soon(rig.world.change_access, lambda old: replace(old, join_code="N3W"))
        await rig.world.save_now()
        assert (rig.on_disk().access.banned, rig.on_disk().access.join_code) == (BANNED, "N3W")


async def test_crashes_far_apart_are_forgiven_but_a_loop_is_given_up(autojump_clock, buggy_discard):
    async with supervised(netcode={"max_world_restarts": 1}) as rig:
        for _ in range(3):
            await trio.sleep(rig.content.netcode.world_restart_window_s)
            await crash(rig)
        assert rig.world.admitting
        await crash(rig, Close.WORLD_FAILED)
        assert [each.restarting for each in rig.logged(WorldCrashed)] == [True, True, True, False]
        assert rig.world.failed and not rig.world.admitting


async def test_a_world_that_cannot_be_rebuilt_is_given_up(
    autojump_clock, buggy_discard, monkeypatch
):
    async with supervised() as rig:
        monkeypatch.setattr(supervisor, "reconcile", lambda *_: 1 / 0)
        await crash(rig, Close.WORLD_FAILED)
        assert len(rig.logged(WorldCrashed)) == rig.content.netcode.max_world_restarts + 1


async def test_a_world_that_was_given_up_on_a_full_disk_still_stops_and_saves(
    autojump_clock, buggy_discard
):
    async with supervised(netcode={"max_world_restarts": 0}) as rig:
        ada = await rig.join()
        rig.disk.full = True
        await store_a_stone(rig, ada)
        await crash(rig, Close.WORLD_FAILED)
        await trio.sleep(100 * rig.content.saving.retry_s)  # with nobody to read the reports
        rig.disk.full = False
        await rig.world.stop()
        assert stones_stored(rig.on_disk()) == 1


@pytest.mark.parametrize("turns", TURNS)
async def test_a_stop_at_any_moment_of_falling_asleep_does_not_wait_out_the_pause(
    autojump_clock, turns
):
    async with supervised(save={"flush_deadline_ms": 20_000}) as rig:
        ada = await rig.join()
        await store_a_stone(rig, ada)
        rig.leave(ada)
        await rig.into_next_tick(turns)
        assert stones_stored(rig.on_disk()) == 0
        with trio.fail_after(1):
            await rig.world.stop()
        assert rig.world.is_saved and stones_stored(rig.on_disk()) == 1


async def test_a_stop_in_the_middle_of_a_write_waits_for_the_one_after(autojump_clock):
    async with supervised() as rig:
        rig.write_s = 1
        await store_a_stone(rig, await rig.join())
        await rig.world.stop()
        assert stones_stored(rig.on_disk()) == 1


async def test_stopping_a_sleeping_world_writes_nothing(autojump_clock):
    async with supervised() as rig:
        steps = rig.disk.steps
        await rig.world.stop()
        assert rig.world.is_saved and rig.disk.steps == steps
