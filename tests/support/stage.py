"""One host and its players in one test, stepped by hand.

    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    ticket = ada.submit(Discard(...))
    stage.until(lambda: ticket.answered)

The wiring, actors, codec, save code and clients are the real ones. Only the network, the
clocks and the disk are made up.
"""

import hashlib
import math
import random
from collections import deque
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import msgspec

from actors.session.connection import Gone, Ponged
from actors.stepped import SteppedWorld
from actors.storage.folder import WorldFolder
from driftlands.client.core import ClientCore
from driftlands.config_files import load_content
from driftlands.host.opening import WorldChoices, open_world
from driftlands.rules.projection import visible_rows
from driftlands.sim.disk import FakeDisk
from driftlands.world.rows import Saving

JOIN_CODE = "TESTC0DE"
START_UTC = 1_800_000_000


@cache
def _content(profile, overrides):
    return load_content(profile, overrides=msgspec.json.decode(overrides))


def content_with(profile=None, **overrides):
    """The shipped content, with overlays by file: `content_with(player={"bag_slots": 2})`."""
    return _content(profile, msgspec.json.encode(overrides))


def key_for(name):
    return hashlib.sha256(name.encode()).digest()[:16]


class Wire:
    """A connection that keeps order, as TCP does. It is the session's `Link`."""

    def __init__(self, stage, client, rtt_ms=0, jitter_ms=0, bytes_per_s=math.inf):
        self._stage, self.client = stage, client
        self.rtt_ms, self.jitter_ms = rtt_ms, jitter_ms
        self._bytes_per_s, self._busy_until_s = bytes_per_s, 0
        self.stalled = False
        self.up, self.down = deque(), deque()
        self.received = []
        self.bytes_up = 0
        self.close = self.words = None
        self._ping_s = None
        stage.world.connect(self)

    @property
    def backlog_bytes(self):
        is_clogged = self.stalled or self._busy_until_s > self._stage.now_s
        return sum(len(message) for _, message in self.down) if is_clogged else 0

    def send(self, message):
        begins_s = max(self._busy_until_s, self._stage.now_s)
        self._busy_until_s = begins_s + len(message) / self._bytes_per_s
        self.down.append((max(self._arrival_s(), self._busy_until_s), message))

    def send_up(self, message):
        self.bytes_up += len(message)
        self.up.append((self._arrival_s(), message))

    def end(self):
        """All that was sent arrives at once, and then the client's close."""
        self.up = deque((0, heard) for _, heard in (*self.up, (0, Gone("left"))))
        self.stalled = False

    def hang_up(self, close, words):
        self.close, self.words = close, words

    def fail(self, fault):
        raise fault

    def ping(self):
        if self._ping_s is None:
            self._ping_s = self._stage.now_s

    def take(self):
        stage = self._stage
        while self.up and not self.stalled and self.up[0][0] <= stage.now_s:
            yield self.up.popleft()[1]
        waited_s = -1 if self._ping_s is None or self.stalled else stage.now_s - self._ping_s
        if waited_s >= self.rtt_ms / 1000:
            self._ping_s = None
            yield Ponged(stage.now_s - waited_s, stage.now_s)

    def carry_down(self):
        while self.down and not self.stalled and self.down[0][0] <= self._stage.now_s:
            self.received.append(self.down.popleft()[1])
            if self.client:
                self.client.receive(self.received[-1], self._stage.now_s)

    def _arrival_s(self):
        jitter_ms = self._stage.random.uniform(-self.jitter_ms, self.jitter_ms) / 2
        return self._stage.now_s + max(0, self.rtt_ms / 2 + jitter_ms) / 1000


