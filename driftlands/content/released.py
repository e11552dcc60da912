"""Keeps the content document readable by the first release, whose client refuses it whole if one
word or number is out of bounds.

An old key gets the nearest value that it could hold then, and `true_KEY` the real one. The bounds
are in `released-document.json`, the JSON Schema of that release's document, which never changes.
"""

import json
import pkgutil
from collections.abc import Mapping
from typing import Any

from driftlands.content.kinds import Kinds
from driftlands.content.vocabulary import NEAREST

TRUE = "true_"
SCHEMA = json.loads(pkgutil.get_data(__name__, "released-document.json") or b"")


def as_released(document: Mapping[str, Any], kinds: Kinds) -> Any:
    nearest = {key: {name: each.nearest for name, each in kinds[key].items()} for key in kinds}
    return _with_true_keys(document, SCHEMA, {**NEAREST, **nearest})


def _with_true_keys(value: Any, schema: Any, nearest: Mapping[str, Mapping[str, str]]) -> Any:
    """The same value, but each object within it has its old keys brought within bounds."""
    schema = _resolved(schema)
    if isinstance(value, list | tuple):
        return [_with_true_keys(x, _of_item(schema, at), nearest) for at, x in enumerate(value)]
    if not isinstance(value, Mapping):
        return value
    if "properties" not in schema:
        entry = schema.get("additionalProperties", {})
        return {name: _with_true_keys(each, entry, nearest) for name, each in value.items()}
    result = dict(value)
    for key, bounds in schema["properties"].items():
        true = _with_true_keys(value[key], bounds, nearest)
        result[key] = _within(true, bounds, nearest.get(key, {}))
        if result[key] != true:
            result[TRUE + key] = true
    return result


def _within(value: Any, schema: Any, nearest: Mapping[str, str]) -> Any:
    schema = _resolved(schema)
    match value:
        case str() if value not in schema.get("enum", [value]):
            if nearest.get(value) not in schema["enum"]:
                raise LookupError(f"{value!r} needs a nearest word, among {schema['enum']}")
            return nearest[value]
        case str():
            return value[: schema.get("maxLength")]
        case int() | float():
            return min(max(value, schema.get("minimum", value)), schema.get("maximum", value))
        case list():
            kept = enumerate(value[: schema.get("maxItems")])
            return [_within(each, _of_item(schema, at), nearest) for at, each in kept]
        case dict() if "additionalProperties" in schema:
            names = schema.get("propertyNames", {}).get("enum", value)
            entry = schema["additionalProperties"]
            return {name: _within(x, entry, nearest) for name, x in value.items() if name in names}
    return value


def _resolved(schema: Any) -> Any:
    schema = schema.get("anyOf", [schema])[0]  # the other choice is always null
    return SCHEMA["$defs"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema


def _of_item(schema: Any, at: int) -> Any:
    return schema["prefixItems"][at] if "prefixItems" in schema else schema.get("items", {})
