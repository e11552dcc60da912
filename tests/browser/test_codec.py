"""The browser's codec against Python's, for every layout that the schema declares."""

import random
import struct

import msgspec
import pytest

from driftlands.config_files import load_content
from driftlands.world.rows import Clock
from transport import codec
from transport.records import Pong, State
from transport.schema import FAMILIES, wire_schema

ROUND_TRIP = """async ([schema, family, samples]) => {
  const { Codec, toHex } = await import("/js/net/codec.js");
  const layouts = new Codec(schema)[family];
  return samples.map(([kind, bytes]) => {
    const message = layouts.decode(kind, Uint8Array.from(bytes));
    const json = JSON.stringify(message, (_, it) => (it instanceof Uint8Array ? toHex(it) : it));
    return [json, layouts.encode(message).payload];
  });
}"""


def sample_bytes(field, rng, *, longest):
    """A random value of a field, as it is on the wire."""
    length = field.get("limit", 0) if longest else rng.randint(0, field.get("limit", 0))
    match field["type"]:
        case "struct":
            return b"".join(sample_bytes(each, rng, longest=longest) for each in field["fields"])
        case "list":
            items = [sample_bytes(field["of"], rng, longest=longest) for _ in range(length)]
            return bytes([length]) + b"".join(items)
        case "text" | "bytes":
            text = "\ufeffé🌊".encode() * (length // 9) + b"x" * (length % 9)
            body = text if field["type"] == "text" else rng.randbytes(length)
            return bytes([length]) + body if field["counted"] else body
        case "raw":
            return rng.randbytes(field["size"])
        case "bool":
            return bytes([rng.randint(0, 1)])
        case "f32":
            return struct.pack("<f", rng.uniform(-500, 500))
        case "i64":
            return struct.pack("<q", rng.randint(-(2**53), 2**53))
        case integer:
            return rng.randbytes(int(integer[1:]) // 8)


def plain(value):
    if isinstance(value, msgspec.Struct):
        return {name: plain(each) for name, each in msgspec.structs.asdict(value).items()}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    return value.hex() if isinstance(value, bytes) else value


@pytest.mark.parametrize("family", FAMILIES)
def test_every_layout_means_the_same_in_both_languages_and_fits_its_cap(run_js, family):
    rng, schema, netcode = random.Random(family), wire_schema(), load_content().netcode
    caps = {
        "commands": netcode.max_command_payload_bytes,
        "outcomes": netcode.max_outcome_payload_bytes,
    }
    samples = [
        (layout["kind"], sample_bytes({**layout, "type": "struct"}, rng, longest=turn == 0))
        for layout in schema[family]
        for turn in range(4)
    ]

    answers = run_js(ROUND_TRIP, [schema, family, [[kind, list(raw)] for kind, raw in samples]])

    assert {kind for kind, _ in samples} == set(FAMILIES[family])
    for (kind, raw), (decoded, encoded) in zip(samples, answers, strict=True):
        layout = FAMILIES[family][kind]
        message = layout.decode(raw)
        assert msgspec.json.decode(decoded) == {"type": type(message).__name__, **plain(message)}
        assert bytes(encoded) == layout.encode(message) == raw
        assert len(encoded) <= caps.get(family, layout.max_size)


def test_records_and_rows_from_a_later_version_are_skipped(run_js):
    unknown = b"\xf0\x03\x00abc"
    (state,) = codec.decode_host_message(codec.encode_state(7, [Clock(1), Clock(2)])[0])
    later = codec.encode_record(State(7, unknown + state.runs))
    message = unknown + later + codec.encode_record(Pong(5, 7))

    seen = run_js(
        """async ([schema, bytes]) => {
          const codec = new (await import("/js/net/codec.js")).Codec(schema);
          const records = codec.host_records.decodeFrames(Uint8Array.from(bytes));
          return [records.map((r) => r.type), codec.rows.decodeFrames(records[0].runs)];
        }""",
        [wire_schema(), list(message)],
    )

    assert seen == [["State", "Pong"], [{"type": "Clock", "t": 1}, {"type": "Clock", "t": 2}]]


def test_long_text_is_cut_between_characters(run_js):
    clip = """async () => (await import("/js/net/codec.js")).clipped("ab🌊🌊", 9)"""
    assert run_js(clip) == "ab🌊"
