"""Field types for whatever crosses the wire.

A message's class is its one declaration: its tag is its kind, its fields are its layout, in
order. The codecs in both languages are built from it, and so is `driftlands schema`.
"""

from typing import Annotated, ClassVar, dataclass_transform

from msgspec import Struct

from driftlands.content.features import Feature

QUANTA_PER_UNIT = 64
NOBODY = 0xFFFF
"""The slot of no player."""


@dataclass_transform(frozen_default=True)  # subclasses are frozen too, which mypy must be told
class Message(Struct, frozen=True, gc=False):
    """Base of every record, command, outcome and row."""

    feature: ClassVar[Feature | None] = None
    """What a host must list before it is sent this. Only the first release's messages have none."""


# Not tuples: Python 3.11.2 caches `Annotated` by equality, and would take one kind for another.
class Number(Struct, frozen=True):
    """A little-endian number. With a `scale`, the value is that many times smaller than sent."""

    type: str
    scale: int = 1


class Raw(Struct, frozen=True):
    """Exactly `size` bytes."""

    size: int


class Counted(Struct, frozen=True):
    """A u8 count, then at most `limit` bytes (of UTF-8, for text) or elements."""

    limit: int


class Rest(Struct, frozen=True):
    """All the remaining bytes, at most `limit`."""

    limit: int


U8 = Annotated[int, Number("u8")]
I8 = Annotated[int, Number("i8")]
U16 = Annotated[int, Number("u16")]
I16 = Annotated[int, Number("i16")]
U32 = Annotated[int, Number("u32")]
I32 = Annotated[int, Number("i32")]
I64 = Annotated[int, Number("i64")]
F32 = Annotated[float, Number("f32")]
Flag = Annotated[bool, Number("bool")]
Fixed = Annotated[float, Number("i16", QUANTA_PER_UNIT)]
WideFixed = Annotated[float, Number("i32", QUANTA_PER_UNIT)]
Facing = U8
"""An angle in 256ths of a turn, from east toward south."""
PlayerId = Annotated[bytes, Raw(16)]


def quantised(value: float) -> float:
    """What a `Fixed` field holds after the trip."""
    return round(value * QUANTA_PER_UNIT) / QUANTA_PER_UNIT
