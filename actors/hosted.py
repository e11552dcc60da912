"""A world on trio: a task for each inbox, and all that the rest of the host may ask of it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import trio

from actors import messages as m
from actors import save_flusher
from actors.inboxes import Inbox
from actors.pacing import Alarm
from actors.session.socket_link import SocketLink
from actors.storage.store import Found, Store
from actors.wiring import Step, Wiring, Witness
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.save.tables import SavedWorld
from driftlands.world.entries import Access
from driftlands.world.journal import Loggable
from driftlands.world.view import WorldView
from transport.records import Close
from transport.websocket import Peer

Answer = TypeVar("Answer")


async def ask(inbox: Inbox[Any], question: Callable[[m.Reply[Answer]], object]) -> Answer:
    """Post a message, and wait for its reply. The asker may give up: the actor never notices."""
    reply = Inbox[Answer](1)
    inbox.post(question(reply.post))
    return await reply.messages.receive()


class HostedWorld:
    """The arguments are `Wiring`'s. Worlds share an `alarm`, which the caller runs.

    Others read its properties, and change it only by the messages that its methods send.
    """

    def __init__(
        self,
        saved: SavedWorld,
        content: Content,
        folder: Store,
        *,
        read_utc: Callable[[], int],
        log: Callable[[Loggable, int], None],
        alarm: Alarm,
        witness: Witness | None = None,
    ) -> None:
        clock = trio.current_time
        self._wiring = Wiring(
            saved, content, folder, clock=clock, read_utc=read_utc, log=log, witness=witness
        )
        self._to, self._alarm = self._wiring.inboxes, alarm
        self._folder, self._read_utc = folder, read_utc
        self.is_saved = False
        """Whether it has stopped, with all that happened in it on disk."""

    @property
    def view(self) -> WorldView:
        return self._wiring.view

    @property
    def admitting(self) -> bool:
        return self._wiring.supervisor.admitting

    @property
    def failed(self) -> bool:
        return self._wiring.supervisor.failed

    @property
    def restarts(self) -> int:
        return self._wiring.supervisor.restarts

    @property
    def save_error(self) -> str | None:
        return self._wiring.flusher.error

    async def run(self) -> None:
        """Until cancelled."""
        wiring, to = self._wiring, self._to
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._run_commit_channel)
            nursery.start_soon(save_flusher.run, wiring.flusher, to.flusher.messages)
            for inbox, step in wiring.steps.items():
                if inbox not in (to.commit, to.flusher):
                    nursery.start_soon(_feed, inbox, step)

    async def _run_commit_channel(self) -> None:
        ticker, messages = self._wiring.ticker, self._to.commit.messages
        try:
            while True:
                ticker.step(await messages.receive())
                # A tick's replies come together, and need not cost a task switch each.
                for _ in range(messages.statistics().current_buffer_used):
                    ticker.step(messages.receive_nowait())
                if ticker.due_s < math.inf:
                    self._alarm.set(ticker)
        finally:
            self._alarm.unset(ticker)

    async def serve(self, peer: Peer, first_message: bytes) -> None:
        """Be one client's way into the world, until either side hangs up."""
        link = SocketLink(peer, first_message, self.view.content.netcode.flood_burst_records)
        await ask(self._to.session, partial(m.Connect, link))
        await link.run()

    async def roster(self) -> m.Roster:
        return await ask(self._to.session, m.TakeRoster)

    async def change_access(self, change: Callable[[Access], Access]) -> None:
        await ask(self._to.session, partial(m.ChangeAccess, change))

    async def kick(self, player: str) -> None:
        await ask(self._to.session, partial(m.Kick, player))

    async def announce(self, text: str) -> int:
        return await ask(self._to.session, partial(m.Announce, text))

    async def forget(self, player: str) -> None:
        await ask(self._to.session, partial(m.Forget, player))

    async def save_now(self) -> None:
        """Wait until all that the session has been given is on disk. The caller bounds the wait."""
        await ask(self._to.session, m.SaveNow)

    async def keep_snapshot(self, reason: str) -> str:
        """Of the world as it stands. Returns its name once it is on disk, as `save_now` does."""
        await self.save_now()
        return await ask(self._to.flusher, partial(m.KeepSnapshot, reason))

    async def find_snapshot(self, choice: str) -> Found:
        """By name, reason or age. The caller bounds the wait."""
        find, utc = self._folder.find, self._read_utc()
        return await trio.to_thread.run_sync(find, choice, utc, abandon_on_cancel=True)

    async def roll_back(self, past: Found) -> str:
        """Returns the name of the snapshot that keeps the present, once that is on disk.

        After a UserError, nothing has changed.
        """
        kept: str | UserError = await ask(self._to.supervisor, partial(m.RollBack, past))
        if isinstance(kept, UserError):
            raise kept
        return kept

    async def stop(self) -> None:
        """Make a last drain, and wait for it to be saved, unless the disk fails or is stuck.

        The disk's time begins once it has the save, so a busy processor cannot use that up.
        """
        await ask(self._to.supervisor, m.Shutdown)
        saving, saved = self.view.content.saving, trio.Event()
        self._to.flusher.post(m.WhenSaved(lambda _: saved.set()))
        with trio.move_on_after(saving.lazy_flush_s):
            with trio.move_on_after(saving.retry_s):
                await saved.wait()
            if not self.save_error:
                await saved.wait()
        self.is_saved = saved.is_set()

    async def close_clients(self, words: str = "") -> None:
        await ask(self._to.session, partial(m.Dismiss, Close.HOST_STOPPING, words))


async def _feed(inbox: Inbox[Any], step: Step) -> None:
    while True:
        step(await inbox.messages.receive())
