"""A program written against the first release's manual. Any build can run it, on any host.

`look LINK NAME` prints what a player has and sees. `play LINK NAME OTHER` tries every Spark, then
plays as a bot until both it and OTHER have harvested and crafted, and prints what it heard.
"""

import hashlib
import json
import sys
from collections import Counter
from contextlib import suppress

import trio

from driftlands.client import Rejected, connect
from driftlands.client.bots import Bot

PATIENCE_S = 240
GOALS = {"HarvestResolved", "CraftCommitted"}


async def look(client):
    world = client.mirror
    me = world.player(client.player_id)

    def stacks(some):
        return [stack and (stack.item, stack.count, stack.gear, stack.wear) for stack in some]

    return {
        "bag": stacks(world.carried()),
        "frame": me.frame,
        "worn": dict(zip(me.worn, stacks(me.worn.values()), strict=True)),
        "recipes": sorted(world.known_recipes()),
        "structures": sorted((each.id, each.kind, each.corner) for each in world.structures()),
        "chests": sorted((each.id, stacks(each.contents)) for each in world.chests()),
    }


async def play(client, other):
    world, mine, heard = client.mirror, Counter(), Counter()

    def is_here():
        return any(each.name == other and each.connected for each in world.players())

    def listen():
        for event in client.take_events():
            name = type(event.what).__name__
            (mine if event.owner == client.slot else heard)[name] += 1

    await client.wait_until(is_here)
    for number, spark in enumerate(world.content.sparks):
        with suppress(Rejected):  # the socket may still be cooling down
            await client.socket(number % 4, spark)
            await client.fire(number % 4, (client.body.position[0] + 2, client.body.position[1]))
    await client.mark(*client.body.position)
    client.on_tick = Bot(client, client.slot).step
    await client.wait_until(lambda: listen() or mine.keys() >= GOALS)
    client.say("Done.")
    await client.wait_until(lambda: listen() or heard.keys() >= GOALS)
    return {"mine": mine, "heard": heard, "disconnects": client.disconnects}


async def main(action, link, name, *rest):
    key = hashlib.sha256(name.encode()).digest()[:16]
    with trio.fail_after(PATIENCE_S):
        async with connect(link, name=name, key=key, reconnect_s=0) as client:
            print(json.dumps(await {"look": look, "play": play}[action](client, *rest)))


trio.run(main, *sys.argv[1:])
