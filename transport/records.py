"""The closed set of records. A websocket message holds one or more of them, each as

    u8 type | u16 length | body

all little-endian. The bodies follow from the classes below; those of commands, outcomes and
rows from `driftlands.world`.
"""

import hashlib
from enum import IntEnum
from typing import Annotated

from driftlands.content.features import Feature
from driftlands.world.fields import (
    F32,
    U8,
    U16,
    U32,
    Counted,
    Flag,
    Message,
    Number,
    PlayerId,
    Raw,
    Rest,
)
from driftlands.world.rows import MAX_NAME_BYTES

PROTOCOL = 1
MAX_HOST_MESSAGE_BYTES = 32 * 1024
MAX_CHAT_BYTES = 240
MAX_COMMENT_BYTES = 2000
MAX_STATE_BYTES = 16 * 1024
NO_OWNER = 0xFFFFFFFF


class DocumentKind(IntEnum):
    CONTENT = 1
    SNAPSHOT = 2
    LAND_LAYOUT = 3


class Answer(IntEnum):
    UNANSWERED = 0
    NO = 1
    YES = 2


class Hello(Message, tag=0x01):
    """The first record. A `data_hash` of 0 asks for the content document."""

    protocol: U16
    key: Annotated[bytes, Raw(16)]
    join_code: Annotated[bytes, Raw(8)]
    data_hash: U32
    name: Annotated[str, Rest(MAX_NAME_BYTES)]


class Submit(Message, tag=0x02):
    """One command. `client_seq` counts from 1 on each connection."""

    kind: U8
    client_seq: U32
    payload: Annotated[bytes, Counted(255)]


class Pose(Message, tag=0x03):
    """Where the player is. The aim runs from there to the reticle: zones land at its tip.

    `snap_count` is the PlayerSnapped outcomes of its own applied on this connection, mod 256.
    `flags` are reserved.
    """

    x: F32
    y: F32
    aim_x: F32
    aim_y: F32
    snap_count: U8
    flags: U8


class Ping(Message, tag=0x04):
    """Sent each second by a client that is in view. The Pong comes with the next tick."""

    token: U32


class Telemetry(Message, tag=0x05):
    """The client's own measurements of its last second."""

    rtt_ms: F32
    buffer_ms: F32
    largest_jump_units: F32
    frames_per_s: F32
    warps: U16
    drops: U16


class Say(Message, tag=0x06):
    """A line of chat. Lines above the rate limit are dropped."""

    text: Annotated[str, Rest(MAX_CHAT_BYTES)]


class Feedback(Message, tag=0x10):
    """The player's answers to the playtest form. It counts against the chat's rate limit."""

    feature = Feature.FEEDBACK
    responsive: Annotated[int, Number("u8"), Answer]
    others_stuttered: Annotated[int, Number("u8"), Answer]
    fun: Annotated[int, Number("u8"), Answer]
    comment: Annotated[str, Rest(MAX_COMMENT_BYTES)]


class Welcome(Message, tag=0x81):
    """The Hello was accepted."""

    protocol: U16
    slot: U16
    player: PlayerId
    tick_rate: U8
    data_hash: U32


class Chunk(Message, tag=0x82):
    """A piece of a UTF-8 JSON document. One document of a kind ends before the next begins."""

    document: Annotated[int, Number("u8"), DocumentKind]
    index: U16
    count: U16
    document_length: U32
    data: Annotated[bytes, Rest(6000)]


class OutcomeRecord(Message, tag=0x83):
    """One outcome."""

    kind: U8
    owner: U16
    payload: Annotated[bytes, Counted(128)]


class State(Message, tag=0x84):
    """Changed rows, in runs of `u8 row kind, u16 length in bytes, rows`. A tick may need several.

    One comes before each tick's outcomes, even if no row changed.
    """

    tick: U32
    runs: Annotated[bytes, Rest(MAX_STATE_BYTES)]


class Spawn(Message, tag=0x85):
    """A body appears; its rows follow. `owner` is a slot, or 0xFFFFFFFF. Ids are used again."""

    network_id: U32
    prefab: U32
    scene: U32
    owner: U32


class Despawn(Message, tag=0x86):
    """A body goes, with its Transform, EnemyRow and EffectRow."""

    network_id: U32


class Pong(Message, tag=0x87):
    """The answer to a Ping."""

    token: U32
    tick: U32


class Said(Message, tag=0x88):
    """A line of chat, to everyone, its speaker too."""

    player: PlayerId
    text: Annotated[str, Rest(MAX_CHAT_BYTES)]


class FeedbackTaken(Message, tag=0x90):
    """The answer to a Feedback: whether it was logged."""

    ok: Flag


class TurnedAway(Message, tag=0x91):
    """An answer to Telemetry: how many more of this client's inputs one rule has turned away."""

    count: U32
    action: Annotated[str, Counted(32)]
    kind: Annotated[str, Counted(32)]
    rule: Annotated[str, Counted(32)]


class Announcement(Message, tag=0xE0):
    """Words from whoever runs the world, to everyone in it."""

    text: Annotated[str, Rest(MAX_CHAT_BYTES)]


ClientRecord = Hello | Submit | Pose | Ping | Telemetry | Say | Feedback
HostRecord = (
    Welcome
    | Chunk
    | OutcomeRecord
    | State
    | Spawn
    | Despawn
    | Pong
    | Said
    | FeedbackTaken
    | TurnedAway
    | Announcement
)


class Close(IntEnum):
    """Close codes, each with what a person can do about it."""

    words: str

    def __new__(cls, code: int, words: str = "") -> "Close":
        close = int.__new__(cls, code)
        close._value_ = code
        close.words = words
        return close

    HOST_STOPPING = 1001, "The host is stopping or restarting. Try again in a moment."
    PROTOCOL_ERROR = 4000, "The host could not understand this client. Reload or update it."
    BAD_KEY = 4001, "This client's key is all zeros. Make a random one."
    KEY_IN_USE = 4002, "You are already playing in another tab or on another device."
    UNKNOWN_JOIN_CODE = 4003, "No world has that join code. Ask the host for the link."
    WORLD_FULL = 4004, "This world is full. Try again when someone leaves."
    CONFIG_VERSION = 4005, "The host's content has changed. Join again to fetch it."
    TOO_SLOW = 4006, "Your connection could not keep up with the game."
    FLOODING = 4007, "This client sent too much, too fast. Wait a minute and try again."
    TIMED_OUT = 4008, "The connection went quiet for too long. Check your network."
    KICKED = 4009, "The host removed you from this world."
    SEAT_TAKEN = 4010, "You joined from another tab or device, so this one was closed."
    PROTOCOL_VERSION = 4011, "This client and the host are different versions. Update or reload."
    WORLD_FAILED = 4012, "This world stopped after repeated errors. Ask the host to restart it."


RETRIED_CLOSES = (Close.HOST_STOPPING, Close.CONFIG_VERSION, Close.TOO_SLOW, Close.TIMED_OUT)
"""After these, and after a lost connection, a client reconnects by itself."""


def player_id(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()[:16]
