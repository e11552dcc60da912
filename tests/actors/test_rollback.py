"""A running world is rolled back, whatever else is happening to it."""

import contextlib

import pytest
import trio
from msgspec.structs import replace

from actors.session.delivery import Delivery
from actors.storage.store import Found
from actors.tide_clock import TideClock
from driftlands.errors import UserError
from driftlands.save.writer import to_document
from tests.actors.test_supervisor import BANNED, TURNS, ban, store_a_stone
from tests.faults.ledger import CHEST, stones_stored
from tests.faults.supervised import supervised
from transport.records import Close


def find(rig, name):
    return rig.folder.find(name, rig.read_utc())


async def one_stone_and_then_another(rig):
    """Ada, and the snapshot from between the two."""
    ada = await rig.join()
    await store_a_stone(rig, ada)
    past = find(rig, await rig.world.keep_snapshot("play"))
    await store_a_stone(rig, ada)
    return ada, past


def stones_in_play(rig):
    (chest,) = rig.world.view.chests.values()
    return sum(stack.count for stack in chest.stacks if stack.item == "stone")


@pytest.mark.parametrize("asleep", [False, True])
async def test_a_rollback_can_itself_be_undone_and_keeps_bans_and_time(autojump_clock, asleep):
    async with supervised() as rig:
        ada, past = await one_stone_and_then_another(rig)
        await ban(rig)
        if asleep:
            rig.leave(ada)
        await trio.sleep(3)
        t = rig.world.view.t
        kept = await rig.world.roll_back(past)
        await rig.world.save_now()
        assert (stones_stored(rig.on_disk()), rig.on_disk().access.banned) == (1, BANNED)
        assert rig.world.view.t >= t and rig.world.restarts == 0
        assert asleep or ada.close_code == Close.HOST_STOPPING

        await rig.world.roll_back(find(rig, kept))
        await rig.world.save_now()
        assert stones_in_play(rig) == 2
        assert [deed.kind for deed in rig.folder.history()] == ["store"] * 2 + ["rollback"] * 2


@pytest.mark.parametrize("turns", TURNS)
async def test_all_that_was_confirmed_is_in_the_snapshot_of_the_present(autojump_clock, turns):
    async with supervised() as rig:
        ada, past = await one_stone_and_then_another(rig)
        ticket = ada.store(CHEST, "stone")
        await rig.step()
        await rig.into_next_tick(turns)
        await rig.world.roll_back(find(rig, await rig.world.roll_back(past)))
        assert ticket.accepted and stones_in_play(rig) == 3


async def test_a_crash_just_after_a_rollback_does_not_undo_it(autojump_clock, monkeypatch):
    def crash_once(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    async with supervised() as rig:
        _, past = await one_stone_and_then_another(rig)
        await rig.world.roll_back(past)
        monkeypatch.setattr(TideClock, "step", crash_once)
        rig.knock()
        await rig.until(lambda: rig.world.restarts)
        assert stones_in_play(rig) == 1


@pytest.mark.parametrize("attempt", range(8))  # trio picks whether the crash or the halt is first
async def test_a_crash_too_many_in_a_rollbacks_last_tick_ends_the_world(
    autojump_clock, monkeypatch, attempt
):
    def crash_once(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    async with supervised(netcode={"max_world_restarts": 0}) as rig:
        _, past = await one_stone_and_then_another(rig)
        monkeypatch.setattr(Delivery, "deliver", crash_once)
        await rig.world.roll_back(past)
        await trio.sleep(1)
        latecomer = rig.knock("Bo")
        await rig.until(lambda: latecomer.close_code or latecomer.ready)
        assert rig.world.failed and latecomer.close_code == Close.WORLD_FAILED


async def test_on_a_full_disk_the_present_is_not_overwritten_until_it_is_kept(autojump_clock):
    async with supervised() as rig, trio.open_nursery() as nursery:
        _, past = await one_stone_and_then_another(rig)
        await rig.world.save_now()
        rig.disk.full = True
        nursery.start_soon(rig.world.roll_back, past)
        await trio.sleep(5)
        assert (stones_in_play(rig), stones_stored(rig.on_disk())) == (1, 2)
        rig.disk.full = False
        await rig.world.save_now()
        assert stones_stored(rig.on_disk()) == 1 and find(rig, "rollback")


async def test_a_snapshot_of_another_world_is_refused_and_disturbs_nobody(autojump_clock):
    async with supervised() as rig:
        ada = await rig.join()
        other = replace(rig.first_save, meta=replace(rig.first_save.meta, seed="f" * 16))
        with pytest.raises(UserError, match="another world"):
            await rig.world.roll_back(Found("x", 0, to_document(other, rig.content.config_version)))
        await store_a_stone(rig, ada)


async def test_a_bug_in_opening_a_snapshot_is_a_refusal_too(autojump_clock, monkeypatch):
    async with supervised() as rig:
        ada, past = await one_stone_and_then_another(rig)
        monkeypatch.setattr("actors.supervisor.rolled_back", lambda *_: 1 / 0)
        with pytest.raises(UserError, match="ZeroDivisionError"):
            await rig.world.roll_back(past)
        await store_a_stone(rig, ada)


@pytest.mark.parametrize("rival", ["stop", "rollback"])
async def test_a_rollback_that_meets_a_stop_or_another_is_done_or_refused(autojump_clock, rival):
    done = []

    async def roll_back():
        with contextlib.suppress(UserError):
            done.append(await rig.world.roll_back(past))

    async with supervised() as rig:
        _, past = await one_stone_and_then_another(rig)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(roll_back)
            nursery.start_soon(rig.world.stop if rival == "stop" else roll_back)
        await rig.world.stop()
        assert (len(done), stones_stored(rig.on_disk())) == ((0, 2) if rival == "stop" else (1, 1))
