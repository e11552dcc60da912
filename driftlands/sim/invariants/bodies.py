"""Who has a body, and where bodies are."""

import math
from collections.abc import Callable
from typing import Any

from msgspec.structs import astuple

from actors.messages import Flush
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.world import entries as e
from driftlands.world.ground import HOME
from driftlands.world.rows import Life

# One NaN or infinity spoils a whole sum.
_SUM_OF_FLOATS: dict[type, Callable[[Any], float]] = {
    e.Body: lambda body: body.x + body.y,
    e.Place: lambda place: place.x + place.y + place.aim_x + place.aim_y,
    e.Enemy: lambda enemy: enemy.meter + sum(enemy.mark),
    e.Effect: lambda effect: effect.speed + effect.range + sum(effect.direction),
}


class Finite(Invariant):
    """No NaN or infinity enters a table or an outcome."""

    def drained(self, flush: Flush) -> None:
        for kind, keys in flush.touched.items():
            if add_up := _SUM_OF_FLOATS.get(kind):
                for entry in map(self.view.table(kind).get, keys):
                    if entry is not None and not math.isfinite(add_up(entry)):
                        raise Broken("finite", f"the world holds {entry}")
        for outcome, _, _ in flush.told:
            if not math.isfinite(sum(v for v in astuple(outcome) if isinstance(v, float))):
                raise Broken("finite", f"clients were told {outcome}")


class OneBody(Invariant):
    """A player has at most one seat, and one body: while they play, or lie downed."""

    def drained(self, flush: Flush) -> None:
        touched, state = flush.touched, flush.state
        if not (e.Seat in touched or e.Vitals in touched or state.spawned or state.despawned):
            return
        view, seats = self.view, self.view.seats.values()
        if len({seat.player for seat in seats}) < len(seats):
            raise Broken("one_body", f"a player has two seats among {list(seats)}")
        playing = {seat.player for seat in seats if seat.ready}
        owed = sorted(
            player.body
            for player in view.players.values()
            if player.id in playing or view.vitals[player.id].life is Life.DOWNED
        )
        prefab = self.content.player.prefab
        bodies = sorted(body.id for body in view.bodies.values() if body.prefab == prefab)
        if bodies != owed:
            raise Broken("one_body", f"players should have bodies {owed}, and there are {bodies}")


class OnDryLand(Invariant):
    """Each player with a body is at home or on a docked land, and the world knows which."""

    def drained(self, flush: Flush) -> None:
        view, touched = self.view, flush.touched
        everyone = e.Land in touched or e.Seat in touched
        for player in view.players if everyone else touched.get(e.Place, ()):
            self._check(view.players[str(player)])

    def _check(self, player: e.Player) -> None:
        view = self.view
        if body := view.bodies.get(player.body):
            region, docking = view.ground.region_at(body.x, body.y), view.places[player.id].docking
            land = view.docked(region)
            if docking != (land.docking if land else None) or not (land or region == HOME):
                where = f"{body.point}, in region {region} and docking {docking}"
                raise Broken("absent_land", f"{player.name} is left at {where}")
