"""Keeps a host's leases: renews them, closes the worlds that it has lost, and lets idle ones go."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

import trio

from actors.observe import events
from driftlands.errors import UserError
from driftlands.fleet.collection import DatabaseCollection
from driftlands.fleet.database import Database, DatabaseFailed
from driftlands.fleet.directory import Directory
from driftlands.fleet.leases import BEATS_PER_LEASE, Lease
from driftlands.fleet.relay import MOVING_WORDS
from driftlands.fleet.world import WorldInDatabase
from driftlands.host.registry import OpenWorld, Registry

_TIDY_EVERY_S = 60

Answer = TypeVar("Answer")


class Keeper:
    """`log` takes an event and, by keyword, its `world`."""

    def __init__(
        self,
        collection: DatabaseCollection,
        registry: Registry,
        has_room: Callable[[], bool],
        log: Callable[..., None],
    ) -> None:
        self.member, self._database = collection.member, collection.database
        self.directory = Directory(collection.database, registry.content.netcode.server)
        self._registry, self._has_room, self._log = registry, has_room, log
        self._limits = collection.database.limits
        self._threads = trio.CapacityLimiter(self._limits.database_connections)
        self._own_threads = trio.CapacityLimiter(math.inf)  # The pools bound them.
        self._users = Counter[str]()
        self._idle_since_s: dict[str, float] = {}
        self._closing: set[OpenWorld] = set()
        self._strays: set[Lease] = set()
        self._tidied_s = -math.inf
        self._beating = trio.CancelScope()
        self.is_in_touch = True

    async def ask(self, question: Callable[[], Answer]) -> Answer:
        """Make a blocking call to the database. Raises DatabaseFailed, and within half a lease."""
        if self.is_in_touch:
            with trio.move_on_after(self._limits.lease_s / 2):
                try:
                    return await trio.to_thread.run_sync(
                        question, abandon_on_cancel=True, limiter=self._threads
                    )
                except UserError as error:
                    raise DatabaseFailed(str(error)) from None
        raise DatabaseFailed("the database is not answering")

    @contextmanager
    def using(self, name: str) -> Iterator[None]:
        """The world is not idle meanwhile."""
        self._users[name] += 1
        try:
            yield
        finally:
            self._users -= Counter([name])
            self._idle_since_s.pop(name, None)

    async def run(self, own_connection: Database) -> None:
        """Beats have their own connection and threads, so that no queue can lapse a lease."""
        period_s = self._limits.lease_s / BEATS_PER_LEASE
        async with trio.open_nursery() as nursery:
            with self._beating:
                while True:
                    due_s = trio.current_time() + period_s
                    await self._beat(own_connection, nursery)
                    await trio.sleep_until(due_s)

    async def leave(self) -> None:
        """Give up every lease, once the worlds have stopped."""
        self._beating.cancel()
        self.member.forget_leases()
        self.is_in_touch = True  # It is worth one try.
        with suppress(DatabaseFailed):
            await self.ask(self.member.leave)

    async def _beat(self, own_connection: Database, nursery: trio.Nursery) -> None:
        open_before = list(self._registry.worlds.values())
        beat = partial(self.member.beat, self._has_room(), own_connection)
        held, cause = None, "the database is not answering"
        with trio.move_on_after(self._limits.lease_s):
            try:
                held = await self._at_once(beat)
            except DatabaseFailed as error:
                cause = str(error.strerror)
        if held is None:
            if self.is_in_touch:
                self._log(events.DatabaseLost(cause))
            self.is_in_touch = False
            return
        if not self.is_in_touch:
            nursery.start_soon(self._get_back_in_touch)
        for world in open_before:
            if world in self._closing or self._registry.worlds.get(world.name) is not world:
                continue
            if held.get(world.name) != _store_of(world).lease:
                nursery.start_soon(self._close_lost, world)
            elif self._is_idle(world.name):
                nursery.start_soon(self._let_go, world)
        # Seen twice, since a lease that is being taken is not yet in use either.
        strays = {lease for lease in held.values() if not self.member.is_using(lease)}
        nursery.start_soon(self._tidy, strays & self._strays)
        self._strays = strays

    async def _at_once(self, call: Callable[[], Answer]) -> Answer:
        return await trio.to_thread.run_sync(
            call, abandon_on_cancel=True, limiter=self._own_threads
        )

    async def _get_back_in_touch(self) -> None:
        await self._at_once(self._database.drop_broken_connections)
        if not self.is_in_touch:
            self.is_in_touch = True
            self._log(events.DatabaseBack())

    def _is_idle(self, name: str) -> bool:
        if name in self._users:
            return False
        now_s = trio.current_time()
        return now_s - self._idle_since_s.setdefault(name, now_s) >= self._limits.let_go_after_s

    async def _close_lost(self, world: OpenWorld) -> None:
        with self._closing_of(world):
            await self._registry.close(world.name, save=False, words=MOVING_WORDS)
            snapshot = None
            with suppress(DatabaseFailed):
                keep = partial(_store_of(world).keep_unsaved, self._registry.read_utc())
                snapshot = await self._at_once(keep)
            self._log(events.WorldLost(snapshot), world=world.name)

    async def _let_go(self, world: OpenWorld) -> None:
        """Never with changes that exist only here."""
        with self._closing_of(world):
            with trio.move_on_after(self._limits.lease_s) as saving:
                if not world.hosted.failed:
                    await world.hosted.save_now()
            if not saving.cancelled_caught and self._is_idle(world.name):
                await self._registry.close(world.name)
                self._log(events.WorldLetGo(), world=world.name)

    @contextmanager
    def _closing_of(self, world: OpenWorld) -> Iterator[None]:
        self._closing.add(world)
        try:
            yield
        finally:
            self._closing.discard(world)
            self._idle_since_s.pop(world.name, None)

    async def _tidy(self, strays: set[Lease]) -> None:
        with suppress(DatabaseFailed):
            for lease in strays:
                await self.ask(partial(self.member.clear, lease))
            if trio.current_time() - self._tidied_s >= _TIDY_EVERY_S:
                self._tidied_s = trio.current_time()
                await self.ask(self.directory.tidy)


def _store_of(world: OpenWorld) -> WorldInDatabase:
    assert isinstance(world.store, WorldInDatabase)
    return world.store
