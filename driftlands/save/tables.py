"""A world at rest, and the sections of a save that it is read from and written to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import inspect

from driftlands.rules.catalogue import TABLES
from driftlands.rules.tables.declaration import Lazily, Section, Table, Undecided
from driftlands.rules.tables.knowledge import Known
from driftlands.rules.tables.players import SavedPlayer, Socket
from driftlands.tide import TideState
from driftlands.world import entries as e
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.logbook import LogEntry
from driftlands.world.mutations import Collection, FoundMutation

__all__ = ["SECTIONS", "Known", "SavedPlayer", "SavedWorld", "Socket", "StoredWorld"]


class SavedWorld(msgspec.Struct, frozen=True):
    """All that lasts, in the rules' own types. It is restored in this order."""

    meta: e.Meta
    access: e.Access
    tide: TideState
    known: Known
    harvest: tuple[e.Diff, ...] = ()
    counters: e.Counters = e.Counters()
    structures: tuple[e.Structure, ...] = ()
    gear: tuple[e.Gear, ...] = ()
    chests: tuple[e.Chest, ...] = ()
    players: tuple[SavedPlayer, ...] = ()
    remainders: tuple[e.Remainder, ...] = ()
    losses: tuple[e.Loss, ...] = ()
    shards: tuple[e.Shard, ...] = ()
    caches: tuple[e.Cache, ...] = ()
    lighthouse: tuple[Lighthouse, ...] = ()
    mutations: tuple[Collection, ...] = ()
    found_mutations: tuple[FoundMutation, ...] = ()
    logbook: tuple[LogEntry, ...] = ()


def sections_of(world: type[msgspec.Struct], tables: Iterable[Table]) -> list[Section]:
    """One for each field, in order. Every field, at any depth, must have a stored twin."""
    saved = (table.saved for table in tables if isinstance(table.saved, Lazily))
    sections = {each.section.name: each.section for each in saved}
    stored = _stored_world(list(sections.values()))
    if odd := set(_paths(inspect.type_info(world))) ^ set(_paths(inspect.type_info(stored))):
        raise Undecided(f"{min(odd)} must be both in {world.__name__} and in a stored type")
    return [sections[name] for name in world.__struct_fields__]


def _stored_world(sections: Sequence[Section]) -> type[msgspec.Struct]:
    """A list that a save lacks is empty, so a new one needs no step in a migration."""
    fields: list[Any] = [
        (each.name, list[each.stored], []) if each.each else (each.name, each.stored)  # type: ignore[name-defined]
        for each in sections
    ]
    return msgspec.defstruct("StoredWorld", fields, kw_only=True, forbid_unknown_fields=True)


def _paths(shape: inspect.Type, path: str = "$") -> Iterator[str]:
    match shape:
        case inspect.StructType():
            for field in shape.fields:
                yield f"{path}.{field.name}"
                yield from _paths(field.type, f"{path}.{field.name}")
        case inspect.UnionType(parts) | inspect.TupleType(parts):
            for part in parts:
                yield from _paths(part, path)
        case inspect.CollectionType(item_type=part) | inspect.DictType(value_type=part):
            yield from _paths(part, path)


SECTIONS = sections_of(SavedWorld, TABLES.values())
StoredWorld = _stored_world(SECTIONS)
"""The `tables` of a save in today's format."""
