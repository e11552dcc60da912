"""A world in which every command leaves a mark, so that a save says exactly how many it holds.

Each clerk goes round three commands: take fibre from the one chest, craft it into rope, and store
one of an item that nobody else has. The tests and scripts/benchmarks/kills.py share this.
"""

from contextlib import AsyncExitStack, asynccontextmanager

import trio
from msgspec.structs import replace

from driftlands.client import connect
from driftlands.client.mirror import totals
from driftlands.rules import stacks
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.world.entries import Chest, Counters, Meta, Stack, Structure
from tests.support.loopback import until
from tests.support.stage import JOIN_CODE, key_for
from transport.records import player_id

TOKENS = {"Ada": "stone", "Bo": "clay", "Cy": "sand"}
CHEST = 1
BIG_STACK, TOKEN_STACKS = 999, 4
FIBRE_STACKS = TOKEN_STACKS * len(TOKENS)
OVERLAY = {
    "items": {item: {"stack": BIG_STACK} for item in ("fibre", "rope", *TOKENS.values())},
    "recipes": {"rope": {"count": 1, "inputs": {"fibre": 1}}},
}
"""What clerks and audits need. It has room for about 4,000 rounds each."""

# As fast as a client may go without being rate limited, even when two ticks' worth arrive at once.
_COMMANDS_PER_TICK, _MAX_UNANSWERED = 7, 14


def playing(link, name="Ada"):
    return connect(link, name=name, key=key_for(name))


def stocked_world(content, t, join_code=JOIN_CODE, has_overlay=False):
    """The clerks stand by the chest, each with stacks of their own token."""
    frame = content.player.default_frame
    sockets = tuple(Socket(spark, 0, 0.0) for spark in content.frames[frame].sparks)

    def clerk(name, token):
        bag = (Stack(token, content.items[token].stack),) * TOKEN_STACKS
        row = player_id(key_for(name)).hex()
        return SavedPlayer(row, name, 0.5, 0.5, None, frame, sockets, (None,) * 3, bag)

    return replace(
        new_world(content, Meta("00000000000000aa", None, has_overlay), join_code, t),
        counters=Counters(next_structure=CHEST + 1),
        structures=(Structure(CHEST, "sea_chest", 0, -2, 1, 1),),
        chests=(Chest(CHEST, (Stack("fibre", content.items["fibre"].stack),) * FIBRE_STACKS),),
        players=tuple(clerk(*each) for each in TOKENS.items()),
    )


def audit(bags, chest):
    """How many commands each clerk has had applied. Fails unless all the totals balance."""
    everything = sum(bags.values(), chest)
    fibre = everything["fibre"] + everything["rope"]
    assert fibre == FIBRE_STACKS * BIG_STACK, f"fibre is out: {everything}"
    applied = {}
    for name, token in TOKENS.items():
        assert everything[token] == TOKEN_STACKS * BIG_STACK, f"{token} is out: {everything}"
        crafts, stores = bags[name]["rope"], chest[token]
        takes = crafts + bags[name]["fibre"]
        assert takes >= crafts >= stores >= takes - 1, f"{name}'s commands have a gap"
        applied[name] = takes + crafts + stores
    return applied


def audit_save(saved):
    bags = {player.name: stacks.totals(player.bag) for player in saved.players}
    return audit(bags, stacks.totals(saved.chests[0].stacks))


def stones_stored(saved):
    return stacks.totals(saved.chests[0].stacks)["stone"]


class Clerk:
    """`found` is how many of its commands the world held when it joined."""

    def __init__(self, client, found):
        self.client, self.found = client, found
        self.sent = found
        self.confirmed_at_s = []
        client.watch_answers(self._on_answer)

    @property
    def confirmed(self):
        return self.found + len(self.confirmed_at_s)

    def work(self, _now_s):
        client = self.client
        if client.disconnects:
            return
        for _ in range(min(_COMMANDS_PER_TICK, _MAX_UNANSWERED - client.unanswered)):
            match self.sent % 3:
                case 0:
                    client.take(CHEST, "fibre")
                case 1:
                    client.craft("rope")
                case 2:
                    client.store(CHEST, TOKENS[client.name])
            self.sent += 1

    def _on_answer(self, ticket):
        if not self.client.disconnects:
            assert ticket.accepted, ticket
            self.confirmed_at_s.append(trio.current_time())


@asynccontextmanager
async def clerks_at_work(link):
    """Join, audit the world as its players see it, and work until the block ends."""
    async with AsyncExitStack() as connections:
        clients = [await connections.enter_async_context(playing(link, name)) for name in TOKENS]
        bags = {client.name: client.mirror.carried_counts() for client in clients}
        found = audit(bags, totals(clients[0].mirror.chests()[0].contents))
        clerks = [Clerk(client, found[client.name]) for client in clients]
        for clerk in clerks:
            clerk.client.on_tick = clerk.work
        yield clerks


async def until_cut_off(clerks):
    """Until every answer that the host sent before it went has been read."""
    await until(lambda: all(clerk.client.disconnects for clerk in clerks))


def loss_ms(before, after, killed_s):
    """How long before the kill the oldest command that was lost had been confirmed."""
    assert before.found <= after.found <= before.sent, "the world went back, or ran a command twice"
    lost_s = before.confirmed_at_s[after.found - before.found :]
    return max(0.0, killed_s - lost_s[0]) * 1000 if lost_s else 0.0
