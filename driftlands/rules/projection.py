"""What clients may see of each entry."""

from collections.abc import Callable
from typing import Any, cast

from driftlands.rules.catalogue import TABLES
from driftlands.rules.tables.declaration import AsRows, Rows
from driftlands.world import rows as r
from driftlands.world.view import WorldView


def tag_of(kind: type[r.Row]) -> int:
    return cast(int, kind.__struct_config__.tag)


_SHOWN = {kind: table.shown for kind, table in TABLES.items() if isinstance(table.shown, AsRows)}

PROJECTIONS: dict[type[Any], Callable[[WorldView, Any], Rows]] = {
    kind: _SHOWN[kind].project
    for kind in sorted(_SHOWN, key=lambda kind: tag_of(_SHOWN[kind].kinds[0]))
}
"""In the order of their rows' kinds, which is the order in which clients are sent them."""


def visible_rows(world: WorldView) -> dict[type, dict[Any, r.Row]]:
    """What a mirror must hold, but for `Saving`, worked out afresh: rows by kind and key."""
    tables: dict[type, dict[Any, r.Row]] = {r.Clock: {None: r.Clock(world.t)}}
    for kind, project in PROJECTIONS.items():
        for entry in world.table(kind).values():
            for row in project(world, entry):
                tables.setdefault(type(row), {})[key_of(row)] = row
    return tables


def key_of(row: r.Row) -> Any:
    return getattr(row, row.__struct_fields__[0])
