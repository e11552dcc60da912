"""The wardens that stand, the caches of those that fell, and the shards that they gave."""

from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.content.definitions import MAX_CACHE_ITEMS
from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.stats import shown_stack
from driftlands.rules.tables.declaration import (
    AsRows,
    Never,
    Promptly,
    Rows,
    Section,
    Stored,
    Table,
)
from driftlands.rules.tables.home import StoredStack
from driftlands.world.entries import Cache, Shard, Warden
from driftlands.world.rows import CacheRow, ShardRow, WardenRow
from driftlands.world.view import WorldView

_Cell = Annotated[int, Bounds(ge=-512, lt=512)]


class StoredShard(Stored):
    warden: str


class StoredCache(Stored):
    docking: tuple[int, Annotated[int, Bounds(ge=0, lt=256)], int]
    warden: str
    x: _Cell
    y: _Cell
    stacks: tuple[StoredStack, ...] = ()


def shard_index(world: WorldView, warden: str) -> int:
    """A warden that the config has lost gets an index of its own, so its shard can be counted."""
    index, shards = index_of(world.content.index.enemies, warden), list(world.table(Shard))
    return UNKNOWN - 1 - shards.index(warden) if index == UNKNOWN and warden in shards else index


def _show_shard(world: WorldView, shard: Shard) -> Rows:
    return (ShardRow(shard_index(world, shard.warden)),)


def _show_cache(world: WorldView, cache: Cache) -> Rows:
    warden = index_of(world.content.index.enemies, cache.warden)
    shown = tuple(shown_stack(world, stack) for stack in cache.stacks[:MAX_CACHE_ITEMS])
    return (CacheRow(cache.docking[1], warden, cache.x, cache.y, shown),)


TABLES = (
    Table(
        Warden,
        key="id",
        saved=Never("one that has not fallen starts whole, in its lair"),
        shown=AsRows(lambda _, warden: (WardenRow(warden.id, warden.form),), WardenRow),
    ),
    Table(
        Shard,
        key="warden",
        saved=Promptly(Section("shards", StoredShard, each=Shard)),
        shown=AsRows(_show_shard, ShardRow),
    ),
    Table(
        Cache,
        key="docking",
        saved=Promptly(Section("caches", StoredCache, each=Cache)),
        shown=AsRows(_show_cache, CacheRow),
    ),
)
