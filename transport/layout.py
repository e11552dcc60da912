"""Turns a message's declaration into its encoder, its decoder and its description."""

import struct
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache
from itertools import starmap, takewhile
from typing import (
    Annotated,
    Any,
    Generic,
    NamedTuple,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec.structs import astuple

from driftlands.world.fields import Counted, Message, Number, Raw, Rest

M = TypeVar("M", bound=Message)

_FORMATS = {
    "u8": "B",
    "i8": "b",
    "u16": "H",
    "i16": "h",
    "u32": "I",
    "i32": "i",
    "i64": "q",
    "f32": "f",
    "bool": "?",
}


class Malformed(Exception):
    """The peer's fault: these bytes are not what their layout says."""


class Field(NamedTuple):
    """One field's codec. `read` takes the bytes and an offset, and returns the next offset too."""

    write: Callable[[Any], bytes]
    read: Callable[[bytes, int], tuple[Any, int]]
    max_size: int
    description: dict[str, Any]
    plain_format: str = ""  # set if `struct` alone can carry the value


class Layout(Generic[M]):
    """The codec of one message class."""

    def __init__(self, cls: type[M]) -> None:
        self.cls = cls
        hints = get_type_hints(cls, include_extras=True)
        self.fields = {name: _field(hints[name]) for name in cls.__struct_fields__}
        self.max_size = sum(field.max_size for field in self.fields.values())
        # Most fields are plain numbers, and one `struct` call handles all that come first.
        fields = list(self.fields.values())
        formats = list(takewhile(bool, (field.plain_format for field in fields)))
        self._head, self._head_count = struct.Struct("<" + "".join(formats)), len(formats)
        self._tail = fields[len(formats) :]

    def encode(self, message: M) -> bytes:
        values = astuple(message)
        if not self._tail:
            return self._head.pack(*values)
        data = self._head.pack(*values[: self._head_count])
        for index, field in enumerate(self._tail, self._head_count):
            data += field.write(values[index])
        return data

    def encode_each(self, messages: Iterable[M]) -> list[bytes]:
        if self._tail:
            return list(map(self.encode, messages))
        return list(starmap(self._head.pack, map(astuple, messages)))

    def read(self, data: bytes, offset: int) -> tuple[M, int]:
        try:
            values, end = self._head.unpack_from(data, offset), offset + self._head.size
            for field in self._tail:
                value, end = field.read(data, end)
                values += (value,)
        except (struct.error, IndexError, UnicodeDecodeError, Malformed):
            raise Malformed(self._fault(data, offset)) from None
        return self.cls(*values), end

    def decode(self, data: bytes) -> M:
        if not self._tail and len(data) == self.max_size:
            return self.cls(*self._head.unpack(data))
        message, end = self.read(data, 0)
        if end != len(data):
            raise Malformed(f"{self.cls.__name__} has {len(data)} bytes, and should have {end}")
        return message

    def describe(self) -> list[dict[str, Any]]:
        return [{"name": name, **field.description} for name, field in self.fields.items()]

    def _fault(self, data: bytes, offset: int) -> str:
        """Reads again, a field at a time, to say which one is wrong."""
        for name, field in self.fields.items():
            try:
                _, offset = field.read(data, offset)
            except (struct.error, IndexError):
                return f"{self.cls.__name__}.{name} is cut short"
            except UnicodeDecodeError:
                return f"{self.cls.__name__}.{name} is not UTF-8"
            except Malformed as fault:
                return f"{self.cls.__name__}.{name}: {fault}"
        raise AssertionError("these bytes are whole")


@cache
def layout_of(cls: type[Any]) -> Layout[Any]:
    return Layout(cls)


def _field(hint: Any) -> Field:
    if isinstance(hint, type) and issubclass(hint, Message):
        inner = layout_of(hint)
        description = {"type": "struct", "name": hint.__name__, "fields": inner.describe()}
        return Field(inner.encode, inner.read, inner.max_size, description)
    match get_args(hint) if get_origin(hint) is Annotated else ():
        case (_, Number() as number, *enum):
            return _number(number, *enum)
        case (_, Raw(size)):
            return _packed(f"{size}s", {"type": "raw", "size": size})
        case (python_type, Counted(limit)) if get_origin(python_type) is tuple:
            return _list(_field(get_args(python_type)[0]), limit)
        case (python_type, Counted() | Rest() as extent):
            return _string(python_type is str, isinstance(extent, Counted), extent.limit)
    raise TypeError(f"{hint} has no wire layout; use a type from driftlands.world.fields")


def _packed(format: str, description: dict[str, Any]) -> Field:
    packer = struct.Struct("<" + format)

    def read(data: bytes, offset: int) -> tuple[Any, int]:
        return packer.unpack_from(data, offset)[0], offset + packer.size

    return Field(packer.pack, read, packer.size, description, format)


def _number(number: Number, enum: type[IntEnum] | None = None) -> Field:
    description = {"type": number.type} | ({"enum": enum.__name__} if enum else {})
    whole = _packed(_FORMATS[number.type], description)
    if number.scale == 1:
        return whole

    def read(data: bytes, offset: int) -> tuple[float, int]:
        value, end = whole.read(data, offset)
        return value / number.scale, end

    return Field(
        lambda value: whole.write(round(value * number.scale)),
        read,
        whole.max_size,
        {**description, "scale": number.scale},
    )


def _within(length: int, limit: int) -> int:
    if length > limit:
        raise ValueError(f"{length} is over this field's limit of {limit}")
    return length


def _list(element: Field, limit: int) -> Field:
    def write(values: tuple[Any, ...]) -> bytes:
        return bytes([_within(len(values), limit)]) + b"".join(map(element.write, values))

    def read(data: bytes, offset: int) -> tuple[tuple[Any, ...], int]:
        count, offset = data[offset], offset + 1
        if count > limit:
            raise Malformed(f"a list of {count} is over its limit of {limit}")
        values = []
        for _ in range(count):
            value, offset = element.read(data, offset)
            values.append(value)
        return tuple(values), offset

    description = {"type": "list", "limit": limit, "of": element.description}
    return Field(write, read, 1 + limit * element.max_size, description)


def _string(is_text: bool, counted: bool, limit: int) -> Field:
    def write(value: Any) -> bytes:
        raw: bytes = value.encode() if is_text else value
        length = _within(len(raw), limit)
        return bytes([length]) + raw if counted else raw

    def read(data: bytes, offset: int) -> tuple[str | bytes, int]:
        start = offset + counted
        end = start + data[offset] if counted else len(data)
        if end - start > limit:
            raise Malformed(f"{end - start} bytes are over its limit of {limit}")
        if end > len(data):
            raise Malformed(f"its length says {end - start} bytes, and {len(data) - start} follow")
        return data[start:end].decode() if is_text else data[start:end], end

    description = {"type": "text" if is_text else "bytes", "limit": limit, "counted": counted}
    return Field(write, read, counted + limit, description)
