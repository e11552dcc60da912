"""The save flusher: keeps only the newest document, and writes it in a thread."""

import math
from collections.abc import Callable

import msgspec
import trio

from actors.messages import SaveReport, SaveRequest
from actors.observe.events import SaveFailed, SaveRecovered
from actors.storage.folder import WorldFolder
from driftlands.content.settings import Saving
from driftlands.save.envelope import Document
from driftlands.tide import TideState
from driftlands.world.journal import Event


class SaveFlusher:
    """`step` is `begin`, `write` and `finish` in a row; the task runs `write` in a thread."""

    def __init__(
        self,
        folder: WorldFolder,
        saving: Saving,
        on_disk: Document,
        log: Callable[[Event], None],
    ) -> None:
        self._folder, self.saving, self._log = folder, saving, log
        self.newest = on_disk
        self.error: str | None = None
        self.offered = self.durable = 0
        """How many requests have come, and how many of those the disk now covers."""
        self._being_written = 0
        self._waiting: SaveRequest | None = None
        self._waiting_since_s = self._writing_since_s = 0.0
        self._pause_until_s = -math.inf
        self._archived_s: float | None = None

    @property
    def settled(self) -> bool:
        """Whether all that was offered is on disk."""
        return self.durable == self.offered

    @property
    def is_pausing(self) -> bool:
        """Whether a request waits for its turn, which a prompt one would cut short."""
        return self._waiting is not None and not self._waiting.prompt

    @property
    def due_s(self) -> float:
        """When to write next. Changes in a burst share one write, within their deadline."""
        if self._waiting is None:
            return math.inf
        return -math.inf if self._waiting.prompt else self._pause_until_s

    def offer(self, request: SaveRequest, now_s: float) -> None:
        if self._waiting is None:
            self._waiting_since_s = now_s
        elif self._waiting.prompt:
            request = msgspec.structs.replace(request, prompt=True)
        self._waiting, self.newest = request, request.document
        self.offered += 1

    def step(self, now_s: float) -> SaveReport | None:
        if now_s < self.due_s:
            return None
        request, archive = self.begin(now_s)
        return self.finish(request, self.write(request, archive), now_s)

    def begin(self, now_s: float) -> tuple[SaveRequest, bool]:
        """Take the waiting request, and say whether an archive is due too."""
        assert self._waiting is not None
        request, self._waiting = self._waiting, None
        self._being_written, self._writing_since_s = self.offered, self._waiting_since_s
        # Half the deadline is for gathering changes, and half is for the disk.
        self._pause_until_s = now_s + self.saving.flush_deadline_ms / 2000
        if self._archived_s is None:
            self._archived_s = now_s
        archive = now_s - self._archived_s >= self.saving.archive_every_s
        if archive:
            self._archived_s = now_s
        return request, archive

    def write(self, request: SaveRequest, archive: bool) -> str | None:
        """The blocking part. Returns what went wrong, if anything did."""
        try:
            self._folder.write(request.document)
            if archive:
                tide = msgspec.json.decode(request.document.tables["tide"], type=TideState)
                self._folder.archive(tide.last_good_t, "hourly")
        except OSError as error:
            return error.strerror or str(error)
        except Exception as error:  # one world's folder must never end the others
            return f"{type(error).__name__}: {error}"
        return None

    def finish(self, request: SaveRequest, error: str | None, now_s: float) -> SaveReport:
        if error is None:
            self.durable = self._being_written
        else:
            self._waiting = self._waiting or msgspec.structs.replace(request, prompt=False)
            self._waiting_since_s = self._writing_since_s
            self._pause_until_s = now_s + self.saving.retry_s
        return self.report(None if error else request.tick, error, now_s)

    def report(self, durable_tick: int | None, error: str | None, now_s: float) -> SaveReport:
        if error != self.error:
            self._log(SaveFailed(error) if error else SaveRecovered())
        self.error = error
        return SaveReport(durable_tick, error, now_s - self._writing_since_s)


async def run(
    flusher: SaveFlusher,
    inbox: trio.MemoryReceiveChannel[SaveRequest],
    tell: Callable[[SaveReport], None],
) -> None:
    """The inbox is emptied even while a write is stuck, so that no sender ever finds it full."""
    waiting = trio.CancelScope()
    own_thread = trio.CapacityLimiter(1)  # trio's shared pool could fill with others' stuck writes

    async def take_requests() -> None:
        async for request in inbox:
            flusher.offer(request, trio.current_time())
            waiting.deadline = flusher.due_s

    async def complain_if_stuck() -> None:
        await trio.sleep(flusher.saving.lazy_flush_s)
        tell(flusher.report(None, "the disk is not answering", trio.current_time()))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(take_requests)
        while True:
            with trio.CancelScope(deadline=flusher.due_s) as waiting:
                await trio.sleep_forever()
            request, archive = flusher.begin(trio.current_time())
            async with trio.open_nursery() as watch:
                watch.start_soon(complain_if_stuck)
                error = await trio.to_thread.run_sync(
                    flusher.write, request, archive, abandon_on_cancel=True, limiter=own_thread
                )
                watch.cancel_scope.cancel()
            tell(flusher.finish(request, error, trio.current_time()))
