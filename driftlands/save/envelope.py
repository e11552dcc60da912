"""The bytes of a save file: one JSON object, whose first three keys every version keeps.

    {"save_format_version": 2, "counter": 7, "checksum": "<SHA-256, hex>",
     "config_version": 1, "tables": {"players": ..., ...}}

The checksum is of `FORMAT:COUNTER:CONFIG_VERSION:` followed by `tables` as compact JSON.
"""

import hashlib
from collections.abc import Mapping
from typing import TypeVar

import msgspec

from driftlands.errors import UserError

SAVE_FORMAT_VERSION = 2
MAX_SAVE_BYTES = 32 << 20
"""A larger file is taken for damage without being read, and none is written."""

_T = TypeVar("_T")


class Document(msgspec.Struct, frozen=True):
    """A whole world. Each table is one JSON value, as `msgspec.json.encode` writes it."""

    config_version: int
    tables: Mapping[str, bytes]
    format: int = SAVE_FORMAT_VERSION


class Damaged(Exception):
    """The bytes are not a whole save. The text completes "The file ..."."""


class NewerFormat(UserError):
    """A later Driftlands wrote this save, so this one can neither read it nor call it damaged."""


class _Version(msgspec.Struct):
    save_format_version: int


class _Envelope(_Version):
    counter: int
    checksum: str
    config_version: int
    tables: msgspec.Raw


def seal(document: Document, counter: int) -> bytes:
    """The file's bytes. The tables are spliced in, not parsed."""
    tables = msgspec.json.encode({name: msgspec.Raw(t) for name, t in document.tables.items()})
    envelope = _Envelope(document.format, counter, "", document.config_version, msgspec.Raw(tables))
    envelope.checksum = _checksum(envelope, tables)
    return msgspec.json.encode(envelope) + b"\n"


def unseal(data: bytes) -> tuple[int, Document]:
    """The counter and the document in a file's bytes. Raises Damaged or NewerFormat."""
    try:
        text = data.decode("utf-8-sig").encode()
    except UnicodeDecodeError:
        raise Damaged("is not UTF-8 text") from None
    version = _parse(text, _Version).save_format_version
    if version > SAVE_FORMAT_VERSION:
        raise NewerFormat(
            f"The world was saved in format {version}, and this Driftlands reads formats up to "
            f"{SAVE_FORMAT_VERSION}. Upgrade Driftlands to open it."
        )
    envelope = _parse(text, _Envelope)
    tables = bytes(envelope.tables)
    if _checksum(envelope, tables) != envelope.checksum:
        # An editor may have changed the spacing or the escapes, which encoding again undoes.
        tables = msgspec.json.encode(_parse(tables, object))
        if _checksum(envelope, tables) != envelope.checksum:
            raise Damaged("does not match its checksum")
    by_name = {name: bytes(raw) for name, raw in _parse(tables, dict[str, msgspec.Raw]).items()}
    return envelope.counter, Document(envelope.config_version, by_name, version)


def _checksum(envelope: _Envelope, tables: bytes) -> str:
    head = f"{envelope.save_format_version}:{envelope.counter}:{envelope.config_version}:"
    return hashlib.sha256(head.encode() + tables).hexdigest()


def _parse(text: bytes, shape: type[_T]) -> _T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Damaged(f"is not a whole save ({error})" if text else "is empty") from None
