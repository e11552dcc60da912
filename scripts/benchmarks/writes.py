"""What four bots make a host write, in a usual world and one ten times its size.

    python scripts/benchmarks/writes.py [MINUTES]

The actors are stepped by hand on a counting disk, so the figures are the same on any machine.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from actors.storage.folder import WorldFolder
from driftlands.client.bots import Bot
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, SavedWorld, Socket
from driftlands.save.writer import to_document
from driftlands.sim.disk import FakeDisk
from driftlands.world.entries import Counters, Gear, Meta, Stack, Structure
from tests.support.stage import JOIN_CODE, START_UTC, Stage, content_with

CONTENT = content_with()


class CountingDisk(FakeDisk):
    def __init__(self) -> None:
        super().__init__()
        self.bytes, self.saves = Counter[str](), 0

    def write(self, path: Path, data: bytes) -> None:
        self.saves += path.name.startswith("world")
        self.bytes["saves" if path.name.startswith("world") else "snapshots"] += len(data)
        super().write(path, data)

    def append(self, path: Path, data: bytes) -> None:
        self.bytes["history"] += len(data)
        super().append(path, data)


def lived_in(times: int) -> SavedWorld:
    """So many times 100 floors, out of the bots' way, and 5 players with full bags."""
    floors = [Structure(n + 1, "floor", n % 100, 300 + n // 100, 1, 1) for n in range(100 * times)]
    players, gear = [], []
    for number in range(5 * times):
        who = f"{number + 1:032x}"
        made = [Gear(len(gear) + n + 1, "stone_pick", who, "grove", ()) for n in range(4)]
        bag = (*(Stack("stone_pick", 1, each.gear) for each in made), *[Stack("stone", 20)] * 8)
        frame, sockets = CONTENT.player.default_frame, (Socket(None, 0, 0),) * 4
        players.append(SavedPlayer(who, "Past", 0.5, 0.5, None, frame, sockets, (None,) * 3, bag))
        gear += made
    return replace(
        new_world(CONTENT, Meta(f"{1:016x}", None, False), JOIN_CODE, START_UTC),
        counters=Counters(len(floors) + 1, len(gear) + 1),
        structures=tuple(floors),
        players=tuple(players),
        gear=tuple(gear),
    )


def measure(times: int, minutes: float) -> dict[str, float]:
    folder = WorldFolder(Path("world"), disk := CountingDisk())
    with folder.lock():
        folder.write(to_document(lived_in(times), CONTENT.config_version))
    stage = Stage(CONTENT, folder=folder)
    stage.before_step += [Bot(stage.join(f"Bot {n}"), n).step for n in range(4)]
    disk.bytes, disk.saves = Counter(), 0
    stage.wait(minutes * 60)
    return {
        "save_kb": round(len(disk.read(folder.path / "world.json")) / 1000, 1),
        "saves_per_s": round(disk.saves / minutes / 60, 2),
        **{f"{what}_mb_per_h": round(n / minutes * 60 / 1e6, 2) for what, n in disk.bytes.items()},
    }


if __name__ == "__main__":
    for times in (1, 10):
        print(json.dumps(measure(times, float(sys.argv[1]) if sys.argv[1:] else 10)), flush=True)
