"""A Driftlands client in Python. docs/clients.md is its manual.

    async with connect(link, name="Scout") as client:
        node = client.mirror.nodes()[0]
        await client.walk_to(*node.position, within=1)
        await client.harvest(node)

`connect` gives a `Client`, which is a `ClientCore` with things to await. The core does no I/O, so
tests and the simulator drive the same code on a clock of their own. Its parts are the `mirror` of
the host's state, the player's own `body`, the prediction of `sparks`, and the commands in `verbs`.
The bots, in `driftlands.client.bots`, have no other access to the game than this.
"""

from driftlands.client.client import Client
from driftlands.client.connection import connect
from driftlands.client.core import ClientCore
from driftlands.client.errors import Disconnected, NoPath, Rejected
from driftlands.client.outbox import Ticket
from driftlands.client.routes import Route
from driftlands.client.views import (
    Cache,
    Enemy,
    Event,
    Lighthouse,
    LogEntry,
    Node,
    Pickup,
    Player,
    Stack,
    Structure,
)
from driftlands.world.reasons import Reason

__all__ = [
    "Cache",
    "Client",
    "ClientCore",
    "Disconnected",
    "Enemy",
    "Event",
    "Lighthouse",
    "LogEntry",
    "NoPath",
    "Node",
    "Pickup",
    "Player",
    "Reason",
    "Rejected",
    "Route",
    "Stack",
    "Structure",
    "Ticket",
    "connect",
]
