"""The lighthouse's lenses, and what has been brought for the next."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta as Bounds

from driftlands.content.definitions import MAX_LENSES
from driftlands.content.model import index_of
from driftlands.rules.crafting import learn_recipes
from driftlands.rules.tables.declaration import AsRows, Promptly, Rows, Section, Stored, Table
from driftlands.rules.tables.wardens import shard_index
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.rows import NO_SOCKET, ItemStack, LighthouseRow
from driftlands.world.tables import World
from driftlands.world.view import WorldView

_Count = Annotated[int, Bounds(ge=0, lt=1 << 16)]


class StoredLighthouse(Stored):
    id: Literal[0]
    lenses: Annotated[tuple[str, ...], Bounds(max_length=MAX_LENSES)]
    supplied: Mapping[str, _Count]
    called: tuple[int, Annotated[int, Bounds(ge=0, lt=8)], int] | None
    beaten: bool
    victories: _Count


def _restore(world: World, lighthouse: Lighthouse) -> None:
    world.put(lighthouse)
    learn_recipes(world)  # the config may have gained some that its lenses open


def _show(world: WorldView, it: Lighthouse) -> Rows:
    index, lenses = world.content.index, world.content.lighthouse.lenses
    wanted = lenses[len(it.lenses)].cost if len(it.lenses) < len(lenses) else {}
    supplied = tuple(
        ItemStack(index_of(index.items, item), count, 0, 0)
        for item, count in it.supplied.items()
        if item in wanted
    )
    wardens = tuple(shard_index(world, warden) for warden in it.lenses)
    socket = it.called[1] if it.called else NO_SOCKET
    return (LighthouseRow(it.id, wardens, supplied, socket, it.beaten, it.victories),)


TABLES = (
    Table(
        Lighthouse,
        key="id",
        saved=Promptly(Section("lighthouse", StoredLighthouse, each=Lighthouse, restore=_restore)),
        shown=AsRows(_show, LighthouseRow),
    ),
)
