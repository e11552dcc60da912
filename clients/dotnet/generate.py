"""Writes Driftlands.Client/Generated from `driftlands schema`, and the package's .meta files.

python clients/dotnet/generate.py           brings it up to date
python clients/dotnet/generate.py --check   exits with 1 if it is stale
"""

import argparse
import json
import re
import sys
import uuid
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from driftlands.conformance.schema import published_schema

LIBRARY = Path(__file__).parent / "Driftlands.Client"

Schema = dict[str, Any]
Lines = Iterator[str]

FACES = {
    "client_records": "IClientRecord",
    "host_records": "IMessage",
    "commands": "ICommand",
    "outcomes": "IMessage",
    "rows": "IMessage",
}
NUMBERS = {
    "u8": "byte", "i8": "sbyte", "u16": "ushort", "i16": "short", "u32": "uint", "i32": "int",
    "i64": "long", "f32": "float", "bool": "bool",
}  # fmt: skip


def pascal(name: str) -> str:
    words = (name.lower() if name.isupper() else name).split("_")
    return "".join(word[:1].upper() + word[1:] for word in words)


def member(name: str, owner: str) -> str:
    """C# lets no member have the name of its type."""
    return pascal(name) + "Value" * (pascal(name) == owner)


def summary(text: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<c>\1</c>", escape(text, quote=False))
    return f"/// <summary>{marked}</summary>"


def block(head: str, body: Iterable[str]) -> Lines:
    yield from (head, "{")
    yield from (f"    {line}".rstrip() for line in body)
    yield "}"


def spaced(groups: Iterable[Iterable[str]]) -> Lines:
    for number, group in enumerate(groups):
        yield from ["", *group] if number else group


class Codec(NamedTuple):
    """A field in C#: its type, the expression that reads it, and a template that writes it."""

    type: str
    read: str
    write: str


def codec(field: Schema, *, kept: bool) -> Codec:
    """Bytes that are not `kept` are a slice of the message, which saves a copy in each tick."""
    counted, copy = str(field.get("counted")).lower(), ".ToArray()" * kept
    match field:
        case {"type": "struct", "name": name}:
            return Codec(name, f"Wire.{name}.Read(ref reader)", "{}.Write(writer)")
        case {"type": "list", "limit": limit, "of": element}:
            each = codec(element, kept=kept)
            return Codec(
                f"IReadOnlyList<{each.type}>",
                f"reader.List({limit}, (ref WireReader reader) => {each.read})",
                f"writer.List({{}}, {limit}, (writer, each) => {each.write.format('each')})",
            )
        case {"type": "raw", "size": 16} if field.get("name") != "key":
            return Codec("PlayerId", "PlayerId.Read(ref reader)", "{}.Write(writer)")
        case {"type": "raw", "size": size}:
            read = f"reader.Raw({size}){copy}"
            return Codec("ReadOnlyMemory<byte>", read, f"writer.Raw({{}}.Span, {size})")
        case {"type": "bytes", "limit": limit}:
            extent = f"{limit}, counted: {counted}"
            read = f"reader.Bytes({extent}){copy}"
            return Codec("ReadOnlyMemory<byte>", read, f"writer.Bytes({{}}.Span, {extent})")
        case {"type": "text", "limit": limit}:
            extent = f"{limit}, counted: {counted}"
            return Codec("string", f"reader.Text({extent})", f"writer.Text({{}}, {extent})")
    whole, method = NUMBERS[field["type"]], pascal(field["type"])
    if scale := field.get("scale"):
        write = f"writer.{method}(checked(({whole})Math.Round({{}} * {scale})))"
        return Codec("double", f"reader.{method}() / {scale}.0", write)
    if enum := field.get("enum"):
        return Codec(enum, f"({enum})reader.{method}()", f"writer.{method}(({whole}){{}})")
    return Codec(whole, f"reader.{method}()", f"writer.{method}({{}})")


def message(layout: Schema, face: str = "", *, kept: bool = True) -> Lines:
    name = layout["name"]
    fields = [
        (each["name"], member(each["name"], name), codec(each, kept=kept))
        for each in layout["fields"]
    ]
    arguments = [f"@{prop[0].lower()}{prop[1:]}" for _, prop, _ in fields]

    def members() -> Iterator[Iterable[str]]:
        if face:
            feature = json.dumps(layout.get("feature"))
            yield summary("Its number on the wire."), f"public const byte Tag = {layout['kind']};"
            yield "byte IMessage.Tag => Tag;", f"string? IMessage.Feature => {feature};"
        for key, prop, field in fields:
            yield summary(f"The field `{key}`."), f"public {field.type} {prop} {{ get; }}"
        if fields:
            pairs = list(zip(fields, arguments, strict=True))
            head = ", ".join(f"{field.type} {argument}" for (_, _, field), argument in pairs)
            body = (f"{prop} = {argument};" for (_, prop, _), argument in pairs)
            yield summary("Takes every field, in order."), *block(f"public {name}({head})", body)
        reads = ", ".join(field.read for _, _, field in fields)
        yield (
            summary("Reads the fields, and moves the reader past them."),
            f"public static {name} Read(ref WireReader reader) => new {name}({reads});",
        )
        writes = (field.write.format(prop) + ";" for _, prop, field in fields)
        yield summary("Appends the fields."), *block("public void Write(WireWriter writer)", writes)

    yield summary(layout["doc"])
    yield from block(f"public readonly struct {name}{face and ' : ' + face}", spaced(members()))


def enums(schema: Schema) -> Iterator[Iterable[str]]:
    words = {"Reason": schema["reason_words"], "Close": schema["close_words"]}
    for name, values in schema["enums"].items():
        members = (
            line
            for key, value in values.items()
            for line in (
                summary(words.get(name, {}).get(str(value), f"`{key}`.")),
                f"{pascal(key)} = {value},",
            )
        )
        yield summary(f"The protocol's `{name}`."), *block(f"public enum {name}", members)

    def words_of(enum: str, otherwise: str) -> Lines:
        yield summary("What to tell the player.")
        yield f"public static string Words(this {enum} value) => (int)value switch"
        yield "{"
        yield from (f"    {value} => {json.dumps(text)}," for value, text in words[enum].items())
        yield from (f"    _ => {otherwise},", "};")

    retried = " or ".join(map(str, schema["retried_closes"]))
    protocol = [
        [summary("What a Hello says."), f"public const ushort Version = {schema['protocol']};"],
        words_of("Reason", '"That was refused."'),
        words_of("Close", '$"The host closed with code {(int)value}."'),
        [
            summary("Whether a client comes back by itself after this."),
            f"public static bool IsRetried(this Close value) => (int)value is {retried};",
        ],
    ]
    yield (
        summary("The protocol's version, and its words."),
        *block("public static class Protocol", spaced(protocol)),
    )


def switch(layouts: list[Schema], statement: str) -> Lines:
    cases = (f"case {each['kind']}: {statement.format(each['name'])}; break;" for each in layouts)
    return block("switch (tag)", cases)


def tables(schema: Schema) -> Iterator[Iterable[str]]:
    rows = [row for row in schema["rows"] if row["table"]]

    def table(row: Schema) -> list[str]:
        name, first = row["name"], row["fields"][0]
        if row["table"] == "single":
            declared, made = f"OneRow<{name}>", "new()"
        else:
            declared = f"Table<{codec(first, kept=True).type}, {name}>"
            made = f"new(row => row.{member(first['name'], name)})"
        return [summary(row["doc"]), f"public {declared} {name} {{ get; }} = {made};"]

    def number_key(row: Schema) -> str | None:
        key = codec(row["fields"][0], kept=True).type
        is_number = row["table"] != "single" and row["fields"][0]["type"] in NUMBERS
        return f"({key})key" if is_number else None

    def removal(row: Schema) -> str:
        key = number_key(row)
        return f"case {row['kind']}: {row['name']}.Remove({key + ', ' if key else ''}calls); break;"

    removable = [row for row in rows if row["table"] == "single" or number_key(row)]
    of_bodies = [row for row in rows if row["table"] == "body"]
    methods = [
        block(
            "internal bool TryStore(byte tag, ref WireReader reader, Callbacks calls)",
            [
                "var left = reader.Left;",
                *switch(rows, "{0}.Store(Wire.{0}.Read(ref reader), calls)"),
                "return reader.Left != left;",
            ],
        ),
        block(
            "internal void Remove(byte tag, uint key, Callbacks calls)",
            block("switch (tag)", map(removal, removable)),
        ),
        block(
            "internal void RemoveBody(uint key, Callbacks calls)",
            (f"{row['name']}.Remove(key, calls);" for row in of_bodies),
        ),
        block(
            "internal void Clear(Callbacks calls)", (f"{row['name']}.Clear(calls);" for row in rows)
        ),
    ]
    yield (
        summary("One table for each kind of row."),
        *block("public sealed class Rows", spaced([*map(table, rows), *methods])),
    )


def events(schema: Schema) -> Iterator[Iterable[str]]:
    for name, family, doc, owner in (
        ("Outcomes", "outcomes", "Each outcome, with the slot of the player it is about.", True),
        ("Records", "host_records", "Each record. Its bytes last only for the call.", False),
    ):
        declared = [
            [
                summary(each["doc"]),
                f"public event Action<{each['name']}{', ushort' * owner}>? {each['name']};",
            ]
            for each in schema[family]
        ]
        raising = block(
            f"internal void Raise(byte tag, {'ushort owner, ' * owner}"
            "WireReader reader, Callbacks calls)",
            switch(
                schema[family], f"calls.Run({{0}}, Wire.{{0}}.Read(ref reader){', owner' * owner})"
            ),
        )
        yield summary(doc), *block(f"public sealed class {name}", spaced([*declared, raising]))


def from_json(shape: Schema, value: str, depth: int = 0) -> tuple[str, str]:
    """The C# type of a JSON Schema, and the expression that makes one from the Json `value`."""
    each = f"each{depth}"
    match shape:
        case {"$ref": reference}:
            name = reference.split("/")[-1]
            return name, f"new {name}({value})"
        case {"anyOf": [inner, {"type": "null"}] | [{"type": "null"}, inner]}:
            declared, made = from_json(inner, value, depth)
            return f"{declared}?", f"{value}.IsNull ? null : {made}"
        case {"type": "array", "prefixItems": [inner, *_]} | {"type": "array", "items": inner}:
            declared, made = from_json(inner, each, depth + 1)
            return f"IReadOnlyList<{declared}>", f"{value}.AsList({each} => {made})"
        case {"type": "object", "additionalProperties": inner}:
            declared, made = from_json(inner, each, depth + 1)
            return f"IReadOnlyDictionary<string, {declared}>", f"{value}.AsMap({each} => {made})"
        case {"type": "integer"}:
            declared = "int" if shape.get("maximum", 2**31) < 2**31 else "long"
            return declared, f"({declared}){value}.AsNumber()"
        case {"type": "number"}:
            return "double", f"{value}.AsNumber()"
        case {"type": "boolean"}:
            return "bool", f"{value}.AsBool()"
        case {"type": "string"} | {"enum": [str(), *_]}:
            return "string", f"{value}.AsText()"
    return "Json", value


def documents(schema: Schema) -> Iterator[Iterable[str]]:
    shapes = {k: v for each in schema["documents"].values() for k, v in each["$defs"].items()}
    for name, shape in shapes.items():
        if "properties" not in shape:
            continue
        declared, assigned = [], ["Json = json;"]
        for key, field in shape["properties"].items():
            value = f'json.Truest("{key}")'
            if default := field.get("default"):
                value += f".Or({json.dumps(json.dumps(default))})"
            kind, made = from_json(field, value)
            doc = summary(field.get("description", f"The key `{key}`."))
            declared.append([doc, f"public {kind} {member(key, name)} {{ get; }}"])
            assigned.append(f"{member(key, name)} = {made};")
        members = [
            [summary("As it came, with any later host's keys."), "public Json Json { get; }"],
            *declared,
            [
                summary("A key that is missing gets its default, or else is zero or empty."),
                *block(f"public {name}(Json json)", assigned),
            ],
        ]
        doc = summary(shape["description"] or f"The `{name}` of a document.")
        yield doc, *block(f"public sealed partial class {name}", spaced(members))


def source(namespace: str, types: Iterable[Iterable[str]]) -> str:
    head = [
        "// <auto-generated>By generate.py, from `driftlands schema`.</auto-generated>",
        "#nullable enable",
        "using System;",
        "using System.Collections.Generic;",
        "",
    ]
    return "\n".join([*head, *block(f"namespace Driftlands.Client.{namespace}", spaced(types)), ""])


def code(schema: Schema) -> dict[str, str]:
    messages = {
        f"{pascal(family)}.g.cs": source(
            "Wire", [message(each, face, kept="records" not in family) for each in schema[family]]
        )
        for family, face in FACES.items()
    }
    return messages | {
        "Parts.g.cs": source("Wire", map(message, schema["parts"])),
        "Enums.g.cs": source("Wire", enums(schema)),
        "Tables.g.cs": source("Wire", tables(schema)),
        "Events.g.cs": source("Wire", events(schema)),
        "Documents.g.cs": source("Documents", documents(schema)),
    }


def meta(name: str, *, is_folder: bool) -> str:
    """In a package from git, Unity ignores whatever has none."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"org.driftlands.client/{name}").hex
    return f"fileFormatVersion: 2\nguid: {guid}\n" + "folderAsset: yes\n" * is_folder


def contents(folder: Path) -> Iterator[str]:
    """As Unity sees them: without what is hidden."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return (name for name in names if not re.search(r"(^|/)\.|~(/|$)", name))


def is_generated(name: str) -> bool:
    return name.startswith("Generated/") or name.endswith(".meta")


def generate(schema: Schema, folder: Path = LIBRARY) -> dict[str, str]:
    """Each file's text, by its path in the folder."""
    files = {f"Generated/{name}": text for name, text in code(schema).items()}
    assets = [*files, *(name for name in contents(folder) if not is_generated(name))]
    return files | {
        f"{name}.meta": meta(name, is_folder=(folder / name).is_dir()) for name in assets
    }


def stale(files: dict[str, str], folder: Path = LIBRARY) -> list[str]:
    generated = filter(is_generated, contents(folder))
    found = {name: (folder / name).read_text("utf-8") for name in generated}
    return sorted(name for name in files | found if files.get(name) != found.get(name))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the C# client's generated code.")
    parser.add_argument("--check", action="store_true", help="only say whether it is stale")
    only_check, files = parser.parse_args().check, generate(published_schema())
    for name in stale(files):
        if only_check:
            sys.exit(f"{name} is stale. Run: python clients/dotnet/generate.py")
        elif name in files:
            (LIBRARY / name).write_text(files[name], "utf-8", newline="\n")
        else:
            (LIBRARY / name).unlink()


if __name__ == "__main__":
    main()