class Stage:
    """`world` is the host's wiring, `log` its events, and `flush` what its last drain did."""

    def __init__(self, content=None, *, seed=1, utc=START_UTC, folder=None, witness=None):
        self._witness = witness
        self.content = content or content_with()
        self.disk = FakeDisk(seed)
        self.folder = folder or WorldFolder(Path("world"), self.disk)
        self.random = random.Random(seed)
        self.log, self.wires, self.before_step = [], [], []
        self._ticks, self._utc_at_zero, self._seed = 0, utc, seed
        self._open()

    @property
    def now_s(self):
        return self._ticks / self.content.netcode.tick_rate

    @property
    def utc(self):
        return self._utc_at_zero + int(self.now_s)

    @utc.setter
    def utc(self, utc):
        self._utc_at_zero = utc - int(self.now_s)

    @property
    def view(self):
        return self.world.view

    @property
    def actors(self):
        return self.world.supervisor.actors

    def _open(self):
        choices = WorldChoices(seed=self._seed, join_code=JOIN_CODE)
        with self.folder.lock():
            saved, self.notes = open_world(self.folder, self.content, choices, self.utc)
        self.world = SteppedWorld(
            saved,
            self.content,
            self.folder,
            clock=lambda: self.now_s,
            read_utc=lambda: self.utc,
            log=lambda event, tick: self.log.append(event),
            witness=self._witness,
            on_flush=lambda flush: setattr(self, "flush", flush),
        )
        self.session, self.flusher = self.world.session, self.world.flusher

    def connect(self, client=None, **link):
        """Open a connection. With no client, the test speaks for itself by `wire.send_up`."""
        wire = Wire(self, client, **link)
        self.wires.append(wire)
        if client:
            client.open(self.now_s)
        return wire

    def join(self, name="Ada", **link):
        """A client with a body. `link` is `rtt_ms`, `jitter_ms` and `bytes_per_s`."""
        return self.rejoin(ClientCore(key_for(name), name, JOIN_CODE), **link)

    def rejoin(self, client, **link):
        self.connect(client, **link)
        self.until(lambda: client.ready and set(client.mirror.layouts) == set(self.view.lands))
        return client

    def wire_of(self, client):
        return next(wire for wire in reversed(self.wires) if wire.client is client)

    def drop(self, client):
        """The client's connection ends, right after what it has sent so far."""
        wire = self.wire_of(client)
        self._speak(wire)
        wire.end()
        self.wires.remove(wire)
        client.closed(1006)

    def step(self, ticks=1):
        """Clients step and send, the host ticks, and clients hear. With no delay, in that tick."""
        for _ in range(ticks):
            self._ticks += 1
            for hook in self.before_step:
                hook(self.now_s)
            for wire in self.wires:
                if wire.client:
                    wire.client.step(self.now_s)
                self._speak(wire)
            self.world.tick()
            self.world.write(self.now_s)
            for wire in list(self.wires):
                wire.carry_down()
                if wire.close and (wire.stalled or not wire.down):
                    self.wires.remove(wire)
                    if wire.client and not wire.stalled:
                        wire.client.closed(wire.close)

    def _speak(self, wire):
        while wire.client and (message := wire.client.outgoing()):
            wire.send_up(message)

    def wait(self, seconds):
        self.step(self.content.netcode.ticks(seconds))

    def until(self, condition, within_s=30):
        for _ in range(self.content.netcode.ticks(within_s)):
            if result := condition():
                return result
            self.step()
        raise AssertionError(f"still not so after {within_s} s of play")

    def answer(self, ticket):
        self.until(lambda: ticket.answered)
        return ticket

    def restart(self, content=None, *, saving=True):
        """Stop, cleanly or not, and open the world again from its folder. Clients must rejoin."""
        if saving:
            self.flusher.step(self.actors.commit.save_request(prompt=True))
            self.world.write(self.now_s)
        for wire in self.wires:
            if wire.client:
                wire.client.closed(1001)
        self.wires, self.content = [], content or self.content
        self._open()

    @contextmanager
    def arranging(self):
        """Set a scene by writing to the world as a rule would. The next drain carries it out."""
        world = self.actors.commit._world
        world.begin(world.tick)
        yield world
        changes, world._changes = world._changes, None  # that drain ends them, as its own

        def begin_with_changes(tick):
            del world.begin
            world.begin(tick)
            world._changes = changes

        if "begin" not in vars(world):
            world.begin = begin_with_changes
        self.step()

    def assert_mirrors_the_host(self, client):
        """For a client with nothing still on its way to it."""
        mirrored = {kind: rows for kind, rows in client.mirror.rows.items() if rows}
        assert mirrored.pop(Saving) == {None: Saving(self.flush.inputs.saving_ok)}
        assert mirrored == visible_rows(self.view)
        assert set(client.mirror.spawns) == set(self.view.bodies)
        assert set(client.mirror.gear) >= set(self.view.gear)
        assert client.mirror.layouts == {at: land.layout for at, land in self.view.lands.items()}
