"""The wire is a promise to other people's clients: it may grow, and nothing in it may change."""

import contextlib
import re
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driftlands.world import commands as c
from driftlands.world import outcomes as o
from driftlands.world import rows
from driftlands.world.fields import Counted, Message, Raw, Rest
from transport import codec
from transport import records as r
from transport.layout import Malformed, layout_of
from transport.schema import FAMILIES, wire_schema

SCHEMA = wire_schema()
PINNED = Path(__file__).with_name("wire-layouts.txt")
PROTOCOL_PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"
PARTS = {part.__name__: part for part in (rows.ItemStack, rows.SparkStats, rows.SparkTimer)}
PARTS |= {"GearRow": rows.GearRow, "SparkDamage": rows.SparkDamage}
PARTS |= {"SparkShape": rows.SparkShape, "DockingId": rows.DockingId}
PARTS |= {"LoggedName": rows.LoggedName}
ID = bytes(range(16))


def spell_type(field):
    match field["type"]:
        case "struct":
            return field["name"]
        case "list":
            return f"list({field['limit']}) of {spell_type(field['of'])}"
        case "raw":
            return f"raw({field['size']})"
        case "text" | "bytes" as kind:
            return f"{kind if field['counted'] else 'rest ' + kind}({field['limit']})"
        case number:
            scale = f"/{field['scale']}" if "scale" in field else ""
            return f"{number}{scale}" + (f" {field['enum']}" if "enum" in field else "")


def spell(fields):
    return ", ".join(f"{field['name']}: {spell_type(field)}" for field in fields) or "nothing"


def spelled_wire():
    """Every layout and enum value, as (section, number, name, fields)."""
    for family in FAMILIES:
        for each in SCHEMA[family]:
            yield family, str(each["kind"]), each["name"], spell(each["fields"])
    for name, part in PARTS.items():
        yield "parts", "", name, spell(layout_of(part).describe())
    for enum, values in SCHEMA["enums"].items():
        for name, value in values.items():
            yield enum, str(value), name, ""


def test_every_layout_and_enum_is_as_pinned():
    now = [" ".join(filter(None, line)) for line in spelled_wire()]
    assert now == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_protocol_page_has_every_layout_and_enum_and_no_others():
    documented = []
    page = PROTOCOL_PAGE.read_text(encoding="utf-8")
    for section, table in re.findall(r"<!-- (\w+) -->\n\n((?:\|.*\n)+)", page):
        heads, _, *lines = (
            [cell.strip(" `") for cell in line.split("|")] for line in table.splitlines()
        )
        for line in lines:
            row = dict(zip(heads, line, strict=True))
            documented.append((section, row.get("number", ""), row["name"], row.get("fields", "")))
    assert sorted(documented) == sorted(spelled_wire())


