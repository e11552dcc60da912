"""The browser's codec, beyond the golden bytes of the conformance kit."""

from driftlands.world.rows import Clock
from transport import codec
from transport.records import Pong, State
from transport.schema import wire_schema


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
