"""The logbook."""

from typing import Annotated, Literal

from msgspec import Meta as Bounds

from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.tables.declaration import (
    AsRows,
    HexId,
    Lazily,
    Rows,
    Section,
    Serial,
    Stored,
    Table,
    UnixTime,
)
from driftlands.world.logbook import LogEntry
from driftlands.world.rows import MAX_LOGGED_NAMES, MAX_NAME_BYTES, Happening, LoggedName, LogRow
from driftlands.world.view import WorldView

SUBJECTS = {
    "sighted": "lands",
    "built": "structures",
    "crafted": "items",
    "mutated": "mutations",
    "beat": "enemies",
    "lens": "enemies",
    "lit": "enemies",
    "won": "enemies",
}
"""The index table that each happening's subject is from."""


class StoredLogEntry(Stored):
    number: Serial
    t: UnixTime
    happening: Literal[
        "joined", "sighted", "built", "crafted", "mutated", "beat", "lens", "lit", "won"
    ]
    subject: str
    count: Annotated[int, Bounds(ge=0, lt=1 << 16)]
    doers: Annotated[tuple[tuple[HexId, str], ...], Bounds(max_length=MAX_LOGGED_NAMES)]
    lasting: bool


def _show(world: WorldView, entry: LogEntry) -> Rows:
    table = SUBJECTS.get(entry.happening)
    subject = index_of(getattr(world.content.index, table), entry.subject) if table else UNKNOWN
    clipped = (name.encode()[:MAX_NAME_BYTES].decode(errors="ignore") for _, name in entry.doers)
    names = tuple(map(LoggedName, clipped))
    happening = Happening[entry.happening.upper()]
    return (LogRow(entry.number, entry.t, happening, subject, entry.count, entry.lasting, names),)


TABLES = (
    Table(
        LogEntry,
        key="number",
        # So with the deed that it tells of.
        saved=Lazily(Section("logbook", StoredLogEntry, each=LogEntry)),
        shown=AsRows(_show, LogRow),
    ),
)
