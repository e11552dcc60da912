"""What `driftlands schema` prints: the wire's layouts, and JSON Schemas of its documents."""

from collections.abc import Iterator
from typing import Any

import msgspec

from driftlands.config_files import load_content
from driftlands.config_schemas import docstrings_of
from driftlands.content import released
from driftlands.content.model import SharedContent
from driftlands.content.terrain import LandLayout
from driftlands.world.fields import Message
from driftlands.world.snapshot import Snapshot
from transport.records import DocumentKind
from transport.schema import FAMILIES, summary_of, wire_schema

DOCUMENTS: dict[DocumentKind, type[msgspec.Struct]] = {
    DocumentKind.CONTENT: SharedContent,
    DocumentKind.SNAPSHOT: Snapshot,
    DocumentKind.LAND_LAYOUT: LandLayout,
}


def published_schema() -> dict[str, Any]:
    """More than the page is sent, which has no use for `parts` and `documents`."""
    schema = wire_schema()
    documents = {kind.name: _json_schema(shape) for kind, shape in DOCUMENTS.items()}
    _allow_for_earlier_hosts(documents[DocumentKind.CONTENT.name]["$defs"])
    return schema | {"parts": _parts(schema), "documents": documents}


def _parts(schema: dict[str, Any]) -> list[dict[str, Any]]:
    docs = {cls.__name__: summary_of(cls) for cls in Message.__subclasses__()}
    found = {
        part["name"]: {"name": part["name"], "doc": docs[part["name"]], "fields": part["fields"]}
        for family in FAMILIES
        for layout in schema[family]
        for part in _parts_within(layout["fields"])
    }
    return list(found.values())


def _parts_within(fields: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for field in fields:
        if field["type"] == "list":
            yield from _parts_within([field["of"]])
        elif field["type"] == "struct":
            yield field
            yield from _parts_within(field["fields"])


def _json_schema(shape: type[msgspec.Struct]) -> dict[str, Any]:
    """Any object may gain keys, though the config file that it comes from may not."""
    schema = msgspec.json.schema(shape)
    for cls in set(_structs_within(msgspec.inspect.type_info(shape))):
        definition = schema["$defs"][cls.__name__]
        definition.pop("additionalProperties", None)
        definition["description"] = summary_of(cls)
        for key, meaning in docstrings_of(cls).items():
            definition["properties"][key]["description"] = meaning
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _structs_within(shape: object) -> Iterator[type[msgspec.Struct]]:
    if isinstance(shape, msgspec.inspect.StructType):
        yield shape.cls
    if isinstance(shape, msgspec.Struct):
        shape = msgspec.structs.astuple(shape)
    if isinstance(shape, tuple):
        for each in shape:
            yield from _structs_within(each)


def _allow_for_earlier_hosts(definitions: dict[str, Any]) -> None:
    """Only the first release's keys are required. A later client setting has its shipped value."""
    for name, first in released.SCHEMA["$defs"].items():
        if name in definitions:
            required = definitions[name].get("required", [])
            definitions[name]["required"] = [key for key in required if key in first["properties"]]
    tuning, shipped = definitions["ClientTuning"], msgspec.to_builtins(load_content().client)
    for key in tuning["properties"].keys() - tuning["required"]:
        tuning["properties"][key]["default"] = shipped[key]
