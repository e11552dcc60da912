"""Five players with Forks against a warden and 20 enemies, on the real host. Run it to print JSON.

Nobody's health runs out, and the enemies see the whole land. The players are real clients, on the
other core, with the game's own cooldowns.
"""

import json
import math
import os
import sys
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import hosts
import psutil
import trio
from hosts import Figures, Window
from load import KEYS, PLAYER_IDS, stock_bags

from driftlands.client import Client, Enemy, connect
from driftlands.world.mutations import Collection
from driftlands.world.outcomes import SparkFired
from driftlands.world.rows import Phase

WARDEN, SPARK, FORKS = "halo_bell", "hook", 3
# Only three enemies may wind up at once. So that the warden always can, the rushers only chase.
PACK = {"rusher": 18, "spitter": 1, "husk": 1}
LASTING = {"hp": 60000}
HUNTING = LASTING | {"sight": 64}
CAST = PACK | {"dummy": None, "leviathan": None}
LAND = {"length": 40, "width": 35, "warden": WARDEN, "enemies": CAST}
OVERLAY = {
    "enemies": {
        WARDEN: LASTING,
        "rusher": HUNTING | {"attacks": []},
        "spitter": HUNTING,
        "husk": HUNTING,
    },
    "frames": {"harpooner": LASTING},
    "lands": dict.fromkeys(("gym_coral", "gym_sand", "gym_slate"), LAND),
}
FITTED = tuple(Collection(who, ("fork",), (("fork",), (), (), ())) for who in PLAYER_IDS)
ORBIT_UNITS, LAIR_UNITS = 3, 8
JOIN_TIMEOUT_S, WARM_UP_S, LOOK_EVERY_S = 30, 3, 0.1
ATTACKING = (Phase.TELEGRAPH, Phase.ATTACK, Phase.RECOVER)


class Fighter:
    """Circles the lair, and strikes and fires at the warden whenever it can."""

    def __init__(self, client: Client, seat: int, warden: Enemy, began_s: float) -> None:
        (layout,) = client.mirror.docked.values()
        self.client, self._seat, self._warden = client, seat, warden.id
        self.lair = layout.lair[0] + 0.5, layout.lair[1] + 0.5
        # People do not fire in volleys.
        self._fires_from_s = began_s + seat / len(KEYS) * cooldown_s(client)
        client.body.place(*self.lair)
        client.on_tick = self._step

    def _step(self, now_s: float) -> None:
        client, body = self.client, self.client.body
        angle = math.tau * self._seat / len(KEYS) + now_s * body.frame.speed / ORBIT_UNITS
        x, y = self.lair
        body.walk(
            x + ORBIT_UNITS * math.cos(angle) - body.x, y + ORBIT_UNITS * math.sin(angle) - body.y
        )
        body.aim_at(*client.mirror.position_of(self._warden) or self.lair)
        if not client.strike_cooldown_s:
            client.strike()
        if trio.current_time() >= self._fires_from_s and not client.sparks.cooldown_s(0):
            client.fire(0)
            client.discard("stone", 1)  # so that the world keeps saving


def cooldown_s(client: Client) -> float:
    return client.sparks.stats(0).cooldown_ticks / client.mirror.content.netcode.tick_rate


def warden_of(client: Client) -> Enemy | None:
    return next((each for each in client.mirror.enemies() if each.kind == WARDEN), None)


def look(fighters: list[Fighter]) -> Counter[str]:
    """What holds at this moment, and the shots since the last look."""
    client = fighters[0].client
    warden, enemies = warden_of(client), client.mirror.enemies()
    pack = [e for e in enemies if e.kind in PACK and e.phase not in (Phase.IDLE, Phase.DEAD)]
    return Counter(
        looks=1,
        players_in_lair=all(
            each.client.ready
            and each.client.body.alive
            and math.dist(each.client.body.position, each.lair) <= LAIR_UNITS
            for each in fighters
        ),
        pack_hunting=len(pack) == sum(PACK.values()),
        warden_attacking=bool(warden and warden.phase in ATTACKING),
        shots=sum(isinstance(event.what, SparkFired) for event in client.take_events()),
    )


async def play(host: psutil.Process, link: str, seconds: int) -> tuple[Figures, Window]:
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(connect(link, name="", key=k)) for k in KEYS]
        with trio.fail_after(JOIN_TIMEOUT_S):
            for client in clients:
                await client.wait_until(lambda c=client: c.mirror.docked and warden_of(c))
        began_s = trio.current_time()
        fighters = [Fighter(c, seat, warden_of(c), began_s) for seat, c in enumerate(clients)]
        await trio.sleep(WARM_UP_S)
        clients[0].take_events()
        window, seen = Window(host), Counter[str]()
        ends_s = trio.current_time() + seconds
        while trio.current_time() < ends_s:
            await trio.sleep(LOOK_EVERY_S)
            seen.update(look(fighters))
        return {**window.close(), **seen, "cooldown_s": cooldown_s(clients[0])}, window


def count_blows(root: Path, window: Window) -> Figures:
    lines = window.logged(root, "combat")
    casts = Counter(line["player"] for line in lines if line["kind"] == "spark")
    blows = Counter((line["kind"], line["source"]) for line in lines)
    return {
        "casts": casts.total(),
        "fewest_casts": min(casts[who] for who in PLAYER_IDS),
        "spark_hits": blows["hit", SPARK],
        "hurt_by_warden": blows["hurt", WARDEN],
        "hurt_by_pack": sum(blows["hurt", kind] for kind in PACK),
    }


def faults(seen: Figures, seconds: int) -> list[str]:
    """How the fight fell short. A cast at either end of the window may be counted only in part."""
    looks, casts = seen["looks"], seen["casts"]
    casts_due = math.floor(0.9 * seconds / seen["cooldown_s"])
    conditions = {
        "a player was down, away or out of the lair": seen["players_in_lair"] == looks,
        # One with no attack is idle for a tick after each stagger.
        "an enemy was idle or dead": seen["pack_hunting"] >= 0.9 * looks,
        "the warden seldom attacked": seen["warden_attacking"] >= looks / 2,
        "a player held fire": casts and seen["fewest_casts"] >= casts_due,
        "shots did not fork": seen["shots"] >= FORKS * (casts - 1),
        "shots seldom hit": seen["spark_hits"] >= casts / 2,
    }
    return [fault for fault, is_absent in conditions.items() if not is_absent]


def measure(seconds: int, python: str = sys.executable) -> Figures:
    os.sched_setaffinity(0, [hosts.PLAYERS_CORE])
    prepare = partial(stock_bags, mutations=FITTED)
    with hosts.driftlands_host(1, OVERLAY, prepare, python) as (host, root):
        (ready,) = hosts.logged(root, "host_ready")
        link = f"http://127.0.0.1:{ready['port']}/#{ready['worlds'][0]['join_code']}"
        figures, window = trio.run(play, host, link, seconds)
        host.terminate()
        host.wait()  # for the end of its log
        figures |= count_blows(root, window) | hosts.tick_figures(root, window)
    if found := faults(figures, seconds):
        sys.exit(f"The fight was not a real one: {'; '.join(found)}. {json.dumps(figures)}")
    return figures


if __name__ == "__main__":
    print(json.dumps(measure(seconds=3), indent=2))
