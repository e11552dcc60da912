"""JSON Schemas that let an editor complete and check an overlay."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

from driftlands.content.definitions import Definition
from driftlands.content.files import FILE_SHAPES
from driftlands.rules.kinds import KINDS
from driftlands.tide import TideConfig


def overlay_schema(stem: str) -> dict[str, Any]:
    """An overlay may leave out any key, delete any with null, and edit any list."""
    (root,), components = msgspec.json.schema_components(
        [FILE_SHAPES[stem]], ref_template="#/definitions/{name}"
    )
    definitions = {name: _for_overlay(each, name) for name, each in components.items()}
    root = definitions[root["$ref"].split("/")[-1]] if "$ref" in root else _for_overlay(root)
    schema = {**root, "properties": {"$schema": {"type": "string"}, **root.get("properties", {})}}
    if "propertyNames" in schema:
        schema["propertyNames"] = {"anyOf": [{"const": "$schema"}, schema["propertyNames"]]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"Driftlands {stem}.json",
        "definitions": definitions,
        "allowComments": True,  # these two are Visual Studio Code's
        "allowTrailingCommas": True,
    }


def _for_overlay(schema: dict[str, Any], struct: str = "") -> dict[str, Any]:
    result = {key: value for key, value in schema.items() if key != "required"}
    if isinstance(entry := schema.get("additionalProperties"), dict):
        result["additionalProperties"] = _or_null(entry)
    if schema.get("type") == "array":
        return {"anyOf": [result, _list_edit(schema.get("items") or {})]}
    if struct:
        words = {key: {"enum": list(table)} for key, table in KINDS.items()}
        result["properties"] = {
            key: {
                "description": _meanings(struct)[key],
                **(
                    _for_overlay(each)
                    if key in schema["required"]
                    else _or_null(_for_overlay(each))
                ),
            }
            for key, declared in schema["properties"].items()
            for each in [words.get(key, declared)]
        }
    return result


def _list_edit(item: dict[str, Any]) -> dict[str, Any]:
    some = {"anyOf": [{"type": "array", "items": item}, item]}
    return {
        "type": "object",
        "properties": {"add": some, "remove": some},
        "patternProperties": {"^[0-9]+$": _or_null(item)},
        "additionalProperties": False,
    }


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, {"type": "null"}]}


@cache
def _meanings(struct: str) -> dict[str, str]:
    structs: list[type[msgspec.Struct]] = [TideConfig, *_heirs(Definition)]
    cls = next(each for each in structs if each.__name__ == struct)
    meanings = docstrings_of(cls)
    if unexplained := [key for key in cls.__struct_fields__ if key not in meanings]:
        raise TypeError(f"{struct} needs a docstring under {', '.join(unexplained)}")
    return meanings


def docstrings_of(cls: type[msgspec.Struct]) -> dict[str, str]:
    """Each key's docstring. Python keeps none for a field, so they are read from the source."""
    meanings = {}
    for base in reversed(cls.__mro__[: cls.__mro__.index(msgspec.Struct)]):
        (declaration,) = ast.parse(inspect.getsource(base)).body
        for pair in pairwise(ast.iter_child_nodes(declaration)):
            match pair:
                case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(meaning))):
                    meanings[key] = " ".join(meaning.split())
    return meanings


def _heirs(cls: type[Definition]) -> Iterator[type[Definition]]:
    for heir in cls.__subclasses__():
        yield heir
        yield from _heirs(heir)
