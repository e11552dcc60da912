"""Each edge of the tide happens once, in order, and when the schedule says."""

from actors.messages import Flush
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.tide import Tide
from driftlands.world.entries import Land
from driftlands.world.journal import TideTurn
from driftlands.world.rows import Stage

# The edges that may come just before each. A clock that jumps can skip a preload, or a window.
_AFTER = {
    "preload": (None,),
    "dock": (None, "preload"),
    "close": ("dock",),
    "teardown": ("preload", "close"),
}
_STAGE_AFTER = {"preload": Stage.ARRIVING, "dock": Stage.DOCKED, "close": Stage.LEAVING}


class TideEdges(Invariant):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._schedule = Tide(self.view.seed, self.content.tide, self.view.tide)
        self._t = self.view.t
        self._last_edge: dict[tuple[int, int], str] = {}  # by socket and cycle

    def drained(self, flush: Flush) -> None:
        for event in flush.journal:
            if isinstance(event, TideTurn) and event.kind in _AFTER:
                last = self._last_edge.get((event.socket, event.cycle))
                if last not in _AFTER[event.kind]:
                    raise Broken("tide", f"{event} came after {last or 'nothing'}")
                self._last_edge[event.socket, event.cycle] = event.kind
        before, self._t = self._t, max(self._t, flush.inputs.utc)
        if self.view.t != self._t:
            raise Broken("tide", f"t went from {before} to {self.view.t}, not to {self._t}")
        if self._t != before or Land in flush.touched or flush.tick == 1:
            self._check_lands()

    def _check_lands(self) -> None:
        lands = {(at, land.layout.cycle): land.stage for at, land in self.view.lands.items()}
        edges = self._last_edge.items()
        if lands != {land: _STAGE_AFTER[edge] for land, edge in edges if edge != "teardown"}:
            raise Broken("tide", f"the lands are {lands}, after the edges {self._last_edge}")
        readings = self._schedule.evaluate(self._t).sockets
        due = [(reading.socket, reading.cycle) for reading in readings if reading.docked]
        docked = sorted(land for land, stage in lands.items() if stage is Stage.DOCKED)
        if docked != due:
            raise Broken("tide", f"at {self._t}, {docked} are docked, and should be {due}")
        tide = self.content.tide
        for socket, cycle in lands:
            age_s = self._t - self._schedule.docks_at(cycle * tide.sockets + socket)
            if not -tide.preload_lead_s <= age_s < tide.window_s + tide.eviction_grace_s:
                raise Broken("tide", f"socket {socket} has a land {age_s} s from its docking")
