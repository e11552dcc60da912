"""Which of a client's records are let through. What the game's rules make of them comes later."""

import math
import unicodedata

from msgspec.structs import astuple

from actors.session.connection import Connection, ProtocolFault
from driftlands.content.settings import Netcode
from driftlands.world.commands import Command, StrikeResolve
from driftlands.world.fields import Message
from driftlands.world.inputs import Posed
from transport.codec import COMMANDS, decode_command
from transport.layout import Malformed
from transport.records import Pose, Submit

_UNSEEN = ("Cf", "Me", "Mn", "Zs")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol, which fonts draw as nothing
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Dropped(Exception):
    """A record broke `rule`, and gets no answer."""

    def __init__(self, rule: str, kind: str) -> None:
        self.rule, self.kind = rule, kind


def plain_text(typed: str) -> str:
    """One line, without the characters that steer a terminal or turn its neighbours round."""
    kept = (
        letter
        for letter in typed
        if letter.isspace() or (unicodedata.category(letter) != "Cc" and letter not in _REORDERING)
    )
    return " ".join("".join(kept).split())


def visible_name(typed: str) -> str:
    """Its plain text, or nothing if none of that can be seen."""
    name = plain_text(typed)
    seen = (unicodedata.category(letter) not in _UNSEEN for letter in name if letter not in _BLANKS)
    return name if any(seen) else ""


def require_finite(message: Message) -> None:
    if not all(math.isfinite(value) for value in astuple(message) if isinstance(value, float)):
        raise Dropped("not_finite", type(message).__name__)


def check_pose(connection: Connection, pose: Pose, half_extent: int) -> Posed:
    if not math.isfinite(pose.x + pose.y + pose.aim_x + pose.aim_y):
        raise Dropped("not_finite", "Pose")
    if not (pose.aim_x or pose.aim_y):
        raise Dropped("zero_aim", "Pose")
    if abs(pose.x) > half_extent or abs(pose.y) > half_extent:
        raise Dropped("outside_world", "Pose")
    return Posed(connection.number, pose.x, pose.y, pose.aim_x, pose.aim_y, pose.snap_count)


def check_submit(connection: Connection, submit: Submit, netcode: Netcode) -> Command:
    kind = COMMANDS[submit.kind].cls.__name__ if submit.kind in COMMANDS else "unknown"
    if submit.client_seq <= connection.last_seq:
        raise Dropped("stale_seq", kind)
    if submit.client_seq > connection.last_seq + netcode.seq_window:
        fault = f"Submit.client_seq jumps from {connection.last_seq} to {submit.client_seq}"
        raise ProtocolFault(fault, "seq_window", kind)
    connection.last_seq = submit.client_seq
    try:
        command = decode_command(submit)
    except Malformed:
        raise Dropped("wrong_length", kind) from None
    if command is None:
        raise Dropped("unknown_kind", kind)
    require_finite(command)
    if isinstance(command, StrikeResolve) and not (command.aim_x or command.aim_y):
        raise Dropped("zero_aim", kind)
    return command
