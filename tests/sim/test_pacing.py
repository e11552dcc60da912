"""Work never stretches the tick, and a stall is caught up on only so far."""

import math
from itertools import pairwise

import pytest
import trio
import trio.testing

from actors.observe.events import TicksSkipped
from actors.pacing import Alarm, Pacer
from driftlands.sim.scenario import START_UTC
from tests.faults.supervised import supervised

WORK_S = 0.008


@pytest.mark.parametrize("start_s", [0.001, 86_400 * 90 + 0.013])
def test_an_hour_with_8_ms_of_work_in_each_tick_is_180_000_ticks(hurried, start_s):
    pacer, now_s, ticks, skipped = Pacer(hurried.netcode), start_s, 0, 0
    pacer.start(now_s)
    while True:
        skipped += pacer.advance(now_s)
        now_s = max(now_s, pacer.due_s)
        if now_s > start_s + 3600:
            break
        ticks, now_s = ticks + 1, now_s + WORK_S

    assert (ticks, skipped) == (180_000, 0)


def run_the_loop(seconds, work_s):
    """When each tick of the real loop began, and its log. `work_s(tick)` is how long one takes."""
    began_s, log, clock = [], [], trio.testing.MockClock(autojump_threshold=0)

    def read_utc():
        began_s.append(trio.current_time())
        clock.jump(work_s(len(began_s)))
        return START_UTC

    async def main():
        async with supervised() as rig:
            rig.read_utc = read_utc
            rig.knock()
            await trio.sleep_until(seconds + 0.001)
        log.extend(rig.logged(TicksSkipped))

    trio.run(main, clock=clock)
    return began_s, log


def test_the_real_loop_keeps_to_its_deadlines_with_8_ms_of_work():
    began_s, log = run_the_loop(20, lambda tick: WORK_S)

    assert began_s == pytest.approx([tick / 50 for tick in range(1, 1001)])
    assert log == []


def stalled_once(stall_s):
    began_s, log = run_the_loop(5, lambda tick: stall_s if tick == 50 else 0)
    in_a_burst = sum(earlier == later for earlier, later in pairwise(began_s))
    return len(began_s), in_a_burst, log


def test_a_short_stall_is_caught_up_in_full():
    assert stalled_once(0.11) == (250, 4, [])


def test_catching_up_after_a_long_stall_is_capped_and_logged(hurried):
    cap = hurried.netcode.max_catch_up_ticks
    skipped = 100 - cap - 1  # a hundred fell due, and the newest is not late

    assert stalled_once(2.01) == (250 - skipped, cap, [TicksSkipped(skipped)])


def test_a_host_that_is_always_behind_logs_its_skipped_ticks_every_ten_seconds():
    began_s, log = run_the_loop(25, lambda tick: 0.04)

    assert len(log) == 3
    assert log[-1].count == pytest.approx(10 / 0.04, abs=2)
    assert len(began_s) == pytest.approx(25 / 0.04, abs=2)


class Sleeper:
    def __init__(self, alarm, due_s):
        self.due_s, self.began_s = due_s, []
        alarm.set(self)

    def begin(self, now_s):
        self.began_s.append(now_s)


async def test_one_alarm_begins_each_tick_once_and_on_time_unless_it_is_called_off(autojump_clock):
    alarm = Alarm()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(alarm.run)
        await trio.testing.wait_all_tasks_blocked()
        dues_s = [2, *[1] * 20, 0]
        closed, halted, *others = [Sleeper(alarm, due_s) for due_s in (0.5, 1, *dues_s)]
        alarm.unset(closed)
        halted.due_s = math.inf
        await trio.sleep(9)
        nursery.cancel_scope.cancel()

    assert [each.began_s for each in others] == [[due_s] for due_s in dues_s]
    assert closed.began_s == halted.began_s == []


async def test_a_tick_that_is_called_off_during_an_earlier_wave_does_not_begin(autojump_clock):
    alarm = Alarm()
    first, *others, closed, halted = [Sleeper(alarm, 1) for _ in range(9)]

    def call_off(now_s):
        alarm.unset(closed)
        halted.due_s = math.inf

    first.begin = call_off
    with trio.move_on_after(9):
        await alarm.run()

    assert [each.began_s for each in others] == [[1]] * 6
    assert closed.began_s == halted.began_s == []


async def test_worlds_that_are_always_behind_take_turns_and_let_other_tasks_run():
    alarm, turns = Alarm(), []

    class Behind(Sleeper):
        def begin(self, now_s):
            super().begin(now_s)
            alarm.set(self)

    worlds = [Behind(alarm, trio.current_time()) for _ in range(10)]
    async with trio.open_nursery() as nursery:
        nursery.start_soon(alarm.run)
        for _ in range(100):
            await trio.lowlevel.checkpoint()
            turns.append([len(each.began_s) for each in worlds])
        nursery.cancel_scope.cancel()

    assert min(turns[-1]) > 10
    assert all(max(ticks) - min(ticks) <= 1 for ticks in turns)
