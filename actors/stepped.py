"""A world stepped by hand, with no event loop: for the simulator, balance runs and tests."""

import math
from collections.abc import Callable
from typing import Any

import trio

from actors import messages as m
from actors.session.connection import Link
from actors.storage.store import Store
from actors.wiring import Step, Wiring
from driftlands.content.model import Content
from driftlands.save.tables import SavedWorld


class SteppedWorld(Wiring):
    """`on_flush` is shown each drain once it is delivered, and `watch` each message before it is.

    An actor's crash is raised to the caller, unless it is `forgiven`: then the world restarts.
    """

    def __init__(
        self,
        saved: SavedWorld,
        content: Content,
        folder: Store,
        *,
        on_flush: Callable[[m.Flush], None] = lambda flush: None,
        watch: Callable[[object], None] = lambda message: None,
        forgiven: tuple[type[Exception], ...] = (),
        **surroundings: Any,
    ) -> None:
        super().__init__(saved, content, folder, **surroundings)
        self._on_flush, self._watch, self._forgiven = on_flush, watch, forgiven

    @property
    def is_awake(self) -> bool:
        return self.ticker.due_s < math.inf

    def connect(self, link: Link) -> None:
        self.tell_session(m.Connect(link))

    def tell_session(self, message: m.ToSession) -> None:
        self.inboxes.session.post(message)
        self.settle()

    def tick(self) -> None:
        """One whole tick, now, whether or not it is due and the world awake."""
        if not self.is_awake:
            self.inboxes.commit.post(m.Wake())
            self.settle()
        self.ticker.begin(self.clock())
        self.settle()

    def run_due_ticks(self, now_s: float) -> None:
        """None if the world is asleep, and many after a stall."""
        self.settle()
        while self.ticker.due_s <= now_s:
            self.ticker.begin(self.clock())
            self.settle()

    def write(self, now_s: float) -> None:
        """Make the save that is due, if one is. It takes no time."""
        flusher = self.flusher
        if now_s >= flusher.due_s:
            request, extras = flusher.begin(now_s)
            flusher.finish(request, flusher.write(request, extras), now_s)
            self.settle()

    def settle(self) -> None:
        """Give each actor its messages, until none has any."""
        is_busy = True
        while is_busy:
            is_busy = False
            for inbox, step in self.steps.items():
                while (message := _next_in(inbox.messages)) is not None:
                    is_busy = True
                    self._hand_over(message, step)

    def _hand_over(self, message: object, step: Step) -> None:
        if isinstance(message, m.Crashed) and not isinstance(message.error, self._forgiven):
            raise message.error
        self._watch(message)
        step(message)
        if isinstance(message, m.TimedFlush):
            self._on_flush(message.flush)


def _next_in(messages: trio.MemoryReceiveChannel[object]) -> object:
    try:
        return messages.receive_nowait()
    except trio.WouldBlock:
        return None
