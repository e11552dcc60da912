"""The logbook's entries, which `rules.logbook` writes."""

from driftlands.world.entries import Entry


class LogEntry(Entry):
    """`happening` is a `Happening` in lower case. `doers` are ids, with their names then.

    A `lasting` entry is part of the world's story, and is the last to make room for another.
    """

    number: int
    t: int
    happening: str
    subject: str
    count: int
    doers: tuple[tuple[str, str], ...]
    lasting: bool
