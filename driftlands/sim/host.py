"""A host from boot to power cut: the real actors, stepped in the order that the real one keeps."""

import math
import random
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from actors.lockstep import Lockstep
from actors.messages import Flush, SaveReport, SaveRequest, TickInputs
from actors.pacing import Pacer
from actors.save_flusher import SaveFlusher
from actors.session.actor import Session
from actors.storage.folder import WorldFolder
from driftlands.client.core import ClientCore
from driftlands.content.model import Content
from driftlands.host.opening import WorldChoices, open_world
from driftlands.save.writer import to_document
from driftlands.sim.clock import Clock
from driftlands.sim.disk import FakeDisk
from driftlands.sim.network import Pipe

WORLD_PATH = Path("world")


class Host:
    """Opens the world that is on `disk`. Whatever touches the disk may raise PowerLoss."""

    def __init__(self, content: Content, disk: FakeDisk, clock: Clock) -> None:
        self.content, self.clock = content, clock
        folder = WorldFolder(WORLD_PATH, disk)
        with folder.lock():
            saved, _ = open_world(folder, content, WorldChoices(), clock.utc)
        self._actors = Lockstep(saved, content)
        self.view = self._actors.view
        on_disk = to_document(saved, content.config_version)
        self.flusher = SaveFlusher(folder, content.saving, on_disk, log=lambda event: None)
        self.session = Session(
            content,
            saved.access,
            clock=lambda: clock.now_s,
            log=lambda event: None,
            wake=self._wake,
        )
        self.is_awake = False
        self.stalled_until_s = self.disk_stuck_until_s = -math.inf
        self._pacer = Pacer(content.netcode)
        self._writing: tuple[SaveRequest, bool] | None = None

    @property
    def pipes(self) -> list[Pipe]:
        """The connections that the session holds."""
        return [cast(Pipe, each.link) for each in self.session.seats.connections.values()]

    def accept(self, client: ClientCore, dice: random.Random) -> Pipe:
        client.open(self.clock.now_s)
        return Pipe(self.session, client, self.clock, dice)

    def run_ticks(self) -> Iterator[Flush]:
        """Read the sockets, and run each tick that is due: none if asleep, many after a stall."""
        now_s = self.clock.now_s
        if now_s < self.stalled_until_s:
            return
        for pipe in self.pipes:
            pipe.carry_up()
        while self.is_awake and self._pacer.due_s <= now_s:
            inputs = TickInputs(self.clock.utc, self.session.step(), self.flusher.error is None)
            flush = self._actors.tick(inputs)
            if flush.save:
                self.flusher.offer(flush.save, now_s)
            self.session.deliver(flush)
            self._pacer.advance(now_s)
            self.is_awake = not flush.resting
            yield flush

    def run_disk(self) -> SaveReport | None:
        """A write takes until the next tick, or for as long as the disk is stuck."""
        now_s, report = self.clock.now_s, None
        if self._writing and now_s >= self.disk_stuck_until_s:
            (request, archive), self._writing = self._writing, None
            report = self.flusher.finish(request, self.flusher.write(request, archive), now_s)
        if not self._writing and now_s >= self.flusher.due_s:
            self._writing = self.flusher.begin(now_s)
        return report

    def _wake(self) -> None:
        if not self.is_awake:
            self.is_awake = True
            self._pacer.start(self.clock.now_s)
            self._pacer.advance(self.clock.now_s)
