"""The shape of the files in `config/` that tune the host and its clients, and not the game."""

from typing import Annotated

from msgspec import Meta

from driftlands.content.definitions import (
    Definition,
    Factor,
    Limit,
    Period,
    Seconds,
    Share,
    Speed,
    Units,
)

Threshold = Annotated[float, Meta(ge=0, le=60000)]


class ServerLimits(Definition, frozen=True):
    """What the port tolerates before a connection belongs to any world."""

    handshake_timeout_s: Period
    """Time to finish an HTTP request or upgrade."""
    close_timeout_s: Period
    """Time that a polite close may take."""
    max_request_bytes: Limit
    """The largest HTTP request."""
    max_message_bytes: Limit
    """The largest websocket message from a client."""
    max_connections: Limit
    """Open connections."""
    max_handshakes_per_address: Limit
    """Unfinished handshakes from one address."""
    wrong_codes_before_slow: Limit
    """Wrong join codes from an address before it is slowed."""
    wrong_codes_before_refusal: Limit
    """Wrong join codes from an address before it is refused."""
    wrong_code_delay_s: Seconds
    """The wait that a slowed address gets."""
    wrong_code_forget_s: Period
    """Time until wrong codes are forgotten."""


class RoomLimits(Definition, frozen=True):
    """How many worlds one process keeps awake."""

    worlds_always_woken: Limit
    """Worlds that are woken however busy the machine is."""
    max_load: Share
    """The load past which no world is woken: a share of a core, and of a tick's period."""
    waking_world_load: Share
    """What a world whose load is not yet known is assumed to add, at least."""
    settle_s: Seconds
    """Time from a player's arrival until their world's load counts as known."""
    wait_s: Seconds
    """How long a player may be kept waiting for room."""
    keep_place_s: Seconds
    """How long a world keeps its place once its last player has gone, and a peak of load takes to
    fade by half."""
    overloaded_after_s: Seconds
    """How long ticks must stay late before the host reports it."""


class Netcode(Definition, frozen=True):
    """netcode.json: the tick, and the limits of a connection."""

    tick_rate: Annotated[int, Meta(ge=20, le=60)]
    """Ticks a second."""
    max_players: Annotated[int, Meta(ge=1, le=64)]
    """Players connected to one world at once."""
    max_away_players_sent: Limit
    """Past players that a joiner is told of: the last to have left."""
    new_players_per_hour: Limit
    """The rate at which a world takes players that it has never seen."""
    new_player_burst: Limit
    """New players that may come at once."""
    max_command_payload_bytes: Annotated[int, Meta(ge=1, le=64)]
    """The largest command."""
    max_outcome_payload_bytes: Annotated[int, Meta(ge=1, le=128)]
    """The largest outcome. The bag takes 1 + 9 for each slot."""
    snapshot_chunk_bytes: Annotated[int, Meta(ge=256, le=6000)]
    """Documents are sent in pieces of this size."""
    seq_window: Limit
    """How far a command's number may jump before the connection is closed."""
    max_envelopes_per_tick: Annotated[int, Meta(ge=1, le=256)]
    """Commands taken from one player in a tick."""
    range_slack_units: Annotated[float, Meta(ge=0, le=2)]
    """Added to range checks, to forgive latency."""
    max_resolve_ahead_ticks: Limit
    """The longest windup."""
    position_threshold: Share
    """A smaller move than this is not sent."""
    heartbeat_ms: Limit
    """Time between websocket pings."""
    disconnect_timeout_ms: Limit
    """Silence that ends a connection."""
    hello_timeout_s: Period
    """Time that a new connection has to say Hello."""
    ready_timeout_s: Period
    """Time that a joiner has to become ready, from the last piece of its snapshot sent."""
    seat_probe_s: Period
    """Time that a seat's holder has to answer when its key joins again."""
    seat_idle_s: Period
    """A holder that has sent nothing for this long gives up its seat at once."""
    cooldown_jitter_s: Seconds
    """How early a strike, dash or Spark may arrive."""
    max_records_per_s: Limit
    """The rate that one client may keep up."""
    flood_burst_records: Limit
    """Records above that rate that are forgiven, as after a stall."""
    send_queue_bytes: Limit
    """A client with more than this unsent is falling behind."""
    send_stall_s: Period
    """How long it may stay behind, without gaining, before it is closed."""
    max_catch_up_ticks: Limit
    """Late ticks that are run back to back."""
    chat_per_s: Annotated[float, Meta(gt=0, le=50)]
    """Chat lines a second that one player may keep up."""
    chat_burst: Limit
    """Chat lines that may come at once."""
    max_world_restarts: Annotated[int, Meta(ge=0, le=100)]
    """Restarts of a crashed world within the window."""
    world_restart_window_s: Period
    """The window for counting those restarts."""
    server: ServerLimits
    """Limits of the port, shared by all worlds."""
    room: RoomLimits
    """When the host wakes another world."""

    def ticks(self, seconds: float) -> int:
        """Round half up, as JavaScript's `Math.round` does, so that all ends agree."""
        return int(seconds * self.tick_rate + 0.5)


