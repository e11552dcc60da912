"""The worlds that a host has open, which come and go while it runs."""

import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
import trio
from msgspec.structs import replace

from actors.hosted import HostedWorld
from actors.observe import events
from actors.pacing import Alarm
from actors.storage.recorder import Recorder, require_recordable
from actors.storage.store import WorldStore
from driftlands.content.model import Content
from driftlands.content.overlays import difference
from driftlands.errors import UserError
from driftlands.host import descriptors
from driftlands.host.admin_file import Contact
from driftlands.host.clock_watch import ClockWatch
from driftlands.host.collection import WorldCollection
from driftlands.host.opening import WorldChoices, open_world
from driftlands.host.reclaims import Reclaims
from driftlands.host.settings import Settings, content_for, read_overlay, read_settings
from driftlands.save.reader import from_document
from driftlands.save.tables import SavedWorld
from driftlands.world.entries import Access
from driftlands.world.journal import Loggable
from transport.records import Close

CLOSED_WORDS = "The host has closed this world for now."

_RECENT_SECONDS = 120


class WorldClosed(UserError):
    """Its settings say so."""

    def __init__(self) -> None:
        super().__init__(CLOSED_WORDS)


class Holding(NamedTuple):
    """A world's lock and its published contact. Closing `held` gives up both."""

    store: WorldStore
    contact: Contact
    held: ExitStack
    published: ExitStack


class Prepared(NamedTuple):
    """A world that is locked, reconciled and saved."""

    name: str
    holding: Holding
    settings: Settings
    content: Content
    saved: SavedWorld
    recorder: Recorder | None


class OpenWorld:
    """A change of config replaces `hosted`. The rest lasts until the world is closed."""

    hosted: HostedWorld
    clock_watch: ClockWatch
    running: trio.CancelScope

    def __init__(self, name: str, holding: Holding, settings: Settings) -> None:
        self.name, self.holding, self.settings = name, holding, settings
        self.store, self.token = holding.store, holding.contact.token
        self.reclaims = Reclaims()
        self.recent_ticks = deque[tuple[int, events.TickStats]](maxlen=_RECENT_SECONDS)
        self.rowless: dict[str, str] = {}
        """The names, by id, of those who were rolled away."""

    @property
    def state(self) -> str:
        return "failed" if self.hosted.failed else "not_saving" if self.hosted.save_error else "ok"


