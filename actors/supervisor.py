"""The supervisor: builds a world's deciding actors, builds them again after a crash, and stops."""

import traceback
from collections import deque
from collections.abc import Callable

from actors import messages as m
from actors.inboxes import Inboxes
from actors.lockstep import Lockstep
from actors.observe.events import WorldCrashed, WorldStarted
from driftlands.content.model import Content
from driftlands.save.envelope import Document
from driftlands.save.reconcile import reconcile
from driftlands.save.tables import SavedWorld
from driftlands.world.journal import Event
from driftlands.world.view import WorldView
from transport.records import Close


class Supervisor:
    """It replaces `actors` only while the commit channel is halted, when none has work in hand."""

    def __init__(
        self,
        content: Content,
        to: Inboxes,
        *,
        clock: Callable[[], float],
        log: Callable[[Event], None],
        on_start: Callable[[SavedWorld, WorldView], None],
    ) -> None:
        self._content, self._to = content, to
        self._clock, self._log, self._on_start = clock, log, on_start
        self._crashes_s: deque[float] = deque(maxlen=content.netcode.max_world_restarts + 1)
        self._shutdown: m.Shutdown | None = None
        self._has_ended = False
        self.restarts = 0
        self.failed = False

    @property
    def admitting(self) -> bool:
        return not (self._shutdown or self.failed)

    def start(self, saved: SavedWorld) -> None:
        self.actors = Lockstep(saved, self._content)
        self._log(WorldStarted(saved.meta.seed, self.actors.view.t, self.restarts))
        self._on_start(saved, self.actors.view)

    def step(self, message: m.ToSupervisor) -> None:
        match message:
            case m.Crashed(error):
                self._note_crash(error)
            case m.Halted(newest):
                self._carry_on(newest)
            case m.Shutdown(reply) if self._has_ended:
                reply(None)
            case m.Shutdown():
                self._shutdown = message
                self._to.commit.post(m.Halt())

    def _note_crash(self, error: Exception) -> None:
        netcode, now_s = self._content.netcode, self._clock()
        self._crashes_s.append(now_s)
        recent = sum(now_s - at_s < netcode.world_restart_window_s for at_s in self._crashes_s)
        self.failed = self.failed or recent > netcode.max_world_restarts
        self._log(WorldCrashed("".join(traceback.format_exception(error)), self.admitting))

    def _carry_on(self, newest: Document) -> None:
        while self.admitting:
            try:
                self._restart(newest)
                return
            except Exception as error:
                self._note_crash(error)
        self._has_ended = True
        if self.failed:
            self._to.session.post(m.Dismiss(Close.WORLD_FAILED))
        if self._shutdown:
            self._shutdown.reply(None)

    def _restart(self, newest: Document) -> None:
        self.restarts += 1
        saved = reconcile(newest, self._content, self.actors.view.t).saved
        self.start(saved)
        self._to.commit.post(m.Resume(newest))
        self._to.session.post(m.Restarted(saved.access, Close.HOST_STOPPING.words))
