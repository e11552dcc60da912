"""The schedule: dockings follow each other at a fixed stride, taking the sockets in turn."""

from driftlands.tide.config import TideConfig
from driftlands.tide.deck import Dealer
from driftlands.tide.hashing import OFFSET_SALT, VARIATION_SALT, hash64
from driftlands.tide.readings import Docking, SocketReading, TideReading, Visit
from driftlands.tide.state import TideState


class Tide:
    """One epoch's schedule. Timings and pools come from the state, tints from the config."""

    def __init__(self, seed: int, config: TideConfig, state: TideState) -> None:
        self._seed = seed
        self._config = config
        self._state = state
        self._cycle_s = state.window_s + state.gap_s
        self._stride_s = self._cycle_s // state.sockets
        offset_s = hash64(seed, OFFSET_SALT, state.epoch) % self._stride_s
        self._first_dock_t = state.activation_t + offset_s
        self._dealer = Dealer(seed, state)
        self._last_asked: dict[int, Docking] = {}  # by socket; spares a warm call all hashing

    def evaluate(self, t: int) -> TideReading:
        """Every socket at `t`."""
        sockets = tuple([self._read(socket, t) for socket in range(self._state.sockets)])
        return TideReading(sockets, min([socket.changes_at for socket in sockets]))

    def is_docking_live(self, epoch: int, socket: int, cycle: int, t: int) -> bool:
        """Whether that very docking is docked at `t`. One in its eviction grace is not."""
        state = self._state
        if epoch != state.epoch or not 0 <= socket < state.sockets:
            return False
        return 0 <= t - self.docks_at(cycle * state.sockets + socket) < state.window_s

    def forecast(self, t: int, count: int) -> tuple[Visit, ...]:
        """The first `count` dockings that have not closed by `t`, in order of arrival."""
        first = self.latest_number(t - self._state.window_s) + 1
        return tuple(
            Visit(self.docking(n), self.docks_at(n), self.docks_at(n) + self._state.window_s)
            for n in range(first, first + count)
        )

    def latest_number(self, t: int) -> int:
        """The number of the last docking to begin at or before `t`."""
        return (t - self._first_dock_t) // self._stride_s

    def docks_at(self, number: int) -> int:
        """When docking `number` begins."""
        return self._first_dock_t + number * self._stride_s

    def docking(self, number: int) -> Docking:
        """The land of docking `number`."""
        cycle, socket = divmod(number, self._state.sockets)
        docking = self._last_asked.get(socket)
        if docking is None or docking.cycle != cycle:
            epoch = self._state.epoch
            variation_seed = hash64(self._seed, VARIATION_SALT, epoch, socket, cycle)
            docking = Docking(epoch, socket, cycle, self._dealer.template(number), variation_seed)
            self._last_asked[socket] = docking
        return docking

    def _read(self, socket: int, t: int) -> SocketReading:
        config, window_s = self._config, self._state.window_s
        cycle, phase_s = divmod(t - self.docks_at(socket), self._cycle_s)
        land = self.docking(cycle * self._state.sockets + socket)
        docked = phase_s < window_s
        if docked:
            progress = phase_s / window_s
            amber = max(0.0, 1 - progress / config.arrival_frac)
            violet = max(0.0, (progress - (1 - config.drift_out_frac)) / config.drift_out_frac)
        else:
            progress, amber = None, 0.0
            violet = 1.0 if phase_s - window_s < config.eviction_grace_s else 0.0
        changes_at = t - phase_s + (window_s if docked else self._cycle_s)
        template, variation_seed = land.template, land.variation_seed
        return SocketReading(
            socket, docked, cycle, progress, template, variation_seed, amber, violet, changes_at
        )
