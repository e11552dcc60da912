"""A client's mirror is the host's world, as of the last tick that the client has heard.

A picture of the world is sent down each connection behind that tick's records, and compared with
the mirror when it gets there. So the comparison is exact, however far behind the client is.
"""

from functools import partial
from typing import Any

from actors.messages import Flush
from actors.session.connection import Progress
from driftlands.client.core import ClientCore
from driftlands.rules.projection import visible_rows
from driftlands.sim.invariants.base import Broken, Invariant, differences
from driftlands.world import entries as e
from driftlands.world.outcomes import PlayerJoined
from driftlands.world.rows import Saving

_EVERY_TICKS = 50  # a row is sent only when it changes, so one that is wrong stays wrong

_Picture = dict[str, dict[Any, Any]]


class Mirrors(Invariant):
    def drained(self, flush: Flush) -> None:
        has_join = any(isinstance(told.outcome, PlayerJoined) for told in flush.told)
        if flush.tick % _EVERY_TICKS and not (has_join or e.Land in flush.touched):
            return
        shared = self._picture(flush)
        for pipe, connection in self.host.pipes.items():
            if connection.progress is Progress.LIVE and not connection.outbox.size:
                picture = shared | {"bag": self._bag(connection.number)}
                pipe.down.follow(partial(_compare, pipe.client, picture, flush.tick))

    def _picture(self, flush: Flush) -> _Picture:
        view = self.view
        return {kind.__name__: rows for kind, rows in visible_rows(view).items()} | {
            "Saving": {None: Saving(flush.inputs.saving_ok)},
            "spawns": {body.id: self._prefab_id(body) for body in view.bodies.values()},
            "gear": {piece.gear: piece.recipe for piece in view.gear.values()},
            "layouts": {socket: land.layout for socket, land in view.lands.items()},
        }

    def _prefab_id(self, body: e.Body) -> int:
        return self.content.prefabs.get(body.prefab).id

    def _bag(self, connection: int) -> dict[int, object]:
        seat = self.view.seats[connection]
        bag = self.view.players[seat.player].bag if seat.ready else ()
        return {slot: (stack.item, stack.count, stack.gear) for slot, stack in enumerate(bag)}


def _compare(client: ClientCore, expected: _Picture, tick: int) -> None:
    mirror = client.mirror
    recipes, bag = mirror.content.index.recipes, enumerate(mirror.carried())
    found: _Picture = {kind.__name__: rows for kind, rows in mirror.rows.items()} | {
        "spawns": {network_id: spawn.prefab for network_id, spawn in mirror.spawns.items()},
        "gear": {
            piece.gear: recipes[piece.recipe]
            for piece in mirror.gear.values()
            if piece.gear in expected["gear"]  # nothing tells a client to forget a story
        },
        "layouts": mirror.layouts,
        "bag": {slot: (stack.item, stack.count, stack.gear) for slot, stack in bag},
    }
    for name, table in found.items():
        if table != expected.get(name, {}):
            wrong = differences(table, expected.get(name, {}))
            raise Broken("mirrors", f"for {client.name} after drain {tick}, in {name}, {wrong}")
