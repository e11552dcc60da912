"""The host's clock, which reports edges, and a client's, which only estimates the time.

A docking's edges, in the order of its life:

    PreloadDue      preload_lead_s before it docks
    DockStarted     its window opens
    SoftClose       its window ends
    GraceExpired    eviction_grace_s later, and never after the socket's next PreloadDue
"""

import msgspec

from driftlands.tide.config import TideConfig
from driftlands.tide.readings import Docking
from driftlands.tide.schedule import Tide
from driftlands.tide.state import TideState

MAX_CLIENT_LEAD_S = 5


class PreloadDue(msgspec.Struct, frozen=True, tag=True):
    """The land is drifting in: build its layout."""

    docking: Docking


class DockStarted(msgspec.Struct, frozen=True, tag=True):
    """The land can be walked on."""

    docking: Docking


class SoftClose(msgspec.Struct, frozen=True, tag=True):
    """The land's window has ended."""

    docking: Docking


class GraceExpired(msgspec.Struct, frozen=True, tag=True):
    """The land is gone: drop whatever is held for it, which may be nothing."""

    docking: Docking


Edge = PreloadDue | DockStarted | SoftClose | GraceExpired

# A docking's stage is the index here of the last edge whose time has come.
_LIFE = (PreloadDue, DockStarted, SoftClose, GraceExpired)
_ARRIVING, _DOCKED, _CLOSING, _GONE = range(4)


class AuthorityClock:
    """The world's time. It never runs backwards, and a jump of any length costs the same.

    No edge comes twice, and a socket's edges keep the order of its dockings' lives. A window that
    opens and ends inside one jump has neither DockStarted nor SoftClose. So a docking that was
    preloaded and then jumped over gets just its GraceExpired, and one that lay wholly inside the
    jump gets nothing. GraceExpired alone can come for a land that was never preloaded: when the
    clock starts, or a jump ends, in that land's grace.
    """

    def __init__(self, seed: int, config: TideConfig, state: TideState) -> None:
        self._tide = Tide(seed, config, state)
        self._state = state
        self._t = state.last_good_t
        self._lead_s = config.preload_lead_s
        # Each edge's time, counted from its docking's DockStarted.
        self._edge_s = (-self._lead_s, 0, state.window_s, state.window_s + config.eviction_grace_s)
        self._next_edge_t = self._find_next_edge_t()

    @property
    def t(self) -> int:
        """The latest time seen."""
        return self._t

    @property
    def state(self) -> TideState:
        """The state to save, or to send to a joiner."""
        return msgspec.structs.replace(self._state, last_good_t=self._t)

    def opening_edges(self) -> tuple[Edge, ...]:
        """The edges that bring an empty world up to `t`: those of lands docked or arriving."""
        stages = self._stages()
        return self._in_time_order(
            [(n, edge) for n, stage in stages.items() for edge in _crossed(-1, stage)]
        )

    def advance(self, utc: int) -> tuple[Edge, ...]:
        """Move to `utc` if that is later, and return the edges crossed, oldest first."""
        if utc < self._next_edge_t:
            if utc > self._t:
                self._t = utc
            return ()
        before = self._stages()
        self._t = utc
        self._next_edge_t = self._find_next_edge_t()
        after = self._stages()
        return self._in_time_order(
            [
                (number, edge)
                for number in before | after
                for edge in _crossed(before.get(number, -1), after.get(number, _GONE))
            ]
        )

    def _stages(self) -> dict[int, int]:
        """The stage of the docking that holds each socket at `t`, by docking number."""
        newest = self._tide.latest_number(self._t + self._lead_s)
        return {
            number: sum(self._edge_t(number, edge) <= self._t for edge in range(len(_LIFE))) - 1
            for number in range(newest - self._state.sockets + 1, newest + 1)
        }

    def _find_next_edge_t(self) -> int:
        tide = self._tide
        return min(
            tide.docks_at(tide.latest_number(self._t - edge_s) + 1) + edge_s
            for edge_s in self._edge_s
        )

    def _edge_t(self, number: int, edge: int) -> int:
        return self._tide.docks_at(number) + self._edge_s[edge]

    def _in_time_order(self, edges: list[tuple[int, int]]) -> tuple[Edge, ...]:
        timed = sorted((self._edge_t(number, edge), number, edge) for number, edge in edges)
        return tuple(_LIFE[edge](self._tide.docking(number)) for _, number, edge in timed)


def _crossed(before: int, after: int) -> range:
    """The edges to report for a docking that went between two stages; -1 is "not yet seen"."""
    if before >= _DOCKED or after <= _DOCKED:
        return range(before + 1, after + 1)
    # Its whole window was missed. All that may be left to do is to release a preloaded layout.
    return range(_GONE, after + 1) if before == _ARRIVING else range(0)


class ClientClock:
    """A client's estimate of `t`, for display only. The caller supplies monotonic seconds."""

    def __init__(self, t: int, monotonic_s: float) -> None:
        self._t = self._floor_t = t
        self._synced_s = monotonic_s

    def sync(self, t: int, monotonic_s: float) -> None:
        """Take a `t` from the host. One that merely came late does not turn the estimate back."""
        self._floor_t = self.now(monotonic_s) if t >= self._t else t
        self._t = t
        self._synced_s = monotonic_s

    def now(self, monotonic_s: float) -> int:
        """The estimate, which waits for a silent host once it leads by MAX_CLIENT_LEAD_S."""
        lead_s = min(max(0, int(monotonic_s - self._synced_s)), MAX_CLIENT_LEAD_S)
        return max(self._floor_t, self._t + lead_s)
