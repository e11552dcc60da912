"""The save flusher: keeps only the newest document, and writes it in a thread."""

import math
from collections import deque
from collections.abc import Callable

import msgspec
import trio

from actors.messages import Reply, SaveReport, SaveRequest, ToFlusher, WhenSaved
from actors.observe.events import SaveFailed, SaveRecovered
from actors.storage.folder import WorldFolder
from driftlands.content.settings import Saving
from driftlands.save.envelope import Document
from driftlands.tide import TideState
from driftlands.world.journal import Event


class SaveFlusher:
    """At `due_s` its driver calls `begin`, `write` and `finish`. `tell` gets how each went."""

    def __init__(
        self,
        folder: WorldFolder,
        saving: Saving,
        on_disk: Document,
        tell: Callable[[SaveReport], None],
        *,
        clock: Callable[[], float],
        log: Callable[[Event], None],
    ) -> None:
        self._folder, self.saving = folder, saving
        self._tell, self._clock, self._log = tell, clock, log
        self.newest = on_disk
        self.error: str | None = None
        self._offered = self._durable = 0
        """How many requests have come, and how many of those the disk now covers."""
        self._being_written = 0
        self._askers: deque[tuple[int, Reply[None]]] = deque()
        self._waiting: SaveRequest | None = None
        self._waiting_since_s = self._writing_since_s = 0.0
        self._pause_until_s = -math.inf
        self._archived_s: float | None = None

    @property
    def due_s(self) -> float:
        """When to write next. Changes in a burst share one write, within their deadline."""
        if self._waiting is None:
            return math.inf
        return -math.inf if self._waiting.prompt else self._pause_until_s

    def step(self, message: ToFlusher) -> None:
        match message:
            case SaveRequest():
                self._offer(message)
            case WhenSaved(reply):
                self._askers.append((self._offered, reply))
                if self._waiting:
                    self._waiting = msgspec.structs.replace(self._waiting, prompt=True)
                self._answer()

    def _offer(self, request: SaveRequest) -> None:
        if self._waiting is None:
            self._waiting_since_s = self._clock()
        elif self._waiting.prompt:
            request = msgspec.structs.replace(request, prompt=True)
        self._waiting, self.newest = request, request.document
        self._offered += 1

    def _answer(self) -> None:
        while self._askers and self._askers[0][0] <= self._durable:
            self._askers.popleft()[1](None)

    def begin(self, now_s: float) -> tuple[SaveRequest, bool]:
        """Take the waiting request, and say whether an archive is due too."""
        assert self._waiting is not None
        request, self._waiting = self._waiting, None
        self._being_written, self._writing_since_s = self._offered, self._waiting_since_s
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

    def finish(self, request: SaveRequest, error: str | None, now_s: float) -> None:
        if error is None:
            self._durable = self._being_written
            self._answer()
        else:
            self._waiting = self._waiting or msgspec.structs.replace(request, prompt=False)
            self._waiting_since_s = self._writing_since_s
            self._pause_until_s = now_s + self.saving.retry_s
        self.report(None if error else request.tick, error, now_s)

    def report(self, durable_tick: int | None, error: str | None, now_s: float) -> None:
        if error != self.error:
            self._log(SaveFailed(error) if error else SaveRecovered())
        self.error = error
        self._tell(SaveReport(durable_tick, error, now_s - self._writing_since_s))


async def run(flusher: SaveFlusher, inbox: trio.MemoryReceiveChannel[ToFlusher]) -> None:
    """The inbox is emptied even while a write is stuck, so that no sender ever finds it full."""
    waiting = trio.CancelScope()
    own_thread = trio.CapacityLimiter(1)  # trio's shared pool could fill with others' stuck writes

    async def take_messages() -> None:
        async for message in inbox:
            flusher.step(message)
            waiting.deadline = flusher.due_s

    async def complain_if_stuck() -> None:
        await trio.sleep(flusher.saving.lazy_flush_s)
        flusher.report(None, "the disk is not answering", trio.current_time())

    async with trio.open_nursery() as nursery:
        nursery.start_soon(take_messages)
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
            flusher.finish(request, error, trio.current_time())