class Registry:
    """`log` takes an event and, by keyword, its `world` and `tick`. `contact` makes a fresh one."""

    def __init__(
        self,
        collection: WorldCollection,
        content: Content,
        choices: WorldChoices,
        *,
        record: Path | None,
        contact: Callable[[], Contact],
        tell: Callable[[str], None],
        log: Callable[..., None],
    ) -> None:
        self.collection, self.content, self.choices = collection, content, choices
        self._record, self._contact, self._tell, self._log = record, contact, tell, log
        self.is_recording, self._logged_config = record is not None, content.resolved
        self.read_utc = _utc_clock(choices.start_at)
        self._configured: set[str] = set()
        self._alarm = Alarm()
        self._turns = WeakValueDictionary[str, trio.Lock]()
        self._nursery: trio.Nursery | None = None
        self._is_stopping = False
        self.worlds: dict[str, OpenWorld] = {}
        self.failures: dict[str, str] = {}
        """Why each world that should be open is not."""
        self.closed: dict[str, Access] = {}
        """So that their players are told so, and not that the link is wrong."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Worlds can be started inside this. At its end they are let go, saved or not."""
        try:
            async with trio.open_nursery() as self._nursery:
                self._nursery.start_soon(self._alarm.run)
                yield
                self._nursery.cancel_scope.cancel()
        finally:
            for world in self.worlds.values():
                world.holding.held.close()

    def by_state(self) -> dict[str, int]:
        counts = {"ok": 0, "not_saving": 0, "failed": len(self.failures)}
        for world in self.worlds.values():
            counts[world.state] += 1
        return counts

    def prepare(self, name: str, choices: WorldChoices, utc: int) -> Prepared:
        """The blocking half of opening a world. After a UserError nothing is held."""
        tell, contact = partial(self._tell_of, name), self._contact()
        if self._record:
            require_recordable(self._record)
        with ExitStack() as held:
            store = held.enter_context(self.collection.hold(name, tell))
            if (settings := read_settings(store)).closed:
                if loaded := store.load(repair=False):
                    self.closed[name] = from_document(loaded.document).access
                raise WorldClosed
            content, recorder = content_for(self.content, read_overlay(store), settings), None
            if self._record:
                recorder = Recorder(self._record, content, partial(self._log, world=name))
                held.callback(recorder.close)
            saved, notes = open_world(store, content, choices, utc)
            for note in notes:
                tell(note)
            published = held.enter_context(ExitStack())
            published.enter_context(self.collection.publish(name, contact))
            holding = Holding(store, contact, held.pop_all(), published)
            return Prepared(name, holding, settings, content, saved, recorder)

    def start(self, ready: Prepared) -> OpenWorld:
        world = OpenWorld(ready.name, ready.holding, ready.settings)
        self._play(world, ready.saved, ready.content, ready.recorder)
        self.worlds[world.name] = world
        self.failures.pop(world.name, None)
        self.closed.pop(world.name, None)
        return world

    def require_room(self) -> None:
        """For one more world. Raises UserError."""
        if self._is_stopping:
            raise UserError("The host is stopping.")
        if self.is_recording:
            raise UserError("A host that is recording opens no more worlds. Restart it.")
        wanted = len(self.worlds) + 1
        if descriptors.share_out(wanted, self.content.netcode.server.max_connections)[0] < wanted:
            raise UserError(descriptors.TOO_FEW)

    async def open(self, name: str, *, is_wanted: bool = False) -> OpenWorld:
        """Unless it is open already. After a UserError, one that `is_wanted` counts as failed."""
        async with self.turn(name):
            if world := self.worlds.get(name):
                return world
            self.require_room()
            prepare = partial(self.prepare, name, self.choices.after_start(), self.read_utc())
            try:
                return self.start(await trio.to_thread.run_sync(prepare))
            except UserError as error:
                if is_wanted and not isinstance(error, WorldClosed):
                    self._note_failure(name, error)
                raise

    async def restart(self, world: OpenWorld, content: Content, words: str = "") -> None:
        """With this content, in the caller's `turn`. Clients are told `words`, and come back.

        The world stays locked, and its join code known, throughout. After a UserError it is closed.
        """
        if self._is_stopping or self.is_recording:
            raise UserError("The host is stopping or recording, so it cannot restart a world.")
        old, old_tasks = world.hosted, world.running
        await old.stop()
        await old.close_clients(words)
        reopen = partial(open_world, world.store, content, self.choices.after_start())
        try:
            if not old.is_saved:
                raise UserError("Its last changes could not be saved, so it has been stopped.")
            saved, notes = await trio.to_thread.run_sync(reopen, self.read_utc())
        except UserError as error:
            await self._close(world.name, False, words)
            self._note_failure(world.name, error)
            raise
        for note in notes:
            self._tell_of(world.name, note)
        self._play(world, saved, content, None)
        await old.close_clients(words)  # and so answer all who came to it meanwhile
        old_tasks.cancel()

    def publish_again(self, certificate_sha256: str) -> None:
        for name, world in self.worlds.items():
            contact = replace(world.holding.contact, certificate_sha256=certificate_sha256)
            world.holding.published.close()
            with suppress(UserError):  # Its folder is gone or full, which its flusher reports.
                world.holding.published.enter_context(self.collection.publish(name, contact))

    async def close(
        self, name: str, *, save: bool = True, words: str = Close.HOST_STOPPING.words
    ) -> bool:
        """Its clients get close code 1001 and `words`. Returns whether all was saved."""
        async with self.turn(name):
            return await self._close(name, save, words)

    async def stop(self, before_goodbyes: Callable[[], Awaitable[None]] | None = None) -> None:
        """Saving comes first: all worlds stop ticking, and goodbyes wait for the last save."""
        self._is_stopping = True
        async with trio.open_nursery() as nursery:
            for name in {*self.worlds, *self._turns}:
                nursery.start_soon(self._stop_when_settled, name)
        if before_goodbyes:
            await before_goodbyes()
        for world in self.worlds.values():
            await world.hosted.close_clients()

    def log_for(self, name: str, event: Loggable) -> None:
        if world := self.worlds.get(name):
            self._log_at(name, event, world.hosted.view.tick)
        elif name:
            self._log(event, world=name)
        else:
            self._log(event)

    @asynccontextmanager
    async def turn(self, name: str) -> AsyncIterator[None]:
        """One change to a world at a time, and none is left half done."""
        async with self._turns.setdefault(name, trio.Lock()):
            with trio.CancelScope(shield=True):
                yield

    async def settled(self, name: str) -> None:
        """Wait for any change to it that is under way."""
        async with self.turn(name):
            pass

    async def _stop_when_settled(self, name: str) -> None:
        await self.settled(name)
        if world := self.worlds.get(name):
            await world.hosted.stop()

    def _play(
        self, world: OpenWorld, saved: SavedWorld, content: Content, recorder: Recorder | None
    ) -> None:
        name = world.name
        if content.resolved != self._logged_config or name in self._configured:
            self._configured.add(name)  # so that the log also has its way back to the run's config
            trees = map(msgspec.json.decode, (self._logged_config, content.resolved))
            self._log(events.WorldConfigured(difference(*trees)), world=name)
        world.hosted = HostedWorld(
            saved,
            content,
            world.store,
            read_utc=self.read_utc,
            log=partial(self._log_at, name),
            witness=recorder,
            alarm=self._alarm,
        )
        tell, log = partial(self._tell_of, name), partial(self.log_for, name)
        world.clock_watch = ClockWatch(self.read_utc, saved.tide, tell, log)
        world.running = trio.CancelScope()
        assert self._nursery is not None
        self._nursery.start_soon(_run, world.hosted, world.running)

    def _note_failure(self, name: str, error: UserError) -> None:
        self.failures[name] = str(error)
        self._log(events.WorldSkipped(str(error)), world=name)

    async def _close(self, name: str, save: bool, words: str) -> bool:
        if self._is_stopping or (world := self.worlds.pop(name, None)) is None:
            return True
        if save:
            await world.hosted.stop()
        await world.hosted.close_clients(words)
        world.running.cancel()
        await trio.to_thread.run_sync(world.holding.held.close)
        return world.hosted.is_saved

    def _log_at(self, name: str, event: Loggable, tick: int) -> None:
        self._log(event, world=name, tick=tick)
        if isinstance(event, events.TickStats) and (world := self.worlds.get(name)):
            world.recent_ticks.append((self.read_utc(), event))
            world.clock_watch.check(world.hosted.view.tide)

    def _tell_of(self, name: str, sentence: str) -> None:
        self._tell(f"{name}: {sentence}")


async def _run(hosted: HostedWorld, scope: trio.CancelScope) -> None:
    with scope:
        await hosted.run()


def _utc_clock(start_at: int | None) -> Callable[[], int]:
    """The true time or, for a playtest, one that runs on from `start_at`."""
    offset_s = 0.0 if start_at is None else start_at - time.time()
    return lambda: int(time.time() + offset_s)
