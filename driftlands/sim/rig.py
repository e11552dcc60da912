"""All that a run is made of, and that a fault can reach."""

import math
import random

from actors.storage.folder import WorldFolder
from driftlands.content.model import Content
from driftlands.save.writer import to_document
from driftlands.sim.clock import Clock
from driftlands.sim.disk import FakeDisk
from driftlands.sim.host import WORLD_PATH, Host
from driftlands.sim.players import Player
from driftlands.sim.scenario import START_UTC, stocked_world

_BOTS = 5


class Rig:
    """`host` is None while the machine is off. `second_tab` has the first bot's key.

    `snapshots` are the names that the host has given to those asked for.
    """

    def __init__(self, content: Content, seed: int) -> None:
        self.content = content
        self.dice = dice = random.Random(seed)
        self.clock = Clock(content.netcode.tick_rate, START_UTC)
        self.disk = FakeDisk(seed)
        self.disk_full_until_s = self.off_until_s = -math.inf
        self.host: Host | None = None
        self.snapshots: list[str] = []
        self.bots = [Player(number + 1, dice) for number in range(_BOTS)]
        self.second_tab = Player(1, dice)
        self.second_tab.leaves_s = -math.inf
        self.players = [*self.bots, self.second_tab]

    def install_world(self) -> None:
        folder, saved = WorldFolder(WORLD_PATH, self.disk), stocked_world(self.content, self.dice)
        with folder.lock():
            folder.write(to_document(saved, self.content.config_version))
