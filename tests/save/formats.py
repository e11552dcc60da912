"""The shape of each format, as lines to pin. Run this module after extending an unreleased one:

    python -m tests.save.formats

That writes the pins again, and brings the format's `world.json` (edit its tables first) up to date.
"""

from pathlib import Path

import msgspec
from msgspec import inspect

from actors.storage.recording import RECORDING_FORMAT, Header, Start, Ticked
from driftlands.save.envelope import SAVE_FORMAT_VERSION, Document, seal
from driftlands.save.reader import from_document
from driftlands.save.tables import StoredWorld
from driftlands.save.writer import to_document
from driftlands.world.fields import Message

FIXTURES = Path(__file__).parents[1] / "fixtures"
LAST_RELEASED = {"save": 1, "recording": 1}
TODAY = {
    "save": (SAVE_FORMAT_VERSION, StoredWorld),
    "recording": (RECORDING_FORMAT, Header | Start | Ticked),
}


def pin_of(name):
    return FIXTURES / f"format-{TODAY[name][0]}" / f"{name}.txt"


def shape_of(stored):
    return list(_lines(inspect.type_info(stored), "$"))


def _lines(shape, path):
    match shape:
        case inspect.StructType() if issubclass(shape.cls, Message):
            pass  # the wire's own pins hold these
        case inspect.StructType():
            path += f"<{shape.tag}>" if shape.tag else ""
            for place, field in enumerate(shape.fields):
                here = f"{path}.{f'{place}:' * shape.array_like}{field.encode_name}"
                if field.default is not msgspec.NODEFAULT:
                    yield f"{here} = {msgspec.json.encode(field.default).decode()}"
                yield from _lines(field.type, here)
        case inspect.UnionType(parts):
            for part in parts:
                yield from _lines(part, path)
        case inspect.TupleType(parts):
            for place, part in enumerate(parts):
                yield from _lines(part, f"{path}[{place}]")
        case inspect.CollectionType(part, least, most):
            yield from _lines(part, f"{path}[{least or ''}..{most or ''}]")
        case inspect.DictType(value_type=part):
            yield from _lines(part, f"{path}.*")
        case _:
            bounds = msgspec.structs.asdict(shape).items()
            said = (f" {name}={value}" for name, value in bounds if value is not None)
            yield f"{path}: {type(shape).__name__.removesuffix('Type').lower()}{''.join(said)}"


def _write(path, stored):
    path.write_text("\n".join(shape_of(stored)) + "\n", encoding="utf-8")


def _refresh(fixture):
    raw = msgspec.json.decode(fixture.read_bytes())
    tables = {name: msgspec.json.encode(table) for name, table in raw["tables"].items()}
    saved = from_document(Document(raw["config_version"], tables, raw["save_format_version"]))
    sealed = seal(to_document(saved, raw["config_version"]), raw["counter"])
    fixture.write_bytes(msgspec.json.format(sealed, indent=1) + b"\n")


if __name__ == "__main__":
    for name, (version, stored) in TODAY.items():
        if version > LAST_RELEASED[name]:
            _write(pin_of(name), stored)
    if LAST_RELEASED["save"] < SAVE_FORMAT_VERSION:
        _refresh(pin_of("save").with_name("world.json"))