class Saving(Definition, frozen=True):
    """save.json: how soon changes reach the disk."""

    flush_deadline_ms: Limit
    """A confirmed change is on disk within this time."""
    lazy_flush_s: Period
    """How long positions and the tide's time may wait."""
    retry_s: Period
    """The wait after a save fails."""
    archive_every_s: Annotated[float, Meta(ge=1, le=86400)]
    """Time between routine archives."""


class FleetLimits(Definition, frozen=True):
    """fleet.json: how hosts share a database. All hosts of a fleet must agree on `lease_s`."""

    lease_s: Annotated[float, Meta(ge=1, le=60)]
    """How long a host may be silent before another takes its worlds."""
    let_go_after_s: Period
    """How long a host holds a world that nobody is in."""
    relay_timeout_s: Period
    """Time that another host has to take a relayed player."""
    database_connections: Annotated[int, Meta(ge=1, le=64)]
    """A host's pool. It has one more, for its leases."""


class ConsoleLimits(Definition, frozen=True):
    """console.json: what the admin routes may cost. Only the host's config counts."""

    calls_per_s: Annotated[float, Meta(gt=0, le=1000)]
    """Calls a second that one world's console may keep up."""
    call_burst: Limit
    """Calls that may come at once."""
    costly_calls_per_s: Annotated[float, Meta(gt=0, le=1000)]
    """The same for those that write, announce, export, or list history or snapshots."""
    costly_call_burst: Limit
    """Costly calls that may come at once."""
    cpu_share: Annotated[float, Meta(gt=0, le=1)]
    """The share of a core that the host may keep using while it answers one world's console."""
    cpu_burst_s: Period
    """Processor time that may be used at once."""
    max_waiting_calls: Limit
    """Calls that may wait, since a world's console is answered one call at a time."""
    max_import_mib: Annotated[int, Meta(ge=1, le=1024)]
    """The largest export that is imported."""

    @property
    def max_import_bytes(self) -> int:
        return self.max_import_mib << 20


class Camera(Definition, frozen=True):
    """How the picture follows the player."""

    view_units: Annotated[float, Meta(ge=8, le=48)]
    """The side of a square with as much of the world as any window shows."""
    aim_bias: Annotated[float, Meta(ge=0, le=0.5)]
    """The share of the way to the reticle that it leans."""
    max_lean_units: Units
    """The most that it leans."""
    follow_per_s: Annotated[float, Meta(ge=0.1, le=200)]
    """How quickly it closes the gap to where it should be."""
    cut_units: Units
    """It cuts, and does not pan, to a place further away than this."""
    lookout_units: Annotated[float, Meta(ge=0.1, le=64)]
    """How far it looks out to sea at a land that is coming or going nearby."""
    lookout_per_s: Speed
    """How quickly it turns to look."""


class ClientTuning(Definition, frozen=True):
    """client.json: numbers that only clients use."""

    min_buffer_ms: Limit
    """The least that other bodies are drawn behind the host."""
    max_buffer_ms: Limit
    """The most that other bodies are drawn behind the host."""
    jitter_multiple: Factor
    """The buffer holds this many times the measured jitter."""
    warp_units: Units
    """A body that jumps further than this in one frame has warped."""
    adopt_blend_s: Period
    """Time for a predicted projectile to meet the host's."""
    ease_out_speed: Speed
    """How fast a player is moved out from under a new structure."""
    free_cell_search: Annotated[int, Meta(ge=1, le=32)]
    """How many cells away a stuck player looks for a free one, before making for the respawn."""
    slip_units: Annotated[float, Meta(ge=0, le=0.5)]
    """A walker who is at most this far off a doorway's middle is turned into it."""
    slip_slope: Share
    """Only if they steer aside by less than this share of how they steer ahead."""
    push_s: Period
    """How long a hit's push takes."""
    blink_return_s: Period
    """How long going back takes, after a Blink that the host rejected."""
    node_aim_radius: Units
    """How large a node is to aim a strike at."""
    leaving_warning_s: Period
    """How long before a land leaves those on it are warned."""
    watchdog_s: Period
    """Silence from the host after which a client reconnects."""
    reconnect_min_s: Period
    """The first wait before reconnecting."""
    reconnect_max_s: Period
    """The longest wait before reconnecting."""
    camera: Camera
    """How the picture follows the player."""


class PlaytestThresholds(Definition, frozen=True):
    """playtest.json: the figures above which a playtest report flags a run."""

    rtt_p95_ms: Threshold
    """A report flags a 95th-percentile round trip above this."""
    warps_per_minute: Threshold
    """A report flags more warps than this."""
    tick_work_ms: Threshold
    """A report flags ticks that work for longer than this."""
    tick_late_ms: Threshold
    """A report flags ticks that start later than this."""
    save_lag_ms: Threshold
    """A report flags saves that lag by more than this."""
    complaints_percent: Threshold
    """A report flags a question of the form that more players than this answer badly."""
