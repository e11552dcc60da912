"""Finds the fixed words in a JSON value: those of `vocabulary`, and the names of kinds."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import inspect

from driftlands.content.kinds import Kinds

Choose = Callable[[str, Collection[Any]], str]


def with_words(value: Any, shape: inspect.Type, kinds: Kinds, choose: Choose) -> Any:
    """The same value, with each fixed word replaced by `choose(word, choices)`."""

    def part(each: Any, part_shape: inspect.Type, key: str = "") -> Any:
        if key in kinds and isinstance(each, str):
            return choose(each, kinds[key])
        return with_words(each, part_shape, kinds, choose)

    match shape, value:
        case inspect.LiteralType(values=choices), str():
            return choose(value, choices)
        case inspect.StructType(fields=fields), Mapping():
            found = [field for field in fields if field.name in value]
            return dict(value) | {f.name: part(value[f.name], f.type, f.name) for f in found}
        case inspect.DictType(key_type=key, value_type=entry), Mapping():
            return {part(name, key): part(each, entry) for name, each in value.items()}
        case inspect.VarTupleType(item_type=item), list():
            return [part(each, item) for each in value]
        case inspect.UnionType(types=types), _:
            return part(value, types[0])
    return value
