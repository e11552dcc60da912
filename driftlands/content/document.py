"""The content document: what a client is told, and nothing that only the host may know."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import inspect, structs

from driftlands.content.decoding import completed, declared, faults, frozen
from driftlands.content.files import WITHOUT_LATER_FILES
from driftlands.content.fnv import fnv1a_32
from driftlands.content.kinds import Kinds
from driftlands.content.model import SharedContent
from driftlands.content.released import TRUE, as_released
from driftlands.content.vocabulary import PLAIN
from driftlands.content.words import with_words

_SHAPE = inspect.type_info(SharedContent)


def write_document(content: SharedContent, kinds: Kinds) -> tuple[bytes, int]:
    """The document and its hash. It has only the keys that `SharedContent` declares."""
    shared = declared(msgspec.to_builtins(content, enc_hook=dict), _SHAPE)
    document = msgspec.json.encode(as_released(shared, kinds))
    # In a Hello, 0 means "I have no document". A space changes the hash and nothing else.
    data_hash = fnv1a_32(document)
    return (document, data_hash) if data_hash else (document + b" ", fnv1a_32(document + b" "))


def read_document(data: bytes, kinds: Kinds, shipped: Mapping[str, Any]) -> SharedContent:
    """Raises `msgspec.DecodeError` if corrupt.

    Keys that a later host has added are ignored, and its words get stand-ins. Keys that an earlier
    host lacks come from `shipped`, the config files by stem.
    """
    document = WITHOUT_LATER_FILES | msgspec.json.decode(data, type=dict[str, Any])
    sent = completed(document, _SHAPE, {**shipped, "features": [], "mutation_suits": {}})
    known = with_words(_truest(sent, _SHAPE, kinds), _SHAPE, kinds, _or_plain)
    return frozen(msgspec.convert(declared(known, _SHAPE), SharedContent))


def _truest(value: Any, shape: inspect.Type, kinds: Kinds) -> Any:
    """The same value, with each `true_KEY` that this version can hold in place of its key."""
    match shape, value:
        case inspect.StructType(cls=cls, fields=fields), Mapping():
            result = dict(value)
            for field in fields:
                key = field.name
                if key in value:
                    result[key] = _truest(value[key], field.type, kinds)
                if TRUE + key in value:
                    true = declared(_truest(value[TRUE + key], field.type, kinds), field.type)
                    hint = next(each.type for each in structs.fields(cls) if each.name == key)
                    if not faults(true, hint, ()) and true in kinds.get(key, [true]):
                        result[key] = true
            return result
        case inspect.DictType(value_type=entry), Mapping():
            return {name: _truest(each, entry, kinds) for name, each in value.items()}
        case inspect.VarTupleType(item_type=item), list():
            return [_truest(each, item, kinds) for each in value]
        case inspect.UnionType(types=types), _:
            return _truest(value, types[0], kinds)
    return value


def _or_plain(word: str, choices: Collection[str]) -> str:
    return word if word in choices else min(PLAIN.intersection(choices) or choices)
