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
    close_timeout_s: Period
    max_request_bytes: Limit
    max_message_bytes: Limit
    max_connections: Limit
    max_handshakes_per_address: Limit
    wrong_codes_before_slow: Limit
    wrong_codes_before_refusal: Limit
    wrong_code_delay_s: Seconds
    wrong_code_forget_s: Period


class Netcode(Definition, frozen=True):
    """netcode.json: the tick, and the limits of a connection."""

    tick_rate: Annotated[int, Meta(ge=20, le=60)]
    max_players: Annotated[int, Meta(ge=1, le=64)]
    max_command_payload_bytes: Annotated[int, Meta(ge=1, le=64)]
    max_outcome_payload_bytes: Annotated[int, Meta(ge=1, le=128)]
    snapshot_chunk_bytes: Annotated[int, Meta(ge=256, le=6000)]
    seq_window: Limit
    max_envelopes_per_tick: Annotated[int, Meta(ge=1, le=256)]
    range_slack_units: Annotated[float, Meta(ge=0, le=2)]
    max_resolve_ahead_ticks: Limit
    position_threshold: Share
    heartbeat_ms: Limit
    disconnect_timeout_ms: Limit
    hello_timeout_s: Period
    ready_timeout_s: Period
    seat_probe_s: Period
    seat_idle_s: Period
    cooldown_jitter_s: Seconds
    """How early a strike, dash or Spark may arrive. The next one then waits that much longer."""
    max_records_per_s: Limit
    flood_burst_records: Limit
    """Records above `max_records_per_s` that are forgiven, as after a network stall."""
    send_queue_bytes: Limit
    send_stall_s: Period
    """How long a client's send queue may stay above `send_queue_bytes`."""
    max_catch_up_ticks: Limit
    chat_per_s: Annotated[float, Meta(gt=0, le=50)]
    chat_burst: Limit
    max_world_restarts: Annotated[int, Meta(ge=0, le=100)]
    world_restart_window_s: Period
    server: ServerLimits

    def ticks(self, seconds: float) -> int:
        """Round half up, as JavaScript's `Math.round` does, so that all ends agree."""
        return int(seconds * self.tick_rate + 0.5)


class Saving(Definition, frozen=True):
    """save.json: how soon changes reach the disk."""

    flush_deadline_ms: Limit
    lazy_flush_s: Period
    """How long positions and `t` may wait."""
    retry_s: Period
    archive_every_s: Annotated[float, Meta(ge=1, le=86400)]


class ClientTuning(Definition, frozen=True):
    """client.json: numbers that only clients use."""

    min_buffer_ms: Limit
    max_buffer_ms: Limit
    jitter_multiple: Factor
    """The interpolation buffer holds this many times the measured jitter."""
    warp_units: Units
    """A remote body that jumps further than this in one frame has warped."""
    adopt_blend_s: Period
    ease_out_speed: Speed
    push_s: Period
    """How long a hit's push takes to move the player."""
    watchdog_s: Period
    reconnect_min_s: Period
    reconnect_max_s: Period


class PlaytestThresholds(Definition, frozen=True):
    """playtest.json: the figures above which a playtest report flags a run."""

    rtt_p95_ms: Threshold
    warps_per_minute: Threshold
    tick_work_ms: Threshold
    tick_late_ms: Threshold
    save_lag_ms: Threshold
