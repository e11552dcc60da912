"""A hosted world on trio's fake clock, with clients on pipes and a fake disk."""

from contextlib import asynccontextmanager
from pathlib import Path

import trio

from actors.hosted import HostedWorld
from actors.messages import Connect
from actors.pacing import Alarm
from actors.session.connection import Gone, Ponged
from actors.storage.folder import WorldFolder
from actors.storage.recording import changes_hash
from driftlands.client import ClientCore
from driftlands.save.reader import from_document
from driftlands.save.writer import to_document
from driftlands.sim.disk import FakeDisk
from tests.faults.fake_time import without_threads
from tests.faults.ledger import stocked_world
from tests.support.stage import JOIN_CODE, START_UTC, content_with, key_for

TICK_S = 0.02


class Pipe:
    """A `Link` with no delay."""

    backlog_bytes = 0

    def __init__(self, client):
        self.client, self.heard = client, []
        client.open(trio.current_time())
        self.speak()

    def speak(self):
        while message := self.client.outgoing():
            self.heard.append(message)

    def take(self):
        heard, self.heard = self.heard, []
        return heard

    def send(self, message):
        self.client.receive(message, trio.current_time())

    def hang_up(self, close, words):
        self.client.closed(close)

    def fail(self, fault):
        raise fault

    def ping(self):
        self.heard.append(Ponged(trio.current_time(), trio.current_time()))


class Supervised:
    """It is the world's witness too: `drains` has each one's inputs, and a hash of its changes."""

    def __init__(self, content):
        self.content, self.disk = content, FakeDisk()
        self.write_s = 0.005
        self.folder = WorldFolder(Path("world"), self.disk)
        self.log, self.drains, self.pipes, self.before_step = [], [], {}, []
        self.first_save = saved = stocked_world(content, START_UTC)
        with self.folder.lock():
            self.folder.write(to_document(saved, content.config_version))
        self.alarm = Alarm()
        self.world = HostedWorld(
            saved,
            content,
            self.folder,
            read_utc=lambda: self.read_utc(),
            log=lambda event, tick: self.log.append(event),
            alarm=self.alarm,
            witness=self,
        )

    def read_utc(self):
        return START_UTC + int(trio.current_time())

    def started(self, saved, view):
        self._view = view

    def flushed(self, flush):
        self.drains.append((flush.inputs, changes_hash(self._view, flush)))

    def logged(self, kind):
        return [event for event in self.log if isinstance(event, kind)]

    def on_disk(self):
        return from_document(self.folder.load(repair=False).document)

    def knock(self, name="Ada"):
        client = ClientCore(key_for(name), name, JOIN_CODE)
        self.pipes[client] = Pipe(client)
        self.world._to.session.post(Connect(self.pipes[client]))
        return client

    async def join(self, name="Ada"):
        client = self.knock(name)
        await self.until(lambda: client.ready)
        return client

    def leave(self, client):
        self.pipes.pop(client).heard.append(Gone("left"))

    async def step(self):
        """Clients step and speak halfway between two ticks."""
        await trio.sleep_until((trio.current_time() // TICK_S + 1.5) * TICK_S)
        for hook in self.before_step:
            hook(trio.current_time())
        for client, pipe in self.pipes.items():
            client.step(trio.current_time())
            pipe.speak()

    async def until(self, condition):
        with trio.fail_after(5):
            while not condition():
                await self.step()

    async def into_next_tick(self, turns):
        """Return when the scheduler has had that many turns at the coming tick."""
        rate = self.content.netcode.tick_rate
        await trio.sleep_until((int(trio.current_time() * rate) + 1) / rate)
        for _ in range(turns):
            await trio.lowlevel.checkpoint()


@asynccontextmanager
async def supervised(**overlays):
    rig = Supervised(content_with(**overlays))
    with trio.fail_after(10_000), without_threads(lambda: rig.write_s):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(rig.alarm.run)
            nursery.start_soon(rig.world.run)
            yield rig
            nursery.cancel_scope.cancel()
