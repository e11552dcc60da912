"""Messages and worlds as plain data, in the form that the kit's files have them."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from driftlands.rules.projection import key_of, visible_rows
from driftlands.world.rows import Row, Saving
from driftlands.world.view import WorldView


def plain(value: Any) -> Any:
    """Bytes become hex, and enums numbers."""
    if isinstance(value, msgspec.Struct):
        return {name: plain(each) for name, each in msgspec.structs.asdict(value).items()}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    return value.hex() if isinstance(value, bytes) else msgspec.to_builtins(value)


def plain_rows(tables: Iterable[Mapping[Any, Row]]) -> dict[str, list[Any]]:
    """Each kind that has rows, with them in the order of their keys."""
    in_order = (sorted(table.values(), key=key_of) for table in tables if table)
    return {type(rows[0]).__name__: [plain(row) for row in rows] for rows in in_order}


def host_state(world: WorldView, player: str) -> dict[str, Any]:
    """What that player's client must hold, worked out afresh from the host's own tables."""
    items, bag = world.content.index.items, world.players[player].bag
    return {
        "rows": plain_rows([*visible_rows(world).values(), {None: Saving(True)}]),
        "bag": [[items.index(stack.item), stack.count, stack.gear] for stack in bag],
        "lands": [
            [socket, land.layout.epoch, land.layout.cycle]
            for socket, land in sorted(world.lands.items())
        ],
    }
