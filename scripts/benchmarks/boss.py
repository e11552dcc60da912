"""How often scripted fighters beat the boss, by their number and gear. Run it to print JSON.

They use the bots' moves at 80 ms RTT, try to dodge four blows in five, and never retreat or revive.
"""

import json
from collections.abc import Iterator

from driftlands.client import ClientCore
from driftlands.client.bots import fighting
from driftlands.client.bots.actions import Actions
from driftlands.world.rows import Life, Phase
from tests.support.scenes import Scene
from tests.support.stage import content_with

FIGHTS = 20
DODGE_CHANCE = 0.8
THOUGHT_TICKS = 2
IRON = ("iron_cutlass", "iron_plate")
FIRST_GEAR = ("driftwood_spear", "sailcloth_vest")
PARTIES = ((1, ()), (1, FIRST_GEAR), (1, IRON), (2, ()), (2, FIRST_GEAR), (2, IRON))


def duel(client: ClientCore, actions: Actions) -> Iterator[None]:
    """One step for each thought."""
    judged = None
    while client.body.alive and (enemies := client.mirror.enemies()):
        (boss,) = enemies
        if boss.attack and boss.mark != judged:
            judged = boss.mark
            if actions.dice.random() < DODGE_CHANCE:
                yield from fighting.dodge(actions, boss)
        next(fighting.fight(actions, boss), None)
        yield


def is_won(players: int, gear: tuple[str, ...], seed: int) -> bool:
    content = content_with(netcode={"tick_rate": 20}, tide={"sockets": 1})
    scene = Scene(content, enemies=[("leviathan", 46, 0)])
    party = [scene.join(f"Bot {n}") for n in range(players)]
    for number, client in enumerate(party):
        for item in gear:
            scene.give_gear(client, item, worn=True)
        scene.put(client, 36.5, 0.5 + number)
        scene.wire_of(client).rtt_ms = 80
    fighters = [Actions(client, seed * players + n) for n, client in enumerate(party)]
    duels = [duel(actions.client, actions) for actions in fighters]
    while any(scene.vitals(client).life is Life.ALIVE for client in party):
        for actions, moves in zip(fighters, duels, strict=True):
            actions.now_s = scene.now_s
            next(moves, None)
            actions.steer()
        scene.step(THOUGHT_TICKS)
        if scene.enemy.phase is Phase.DEAD:
            return True
        if scene.now_s > 300:
            break
    return False


if __name__ == "__main__":
    for players, gear in PARTIES:
        wins = sum(is_won(players, gear, seed) for seed in range(FIGHTS))
        print(json.dumps({"players": players, "gear": gear, "wins": wins, "fights": FIGHTS}))
