"""Many worlds of five players knock at one host, which then gets SIGTERM. Prints JSON.

Those let in run rings among enemies, send five commands a second, and throw away a stone with one
of them. Those refused knock again, as a browser would. Host and players each have a core (Linux).
It passes if each world that is let in keeps its tick rate, and every stone is accounted for. How
many worlds a core can hold is for `scripts/bench` to say.

    python scripts/benchmarks/crowd.py --worlds 160
"""

import json
import math
import os
import random
import sys
import time
import urllib.request
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.error import HTTPError

import click
import psutil
import trio
from hosts import PLAYERS_CORE, Window, driftlands_host, logged, tick_rates
from load import ENEMIES, LAND_CENTRE, overlay
from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.content.model import Content
from driftlands.save.reconcile import item_totals
from driftlands.world import commands as c
from driftlands.world.entries import Stack
from driftlands.world.outcomes import CommandAccepted
from tests.faults.hosts import on_disk
from tests.faults.ledger import stocked_world
from tests.support.processes import save_world
from tests.support.stage import key_for
from transport import codec, websocket
from transport import records as r

PLAYERS, STONES_EACH, TICKS_A_COMMAND = 5, 900, 10
ACCEPTED = CommandAccepted.__struct_config__.tag


def code_of(world: int) -> str:
    return f"{world:08}"


def stock(root: Path, worlds: int) -> None:
    content = load_content("gym", root / "config")
    for world in range(worlds):
        saved = stocked_world(content, int(time.time()), code_of(world))
        players = tuple(
            replace(
                saved.players[0],
                id=r.player_id(key_for(str(seat))).hex(),
                bag=(Stack("stone", STONES_EACH),),
            )
            for seat in range(PLAYERS)
        )
        meta = replace(saved.meta, seed=f"{1:016x}", profile="gym", has_overlay=True)
        saved = replace(saved, meta=meta, players=players, structures=(), chests=())
        save_world(root / "worlds" / str(world), saved)


class Player:
    """It keeps no mirror, so that one core can be hundreds of them."""

    def __init__(self, world: int, seat: int, content: Content) -> None:
        self.world, self._seat, self._content = world, seat, content
        self._stone = list(content.index.items).index("stone")
        self.peer: websocket.Peer | None = None
        self.got_in = trio.Event()
        self.stones_confirmed = self._seq = 0
        self.sent_s: dict[int, float] = {}
        self.waits_s: list[float] = []

    async def knock(self, port: int, closes: Counter[str], after: "Player | None") -> None:
        """Until it has been let in, and closed. It may first wait for a friend to get in."""
        if after:
            await after.got_in.wait()
        tuning, failures = self._content.client, 0
        hello = r.Hello(r.PROTOCOL, key_for(str(self._seat)), code_of(self.world).encode(), 0, "")
        while not self.got_in.is_set():
            wait_s = min(tuning.reconnect_max_s, tuning.reconnect_min_s * 2**failures)
            await trio.sleep(wait_s * random.uniform(0.75, 1))
            failures += 1
            try:
                async with websocket.connect(f"ws://127.0.0.1:{port}/ws", timeout_s=15) as peer:
                    peer.send_nowait(codec.encode_record(hello))
                    self._hear(await peer.receive(), peer)
                    self.peer = peer
                    await peer.listen(lambda message: self._hear(message, peer))
            except websocket.PeerGone as gone:
                closes[f"{gone.code} {gone.reason}"] += 1
            except websocket.ConnectFailed:
                closes["no connection"] += 1
            self.peer = None

    def _hear(self, message: bytes, peer: websocket.Peer) -> None:
        for kind, body in codec.frames(message):
            if kind == codec.kind_of(r.Chunk):
                chunk = codec.HOST_RECORDS[kind].decode(body)
                if (chunk.document, chunk.index) == (r.DocumentKind.SNAPSHOT, chunk.count - 1):
                    self._seq = 1
                    peer.send_nowait(codec.encode_command(1, c.SessionReady(bytes(16))))
            elif kind == codec.kind_of(r.OutcomeRecord) and body[0] == ACCEPTED:
                seq = codec.decode_outcome(codec.HOST_RECORDS[kind].decode(body)).client_seq
                self.got_in.set()
                if seq in self.sent_s:
                    self.stones_confirmed += 1
                    self.waits_s.append(time.monotonic() - self.sent_s.pop(seq))

    def play(self, tick: int) -> None:
        if self.peer:
            self.peer.poll()
        if not (self.peer and self.got_in.is_set()):
            return
        angle = self._seat / 4 + tick / 64
        aim = -math.cos(angle), -math.sin(angle)
        at = LAND_CENTRE[0] - 7 * aim[0], LAND_CENTRE[1] - 7 * aim[1]
        self.peer.send_nowait(codec.encode_record(r.Pose(*at, *aim, 0, 0)))
        if (tick + self.world + 2 * self._seat) % TICKS_A_COMMAND == 0:
            self._seq = seq = self._seq + 1
            strike = c.StrikeResolve(seq, *aim, 1, 0)
            turns = strike, c.DashStarted(seq), strike, c.MarkMap(*at), c.Discard(self._stone, 0, 1)
            if isinstance(command := turns[seq % len(turns)], c.Discard):
                self.sent_s[seq] = time.monotonic()
            self.peer.send_nowait(codec.encode_command(seq, command))


