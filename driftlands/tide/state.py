"""What a world must remember about its tide.

Dockings are numbered in time order across all sockets: `cycle * sockets + socket`.
"""

from typing import Annotated

import msgspec

from driftlands.tide.config import MAX_SOCKETS, MAX_SPAN_S

_Time = Annotated[int, msgspec.Meta(ge=-(1 << 40), le=1 << 40)]
_Span = Annotated[int, msgspec.Meta(ge=1, le=MAX_SPAN_S)]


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

    last_good_t: _Time
    epoch: Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)]
    activation_t: _Time
    window_s: _Span
    gap_s: _Span
    sockets: Annotated[int, msgspec.Meta(ge=1, le=MAX_SOCKETS)]
    pool: tuple[str, ...]
    pool_start: PoolStart = PoolStart()
    # At most two: one that has begun to arrive and so is settled, and one that can still change.
    pending: tuple[Era, ...] = ()

    def __post_init__(self) -> None:
        if self.window_s + self.gap_s < self.sockets:
            raise ValueError("the cycle is too short for its sockets")
        if any(len(set(era.pool)) <= 2 * self.sockets for era in self.eras):
            raise ValueError("a pool has too few lands for its sockets")

    @property
    def eras(self) -> tuple[Era, ...]:
        """Every pool that the state knows, oldest first."""
        return (Era(self.pool, self.pool_start), *self.pending)
