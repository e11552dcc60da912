"""One world, wired: its actors, their inboxes, and which `step` takes the messages of which."""

from collections.abc import Callable
from typing import Any, Protocol

from actors import messages as m
from actors.inboxes import Inbox, Inboxes
from actors.save_flusher import SaveFlusher
from actors.session.actor import Session
from actors.storage.store import Store
from actors.supervisor import Supervisor
from actors.ticker import Ticker
from driftlands.content.model import Content
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.world.journal import Loggable
from driftlands.world.view import WorldView

Step = Callable[[Any], None]


class Witness(Protocol):
    """Sees every drain, as a recorder does. Neither call may block."""

    def started(self, saved: SavedWorld, view: WorldView) -> None: ...

    def flushed(self, flush: m.Flush) -> None: ...


class Wiring:
    """`saved` is reconciled and already in `folder`, whose lock the caller holds.

    `clock` is monotonic seconds. `log` gets each event with the tick that it belongs to. Nothing
    here waits: a driver feeds `steps`, begins the ticker's ticks and makes the flusher's writes.
    """

    def __init__(
        self,
        saved: SavedWorld,
        content: Content,
        folder: Store,
        *,
        clock: Callable[[], float],
        read_utc: Callable[[], int],
        log: Callable[[Loggable, int], None],
        witness: Witness | None = None,
    ) -> None:
        def note(event: Loggable) -> None:
            log(event, self.view.tick)

        self.clock = clock
        self.inboxes = to = Inboxes(content.netcode.server.max_connections)
        on_disk = to_document(saved, content.config_version)
        self.session = Session(
            content,
            saved.access,
            to,
            clock=clock,
            log=note,
            is_known=lambda player: player in self.view.players,
        )
        self.flusher = SaveFlusher(
            folder,
            content.saving,
            on_disk,
            to.commit.post,
            clock=clock,
            read_utc=read_utc,
            log=note,
        )
        self.supervisor = supervisor = Supervisor(
            content,
            to,
            clock=clock,
            read_utc=read_utc,
            log=note,
            on_start=lambda saved, view: witness.started(saved, view) if witness else None,
        )
        supervisor.start(saved)
        self.ticker = Ticker(
            lambda: supervisor.actors.commit,
            on_disk,
            to,
            clock=clock,
            read_utc=read_utc,
            log=note,
            on_flush=lambda flush: witness.flushed(flush) if witness else None,
        )
        self.steps: dict[Inbox[Any], Step] = {
            to.session: self._guarded(self.session.step),
            to.flusher: self.flusher.step,
            to.supervisor: supervisor.step,
            to.tide: self._guarded(lambda tick: supervisor.actors.tide.step(tick.utc)),
            to.combat: self._guarded(lambda tick: supervisor.actors.combat.step(tick)),
            to.lands: self._guarded(lambda tide: supervisor.actors.lands.step(tide)),
            to.commit: self.ticker.step,
        }

    @property
    def view(self) -> WorldView:
        """A restart replaces it."""
        return self.supervisor.actors.view

    def _guarded(self, step: Callable[[Any], m.TickReply | None]) -> Step:
        """What the step returns goes to the commit channel, and what it raises ends the tick."""
        to = self.inboxes

        def guarded(message: object) -> None:
            try:
                reply = step(message)
            except Exception as error:
                to.supervisor.post(m.Crashed(error))
                to.commit.post(m.Abandon(isinstance(message, m.Tick | m.TideReport)))
            else:
                if reply is not None:
                    to.commit.post(reply)

        return guarded