def health(port: int) -> str:
    try:
        answer = urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz", timeout=30)
    except HTTPError as error:
        answer = error
    with answer:
        return json.load(answer)["status"]


async def besiege(
    host: psutil.Popen,
    root: Path,
    players: list[Player],
    knockers: int,
    warm_up_s: int,
    seconds: int,
) -> dict[str, Any]:
    port, closes = logged(root, "host_ready")[0]["port"], Counter[str]()

    async def play() -> None:
        began_s = trio.current_time()
        for tick in range(sys.maxsize):
            await trio.sleep_until(began_s + tick / 50)
            for player in players:
                player.play(tick)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play)
        for at, player in enumerate(players):
            first = players[at - at % PLAYERS] if at % PLAYERS >= knockers else None
            nursery.start_soon(player.knock, port, closes, first)
        await trio.sleep(warm_up_s)
        admitted = {player.world for player in players if player.got_in.is_set()}
        for player in players:
            player.waits_s.clear()
        window, own_before_s = Window(host), time.process_time()
        await trio.sleep(seconds)
        figures = {
            "window": window,
            "admitted": admitted,
            "host_cpu_percent": round(window.close()["cpu_percent"]),
            "players_cpu_percent": round(100 * (time.process_time() - own_before_s) / seconds),
            "healthz": await trio.to_thread.run_sync(health, port),
        }
        host.terminate()
        stopping_s = trio.current_time()
        figures["exit_status"] = await trio.to_thread.run_sync(host.wait, 60)
        figures["stop_s"] = round(trio.current_time() - stopping_s, 2)
        await trio.sleep(1)  # for the last answers to be read
        nursery.cancel_scope.cancel()
    return figures | {"closes": closes}


def measure(worlds: int, knockers: int, warm_up_s: int, seconds: int) -> dict[str, Any]:
    def prepare(root: Path) -> None:
        (root / "config/items.json").write_text(json.dumps({"stone": {"stack": STONES_EACH}}))
        stock(root, worlds)

    with driftlands_host(worlds, overlay(ENEMIES), prepare) as (host, root):
        os.sched_setaffinity(0, [PLAYERS_CORE])
        content = load_content("gym", root / "config")
        players = [Player(w, seat, content) for w in range(worlds) for seat in range(PLAYERS)]
        figures = trio.run(besiege, host, root, players, knockers, warm_up_s, seconds)
        confirmed = sum(player.stones_confirmed for player in players)
        left = [item_totals(on_disk(folder))["stone"] for folder in (root / "worlds").iterdir()]
        waits_s = sorted(wait_s for player in players for wait_s in player.waits_s) or [math.inf]
        admitted, rates = figures.pop("admitted"), tick_rates(root, figures.pop("window"))
        return {
            "worlds_admitted": len(admitted),
            "slowest_hz": round(min((rates.get(str(w), 0) for w in admitted), default=0), 1),
            "tick_work_p50_ms": logged(root, "tick_stats")[-2 * len(admitted)]["work_p50_ms"],
            "ticks_skipped": sum(line["count"] for line in logged(root, "ticks_skipped")),
            "answer_p99_ms": round(1000 * waits_s[len(waits_s) * 99 // 100], 1),
            "stones_confirmed": confirmed,
            "stones_lost": confirmed - (worlds * PLAYERS * STONES_EACH - sum(left)),
            "warnings": (root / "log").read_text().count('"warning"'),
            **figures,
        }


@click.command(help=__doc__)
@click.option("--worlds", type=click.IntRange(min=1), default=160, show_default=True)
@click.option(
    "--knockers",
    type=click.IntRange(1, PLAYERS),
    default=PLAYERS,
    show_default=True,
    help="Players of each world who knock. The rest follow once the first is in.",
)
@click.option("--warm-up", "warm_up_s", default=60, show_default=True, help="Seconds.")
@click.option("--seconds", type=click.IntRange(3, 600), default=30, show_default=True)
def main(worlds: int, knockers: int, warm_up_s: int, seconds: int) -> None:
    result = measure(worlds, knockers, warm_up_s, seconds)
    print(json.dumps(result, indent=2))
    is_in_time = result["slowest_hz"] >= 49.5
    sys.exit(not is_in_time or result["stones_lost"] != 0 or result["exit_status"] != 0)


if __name__ == "__main__":
    main()
