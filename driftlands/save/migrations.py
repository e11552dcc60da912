"""Brings the tables of an older save up to today's format, one version at a time.

A released format never changes. To change a stored type after a release, raise
`SAVE_FORMAT_VERSION`, add a step here, and add the new format's fixture. A step works on plain
JSON and imports no stored type, so it means the same for ever. A new field with a default, or a
new list, needs no line in its step.
"""

from collections.abc import Callable
from typing import Any

from driftlands.save.envelope import SAVE_FORMAT_VERSION

Tables = dict[str, Any]


def _from_1(tables: Tables) -> None:
    tables.setdefault("counters", {})
    for player in tables.get("players", ()):
        player["seen_t"] = tables["tide"]["last_good_t"]


STEPS: dict[int, Callable[[Tables], None]] = {1: _from_1}


def migrate(tables: Tables, version: int) -> None:
    for older in range(version, SAVE_FORMAT_VERSION):
        STEPS[older](tables)
