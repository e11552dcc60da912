"""The flusher's task on a fake clock, with a fake disk whose writes take as long as a test says."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import trio

from actors import save_flusher
from actors.messages import SaveRequest
from actors.observe.events import SaveFailed, SaveRecovered
from actors.storage.folder import WorldFolder
from driftlands.save.envelope import Document
from driftlands.sim.disk import FakeDisk
from tests.faults.fake_time import without_threads
from tests.support.stage import START_UTC, content_with

SAVING = content_with().saving
DEADLINE_S = SAVING.flush_deadline_ms / 1000
TICK_S = 0.02


def document_of(tick):
    return Document(1, {"tick": b"%d" % tick})


class Bench:
    def __init__(self):
        self.disk, self.log, self.reports = FakeDisk(), [], []
        self.write_s = 0.005
        self.folder = WorldFolder(Path("world"), self.disk)
        with self.folder.lock():
            self.folder.write(document_of(0))
        self.flusher = save_flusher.SaveFlusher(
            self.folder,
            SAVING,
            document_of(0),
            self.reports.append,
            clock=trio.current_time,
            read_utc=lambda: START_UTC + int(trio.current_time()),
            log=self.log.append,
        )
        self.to_flusher, self.inbox = trio.open_memory_channel(1)

    def offer(self, tick, prompt=False):
        self.to_flusher.send_nowait(SaveRequest(tick, document_of(tick), prompt))

    def tick_on_disk(self):
        return int(self.folder.load(repair=False).document.tables["tick"])

    def archives(self):
        return [each.name for each in self.folder.candidates() if "play" in each.name]


@asynccontextmanager
async def flushing():
    bench = Bench()
    with without_threads(lambda: bench.write_s):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(save_flusher.run, bench.flusher, bench.inbox)
            yield bench
            nursery.cancel_scope.cancel()


@pytest.mark.parametrize("share_of_deadline", [0.01, 0.25, 0.49])
async def test_a_change_on_every_tick_is_durable_within_the_deadline(
    autojump_clock, share_of_deadline
):
    deadline_ticks = round(DEADLINE_S / TICK_S)
    async with flushing() as bench:
        bench.write_s = share_of_deadline * DEADLINE_S
        for tick in range(1, 201):
            assert bench.tick_on_disk() >= tick - deadline_ticks
            bench.offer(tick)
            await trio.sleep(TICK_S)
    assert max(report.lag_s for report in bench.reports) <= DEADLINE_S
    assert len(bench.reports) <= 200 * TICK_S / (DEADLINE_S / 2) + 1  # changes share writes


async def test_a_prompt_request_skips_the_pause_even_when_a_newer_one_replaces_it(autojump_clock):
    async with flushing() as bench:
        bench.write_s = 0.05
        for tick in (1, 2, 3):
            bench.offer(tick, prompt=tick == 2)
            await trio.sleep(0.01)
        await trio.sleep(2 * bench.write_s)
        assert [report.durable_tick for report in bench.reports] == [1, 3]


async def test_nothing_is_written_while_nothing_changes(autojump_clock):
    async with flushing() as bench:
        bench.offer(1)
        await trio.sleep(1)
        steps = bench.disk.steps
        await trio.sleep(2 * SAVING.archive_every_s)
        assert bench.disk.steps == steps


async def test_a_full_disk_is_retried_and_logged_once_and_then_gets_the_newest(autojump_clock):
    async with flushing() as bench:
        bench.disk.full = True
        bench.offer(1)
        await trio.sleep(2.5 * SAVING.retry_s)
        bench.offer(2)
        assert [report.durable_tick for report in bench.reports] == [None] * 3
        assert bench.tick_on_disk() == 0

        bench.disk.full = False
        await trio.sleep(SAVING.retry_s)
        assert bench.tick_on_disk() == 2
    assert list(map(type, bench.log)) == [SaveFailed, SaveRecovered]
    assert bench.reports[-1].lag_s >= 3 * SAVING.retry_s  # counted from the oldest change


async def test_a_stuck_write_is_reported_and_never_fills_the_inbox(autojump_clock):
    async with flushing() as bench:
        bench.write_s = 2 * SAVING.lazy_flush_s
        for tick in range(1, 101):
            bench.offer(tick)
            await trio.sleep(1.5 * SAVING.lazy_flush_s / 100)
        assert bench.log == [SaveFailed("the disk is not answering")]

        bench.write_s = 0
        await trio.sleep(SAVING.lazy_flush_s)
    assert [report.durable_tick for report in bench.reports] == [None, 1, 100]
    assert bench.log[1:] == [SaveRecovered()]


async def test_each_write_gets_its_full_time_and_each_that_sticks_is_reported(autojump_clock):
    async with flushing() as bench:
        for tick, share in enumerate((0.9, 0.9, 3, 0.9, 3), 1):
            bench.write_s = share * SAVING.lazy_flush_s
            bench.offer(tick)
            await trio.sleep(bench.write_s + TICK_S)
        await trio.sleep(3 * SAVING.lazy_flush_s)
    assert [report.durable_tick for report in bench.reports] == [1, 2, None, 3, 4, None, 5]


async def test_a_bug_in_a_write_is_a_failed_save_and_not_a_crash(autojump_clock):
    async with flushing() as bench:
        bench.disk.sync_file = lambda path: 1 / 0
        bench.offer(1)
        await trio.sleep(1)
    assert bench.log == [SaveFailed("ZeroDivisionError: division by zero")]


async def test_a_snapshot_is_taken_every_few_minutes_of_play(autojump_clock):
    async with flushing() as bench:
        for quarter in range(10):
            bench.offer(quarter + 1)
            await trio.sleep(SAVING.archive_every_s / 4 + 1)
            assert len(bench.archives()) == quarter // 4
