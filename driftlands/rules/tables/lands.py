"""The lands at the sockets, their nodes, and what harvesting has done to those."""

from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.content.model import index_of
from driftlands.rules.harvesting import swings_left
from driftlands.rules.tables.declaration import (
    AsRows,
    Lazily,
    Never,
    Rows,
    Section,
    Stored,
    Table,
    Through,
)
from driftlands.world.entries import Diff, Land, Node
from driftlands.world.rows import LandRow, NodeRow
from driftlands.world.view import WorldView


class StoredDiff(Stored):
    key: tuple[int, int, int, int]
    swings: Annotated[int, Bounds(ge=0, lt=256)]
    swung_t: int


def _show_land(world: WorldView, land: Land) -> Rows:
    layout = land.layout
    template = index_of(world.content.index.lands, layout.template)
    return (LandRow(land.socket, land.stage, layout.epoch, layout.cycle, template),)


def _show_node(world: WorldView, node: Node) -> Rows:
    return (NodeRow(node.id, swings_left(world, node)),)


TABLES = (
    Table(
        Land,
        key="socket",
        saved=Never("it follows from the tide"),
        shown=AsRows(_show_land, LandRow),
    ),
    Table(
        Node,
        key="id",
        saved=Never("it follows from its land"),
        shown=AsRows(_show_node, NodeRow),
    ),
    Table(
        Diff,
        key="key",
        saved=Lazily(Section("harvest", StoredDiff, each=Diff)),  # so with the bag that it filled
        shown=Through((Node,), key=lambda key: key[3]),
    ),
)
