"""The worlds that a host has open, which come and go while it runs."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import trio

from actors.hosted import HostedWorld
from actors.observe import events
from actors.pacing import Alarm
from actors.storage.recorder import Recorder
from actors.storage.store import WorldStore
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host import descriptors
from driftlands.host.admin import state_of
from driftlands.host.admin_file import Contact
from driftlands.host.clock_watch import ClockWatch
from driftlands.host.collection import WorldCollection
from driftlands.host.opening import WorldChoices, open_world
from driftlands.save.tables import SavedWorld
from driftlands.world.journal import Loggable
from transport.records import Close


class Prepared(NamedTuple):
    """A world that is locked, reconciled and saved. Closing `held` lets go of it."""

    name: str
    store: WorldStore
    saved: SavedWorld
    content: Content
    recorder: Recorder | None
    token: str
    held: ExitStack


@dataclass(eq=False)
class OpenWorld:
    """`token` is this run's, as published for `driftlands admin`."""

    name: str
    store: WorldStore
    hosted: HostedWorld
    token: str
    held: ExitStack
    clock_watch: ClockWatch
    running: trio.CancelScope = field(default_factory=trio.CancelScope)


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
        self.read_utc = _utc_clock(choices.start_at)
        self._alarm = Alarm()
        self._turns = WeakValueDictionary[str, trio.Lock]()
        self._nursery: trio.Nursery | None = None
        self._is_stopping = False
        self.worlds: dict[str, OpenWorld] = {}
        self.failures: dict[str, str] = {}
        """Why each world that should be open is not."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Worlds can be started inside this. At its end they are let go, saved or not."""
        try:
            async with trio.open_nursery() as self._nursery:
                yield
                self._nursery.cancel_scope.cancel()
        finally:
            for world in self.worlds.values():
                world.held.close()

    def by_state(self) -> dict[str, int]:
        counts = {"ok": 0, "not_saving": 0, "failed": len(self.failures)}
        for world in self.worlds.values():
            counts[state_of(world.hosted)] += 1
        return counts

    def prepare(self, name: str, choices: WorldChoices) -> Prepared:
        """The blocking half of opening a world. After a UserError nothing is held."""
        tell, contact = partial(self._tell_of, name), self._contact()
        with ExitStack() as held:
            recorder = None
            if self._record:
                recorder = Recorder(self._record, self.content, partial(self._log, world=name))
                held.callback(recorder.close)
            store = held.enter_context(self.collection.hold(name, tell))
            saved, notes = open_world(store, self.content, choices, int(time.time()))
            for note in notes:
                tell(note)
            held.enter_context(self.collection.publish(name, contact))
            return Prepared(
                name, store, saved, self.content, recorder, contact.token, held.pop_all()
            )

    def start(self, ready: Prepared) -> OpenWorld:
        name = ready.name
        hosted = HostedWorld(
            ready.saved,
            ready.content,
            ready.store,
            read_utc=self.read_utc,
            log=partial(self._log_at, name),
            witness=ready.recorder,
            alarm=self._alarm,
        )
        tell, log = partial(self._tell_of, name), partial(self.log_for, name)
        watch = ClockWatch(self.read_utc, ready.saved.tide, tell, log)
        world = OpenWorld(name, ready.store, hosted, ready.token, ready.held, watch)
        self.worlds[name] = world
        self.failures.pop(name, None)
        assert self._nursery is not None
        self._nursery.start_soon(_run, world)
        return world

    async def open(self, name: str) -> OpenWorld:
        """Unless it is open already. Raises UserError."""
        async with self._turn(name):
            return self.worlds.get(name) or await self._open(name)

    async def close(
        self, name: str, *, save: bool = True, words: str = Close.HOST_STOPPING.words
    ) -> bool:
        """Its clients get close code 1001 and `words`. Returns whether all was saved."""
        async with self._turn(name):
            return await self._close(name, save, words)

    async def stop(self, before_goodbyes: Callable[[], Awaitable[None]] | None = None) -> None:
        """Saving comes first: all worlds stop ticking, and goodbyes wait for the last save."""
        self._is_stopping = True
        for name in list(self._turns):
            async with self._turn(name):
                pass
        async with trio.open_nursery() as nursery:
            for world in self.worlds.values():
                nursery.start_soon(world.hosted.stop)
        if before_goodbyes:
            await before_goodbyes()
        for world in self.worlds.values():
            await world.hosted.close_clients()

    def log_for(self, name: str, event: Loggable) -> None:
        if world := self.worlds.get(name):
            self._log_at(name, event, world.hosted.view.tick)
        else:
            self._log(event, world=name)

    @asynccontextmanager
    async def _turn(self, name: str) -> AsyncIterator[None]:
        """One change to a world at a time, and none is left half done."""
        async with self._turns.setdefault(name, trio.Lock()):
            with trio.CancelScope(shield=True):
                yield

    async def _open(self, name: str) -> OpenWorld:
        if self._is_stopping:
            raise UserError("The host is stopping.")
        if self._record:
            raise UserError("A host that is recording opens no world again. Restart it.")
        wanted = len(self.worlds) + 1
        if descriptors.share_out(wanted, self.content.netcode.server.max_connections)[0] < wanted:
            raise UserError(descriptors.TOO_FEW)
        ready = await trio.to_thread.run_sync(self.prepare, name, self.choices.after_start())
        return self.start(ready)

    async def _close(self, name: str, save: bool, words: str) -> bool:
        if self._is_stopping or (world := self.worlds.pop(name, None)) is None:
            return True
        if save:
            await world.hosted.stop()
        await world.hosted.close_clients(words)
        world.running.cancel()
        await trio.to_thread.run_sync(world.held.close)
        return world.hosted.is_saved

    def _log_at(self, name: str, event: Loggable, tick: int) -> None:
        self._log(event, world=name, tick=tick)
        if isinstance(event, events.TickStats) and (world := self.worlds.get(name)):
            world.clock_watch.check(world.hosted.view.tide)

    def _tell_of(self, name: str, sentence: str) -> None:
        self._tell(f"{name}: {sentence}")


async def _run(world: OpenWorld) -> None:
    with world.running:
        await world.hosted.run()


def _utc_clock(start_at: int | None) -> Callable[[], int]:
    """The true time or, for a playtest, one that runs on from `start_at`."""
    offset_s = 0.0 if start_at is None else start_at - time.time()
    return lambda: int(time.time() + offset_s)
