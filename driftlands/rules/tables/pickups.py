"""Spoils that lie on a land."""

from driftlands.content.model import index_of
from driftlands.rules.tables.declaration import AsRows, Never, Rows, Table
from driftlands.world.entries import Pickup
from driftlands.world.fields import quantised
from driftlands.world.rows import PickupRow
from driftlands.world.view import WorldView


def _show(world: WorldView, pickup: Pickup) -> Rows:
    item, (x, y) = index_of(world.content.index.items, pickup.item), map(quantised, pickup.point)
    return (PickupRow(pickup.id, item, pickup.count, x, y, pickup.fades_t),)


TABLES = (
    Table(
        Pickup,
        key="id",
        saved=Never("it lasts minutes, and its enemy returns with a restart"),
        shown=AsRows(_show, PickupRow),
    ),
)
