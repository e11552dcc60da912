"""A host from boot to power cut: the real wiring, stepped by hand."""

import math
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast
from unittest import mock

from actors.messages import Flush, Restarted, SaveRequest
from actors.session.connection import Connection
from actors.stepped import SteppedWorld
from actors.storage.folder import WorldFolder
from actors.undo_trail import Extras
from driftlands.client.core import ClientCore
from driftlands.content.model import Content
from driftlands.host.opening import WorldChoices, open_world
from driftlands.rules.commands import RULES
from driftlands.save.envelope import Document
from driftlands.sim.clock import Clock
from driftlands.sim.disk import FakeDisk
from driftlands.sim.network import Pipe
from driftlands.world.view import WorldView

WORLD_PATH = Path("world")


class PlantedBug(Exception):
    """The one crash that a run expects."""


def _crash_half_way(world: Any, *_: object) -> None:
    """Stands in for a rule, and so is handed the writable world."""
    for player in list(world.players.values()):
        world.update(player, bag=())
    raise PlantedBug


class Host:
    """Opens the world that is on `disk`. Whatever touches the disk may raise PowerLoss.

    `on_flush` and `watch` are `SteppedWorld`'s.
    """

    def __init__(
        self,
        content: Content,
        disk: FakeDisk,
        clock: Clock,
        on_flush: Callable[[Flush], None],
        watch: Callable[[object], None],
    ) -> None:
        self.content, self.clock, self._watch = content, clock, watch
        self.folder = folder = WorldFolder(WORLD_PATH, disk)
        with folder.lock():
            saved, _ = open_world(folder, content, WorldChoices(), clock.utc)
        self.stalled_until_s = self.disk_stuck_until_s = -math.inf
        self.next_rule_crashes = False
        self._writing: tuple[SaveRequest, Extras] | None = None
        self.world = SteppedWorld(
            saved,
            content,
            folder,
            clock=lambda: clock.now_s,
            read_utc=lambda: clock.utc,
            log=lambda event, tick: None,
            on_flush=on_flush,
            watch=self._see,
            forgiven=(PlantedBug,),
        )

    @property
    def view(self) -> WorldView:
        return self.world.view

    @property
    def is_awake(self) -> bool:
        return self.world.is_awake

    @property
    def pipes(self) -> dict[Pipe, Connection]:
        """The connections that the session holds."""
        connections = self.world.session.seats.connections.values()
        return {cast(Pipe, each.link): each for each in connections}

    def accept(self, client: ClientCore, dice: random.Random) -> Pipe:
        client.open(self.clock.now_s)
        pipe = Pipe(client, self.clock, dice)
        self.world.connect(pipe)
        return pipe

    def run_ticks(self) -> None:
        now_s = self.clock.now_s
        if now_s < self.stalled_until_s:
            return
        if self.next_rule_crashes:
            with mock.patch.dict(RULES, dict.fromkeys(RULES, _crash_half_way)):
                self.world.run_due_ticks(now_s)
        else:
            self.world.run_due_ticks(now_s)

    def run_disk(self) -> Document | None:
        """A write takes until the next tick, or while the disk is stuck. Returns what landed."""
        now_s, flusher, landed = self.clock.now_s, self.world.flusher, None
        if self._writing and now_s >= self.disk_stuck_until_s:
            (request, extras), self._writing = self._writing, None
            flusher.finish(request, flusher.write(request, extras), now_s)
            landed = None if flusher.error else request.document
            self.world.settle()
        if not self._writing and now_s >= flusher.due_s:
            self._writing = flusher.begin(now_s)
        return landed

    def _see(self, message: object) -> None:
        if isinstance(message, Restarted):
            self.next_rule_crashes = False
            for pipe in self.pipes:
                pipe.excused = True
        self._watch(message)
