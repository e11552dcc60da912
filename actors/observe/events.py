"""Every log event. Its tag is the line's `event`, and its fields are the line's keys.

Each line also has `level` and `timestamp` and, if it is a world's, `world` and `tick`. In a fleet,
each has `host`.
"""

from typing import Any, Literal

import msgspec
import structlog

from driftlands.world.journal import Combat, Economy, Loggable, TideTurn


class HostStarted(Loggable, tag="host_started"):
    """The first line of a run. `config` is every config file after overlays."""

    version: str
    profile: str | None
    config: dict[str, Any]


class WorldStarted(Loggable, tag="world_started"):
    """A world was opened, or restarted after a crash."""

    seed: str
    t: int
    restarts: int


class WorldConfigured(Loggable, tag="world_configured"):
    """A world is starting with a config that is the run's, with `overlay` on top of it."""

    overlay: dict[str, Any]


class WorldSkipped(Loggable, tag="world_skipped"):
    """`--worlds` found a world that could not be opened. The line has no `tick`."""

    error: str


class HostReady(Loggable, tag="host_ready"):
    """The port is open. Each world has `name`, `join_code` and `link`."""

    port: int
    worlds: list[dict[str, str]]


class HostStopped(Loggable, tag="host_stopped"):
    """The last line of a run."""

    saved: bool


class SessionJoined(Loggable, tag="player_joined"):
    """A player got a body, `join_ms` after their Hello."""

    player: str
    name: str
    slot: int
    join_ms: float


class SessionWaiting(Loggable, tag="player_waiting"):
    """A newcomer has asked to join a world that takes only those approved."""

    player: str
    name: str


class SessionLeft(Loggable, tag="player_left"):
    """The connection of a player who had joined ended."""

    player: str
    name: str
    reason: str
    played_s: float


class LinkStats(Loggable, tag="link_stats"):
    """One player's last second. RTT is by websocket ping; the rest is their client's telemetry."""

    player: str
    name: str
    rtt_ms: float | None
    jitter_ms: float | None
    bytes_in: int
    bytes_out: int
    client_rtt_ms: float | None = None
    buffer_ms: float | None = None
    warps: int | None = None
    largest_jump_units: float | None = None
    frames_per_s: float | None = None


class PlayerFeedback(Loggable, tag="feedback"):
    """A player's answers to the form. A question that they skipped is None."""

    player: str
    name: str
    responsive: bool | None
    others_stuttered: bool | None
    fun: bool | None
    comment: str


class TickStats(Loggable, tag="tick_stats"):
    """A waking world's last second. `save_lag_ms` is the longest that a change was not durable."""

    ticks: int
    work_p50_ms: float
    work_p99_ms: float
    work_max_ms: float
    late_p50_ms: float
    late_p99_ms: float
    late_max_ms: float
    commands: int
    entities: int
    save_lag_ms: float


class Refusals(Loggable, tag="refused"):
    """How often one rule turned one kind of input away in the last second.

    For a rejection, `rule` is the reason that the player got. `player` is empty before a Hello.
    """

    action: Literal["rejected", "dropped", "ignored", "snapped", "closed"]
    rule: str
    kind: str
    count: int
    player: str = ""


class TicksSkipped(Loggable, tag="ticks_skipped"):
    """The host stalled for longer than it catches up. A world logs it once in 10 s at most."""

    count: int


class HostOverloaded(Loggable, tag="host_overloaded"):
    """Ticks have been running late for some seconds, with this many worlds awake."""

    worlds_awake: int


class HostRecovered(Loggable, tag="host_recovered"):
    """Ticks are on time again."""


class SaveFailed(Loggable, tag="save_failed"):
    """The disk refused a save. The game goes on, and the flusher retries."""

    error: str


class SaveRecovered(Loggable, tag="save_recovered"):
    """The disk takes saves again."""


class DatabaseLost(Loggable, tag="database_lost"):
    """A fleet's host cannot renew its leases. Play goes on, and no world opens."""

    error: str


class DatabaseBack(Loggable, tag="database_back"):
    """It can again."""


class WorldLetGo(Loggable, tag="world_let_go"):
    """A fleet's host saved a world that nobody was in, and gave up its lease."""


class WorldLost(Loggable, tag="world_lost"):
    """Another host has taken the world. `snapshot` has what this one could not save, if any."""

    snapshot: str | None


class PlayerRelayed(Loggable, tag="player_relayed"):
    """A connection was passed on to the host with the id `to`."""

    to: str


class WorldCrashed(Loggable, tag="world_crashed"):
    """A bug stopped a world. It restarts from its last save unless it has done so too often."""

    traceback: str
    restarting: bool


class ConnectionFault(Loggable, tag="connection_fault"):
    """A bug ended one connection."""

    traceback: str


class TideWaiting(Loggable, tag="tide_waiting"):
    """The tide is ahead of the system clock, and stands still."""

    ahead_s: int
    advice: str


class AdminActed(Loggable, tag="admin"):
    """The operator used `driftlands admin`, or the console."""

    action: str
    player: str = ""


class RecordingFailed(Loggable, tag="recording_failed"):
    """The recording ends here, because its disk failed or fell behind. The game goes on."""

    error: str


class LogLinesLost(Loggable, tag="log_lines_lost"):
    """The log's reader fell behind, and that many lines were dropped."""

    count: int


LogEvent = (
    HostStarted
    | WorldStarted
    | WorldConfigured
    | WorldSkipped
    | HostReady
    | HostStopped
    | SessionJoined
    | SessionWaiting
    | SessionLeft
    | LinkStats
    | PlayerFeedback
    | TickStats
    | Refusals
    | Combat
    | Economy
    | TideTurn
    | TicksSkipped
    | HostOverloaded
    | HostRecovered
    | SaveFailed
    | SaveRecovered
    | DatabaseLost
    | DatabaseBack
    | WorldLetGo
    | WorldLost
    | PlayerRelayed
    | WorldCrashed
    | ConnectionFault
    | TideWaiting
    | AdminActed
    | RecordingFailed
    | LogLinesLost
)

_LEVELS: dict[type[Loggable], str] = {
    TicksSkipped: "warning",
    HostOverloaded: "warning",
    TideWaiting: "warning",
    WorldSkipped: "error",
    SaveFailed: "error",
    DatabaseLost: "error",
    WorldLost: "error",
    WorldCrashed: "error",
    ConnectionFault: "error",
    RecordingFailed: "error",
}
_logger = structlog.get_logger()


def log(event: Loggable, **context: object) -> None:
    """Write one line. `context` is `world` and `tick`, where they apply."""
    write = getattr(_logger, _LEVELS.get(type(event), "info"))
    write(event.__struct_config__.tag, **context, **msgspec.structs.asdict(event))
