"""The CSVs: each one's columns, and the event that makes a row.

People's scripts read these, so a column is never renamed or moved. A new one goes at the end.
"""

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from actors.observe import events
from driftlands.world.journal import Combat, Economy, TideTurn

COMMON_COLUMNS = ("run", "world", "timestamp_utc", "elapsed_s", "tick")
COLUMNS = {
    "sessions": "kind player name slot reason join_ms played_s",
    "rtt": "player name rtt_ms jitter_ms bytes_in bytes_out client_rtt_ms buffer_ms warps"
    " largest_jump_units frames_per_s",
    "ticks": "ticks work_p50_ms work_p99_ms work_max_ms late_p50_ms late_p99_ms late_max_ms"
    " commands entities save_lag_ms",
    "drops": "player name action rule kind count",
    "combat": "player name kind source target amount_hp x_units y_units",
    "economy": "player name kind item count detail",
    "tide": "kind socket cycle template t_s player name",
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


def printable(value: str) -> str:
    """Spell out the characters that a terminal would obey or a parser would stop at."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], value[:MAX_TEXT_CHARS])


@functools.lru_cache(maxsize=1024)
def text(value: str) -> str:
    """A cell that stays text. If it begins with an apostrophe, that one was added here."""
    value = printable(value)
    return f"'{value}" if _NOT_TEXT.fullmatch(value) else value


Cells = tuple[object, ...]
MAX_REMEMBERED_PLAYERS = 4096


class Roster:
    """The name that each player last had in each world. Most events give only an id."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}

    def learn(self, world: str, player: str, name: str) -> None:
        self._names.pop((world, player), None)
        self._names[world, player] = name
        if len(self._names) > MAX_REMEMBERED_PLAYERS:
            del self._names[next(iter(self._names))]

    def name(self, world: str, player: str) -> str:
        return self._names.get((world, player), "")


def _joined(e: events.SessionJoined, name: str) -> Cells:
    return "join", text(e.player), name, e.slot, None, e.join_ms, None


def _left(e: events.SessionLeft, name: str) -> Cells:
    return "leave", text(e.player), name, None, text(e.reason), None, e.played_s


def _link(e: events.LinkStats, name: str) -> Cells:
    by_host = text(e.player), name, e.rtt_ms, e.jitter_ms, e.bytes_in, e.bytes_out
    return *by_host, e.client_rtt_ms, e.buffer_ms, e.warps, e.largest_jump_units, e.frames_per_s


def _ticks(e: events.TickStats, _name: str) -> Cells:
    work = e.work_p50_ms, e.work_p99_ms, e.work_max_ms
    late = e.late_p50_ms, e.late_p99_ms, e.late_max_ms
    return e.ticks, *work, *late, e.commands, e.entities, e.save_lag_ms


def _drops(e: events.Refusals, name: str) -> Cells:
    return text(e.player), name, e.action, text(e.rule), text(e.kind), e.count


def _combat(e: Combat, name: str) -> Cells:
    return text(e.player), name, e.kind, text(e.source), text(e.target), e.amount, e.x, e.y


def _economy(e: Economy, name: str) -> Cells:
    return text(e.player), name, e.kind, text(e.item), e.count, text(e.detail)


def _tide(e: TideTurn, name: str) -> Cells:
    return e.kind, e.socket, e.cycle, text(e.template), e.t, text(e.player), name


class RowMaker(NamedTuple):
    table: str
    cells: Callable[[Any, str], Cells]


ROW_MAKERS: dict[type, RowMaker] = {
    events.SessionJoined: RowMaker("sessions", _joined),
    events.SessionLeft: RowMaker("sessions", _left),
    events.LinkStats: RowMaker("rtt", _link),
    events.TickStats: RowMaker("ticks", _ticks),
    events.Refusals: RowMaker("drops", _drops),
    Combat: RowMaker("combat", _combat),
    Economy: RowMaker("economy", _economy),
    TideTurn: RowMaker("tide", _tide),
}
