"""Whatever a decoder is given, it returns or raises its own error, and nothing else.

The wire's layouts and HTTP are fuzzed in tests/transport, and config values in test_config_files.
"""

import gzip
import io
import json
from contextlib import suppress
from functools import cache

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.lockstep import Lockstep
from actors.messages import SessionReport, TickInputs
from actors.session.admission import opens, read_hello
from actors.session.connection import Hangup
from actors.storage import recording
from driftlands.client import ClientCore, documents
from driftlands.client.links import parse_link
from driftlands.config_files import SHIPPED_DIR, check_content
from driftlands.errors import UserError
from driftlands.playtest.convert import Conversion
from driftlands.playtest.replay import Replay
from driftlands.save.envelope import Damaged, Document, NewerFormat, seal, unseal
from driftlands.save.reconcile import reconcile
from driftlands.save.writer import to_document
from driftlands.world.entries import Access
from driftlands.world.inputs import Arrived
from tests.faults.ledger import stocked_world
from tests.faults.mutations import spoiled, spoiled_bytes, spoiled_json
from tests.support.playtest_logs import short_run
from tests.support.stage import JOIN_CODE, START_UTC, Stage, content_with, key_for
from transport import join_code
from transport.codec import COMMANDS, encode_record
from transport.layout import Malformed
from transport.records import PROTOCOL, Hello, Submit

CONTENT = content_with()
SAVED = stocked_world(CONTENT, START_UTC)
HELLO = encode_record(Hello(PROTOCOL, key_for("Cy"), JOIN_CODE.encode(), 0, "Cy"))
many = settings(max_examples=200)


@many
@given(spoiled_bytes(HELLO))
def test_a_first_message(message):
    with suppress(Hangup):
        hello = read_hello(message)
        assert any(hello.key) and hello.protocol == PROTOCOL
        assert not opens(Access("ZZZZZZZZ"), hello)


@st.composite
def commands(draw):
    """A known kind and size, and any bytes at all, with small numbers the likeliest."""
    kind, layout = draw(st.sampled_from(list(COMMANDS.items())))
    byte = st.sampled_from([0, 0, 0, 1, 0x7F, 0xFF]) | st.integers(0, 255)
    return kind, bytes(draw(st.lists(byte, min_size=layout.max_size, max_size=layout.max_size)))


@given(st.lists(commands(), max_size=8), spoiled_bytes(HELLO), st.data())
def test_a_sessions_whole_input_harms_only_its_sender(submits, greeting, data):
    stage = Stage(content_with("gym"))
    bystander, sender = stage.join("Bo"), stage.wire_of(stage.join("Ada"))
    stage.connect().send_up(greeting)
    records = [
        encode_record(Submit(kind, seq, body)) for seq, (kind, body) in enumerate(submits, 2)
    ]
    for message in (*records, data.draw(spoiled_bytes(b"".join(records)))):
        sender.send_up(message)
        stage.step(2)
    assert stage.answer(bystander.mark(0, 0)).accepted
    stage.assert_mirrors_the_host(bystander)


@cache
def heard_at_a_join():
    stage = Stage()
    return stage.wire_of(stage.join()).received


@given(st.data())
def test_a_clients_whole_input(data):
    messages = list(heard_at_a_join())
    at = data.draw(st.integers(0, len(messages) - 1))
    messages[at] = data.draw(spoiled_bytes(messages[at]))
    client = ClientCore(key_for("Ada"), "Ada", JOIN_CODE)
    client.open(0)
    with suppress(Malformed):
        for message in messages:
            client.receive(message, 0)


@given(spoiled(CONTENT.document))
def test_the_content_document(document):
    with suppress(Malformed):
        assert documents.read_content(document).netcode.tick_rate >= 20


@many
@given(spoiled(seal(to_document(SAVED, 1), 7)))
def test_a_save_file_is_refused_or_is_the_same_world(data):
    with suppress(Damaged, NewerFormat):
        assert unseal(data) == (7, to_document(SAVED, 1))


@many
@given(spoiled_json(msgspec.json.encode(SAVED)))
def test_tables_with_a_good_checksum_are_refused_or_can_be_played(data):
    tables = {name: msgspec.json.encode(table) for name, table in json.loads(data).items()}
    with suppress(UserError):
        actors = Lockstep(reconcile(Document(1, tables), CONTENT, START_UTC).saved, CONTENT)
        arrival = Arrived(1, 0, SAVED.players[0].id, "Ada")
        assert actors.tick(TickInputs(START_UTC, SessionReport((), (arrival,)), True)).joining


@given(st.data())
def test_a_config_file_is_accepted_or_blamed(tmp_path_factory, data):
    name = data.draw(st.sampled_from(["tide.json", "netcode.json", "player.json", "sparks.json"]))
    file = tmp_path_factory.mktemp("overlay") / name
    file.write_bytes(data.draw(spoiled_bytes((SHIPPED_DIR / name).read_bytes())))
    content, problems = check_content(config_dir=file.parent)
    assert (content is None) == any(not problem.is_warning for problem in problems)


@many
@given(st.text(join_code.ALPHABET + "oil- Uuß\u0131\0", max_size=10) | st.text())
def test_a_join_code(typed):
    if code := join_code.canonical(typed):
        assert code.isascii() and len(code) == 8 and join_code.canonical(code.lower()) == code


@many
@given(spoiled_bytes(b"https://ada@[::1]:7777/cove/index.html?x=1#TEST%2dc0de"))
def test_a_join_link(data):
    with suppress(UserError):
        url, code = parse_link(data.decode(errors="surrogateescape"))
        assert url.startswith(("ws://", "wss://")) and join_code.canonical(code) == code


@many
@given(st.data())
def test_a_spoiled_log_line_costs_no_other(tmp_path_factory, data):
    lines = [line.encode() for line in short_run()]
    spoilt = data.draw(spoiled(data.draw(st.sampled_from(lines))))
    log = io.BytesIO(b"\n".join([lines[0], spoilt, *lines[1:], b""]))
    conversion = Conversion(tmp_path_factory.mktemp("run"), force=True, summarise=True)
    conversion.consume(log.read)
    assert conversion.parser.lines - conversion.parser.skipped >= len(lines)


@cache
def recorded_frames():
    stage = Stage(content_with("gym"))
    saved = reconcile(stage.flusher.newest, stage.content, stage.utc).saved
    header = recording.Header(recording.RECORDING_FORMAT, "1", stage.content.resolved)
    frames = [header, recording.start_frame(saved)]
    stage.connect(ada := ClientCore(key_for("Ada"), "Ada", JOIN_CODE))
    for _ in range(8):
        stage.step()
        frames.append(recording.tick_frame(stage.view, stage.flush))
        if ada.ready:
            ada.dash()
    return list(map(recording.encode_frame, frames))


@given(st.data(), st.booleans())
def test_a_recording(data, spoil_the_packing):
    frames = list(recorded_frames())
    if spoil_the_packing:
        packed = data.draw(spoiled_bytes(gzip.compress(b"".join(frames), 1, mtime=0)))
    else:
        at = data.draw(st.integers(0, len(frames) - 1))
        frames[at] = data.draw(spoiled_bytes(frames[at]))
        packed = gzip.compress(b"".join(frames), 1, mtime=0)
    file = io.BytesIO(packed)
    file.name = "fuzzed.rec"
    with suppress(UserError):
        replay = Replay(file)
        replay.run()
        assert replay.ticks <= len(frames) - 2
