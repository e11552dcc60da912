"""Wires one world's actors together, restarts them after a crash, and stops them in order."""

import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import trio

from actors import combat_state, commit_channel, land_lifecycle, save_flusher, tide_clock
from actors import messages as m
from actors.lockstep import Lockstep
from actors.observe.events import WorldCrashed, WorldStarted
from actors.pacing import Alarm
from actors.session import tasks as session_tasks
from actors.session.actor import Session
from actors.storage.folder import WorldFolder
from driftlands.content.model import Content
from driftlands.save.reconcile import reconcile
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.world.journal import Event
from driftlands.world.view import WorldView
from transport.records import Close
from transport.websocket import Peer

# Each sender has at most two messages in any inbox, since a tick waits for its replies.
_INBOX_SIZE = 16


class Witness(Protocol):
    """Sees every drain, as a recorder does. Neither call may block."""

    def started(self, saved: SavedWorld, view: WorldView) -> None: ...

    def flushed(self, flush: m.Flush) -> None: ...


def _inbox() -> tuple[trio.MemorySendChannel[Any], trio.MemoryReceiveChannel[Any]]:
    return trio.open_memory_channel(_INBOX_SIZE)


class Supervisor:
    """One world. `saved` is reconciled and already in `folder`, whose lock the caller holds.

    `log` gets each event with the tick that it belongs to. Worlds may share an `alarm`.
    """

    def __init__(
        self,
        saved: SavedWorld,
        content: Content,
        folder: WorldFolder,
        *,
        read_utc: tide_clock.UtcClock,
        log: Callable[[Event, int], None],
        witness: Witness | None = None,
        alarm: Alarm | None = None,
    ) -> None:
        self._alarm = alarm or Alarm()
        self._content, self._read_utc, self._witness = content, read_utc, witness
        self._log: Callable[[Event], None] = lambda event: log(event, self.view.tick)
        on_disk = to_document(saved, content.config_version)
        self.flusher = save_flusher.SaveFlusher(folder, content.saving, on_disk, self._log)
        self._to_flusher, self._flusher_inbox = _inbox()
        self._stopping = self._ended = False
        self._progress = trio.lowlevel.ParkingLot()
        self.restarts = 0
        self.failed = False
        self._assemble(saved)

    def _assemble(self, saved: SavedWorld) -> None:
        self._actors = Lockstep(saved, self._content)
        self.view = self._actors.view
        self._to_commit, self._commit_inbox = _inbox()
        self._woken, self._flushed_tick = False, 0
        self.session = Session(
            self._content, saved.access, clock=trio.current_time, log=self._log, wake=self._wake
        )
        self._log(WorldStarted(saved.meta.seed, self.view.t, self.restarts))
        if self._witness:
            self._witness.started(saved, self.view)

    @property
    def admitting(self) -> bool:
        return not (self._stopping or self.failed)

    @property
    def _farewell(self) -> Close:
        return Close.WORLD_FAILED if self.failed else Close.HOST_STOPPING

    async def serve(self, peer: Peer, first_message: bytes) -> None:
        if self.admitting:
            await session_tasks.serve(self.session, peer, first_message)
        else:
            await peer.close(self._farewell, self._farewell.words)

    async def run(self) -> None:
        """Until cancelled. The flusher outlives each crash, and so does the newest document."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(save_flusher.run, self.flusher, self._flusher_inbox, self._on_save)
            await self._run_with_restarts()
            await self._until_flusher_has_all()
            self._ended = True
            self._progress.unpark_all()

    async def stop(self) -> None:
        """Make a last drain, and wait for it to be saved. The caller bounds the wait."""
        self._stopping = True
        self._tell_commit(m.Stop())
        await self._until(lambda: self._ended)
        if self.flusher.is_pausing:  # as in a world that fell asleep, or whose disk had failed
            newest = m.SaveRequest(self.view.tick, self.flusher.newest, prompt=True)
            await self._to_flusher.send(newest)
        await self._until(lambda: self.is_saved)

    @property
    def is_saved(self) -> bool:
        return self._ended and self.flusher.settled

    async def save_now(self) -> None:
        """Wait until all that the session has been given is on disk. The caller bounds the wait."""
        while not await self._drain_for_saving():
            pass  # a crash came first, so ask the restarted world
        await self._until_flusher_has_all()
        offered = self.flusher.offered
        await self._until(lambda: self.flusher.durable >= offered)

    def close_clients(self) -> None:
        for connection in list(self.session.seats.connections.values()):
            self.session.seats.hang_up(connection, self._farewell)
        self.session.log_figures()

    async def _drain_for_saving(self) -> bool:
        # A tick may be under way whose report the session has already made.
        session, by_tick = self.session, self.view.tick + 2
        session.save_now()
        await self._until(
            lambda: self.session is not session or not self._woken or self._flushed_tick >= by_tick
        )
        return self.session is session

    async def _run_with_restarts(self) -> None:
        netcode = self._content.netcode
        crashes: deque[float] = deque(maxlen=netcode.max_world_restarts + 1)
        while True:
            try:
                if crashes:
                    self._restart()
                return await self._run_actors()
            except Exception as error:
                crashes.append(trio.current_time())
                recent = sum(crashes[-1] - at < netcode.world_restart_window_s for at in crashes)
                self.failed = recent > netcode.max_world_restarts
                self._log(WorldCrashed("".join(traceback.format_exception(error)), self.admitting))
            await self._until_flusher_has_all()
            self.close_clients()
            if not self.admitting:
                return None

    def _restart(self) -> None:
        """From the last whole drain that was handed over. A ban or a new code since then holds."""
        access = self.session.seats.access
        self.restarts += 1
        self._assemble(reconcile(self.flusher.newest, self._content, self.view.t).saved)
        self.session.seats.change_access(access)
        if self.session.has_work:
            self._wake()
        self._progress.unpark_all()

    async def _run_actors(self) -> None:
        actors, to_commit = self._actors, self._to_commit
        (to_session, session_inbox), (to_tide, tide_inbox) = _inbox(), _inbox()
        (to_combat, combat_inbox), (to_land, land_inbox) = _inbox(), _inbox()
        out = commit_channel.Outboxes(to_session, to_tide, to_combat, to_land, self._to_flusher)
        mail = commit_channel.Mail(self._commit_inbox, saving_ok=self.flusher.error is None)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(tide_clock.run, actors.tide, self._read_utc, tide_inbox, to_commit)
            nursery.start_soon(land_lifecycle.run, actors.lands, land_inbox, to_commit)
            nursery.start_soon(combat_state.run, actors.combat, combat_inbox, to_commit)
            nursery.start_soon(
                session_tasks.run,
                self.session,
                session_inbox,
                to_commit,
                self._content.netcode.tick_rate,
                self._log,
                self._on_flush,
            )
            await commit_channel.run(actors.commit, mail, out, self._alarm, self._log)
            for outbox in (to_session, to_tide, to_combat, to_land):
                outbox.close()

    def _wake(self) -> None:
        """At most one Wake is on its way, however many clients knock in one tick."""
        if not self._woken:
            self._woken = True
            self._tell_commit(m.Wake())

    def _on_flush(self, flush: m.Flush) -> None:
        self._flushed_tick = flush.tick
        if flush.resting:
            self._woken = False
            if self.session.has_work:  # it came after this tick's report
                self._wake()
        if self._witness:
            self._witness.flushed(flush)
        self._progress.unpark_all()

    def _on_save(self, report: m.SaveReport) -> None:
        self._tell_commit(report)
        self._progress.unpark_all()

    def _tell_commit(self, message: m.CommitInbound) -> None:
        with suppress(trio.WouldBlock):  # only once the commit channel has ended for good
            self._to_commit.send_nowait(message)

    async def _until_flusher_has_all(self) -> None:
        """A few turns of the scheduler, since the flusher empties its inbox even during a write."""
        while not self._to_flusher.statistics().tasks_waiting_receive:
            await trio.lowlevel.checkpoint()

    async def _until(self, condition: Callable[[], bool]) -> None:
        """Looks again after each flush, save and restart, and when the actors end."""
        while not condition():
            await self._progress.park()
