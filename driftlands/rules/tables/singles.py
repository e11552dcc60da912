"""What a world has just one of: its seed, who may join, its tide and its id counters."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta as Bounds

from driftlands.rules.tables.declaration import (
    Lazily,
    Never,
    Promptly,
    Serial,
    Stored,
    Table,
    single,
)
from driftlands.tide import TideState
from driftlands.world.entries import Access, Counters, Meta
from driftlands.world.rows import MAX_NAME_BYTES


class StoredMeta(Stored):
    seed: Annotated[str, Bounds(pattern=r"^[0-9a-f]{16}\Z")]
    profile: str | None
    has_overlay: bool
    sandbox: bool = False
    first_docking: tuple[int, int] | None = None


class StoredAccess(Stored):
    join_code: str
    banned: tuple[str, ...] = ()
    recoveries: Mapping[str, str] = {}
    redeemed: Mapping[str, str] = {}
    seats: Mapping[str, str] = {}
    joining: Literal["anyone", "approved", "nobody"] = "anyone"
    approved: tuple[str, ...] = ()
    names: Mapping[str, str] = {}

    def __post_init__(self) -> None:
        if any(len(name.encode()) > MAX_NAME_BYTES for name in self.names.values()):
            raise ValueError(f"a name is over {MAX_NAME_BYTES} bytes")


class StoredCounters(Stored):
    next_structure: Serial = 1
    next_gear: Serial = 1


class StoredPoolStart(Stored):
    docking: int = 0
    round: int = 0
    recent: tuple[str, ...] = ()


class StoredEra(Stored):
    pool: tuple[str, ...]
    start: StoredPoolStart


class StoredTide(Stored):
    """`TideState` checks these as it is made from them."""

    last_good_t: int
    epoch: int
    activation_t: int
    window_s: int
    gap_s: int
    sockets: int
    pool: tuple[str, ...]
    pool_start: StoredPoolStart = StoredPoolStart()
    pending: tuple[StoredEra, ...] = ()


TABLES = (
    Table(
        Meta,
        key=None,
        saved=Promptly(single(Meta, "meta", StoredMeta)),
        shown=Never("the snapshot has what clients need"),
    ),
    Table(
        Access,
        key=None,
        saved=Promptly(single(Access, "access", StoredAccess)),
        shown=Never("it is secret"),
    ),
    Table(
        TideState,
        key=None,
        saved=Lazily(single(TideState, "tide", StoredTide)),
        shown=Never("the snapshot has the schedule, and the replicator sends the Clock"),
    ),
    Table(
        Counters,
        key=None,
        saved=Promptly(single(Counters, "counters", StoredCounters)),
        shown=Never("only the host makes ids"),
    ),
)
