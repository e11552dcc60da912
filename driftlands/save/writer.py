"""From the world's tables to a save's."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from driftlands.rules.catalogue import TABLES
from driftlands.rules.tables.declaration import Lazily, Promptly, Section
from driftlands.save.envelope import Document
from driftlands.save.tables import SECTIONS, SavedWorld
from driftlands.world.view import WorldView

_encode = msgspec.json.Encoder().encode
_SAVED = {kind: table.saved for kind, table in TABLES.items() if isinstance(table.saved, Lazily)}


def _stored(section: Section, value: object) -> msgspec.Raw:
    return msgspec.Raw(_encode(msgspec.convert(value, section.stored, from_attributes=True)))


def to_document(saved: SavedWorld, config_version: int) -> Document:
    def encoded(section: Section) -> bytes:
        value = getattr(saved, section.name)
        if section.each:
            return _encode([_stored(section, row) for row in value])
        return bytes(_stored(section, value))

    return Document(config_version, {section.name: encoded(section) for section in SECTIONS})


class DocumentWriter:
    """Encodes only the rows that changed since the last document, and reuses the rest."""

    def __init__(self, world: WorldView) -> None:
        self._world = world
        self._rows: dict[str, dict[Any, msgspec.Raw]] = {each.name: {} for each in SECTIONS}
        self._encoded: dict[str, bytes] = {}
        self.dirty = set(self._rows)
        self._mattered = {
            kind: {key: saved.matters(entry) for key, entry in world.table(kind).items()}
            for kind, saved in _SAVED.items()
            if isinstance(saved, Promptly) and saved.matters
        }

    def mark(self, touched: Mapping[type, Mapping[Any, None]]) -> bool:
        """Note what a drain touched. Returns whether any of it must be saved promptly."""
        urgent = False
        for kind, keys in touched.items():
            if saved := _SAVED.get(kind):
                name = saved.section.name
                self.dirty.add(name)
                if rows := self._rows[name]:
                    for key in keys:
                        rows.pop(key, None)
                urgent |= isinstance(saved, Promptly) and self._would_be_missed(kind, saved, keys)
        return urgent

    def _would_be_missed(self, kind: type, saved: Promptly, keys: Iterable[Any]) -> bool:
        if saved.matters is None:
            return True
        entries: Mapping[Any, Any] = self._world.table(kind)
        mattered, missed = self._mattered[kind], False
        for key in keys:
            before = mattered.pop(key, None)
            if key in entries:
                mattered[key] = saved.matters(entries[key])
            missed |= mattered.get(key) != before
        return missed

    def document(self) -> Document:
        for section in SECTIONS:
            if section.name in self.dirty:
                self._encoded[section.name] = self._encode(section)
        self.dirty.clear()
        return Document(self._world.content.config_version, dict(self._encoded))

    def _encode(self, section: Section) -> bytes:
        world, rows = self._world, self._rows[section.name]
        if section.each is None:
            return bytes(_stored(section, section.take(world)))
        entries = world.table(section.each)
        for key in entries.keys() - rows:
            rows[key] = _stored(section, section.take(world, entries[key]))
        return _encode([rows[key] for key in entries])