@pytest.mark.parametrize(
    ("encoded", "expected"),
    [
        (
            codec.encode_record(r.Hello(1, ID, b"ABCD2345", 0x01020304, "Zoë")),
            f"01 2200 0100 {ID.hex()} 4142434432333435 04030201 5a6fc3ab",
        ),
        (
            codec.encode_record(r.Pose(1.0, -2.0, 0.5, 0.0, 7, 0)),
            "03 1200 0000803f 000000c0 0000003f 00000000 07 00",
        ),
        (codec.encode_record(r.Ping(9)), "04 0400 09000000"),
        (
            codec.encode_record(r.Welcome(1, 2, ID, 50, 5)),
            f"81 1900 0100 0200 {ID.hex()} 32 05000000",
        ),
        (codec.encode_record(r.Chunk(2, 0, 1, 2, b"{}")), "82 0b00 02 0000 0100 02000000 7b7d"),
        (codec.encode_state(6, [])[0], "84 0400 06000000"),
        (
            codec.encode_record(r.Spawn(3, 0xD54CEEB8, 0, 1)),
            "85 1000 03000000 b8ee4cd5 00000000 01000000",
        ),
        (codec.encode_record(r.Despawn(3)), "86 0400 03000000"),
        (codec.encode_record(r.Pong(9, 6)), "87 0800 09000000 06000000"),
        (codec.encode_command(1, c.SessionReady(ID)), f"02 1600 01 01000000 10 {ID.hex()}"),
        (
            codec.encode_command(2, c.StrikeResolve(4, 1.0, 0.0, 2, 8)),
            "02 1700 02 02000000 11 04000000 0000803f 00000000 02 08000000",
        ),
        (codec.encode_command(3, c.StrikeRevoke(4)), "02 0a00 03 03000000 04 04000000"),
        (codec.encode_command(3, c.DashStarted(5)), "02 0a00 04 03000000 04 05000000"),
        (codec.encode_command(1, c.ReviveStart(ID)), f"02 1600 05 01000000 10 {ID.hex()}"),
        (codec.encode_command(1, c.ReviveCancel(ID)), f"02 1600 06 01000000 10 {ID.hex()}"),
        (codec.encode_command(1, c.CraftCommit(2, 3)), "02 0e00 08 01000000 08 02000000 03000000"),
        (
            codec.encode_command(1, c.PlaceStructure(2, -1, 3)),
            "02 1200 09 01000000 0c 02000000 ffffffff 03000000",
        ),
        (codec.encode_command(1, c.Demolish(2)), "02 0a00 0a 01000000 04 02000000"),
        (codec.encode_outcome(1, o.CommandRejected(7, 3)), "83 0900 01 0100 05 07000000 03"),
        (
            codec.encode_outcome(0xFFFF, o.PlayerSnapped(ID, 1, 1.0, -2.0)),
            f"83 1d00 04 ffff 19 {ID.hex()} 01 0000803f 000000c0",
        ),
        (codec.encode_outcome(1, o.CommandAccepted(7)), "83 0800 05 0100 04 07000000"),
        (
            codec.encode_state(6, [rows.Transform(3, 1.5, -0.25, 64)])[0],
            "84 1000 06000000 05 0900 03000000 6000 f0ff 40",
        ),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_golden_bytes(encoded, expected):
    assert encoded == bytes.fromhex(expected)


def values_of(field):
    match field["type"]:
        case "struct":
            return messages_of(PARTS[field["name"]])
        case "list":
            return st.lists(values_of(field["of"]), max_size=field["limit"]).map(tuple)
        case "raw":
            return st.binary(min_size=field["size"], max_size=field["size"])
        case "bytes":
            return st.binary(max_size=field["limit"])
        case "text":
            return st.text(st.characters(codec="utf-8"), max_size=field["limit"] // 4)
        case "bool":
            return st.booleans()
        case "f32":
            return st.floats(width=32, allow_nan=False)
        case number:
            span = 1 << int(number[1:])
            low = -span // 2 if number[0] == "i" else 0
            whole = st.integers(low, low + span - 1)
            return whole.map(lambda n: n / field["scale"]) if "scale" in field else whole


def messages_of(cls):
    return st.builds(cls, *map(values_of, layout_of(cls).describe()))


THERE_AND_BACK = {
    "client_records": lambda m: codec.decode_client_message(codec.encode_record(m))[0],
    "host_records": lambda m: codec.decode_host_message(codec.encode_record(m))[0],
    "commands": lambda m: codec.decode_command(
        *codec.decode_client_message(codec.encode_command(1, m))
    ),
    "outcomes": lambda m: codec.decode_outcome(
        *codec.decode_host_message(codec.encode_outcome(1, m))
    ),
    "rows": lambda m: codec.decode_rows(*codec.decode_host_message(*codec.encode_state(1, [m])))[0],
}


@pytest.mark.parametrize(
    ("family", "layout"),
    [(family, layout) for family, layouts in FAMILIES.items() for layout in layouts.values()],
    ids=lambda value: value if isinstance(value, str) else value.cls.__name__,
)
@settings(max_examples=10)
@given(data=st.data())
def test_every_layout_round_trips(family, layout, data):
    message = data.draw(messages_of(layout.cls))
    assert THERE_AND_BACK[family](message) == message
    assert len(layout.encode(message)) <= layout.max_size


@pytest.mark.parametrize(
    ("family", "cap"),
    [
        ("commands", 64),
        ("outcomes", 128),
        ("client_records", 8192 - 3),
        ("host_records", 32768 - 3),
    ],
)
def test_every_layout_fits_its_cap(family, cap):
    assert [each["name"] for each in SCHEMA[family] if each["max_size"] > cap] == []


def test_commands_have_one_size_and_carry_no_tick():
    fields = [field for each in SCHEMA["commands"] for field in each["fields"]]
    assert [
        f for f in fields if f["type"] in ("text", "bytes", "list") or "tick" in f["name"]
    ] == []


@settings(max_examples=300)
@given(st.integers(0, 24), st.binary(max_size=80))
def test_decoders_raise_nothing_but_malformed(kind, body):
    def framed(kind):
        return bytes([kind, len(body), 0]) + body

    attempts = [
        (codec.decode_client_message, body),
        (codec.decode_client_message, framed(kind % 8)),
        (codec.decode_host_message, body),
        (codec.decode_host_message, framed(0x80 + kind % 10)),
        (codec.decode_command, r.Submit(kind, 1, body)),
        (codec.decode_outcome, r.OutcomeRecord(kind, 0, body)),
        (codec.decode_rows, r.State(0, body)),
        (codec.decode_rows, r.State(0, framed(kind))),
    ]
    for decode, data in attempts:
        with contextlib.suppress(Malformed):
            decode(data)


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        ("", "is empty"),
        ("04 04", "Ping's header is cut short"),
        ("04 0400 0900", "Ping's length says 4 bytes, and 2 follow"),
        ("7f 0000", "record 127 is not one that a client sends"),
        ("87 0800 09000000 06000000", "record 135 is not one that a client sends"),
        ("03 0c00" + "00" * 12, "Pose.aim_y is cut short"),
        ("04 0500 09000000 00", "Ping has 5 bytes, and should have 4"),
        ("06 0100 ff", "Say.text is not UTF-8"),
        ("06 f100" + "61" * 241, "Say.text: 241 bytes are over its limit of 240"),
        ("02 0700 04 01000000 04 00", "Submit.payload: its length says 4 bytes, and 1 follow"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_client_message_is_malformed(message, complaint):
    with pytest.raises(Malformed, match=complaint):
        codec.decode_client_message(bytes.fromhex(message))


def test_a_list_over_its_limit_is_neither_read_nor_written():
    with pytest.raises(Malformed, match="over its limit"):
        codec.decode_outcome(r.OutcomeRecord(3, 0, bytes([15]) + bytes(126)))
    with pytest.raises(ValueError, match="limit of 14"):
        codec.encode_outcome(0, o.CarrySync((rows.ItemStack(0, 1, 0, 0),) * 15))
    with pytest.raises(ValueError, match="limit of 240"):
        codec.encode_record(r.Say("é" * 121))


@pytest.mark.parametrize("hint", [int, tuple[int, ...], Annotated[tuple[int, ...], Counted(2)]])
def test_a_field_with_no_wire_type_is_refused(hint):
    class Forgetful(Message):
        field: hint

    with pytest.raises(TypeError, match="no wire layout"):
        layout_of(Forgetful)


def test_what_a_later_host_adds_is_skipped():
    pong = r.Pong(1, 2)
    assert codec.decode_host_message(b"\xf0\x02\x00hi" + codec.encode_record(pong)) == [pong]
    assert codec.decode_outcome(r.OutcomeRecord(200, 0, b"hi")) is None
    assert codec.decode_rows(r.State(0, b"\xc8\x02\x00hi\x02\x01\x00\x01")) == [rows.Saving(True)]


def test_more_rows_than_a_record_holds_are_split_in_order():
    many = [rows.Clock(1), *(rows.StructureRow(n, 0, 0, 0, 1, 1, False) for n in range(5000))]
    records = codec.encode_state(3, many)
    states = codec.decode_host_message(b"".join(records))
    assert len(records) > 1
    assert max(map(len, records)) <= r.MAX_HOST_MESSAGE_BYTES
    assert [row for state in states for row in codec.decode_rows(state)] == many


def test_kinds_of_field_with_one_size_are_not_equal():
    assert len({Raw(64), Counted(64), Rest(64)}) == 3
