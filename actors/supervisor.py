"""The supervisor: builds a world's deciding actors, and again after a crash or for a rollback."""

import traceback
from collections import deque
from collections.abc import Callable

from actors import messages as m
from actors.inboxes import Inboxes
from actors.lockstep import Lockstep
from actors.observe.events import WorldCrashed, WorldStarted
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.save.envelope import Document
from driftlands.save.history import Deed
from driftlands.save.reconcile import reconcile
from driftlands.save.rollback import rolled_back
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.world.journal import Loggable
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
        read_utc: Callable[[], int],
        log: Callable[[Loggable], None],
        on_start: Callable[[SavedWorld, WorldView], None],
    ) -> None:
        self._content, self._to, self._read_utc = content, to, read_utc
        self._clock, self._log, self._on_start = clock, log, on_start
        self._crashes_s: deque[float] = deque(maxlen=content.netcode.max_world_restarts + 1)
        self._shutdown: m.Shutdown | None = None
        self._rollback: m.RollBack | None = None
        self._has_ended = False
        self.restarts = 0
        self.failed = False

    @property
    def admitting(self) -> bool:
        return not (self._shutdown or self.failed)

    def start(self, saved: SavedWorld) -> None:
        self.actors = Lockstep(saved, self._content)
        self._began_as = to_document(saved, self._content.config_version)
        self._log(WorldStarted(saved.meta.seed, self.actors.view.t, self.restarts))
        self._on_start(saved, self.actors.view)

    def step(self, message: m.ToSupervisor) -> None:
        match message:
            case m.Crashed(error):
                self._note_crash(error)
                if self.failed:  # its Abandon is lost if it came just before a Resume
                    self._to.commit.post(m.Halt())
            case m.Halted(newest):
                self._carry_on(newest)
            case m.RollBack():
                self._prepare(message)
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

    def _prepare(self, rollback: m.RollBack) -> None:
        """It is tried out first, so that a snapshot that will not open disturbs nobody."""
        try:
            if self._rollback or not self.admitting:
                raise UserError("The world has stopped, or is being rolled back already.")
            rolled_back(self._began_as, rollback.past.document, self._content, self._read_utc())
        except UserError as refusal:
            rollback.reply(refusal)
        except Exception as error:  # one world's snapshot must never end the others
            rollback.reply(UserError(f"That snapshot cannot be opened ({error!r})."))
        else:
            self._rollback = rollback
            self._to.commit.post(m.Halt())

    def _carry_on(self, newest: Document) -> None:
        while self.admitting:
            try:
                if self._rollback:
                    self._roll_back(newest, self._rollback)
                else:
                    self._restart(newest)
                return
            except Exception as error:
                self._note_crash(error)
                self._call_off_rollback()
        self._call_off_rollback()
        self._has_ended = True
        if self.failed:
            self._to.session.post(m.Dismiss(Close.WORLD_FAILED))
        if self._shutdown:
            self._shutdown.reply(None)

    def _restart(self, newest: Document) -> None:
        self.restarts += 1
        saved = reconcile(newest, self._content, self.actors.view.t).saved
        self.start(saved)
        self._resume(newest, Close.HOST_STOPPING.words)

    def _roll_back(self, present: Document, rollback: m.RollBack) -> None:
        """Play does not wait for the disk: the flusher keeps the present before it writes again."""
        past, utc = rollback.past, self._read_utc()
        self.start(rolled_back(present, past.document, self._content, utc))
        self._rollback = None
        deeds = (Deed(utc, "rollback", detail=past.name),)
        self._to.flusher.post(m.KeepSnapshot("rollback", rollback.reply))
        self._to.flusher.post(m.SaveRequest(0, self._began_as, prompt=True, deeds=deeds))
        self._resume(self._began_as, _rollback_words(utc - past.utc))

    def _call_off_rollback(self) -> None:
        if self._rollback:
            self._rollback.reply(UserError("Nothing was rolled back. The host's log says why."))
            self._rollback = None

    def _resume(self, newest: Document, words: str) -> None:
        self._to.commit.post(m.Resume(newest))
        self._to.session.post(m.Restarted(self.actors.view.access, words))


def _rollback_words(age_s: int) -> str:
    units = (("days", 86_400), ("hours", 3600), ("minutes", 60))
    ages = (f"{age_s // unit_s} {unit}" for unit, unit_s in units if age_s >= 2 * unit_s)
    return f"The host has taken this world back to how it was {next(ages, 'a moment')} ago."
