"""What a world must remember about its tide. It is saved, and sent to clients, as it stands.

Dockings are numbered in time order across all sockets: `cycle * sockets + socket`.
"""

import msgspec


class PoolStart(msgspec.Struct, frozen=True):
    """Where a pool takes over. An epoch's first has the defaults, and reaches back for ever."""

    docking: int = 0
    round: int = 0
    # The former pool's last lands, one for each socket, which the first deck must keep clear of.
    recent: tuple[str, ...] = ()


class Era(msgspec.Struct, frozen=True):
    """A run of whole rounds dealt from one pool."""

    pool: tuple[str, ...]
    start: PoolStart


class TideState(msgspec.Struct, frozen=True):
    """The schedule in force. It is exact from `last_good_t` on, across every pending pool."""

    last_good_t: int
    epoch: int
    activation_t: int
    window_s: int
    gap_s: int
    sockets: int
    pool: tuple[str, ...]
    pool_start: PoolStart = PoolStart()
    # At most two: one that has begun to arrive and so is settled, and one that can still change.
    pending: tuple[Era, ...] = ()

    @property
    def eras(self) -> tuple[Era, ...]:
        """Every pool that the state knows, oldest first."""
        return (Era(self.pool, self.pool_start), *self.pending)
