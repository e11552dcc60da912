"""Mutations. A player's show among that player's rows, and only once they have one."""

from typing import Annotated

from msgspec import Meta as Bounds

from driftlands.content.model import UNKNOWN, index_of
from driftlands.content.mutations import MAX_FITTED
from driftlands.rules.folding import FoldedSpark, defined
from driftlands.rules.tables.declaration import (
    AsRows,
    HexId,
    Never,
    Promptly,
    Rows,
    Section,
    Serial,
    Stored,
    Table,
    Through,
)
from driftlands.world import rows as r
from driftlands.world.entries import Player
from driftlands.world.fields import quantised
from driftlands.world.mutations import (
    Collection,
    FoundMutation,
    Frenzied,
    MutatedEffect,
    PendingEcho,
)
from driftlands.world.view import WorldView

_Fitted = Annotated[tuple[str, ...], Bounds(max_length=MAX_FITTED)]
_Docking = tuple[
    Serial, Annotated[int, Bounds(ge=0, lt=8)], Annotated[int, Bounds(ge=-(1 << 31), lt=1 << 31)]
]

MUTATION_ROWS = (r.MutationsRow, r.SparkShapeRow, r.FrenzyRow)


class StoredCollection(Stored):
    player: HexId
    owned: tuple[str, ...]
    fitted: Annotated[tuple[_Fitted, ...], Bounds(min_length=4, max_length=4)]
    shrines: Annotated[tuple[_Docking, ...], Bounds(max_length=8)]


class StoredFoundMutation(Stored):
    name: str


def mutation_rows(world: WorldView, player: Player, sockets: list[FoldedSpark | None]) -> Rows:
    collection = world.table(Collection).get(player.id)
    if collection is None:
        return ()
    player_id, frenzy = bytes.fromhex(player.id), world.table(Frenzied).get(player.id)
    shrines = tuple(r.DockingId(*docking) for docking in collection.shrines)
    shapes = tuple(
        _shape(world, folded, _indexes(world, fitted))
        for folded, fitted in zip(sockets, collection.fitted, strict=True)
    )
    return (
        r.MutationsRow(player_id, _indexes(world, collection.owned), shrines),
        r.SparkShapeRow(player_id, shapes),
        r.FrenzyRow(player_id, *((frenzy.stacks, frenzy.until_tick) if frenzy else (0, 0))),
    )


def _indexes(world: WorldView, names: tuple[str, ...]) -> tuple[int, ...]:
    known = world.content.index.mutations
    return tuple(known.index(name) for name in dict.fromkeys(names) if name in known)


def _shape(world: WorldView, folded: FoldedSpark | None, fitted: tuple[int, ...]) -> r.SparkShape:
    if folded is None:
        return r.SparkShape(1, 0.0, 0, 0.0, 0.0, fitted)
    pierce = sum(each.pierce for each in defined(world, folded.mutations))
    radius, arc_deg = quantised(folded.spark.radius), quantised(folded.spark.arc_deg)
    return r.SparkShape(folded.forks, folded.spread_deg, pierce, radius, arc_deg, fitted)


def _show_found(world: WorldView, mutation: FoundMutation) -> Rows:
    index = index_of(world.content.index.mutations, mutation.name)
    return () if index == UNKNOWN else (r.KnownMutation(index),)


def _show_effect(world: WorldView, effect: MutatedEffect) -> Rows:
    """Only if the content would have it drawn wrong."""
    follows = any(each.follows for each in defined(world, effect.mutations))
    usual = world.content.sparks[world.effects[effect.id].spark]
    if not follows and effect.spark.radius == usual.radius:
        return ()
    return (r.EffectShapeRow(effect.id, quantised(effect.spark.radius), follows),)


TABLES = (
    Table(
        Collection,
        key="player",
        saved=Promptly(Section("mutations", StoredCollection, each=Collection)),
        shown=Through((Player,)),
    ),
    Table(
        FoundMutation,
        key="name",
        saved=Promptly(Section("found_mutations", StoredFoundMutation, each=FoundMutation)),
        shown=AsRows(_show_found, r.KnownMutation),
    ),
    Table(
        MutatedEffect,
        key="id",
        saved=Never("it lasts as long as its effect"),
        shown=AsRows(_show_effect, r.EffectShapeRow),
    ),
    Table(Frenzied, key="player", saved=Never("it lasts seconds"), shown=Through((Player,))),
    Table(
        PendingEcho, key="key", saved=Never("it lasts a moment"), shown=Never("its firing is told")
    ),
)
