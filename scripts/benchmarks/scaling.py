"""What a tick and a join cost as a world grows. The actors' steps run with no sockets or disk."""

import json
import math
import statistics
import time
from pathlib import Path

from load import LAND_CENTRE, overlay
from msgspec.structs import replace

from actors.messages import Flush
from actors.session.connection import Gone, Heard
from actors.stepped import SteppedWorld
from actors.storage.folder import WorldFolder
from driftlands.config_files import load_content
from driftlands.save.reconcile import new_world
from driftlands.world.commands import SessionReady
from driftlands.world.entries import Counters, Gear, Meta, Structure
from transport.codec import encode_command, encode_record
from transport.records import PROTOCOL, Hello, Pose

CODE = "BENCHMRK"
UTC = 1_800_000_000
GEAR_ROWS_IN_40_KB = 300


class Nowhere:
    """A link that takes everything."""

    backlog_bytes = 0

    def __init__(self) -> None:
        self.heard: list[Heard] = []

    def take(self) -> list[Heard]:
        heard, self.heard = self.heard, []
        return heard

    def fail(self, fault: Exception) -> None:
        raise fault

    def send(self, message: bytes) -> None: ...
    def hang_up(self, close: object, words: str) -> None: ...
    def ping(self) -> None: ...


class Bench:
    """A world with five players in it."""

    def __init__(self, enemies: int = 8, structures: int = 0, gear: int = 0) -> None:
        overrides = overlay(enemies) | {"netcode": {"max_players": 6}}
        for land in overrides["lands"].values():
            land |= {"length": 60, "width": 60}  # room for two hundred
        self.content = content = load_content("gym", overrides=overrides)
        saved = replace(
            new_world(content, Meta("0" * 16, "gym", True), CODE, UTC),
            counters=Counters(structures + 1, gear + 1),
            structures=tuple(
                Structure(n + 1, "floor", n % 20 - 10, n // 20 - 8, 1, 1) for n in range(structures)
            ),
            gear=tuple(
                Gear(n + 1, "stone_pick", "ab" * 16, "grove", ("keen", "sturdy"))
                for n in range(gear)
            ),
        )
        self.world = SteppedWorld(
            saved,
            content,
            WorldFolder(Path("never written")),
            clock=lambda: 0.0,
            read_utc=lambda: UTC,
            log=lambda event, tick: None,
            on_flush=lambda flush: setattr(self, "flush", flush),
        )
        self.players = [self.greet(number) for number in range(5)]
        for _ in range(20):
            self.tick()
        for player in self.players:
            player.heard.append(encode_command(1, SessionReady(bytes(16))))
        self.tick()

    def greet(self, number: int) -> Nowhere:
        connection = Nowhere()
        self.world.connect(connection)
        hello = Hello(PROTOCOL, bytes([number + 1] * 16), CODE.encode(), self.content.data_hash, "")
        connection.heard.append(encode_record(hello))
        return connection

    def tick(self) -> Flush:
        self.world.tick()
        return self.flush

    def tick_s(self, *, chased: bool) -> float:
        """One tick, with the players either running rings on the land or still at home."""
        for seat, player in enumerate(self.players if chased else ()):
            angle = seat / 4 + self.world.view.tick / 64
            x, y = LAND_CENTRE[0] + 7 * math.cos(angle), LAND_CENTRE[1] + 7 * math.sin(angle)
            player.heard.append(encode_record(Pose(x, y, 1, 0, 0, 0)))
        began = time.perf_counter()
        self.tick()
        return time.perf_counter() - began

    def join(self) -> tuple[float, int]:
        """The whole tick in which a sixth player arrives, in ms, and their snapshot's size."""
        connection = self.greet(5)
        began = time.perf_counter()
        joining = self.tick().joining
        cost_ms = (time.perf_counter() - began) * 1000
        connection.heard.append(Gone("left"))
        self.tick()
        return cost_ms, len(joining.snapshot)


def median_ticks_us(*benches: Bench, chased: bool, ticks: int) -> list[float]:
    """They take turns, so that a change in the machine's speed falls on all alike."""
    turns = [[bench.tick_s(chased=chased) for bench in benches] for _ in range(ticks)]
    return [statistics.median(costs) * 1e6 for costs in zip(*turns, strict=True)]


def measure() -> dict[str, float]:
    sizes = (GEAR_ROWS_IN_40_KB, 10 * GEAR_ROWS_IN_40_KB)
    worlds = [Bench(gear=gear, structures=gear // 10) for gear in sizes]
    quiet, quiet_ten_times = median_ticks_us(*worlds, chased=False, ticks=5000)
    small, large = ([bench.join() for _ in range(30)] for bench in worlds)
    few, many = median_ticks_us(Bench(enemies=20), Bench(enemies=200), chased=True, ticks=600)
    return {
        "snapshot_ms": statistics.median(cost_ms for cost_ms, _ in small),
        "snapshot_bytes": small[0][1],
        "snapshot_ten_times_ms": statistics.median(cost_ms for cost_ms, _ in large),
        "tick_20_enemies_us": few,
        "tick_200_enemies_us": many,
        "quiet_tick_us": quiet,
        "quiet_tick_ten_times_us": quiet_ten_times,
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
