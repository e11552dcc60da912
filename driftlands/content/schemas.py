"""JSON Schemas that let an editor complete and check an overlay."""

from typing import Any

import msgspec

from driftlands.content.files import FILE_SHAPES
from driftlands.content.glossary import GLOSSARY


def overlay_schema(stem: str) -> dict[str, Any]:
    """An overlay may leave out any key, and delete any with null."""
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
    }


def _for_overlay(schema: dict[str, Any], struct: str = "") -> dict[str, Any]:
    result = {key: value for key, value in schema.items() if key != "required"}
    if isinstance(entry := schema.get("additionalProperties"), dict):
        result["additionalProperties"] = _or_null(entry)
    if struct:
        result["properties"] = {
            key: {
                "description": GLOSSARY[struct][key],
                **(_for_overlay(each) if key in schema["required"] else _or_null(each)),
            }
            for key, each in schema["properties"].items()
        }
    return result


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, {"type": "null"}]}
