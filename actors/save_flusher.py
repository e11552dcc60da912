"""The save flusher: keeps only the newest document, and writes it in a thread."""

import math
from collections import deque
from collections.abc import Callable

import msgspec
import trio

from actors.messages import KeepSnapshot, Reply, SaveReport, SaveRequest, ToFlusher, WhenSaved
from actors.observe.events import SaveFailed, SaveRecovered
from actors.storage.store import Store
from actors.undo_trail import Extras, UndoTrail
from driftlands.content.settings import Saving
from driftlands.save.envelope import Document
from driftlands.world.journal import Loggable


class SaveFlusher:
    """At `due_s` its driver calls `begin`, `write` and `finish`. `tell` gets how each went."""

    def __init__(
        self,
        store: Store,
        saving: Saving,
        on_disk: Document,
        tell: Callable[[SaveReport], None],
        *,
        clock: Callable[[], float],
        read_utc: Callable[[], int],
        log: Callable[[Loggable], None],
    ) -> None:
        self._store, self.saving = store, saving
        self._trail = UndoTrail(saving.archive_every_s, clock, read_utc)
        self._extras = Extras()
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
        self._newest_tick = 0

    @property
    def due_s(self) -> float:
        """When to write next. Changes in a burst share one write, within their deadline."""
        if self._waiting is None:
            return math.inf
        return -math.inf if self._waiting.prompt else self._pause_until_s

    def step(self, message: ToFlusher) -> None:
        match message:
            case SaveRequest():
                self._trail.note(message.deeds, before=self.newest)
                self._offer(message)
            case WhenSaved(reply):
                self._askers.append((self._offered, reply))
                if self._waiting:
                    self._waiting = msgspec.structs.replace(self._waiting, prompt=True)
                self._answer()
            case KeepSnapshot(reason, reply):
                self._trail.ask(self.newest, reason, reply)
                self._offer(SaveRequest(self._newest_tick, self.newest, prompt=True))

    def _offer(self, request: SaveRequest) -> None:
        if self._waiting is None:
            self._waiting_since_s = self._clock()
        elif self._waiting.prompt:
            request = msgspec.structs.replace(request, prompt=True)
        self._waiting, self.newest, self._newest_tick = request, request.document, request.tick
        self._offered += 1

    def _answer(self) -> None:
        while self._askers and self._askers[0][0] <= self._durable:
            self._askers.popleft()[1](None)

    def begin(self, now_s: float) -> tuple[SaveRequest, Extras]:
        """Take the waiting request, and what is to be written with it."""
        assert self._waiting is not None
        request, self._waiting = self._waiting, None
        self._being_written, self._writing_since_s = self._offered, self._waiting_since_s
        # Half the deadline is for gathering changes, and half is for the disk.
        self._pause_until_s = now_s + self.saving.flush_deadline_ms / 2000
        self._extras = self._trail.begin(request.document)
        return request, self._extras

    def write(self, request: SaveRequest, extras: Extras) -> str | None:
        """The blocking part. Returns what went wrong, if anything did."""
        try:
            extras.write_around(request.document, self._store)
        except OSError as error:
            return error.strerror or str(error)
        except Exception as error:  # one world's folder must never end the others
            return f"{type(error).__name__}: {error}"
        return None

    def finish(self, request: SaveRequest, error: str | None, now_s: float) -> None:
        self._trail.finish(self._extras)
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
    waiting, patience = trio.CancelScope(), trio.CancelScope()
    own_thread = trio.CapacityLimiter(1)  # trio's shared pool could fill with others' stuck writes

    async def take_messages() -> None:
        async for message in inbox:
            flusher.step(message)
            waiting.deadline = flusher.due_s

    async def complain_if_stuck() -> None:
        nonlocal patience
        while True:
            with patience:
                await trio.sleep_forever()
            if patience.deadline < math.inf:  # or else the write ended just in time
                flusher.report(None, "the disk is not answering", trio.current_time())
            patience = trio.CancelScope()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(take_messages)
        nursery.start_soon(complain_if_stuck)
        while True:
            with trio.CancelScope(deadline=flusher.due_s) as waiting:
                await trio.sleep_forever()
            request, extras = flusher.begin(trio.current_time())
            patience.deadline = trio.current_time() + flusher.saving.lazy_flush_s
            error = await trio.to_thread.run_sync(
                flusher.write, request, extras, abandon_on_cancel=True, limiter=own_thread
            )
            patience.deadline = math.inf
            flusher.finish(request, error, trio.current_time())
