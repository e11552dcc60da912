"""Puts documents back together from their chunks, and reads them."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

import msgspec

from driftlands.config_files import received_content
from driftlands.content.model import SharedContent
from transport.layout import Malformed
from transport.records import Chunk

MAX_DOCUMENT_BYTES = 64 * 1024 * 1024

T = TypeVar("T")


class Assembler:
    """Holds at most one unfinished document of each kind."""

    def __init__(self) -> None:
        self._parts: dict[int, list[bytes]] = {}

    def add(self, chunk: Chunk) -> bytes | None:
        """The whole document, if this chunk was its last."""
        parts = self._parts.setdefault(chunk.document, [])
        if chunk.index != len(parts) or chunk.index >= chunk.count:
            raise Malformed(f"chunk {chunk.index} of {chunk.count} came after {len(parts)} others")
        if chunk.document_length > MAX_DOCUMENT_BYTES:
            raise Malformed(f"a document of {chunk.document_length} bytes is too long")
        parts.append(chunk.data)
        if len(parts) < chunk.count:
            return None
        document = b"".join(self._parts.pop(chunk.document))
        if len(document) != chunk.document_length:
            raise Malformed(f"a document has {len(document)} bytes, not {chunk.document_length}")
        return document


@contextlib.contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"a document is no {what}: {error}") from None


def read(document: bytes, shape: type[T]) -> T:
    with _reading(shape.__name__):
        return msgspec.json.decode(document, type=shape)


@lru_cache(maxsize=4)
def read_content(document: bytes) -> SharedContent:
    """Content is read-only, so all the clients in a process can share one copy."""
    with _reading("content"):
        return received_content(document)
