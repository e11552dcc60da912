"""Numbers that the wire, or another number, puts a limit on."""

from collections.abc import Iterator

from driftlands.content.files import Files
from driftlands.content.problems import KeyPath, Problem
from driftlands.content.settings import Netcode

# The codec is in a layer above this one, so a test holds these to it.
LARGEST_COMMAND_BYTES = 17
LARGEST_OUTCOME_BYTES = 36  # but for the bag, and what a death took from it
BAG_SLOT_BYTES = 9
MAX_CHUNKS = 0xFFFF


def connection(files: Files) -> Iterator[Problem]:
    netcode = files.netcode
    for key, least, what in (
        ("max_command_payload_bytes", LARGEST_COMMAND_BYTES, "command"),
        ("max_outcome_payload_bytes", LARGEST_OUTCOME_BYTES, "outcome"),
    ):
        if getattr(netcode, key) < least:
            yield Problem(("netcode", key), f"must be at least {least}, to hold every {what}")
    if netcode.heartbeat_ms >= netcode.disconnect_timeout_ms:
        message = "is not below disconnect_timeout_ms, so quiet players will be dropped"
        yield Problem(("netcode", "heartbeat_ms"), message, is_warning=True)
    if netcode.max_records_per_s <= netcode.tick_rate:
        message = "is not above tick_rate, so walking will count as a flood"
        yield Problem(("netcode", "max_records_per_s"), message, is_warning=True)


def client(files: Files) -> Iterator[Problem]:
    for low, high in (("min_buffer_ms", "max_buffer_ms"), ("reconnect_min_s", "reconnect_max_s")):
        if getattr(files.client, low) > (most := getattr(files.client, high)):
            yield Problem(("client", low), f"must be at most {high} ({most:g})")


def bag(files: Files) -> Iterator[Problem]:
    size = 1 + BAG_SLOT_BYTES * files.player.bag_slots
    if size > files.netcode.max_outcome_payload_bytes:
        yield Problem(
            ("netcode", "max_outcome_payload_bytes"),
            f"must be at least {size}, to hold player.json's {files.player.bag_slots} bag_slots",
        )


def strike_windup(files: Files) -> Iterator[Problem]:
    for key in ("windup_s", "harvest_windup_s"):
        windup_s = getattr(files.player.strike, key) or 0
        yield from _windup(files.netcode, ("player", "strike", key), windup_s)


def spark_windups(files: Files) -> Iterator[Problem]:
    for name, spark in files.sparks.items():
        yield from _windup(files.netcode, ("sparks", name, "windup_s"), spark.windup_s)


def document(netcode: Netcode, size: int) -> Iterator[Problem]:
    if size > MAX_CHUNKS * netcode.snapshot_chunk_bytes:
        message = f"is too small to send the content's {size} bytes in {MAX_CHUNKS} chunks"
        yield Problem(("netcode", "snapshot_chunk_bytes"), message)


def _windup(netcode: Netcode, path: KeyPath, windup_s: float) -> Iterator[Problem]:
    if (ticks := netcode.ticks(windup_s)) > netcode.max_resolve_ahead_ticks:
        yield Problem(
            path,
            f"is {ticks} ticks, more than netcode.json's max_resolve_ahead_ticks "
            f"({netcode.max_resolve_ahead_ticks}), so it would always be rejected",
        )
