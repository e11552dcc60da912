"""The tide: which land is at which socket, as a pure function of seed, config, state and time.

`hashing` and `deck` pick the lands, and `schedule` places them in time. `state` is the part that is
saved, and `changes` carries it over a restart. `clock` turns passing time into edges for the host,
and into a bounded estimate for a client. Every `t` is whole Unix seconds. docs/tide.md has the
formulas, which belong to the save format.
"""

from driftlands.tide.changes import clock_ahead_warning, new_state, reset, restore
from driftlands.tide.clock import (
    AuthorityClock,
    ClientClock,
    DockStarted,
    Edge,
    GraceExpired,
    PreloadDue,
    SoftClose,
)
from driftlands.tide.config import TideConfig, TideProblem, check_config
from driftlands.tide.hashing import hash64, mix
from driftlands.tide.readings import (
    Docking,
    SocketReading,
    TideReading,
    Visit,
    as_vector,
    coarse_hint,
)
from driftlands.tide.schedule import Tide
from driftlands.tide.state import TideState

__all__ = [
    "AuthorityClock",
    "ClientClock",
    "DockStarted",
    "Docking",
    "Edge",
    "GraceExpired",
    "PreloadDue",
    "SocketReading",
    "SoftClose",
    "Tide",
    "TideConfig",
    "TideProblem",
    "TideReading",
    "TideState",
    "Visit",
    "as_vector",
    "check_config",
    "clock_ahead_warning",
    "coarse_hint",
    "hash64",
    "mix",
    "new_state",
    "reset",
    "restore",
]
