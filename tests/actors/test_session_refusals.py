"""What a client sends can end its own connection, and nothing else."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftlands.world import commands as c
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned
from tests.support.speaker import Speaker, hello, refusals
from transport.codec import encode_command, encode_record
from transport.records import Close, Ping, Pong, Pose, Said, Say, Submit, Telemetry

LIMITS = {
    "seq_window": 64,
    "max_envelopes_per_tick": 16,
    "max_records_per_s": 400,
    "flood_burst_records": 4000,
    "chat_per_s": 1,
    "chat_burst": 5,
}
HARMLESS = c.ChooseFrame(0)
PING = encode_record(Ping(1))


@pytest.fixture
def scene():
    return Scene(pinned(netcode=LIMITS, home={"world_half_extent": 128}))


@pytest.mark.parametrize(
    ("message", "rule", "kind", "told"),
    [
        (b"", "malformed", "", "a message is empty"),
        (PING[:2], "malformed", "", "Ping's header is cut short"),
        (PING[:-1], "malformed", "", "Ping's length says 4 bytes, and 3 follow"),
        (PING + b"\x7f\0\0", "malformed", "", "record 127 is not one that a client sends"),
        (encode_record(Pong(1, 1)), "malformed", "", "record 135 is not one that a client sends"),
        (b"\x06\x01\0\xff", "malformed", "", "Say.text is not UTF-8"),
        (encode_record(hello()), "second_hello", "Hello", "Hello came twice"),
        (encode_command(66, HARMLESS), "seq_window", "ChooseFrame", "jumps from 1 to 66"),
    ],
    ids=["empty", "header", "body", "unknown", "a host's", "not UTF-8", "Hello", "seq"],
)
def test_a_protocol_error_closes_that_connection_alone(scene, message, rule, kind, told):
    ada, bo = Speaker.joined(scene), scene.join("Bo")
    ada.say(message)
    assert ada.wire.close == Close.PROTOCOL_ERROR
    assert ada.wire.words.endswith(f" {told}.")
    assert refusals(scene) == {("closed", rule, kind): 1}
    scene.accepted(bo.submit(HARMLESS))
    assert len(scene.view.bodies) == 1


@pytest.mark.parametrize(
    ("record", "rule", "kind"),
    [
        (Submit(200, 5, b""), "unknown_kind", "unknown"),
        (Submit(4, 5, bytes(3)), "wrong_length", "DashStarted"),
        (Submit(4, 5, bytes(255)), "wrong_length", "DashStarted"),
        (encode_command(5, c.MarkMap(math.nan, 0)), "not_finite", "MarkMap"),
        (encode_command(5, c.StrikeResolve(1, math.inf, 0, 0, 0)), "not_finite", "StrikeResolve"),
        (encode_command(5, c.StrikeResolve(1, 0, -0.0, 0, 0)), "zero_aim", "StrikeResolve"),
    ],
)
def test_a_dropped_command_gets_no_answer_but_uses_up_its_number(scene, record, rule, kind):
    ada = Speaker.joined(scene)
    ada.say(record)
    ada.say(*(encode_command(seq, HARMLESS) for seq in (4, 5, 5 + 64)))
    scene.wait(0.5)
    assert ada.answers() == [(69, None)]
    assert refusals(scene) == {
        ("dropped", rule, kind): 1,
        ("dropped", "stale_seq", "ChooseFrame"): 2,
    }


@pytest.mark.parametrize(
    ("pose", "action", "rule"),
    [
        (Pose(math.nan, 0, 1, 0, 0, 0), "dropped", "not_finite"),
        (Pose(2, 2, math.inf, -math.inf, 0, 0), "dropped", "not_finite"),
        (Pose(2, 2, 0, 0, 0, 0), "dropped", "zero_aim"),
        (Pose(2, -128.5, 1, 0, 0, 0), "dropped", "outside_world"),
        (Pose(2, 2, 1, 0, 1, 0), "ignored", "stale_snap_count"),
    ],
)
def test_a_bad_pose_moves_nobody(scene, pose, action, rule):
    ada = Speaker.joined(scene)
    before = dict(scene.view.places)
    ada.say(pose)
    assert (scene.view.places, ada.wire.close) == (before, None)
    assert refusals(scene) == {(action, rule, "Pose"): 1}


def test_a_pose_is_ignored_without_a_body_or_when_downed(scene):
    Speaker(scene, hello("Bo"), Pose(2, 2, 1, 0, 0, 0))
    ada = scene.join(at=(3, 3))
    scene.wound(ada, 0)
    ada.send(Pose(2, 2, 1, 0, 0, 0))
    scene.step()
    assert scene.place(ada).point == (3, 3)
    assert refusals(scene) == {("ignored", "no_body", "Pose"): 1, ("ignored", "downed", "Pose"): 1}


def test_each_pose_on_an_absent_land_is_snapped_and_the_count_wraps(scene):
    ada = Speaker.joined(scene)
    scene.close_land()
    for snaps in range(257):
        ada.say(Pose(30, 0.5, 1, 0, snaps % 256, 0))
    ada.say(Pose(2, 2, 1, 0, 1, 0))
    assert [place.point for place in scene.view.places.values()] == [(2, 2)]
    assert refusals(scene) == {("snapped", "absent_land", "Pose"): 257}


def test_telemetry_that_is_not_finite_never_reaches_the_log(scene):
    Speaker.joined(scene).say(Telemetry(40, 0, 0, 60, 0, 0), Telemetry(math.nan, 0, 0, 60, 0, 0))
    assert refusals(scene) == {("dropped", "not_finite", "Telemetry"): 1}
    assert 40 in [getattr(event, "client_rtt_ms", None) for event in scene.log]


def test_a_burst_after_a_stall_is_rate_limited_with_an_answer_each_and_is_not_closed(scene):
    ada = Speaker.joined(scene)
    for _ in range(30):  # seconds' worth of poses, all at once
        ada.wire.send_up(encode_record(Pose(2, 2, 1, 0, 0, 0)) * 50)
    ada.say(*(encode_command(seq, HARMLESS) for seq in range(2, 102)))
    ada.say(encode_command(102, HARMLESS))
    assert ada.answers() == [
        (seq, Reason.RateLimited if 18 <= seq < 102 else None) for seq in range(2, 103)
    ]
    assert refusals(scene) == {("rejected", "RateLimited", "ChooseFrame"): 84}


def test_a_sustained_flood_is_closed(scene):
    ada = Speaker.joined(scene)
    for first in range(2, 8000, 60):
        ada.say(*(encode_command(first + n, c.Demolish(9)) for n in range(60)))
    assert ada.wire.close == Close.FLOODING
    assert refusals(scene)["closed", "flood", ""] == 1


def test_a_rejection_is_counted_by_its_reason_and_kind(scene):
    Speaker.joined(scene).say(encode_command(2, c.Demolish(9)))
    assert refusals(scene) == {("rejected", "NoSuchStructure", "Demolish"): 1}


@given(
    st.lists(
        st.tuples(st.integers(0, 7), st.binary(max_size=40)).map(
            lambda record: bytes([record[0], len(record[1]), 0]) + record[1]
        )
        | st.binary(max_size=12),
        max_size=4,
    ),
    st.booleans(),
)
def test_no_bytes_disturb_another_player(messages, greeted):
    scene = Scene()
    bo = scene.join("Bo")
    ada = Speaker.joined(scene) if greeted else Speaker(scene)
    for message in messages:
        ada.say(message)
    scene.accepted(bo.submit(HARMLESS))
    scene.assert_mirrors_the_host(bo)


def test_chat_reaches_everyone_as_one_plain_line(scene):
    ada, bo = scene.join("Ada"), scene.join("Bo")
    ada.say(" <b>ahoy</b>\r\n\x1b[2J\u202ethere 👩‍🚀 ")
    ada.say("é" * 120)
    ada.say(" \x07 ")
    scene.step()
    lines = [Said(ada.player_id, "<b>ahoy</b> [2Jthere 👩‍🚀"), Said(ada.player_id, "é" * 120)]
    assert scene.heard(ada, Said) == scene.heard(bo, Said) == lines
    assert refusals(scene) == {("dropped", "empty", "Say"): 1}


def test_chat_is_limited_to_a_burst_and_then_a_steady_rate(scene):
    ada = Speaker.joined(scene)
    ada.say(*(Say(f"{n}") for n in range(8)))
    scene.wait(1)
    ada.say(Say("8"), Say("9"))
    assert [said.text for said in ada.records(Said)] == list("012348")
    assert refusals(scene) == {("dropped", "chat_rate", "Say"): 4}


def test_chat_needs_a_body_and_a_line_that_fits(scene):
    ada = Speaker.joined(scene)
    bo = Speaker(scene, hello("Bo"), Say("psst"))
    bo.say(b"\x06\xf1\0" + b"a" * 241)
    assert (ada.records(Said), bo.wire.close) == ([], Close.PROTOCOL_ERROR)
