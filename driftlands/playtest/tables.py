"""The CSVs: each one's columns, and the event that makes a row.

People's scripts read these, so a column is never renamed or moved. A new one goes at the end.
"""

import csv
import functools
import io
import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Raw

from actors.observe import events
from driftlands.playtest.reader import Stamp
from driftlands.world.journal import Combat, Economy, TideTurn

COMMON_COLUMNS = ("run", "world", "timestamp_utc", "elapsed_s", "tick")
COLUMNS = {
    "sessions": "kind player name slot reason join_ms played_s",
    "rtt": "player name rtt_ms jitter_ms bytes_in bytes_out client_rtt_ms buffer_ms warps"
    " largest_jump_units frames_per_s",
    "ticks": "ticks work_p50_ms work_p99_ms work_max_ms late_p50_ms late_p99_ms late_max_ms"
    " commands entities save_lag_ms",
    "drops": "player name action rule kind count",
    "combat": "player name kind source target amount_hp x_units y_units land cause enemy_id",
    "economy": "player name kind item count detail land cause",
    "tide": "kind socket cycle template t_s player name omen",
    "feedback": "player name responsive others_stuttered fun comment",
}


def header(table: str) -> tuple[str, ...]:
    return (*COMMON_COLUMNS, *COLUMNS[table].split())


# What Excel or pandas would take for something else, even between quotes.
_NOT_TEXT = re.compile(
    r"""[=+\-@#'\s].*                                    # a formula, an error, or our own mark
    | [\d\s.,:/%$€£¥()e+\-]*\d[\s.,%$€£¥)]*([ap]m?)?     # a number, date or time
    | [\d\s.,/\-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\s.,/\-]*(?<=\d)
    | \d+[\s/\-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*
    | (true|false|inf|infinity|nan|na|n/a|null|none|<na>|1\.\#ind|1\.\#qnan)\s*""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MAX_TEXT_CHARS = 256
MAX_COMMENT_CHARS = 2000


def printable(value: str, most: int = MAX_TEXT_CHARS) -> str:
    """Spell out the characters that a terminal would obey or a parser would stop at."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], value[:most])


@functools.lru_cache(maxsize=1024)
def text(value: str, most: int = MAX_TEXT_CHARS) -> Raw:
    """A cell that stays text. If it begins with an apostrophe, that one was added here."""
    value = printable(value, most)
    cell = io.StringIO()
    csv.writer(cell).writerow([f"'{value}" if _NOT_TEXT.fullmatch(value) else value, ""])
    return Raw(cell.getvalue().removesuffix(",\r\n").encode())


Cells = tuple[float | Raw, ...]
_EMPTY = Raw(b"")
_encode = msgspec.json.Encoder().encode


def encode_row(run: int, stamp: Stamp, elapsed_s: float, cells: Cells) -> bytes:
    """A JSON array of numbers and finished cells is a CSV row in brackets.

    It is made several times faster than by `csv.writer`, which would take half of all our time.
    """
    tick = _EMPTY if stamp.tick is None else stamp.tick
    return _encode((run, text(stamp.world), stamp.timestamp, elapsed_s, tick, *cells))[1:-1]


def _joined(e: events.SessionJoined, player: Raw, name: Raw) -> Cells:
    return text("join"), player, name, e.slot, _EMPTY, e.join_ms, _EMPTY


def _left(e: events.SessionLeft, player: Raw, name: Raw) -> Cells:
    return text("leave"), player, name, _EMPTY, text(e.reason), _EMPTY, e.played_s


def _link(e: events.LinkStats, player: Raw, name: Raw) -> Cells:
    by_host = e.rtt_ms, e.jitter_ms, e.bytes_in, e.bytes_out
    by_client = e.client_rtt_ms, e.buffer_ms, e.warps, e.largest_jump_units, e.frames_per_s
    return player, name, *[_EMPTY if figure is None else figure for figure in by_host + by_client]


def _ticks(e: events.TickStats, _player: Raw, _name: Raw) -> Cells:
    work = e.work_p50_ms, e.work_p99_ms, e.work_max_ms
    late = e.late_p50_ms, e.late_p99_ms, e.late_max_ms
    return e.ticks, *work, *late, e.commands, e.entities, e.save_lag_ms


def _drops(e: events.Refusals, player: Raw, name: Raw) -> Cells:
    return player, name, text(e.action), text(e.rule), text(e.kind), e.count


def _combat(e: Combat, player: Raw, name: Raw) -> Cells:
    blow = text(e.kind), text(e.source), text(e.target), e.amount, e.x, e.y
    return player, name, *blow, text(e.land), text(e.cause), e.enemy_id or _EMPTY


def _economy(e: Economy, player: Raw, name: Raw) -> Cells:
    deed = text(e.kind), text(e.item), e.count, text(e.detail)
    return player, name, *deed, text(e.land), text(e.cause)


def _tide(e: TideTurn, player: Raw, name: Raw) -> Cells:
    return text(e.kind), e.socket, e.cycle, text(e.template), e.t, player, name, text(e.omen)


def _feedback(e: events.PlayerFeedback, player: Raw, name: Raw) -> Cells:
    answers = (text(ANSWERS[each]) for each in (e.responsive, e.others_stuttered, e.fun))
    return player, name, *answers, text(e.comment, MAX_COMMENT_CHARS)


ANSWERS = {True: "yes", False: "no", None: ""}
ROW_MAKERS: dict[type, tuple[str, Callable[[Any, Raw, Raw], Cells]]] = {
    events.SessionJoined: ("sessions", _joined),
    events.SessionLeft: ("sessions", _left),
    events.LinkStats: ("rtt", _link),
    events.TickStats: ("ticks", _ticks),
    events.Refusals: ("drops", _drops),
    Combat: ("combat", _combat),
    Economy: ("economy", _economy),
    TideTurn: ("tide", _tide),
    events.PlayerFeedback: ("feedback", _feedback),
}
