"""From plain JSON values to read-only structs, naming every value that does not fit.

msgspec decides what fits, but stops at the first fault. So a value that it refuses is taken apart,
and each part is offered to it alone.
"""

import math
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect, structs

from driftlands.content.problems import KeyPath, Problem, suggestion

T = TypeVar("T")

_PATTERN_HINTS = {
    "^[a-z]": "must be up to 32 lower-case letters, digits and _, starting with a letter",
    "^#": 'must be a colour such as "#3fa7d6"',
}


def frozen(value: T) -> T:
    """The same value with every mapping in it read-only, and in the order of its names."""
    result: Any = value
    if isinstance(value, dict):
        result = MappingProxyType({key: frozen(value[key]) for key in sorted(value)})
    elif isinstance(value, tuple):
        result = tuple(map(frozen, value))
    elif isinstance(value, Struct):
        result = type(value)(**{key: frozen(each) for key, each in structs.asdict(value).items()})
    return result  # type: ignore[no-any-return]


def declared(value: Any, shape: inspect.Type) -> Any:
    """The same JSON value without the keys that `shape` does not declare."""
    match shape, value:
        case inspect.StructType(fields=fields), Mapping():
            return {f.name: declared(value[f.name], f.type) for f in fields if f.name in value}
        case inspect.DictType(value_type=entry), Mapping():
            return {name: declared(each, entry) for name, each in value.items()}
        case inspect.VarTupleType(item_type=item), list() | tuple():
            return [declared(each, item) for each in value]
        case inspect.UnionType(types=types), _:
            return declared(value, types[0])
    return value


def completed(value: Any, shape: inspect.Type, shipped: Any) -> Any:
    """A JSON value from an earlier version, with the shipped value of each key that it lacks.

    Entries of a table are the designer's own, so a key that is added to those needs a default.
    """
    match shape, value, shipped:
        case inspect.StructType(fields=fields), Mapping(), Mapping():
            return dict(value) | {
                f.name: completed(value.get(f.name, shipped[f.name]), f.type, shipped[f.name])
                for f in fields
                if f.name in shipped and (f.required or f.name in value)
            }
    return value


def faults(value: Any, shape: Any, path: KeyPath) -> list[Problem]:
    """Everything that keeps `value` from being a `shape`."""
    try:
        msgspec.json.encode(msgspec.convert(value, shape))
    except UnicodeEncodeError:
        message = "holds half of a \\u surrogate pair"
    except msgspec.ValidationError as error:
        message = _in_plain_words(str(error), value, _bare(shape))
    else:
        return []
    return list(_faults_of_parts(value, _bare(shape), path)) or [Problem(path, message)]


def _bare(shape: Any) -> Any:
    """A type without its constraints, or its `| None`."""
    if get_origin(shape) in (Annotated, Union, UnionType):
        return _bare(next(each for each in get_args(shape) if each is not NoneType))
    return shape


def _faults_of_parts(value: Any, shape: Any, path: KeyPath) -> Iterator[Problem]:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is tuple and isinstance(value, list):
        shapes = parts[:1] * len(value) if parts[-1] is ... else parts
        if len(shapes) != len(value):
            yield Problem(path, f"must list {len(shapes)} values, not {len(value)}")
        for at, (each, part) in enumerate(zip(value, shapes, strict=False)):
            yield from faults(each, part, (*path, at))
    elif origin is Mapping and isinstance(value, dict):
        for key, each in value.items():
            yield from faults(key, parts[0], (*path, key))
            if each is None:
                others = [name for name in value if name != key]
                yield Problem((*path, key), f"is not there to delete{suggestion(key, others)}")
            else:
                yield from faults(each, parts[1], (*path, key))
    elif isinstance(value, dict) and origin is None and issubclass(shape, Struct):
        yield from _faults_of_fields(value, shape, path)


def _faults_of_fields(
    value: dict[str, Any], shape: type[Struct], path: KeyPath
) -> Iterator[Problem]:
    fields = {field.name: field for field in structs.fields(shape)}
    for key, each in value.items():
        if key in fields:
            yield from faults(each, fields[key].type, (*path, key))
        else:
            hint = suggestion(key, fields) or f"; the keys here are {', '.join(fields)}"
            yield Problem((*path, key), f"is not a known key{hint}")
    for key, field in fields.items():
        if field.required and key not in value:
            yield Problem((*path, key), "is missing")


def _in_plain_words(message: str, value: Any, shape: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return "must be a finite number"
    if get_origin(shape) is Literal:
        return f"must be one of {', '.join(get_args(shape))}, not {value!r:.60}"
    for start, hint in _PATTERN_HINTS.items():
        if f"regex '{start}" in message:
            return f"{hint}, not {value!r:.60}"
    words = {
        "int": "a whole number",
        "float": "a number",
        "str": "text in quotes",
        "bool": "true or false",
        "array": "a list",
        "object": "an object",
    }
    wanted = re.sub(r"`(\w+)[^`]*`", lambda m: words.get(m[1], m[1]), message.split(", got")[0])
    shown = "null" if value is None else f"{value!r:.60}"
    return f"{wanted.replace('Expected', 'must be')}, not {shown}"
