"""The content document: what a client is told, and nothing that only the host may know."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from driftlands.content.decoding import completed, declared, frozen
from driftlands.content.model import SharedContent
from driftlands.content.prefabs import fnv1a_32

_SHAPE = inspect.type_info(SharedContent)


def write_document(content: SharedContent) -> tuple[bytes, int]:
    """The document and its hash. It has only the keys that `SharedContent` declares."""
    document = msgspec.json.encode(declared(msgspec.to_builtins(content, enc_hook=dict), _SHAPE))
    # In a Hello, 0 means "I have no document". A space changes the hash and nothing else.
    data_hash = fnv1a_32(document)
    return (document, data_hash) if data_hash else (document + b" ", fnv1a_32(document + b" "))


def read_document(data: bytes, shipped: Mapping[str, Any] = {}) -> SharedContent:
    """Raises `msgspec.DecodeError` if corrupt.

    Keys that a later host has added are ignored. Those that an earlier one lacks come from
    `shipped`, the config files by stem.
    """
    sent = completed(msgspec.json.decode(data), _SHAPE, {**shipped, "features": []})
    return frozen(msgspec.convert(declared(sent, _SHAPE), SharedContent))
