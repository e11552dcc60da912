"""What a five-player warden fight costs in bytes, and what a SIGKILL as one falls costs."""

import json
import random
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import click
import trio

from driftlands.client import Client, connect
from driftlands.client.bots.duellist import Duellist
from driftlands.client.mirror import totals
from driftlands.rules import lairs
from driftlands.world.entries import Warden
from driftlands.world.mutations import Collection
from tests.support.processes import HostProcess, hosting, write_overlay
from tests.support.stage import Stage, content_with, key_for

PLAYERS = 5
LIMIT_BYTES_PER_S = 15_000
FRAME_HEADER_BYTES = 4
FITTED = (("fork",), ("echo",), ("swell",), ("haste",))
CACHE = {"deep_scale": 3, "fang": 2, "ambergris": 1}
ONE_LAND = {"sockets": 1}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("bytes")
@click.option("--seconds", type=click.IntRange(min=1), default=20, show_default=True)
def measure_bytes(seconds: int) -> None:
    """Each warden in its last form, among a land's other enemies, in stepped play at 50 Hz."""
    content = content_with(frames={"harpooner": {"hp": 60000}})
    busiest = 0
    for kind in (name for name, enemy in content.enemies.items() if enemy.forms):
        stage = Stage(content)
        players = [stage.join(f"Bot {number}") for number in range(PLAYERS)]
        land = next(filter(None, map(stage.view.docked, stage.view.lands)))
        with stage.arranging() as world:
            warden = lairs.give_to(world, land, kind)
            world.update(warden, full_hp=60000)
            world.update(world.enemies[warden.id], hp=10000)
            for player in players:
                world.put(Collection(player.player_id.hex(), sum(FITTED, ()), FITTED))
        for number, player in enumerate(players):
            player.body.place(*stage.view.bodies[warden.id].point)
            stage.before_step.append(Duellist(player, kind, number, skill=0.8).step)
        wires, marks = list(map(stage.wire_of, players)), []
        for _ in range(seconds + 1):
            marks.append([sum(len(m) + FRAME_HEADER_BYTES for m in w.received) for w in wires])
            stage.wait(1)
        assert stage.view.table(Warden)[warden.id].form and stage.view.enemies[warden.id].hp < 10000
        rates = [b - a for each in zip(*marks, strict=True) for a, b in pairwise(each)]
        busiest = max(busiest, *rates)
        mean = round(sum(rates) / len(rates))
        print(json.dumps({"warden": kind, "bytes_per_s": mean, "busiest_second": max(rates)}))
    raise SystemExit(busiest > LIMIT_BYTES_PER_S)


async def fell_and_kill(host: HostProcess, delay_s: float) -> None:
    """The host dies that long after the fatal strike is sent, by one who stands on the cache."""
    async with connect(host.link, key=key_for("Ada"), name="Ada") as ada:
        await ada.wait_until(lambda: ada.mirror.docked)
        (layout,) = ada.mirror.docked.values()
        ada.body.place(layout.lair[0] + 0.5, layout.lair[1] + 0.5)
        ada.body.aim_at(*warden_of(ada).position)
        await trio.sleep(0.1)
        ada.strike()
        await trio.sleep(delay_s)
        host.process.kill()


def warden_of(client: Client):
    enemies = client.mirror.enemies()
    return next((each for each in enemies if client.mirror.content.enemies[each.kind].forms), None)


async def audit(host: HostProcess) -> str:
    async with connect(host.link, key=key_for("Ada"), name="Ada") as ada:
        await ada.wait_until(lambda: ada.mirror.docked)
        await trio.sleep(0.3)
        mirror = ada.mirror
        cached = (stack for cache in mirror.caches() for stack in cache.contents)
        found = bool(warden_of(ada)), len(mirror.shards()), mirror.carried_counts() + totals(cached)
    assert found in ((True, 0, {}), (False, 1, CACHE)), found
    return "still standing" if found[0] else "fallen, with one shard and one cache"


@main.command()
@click.option("--kills", type=click.IntRange(min=1), default=20, show_default=True)
def kills(kills: int) -> None:
    """A real host dies within half a second of the last blow. A second one shows what was kept."""
    cache = {item: {"count": count, "extra": 0} for item, count in CACHE.items()}
    frail = {"hp": 1, "speed": 0, "loot": None, "cache": cache}
    enemies = {name: frail for name, each in content_with().enemies.items() if each.cache}
    results = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        overlay = write_overlay(Path(folder, "overlay"), enemies=enemies, tide=ONE_LAND)
        for _ in range(kills):
            arguments = "--world", Path(folder, str(time.time_ns())), "--config", overlay
            with hosting(*arguments) as host:
                trio.run(fell_and_kill, host, random.uniform(0.12, 0.7))
            with hosting(*arguments) as host:
                results[trio.run(audit, host)] += 1
    print(json.dumps(results))


if __name__ == "__main__":
    main()
