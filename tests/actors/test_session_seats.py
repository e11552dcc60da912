"""Who gets a seat, who keeps it, and how each connection ends."""

import pytest
from msgspec.structs import replace

from actors.messages import ChangeAccess
from actors.observe.events import SessionJoined, SessionLeft
from driftlands.client.core import ClientCore
from driftlands.world import commands as c
from driftlands.world.outcomes import CarrySync, CommandAccepted, PlayerJoined
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned
from tests.support.speaker import Speaker, hello, refusals
from tests.support.stage import JOIN_CODE, key_for
from transport.codec import encode_command
from transport.records import Chunk, Close, DocumentKind, Ping, Pong, Welcome, player_id

LIMITS = {
    "max_players": 2,
    "hello_timeout_s": 5,
    "ready_timeout_s": 30,
    "seat_probe_s": 2,
    "seat_idle_s": 10,
    "heartbeat_ms": 500,
    "disconnect_timeout_ms": 30000,
}
ADA = player_id(key_for("Ada"))
READY = c.SessionReady(bytes(16))


@pytest.fixture
def scene():
    return Scene(pinned(netcode=LIMITS))


def change_access(scene, **changes):
    scene.world.tell_session(ChangeAccess(lambda access: replace(access, **changes)))


@pytest.mark.parametrize(
    ("first", "close", "rule"),
    [
        (Ping(1), Close.PROTOCOL_ERROR, "before_hello"),
        (b"\x01\x03\0\x01\0\0", Close.PROTOCOL_ERROR, "malformed"),
        (b"\x01\x02\0\x02\0", Close.PROTOCOL_VERSION, "protocol_version"),
        (hello(protocol=2), Close.PROTOCOL_VERSION, "protocol_version"),
        (hello(key=bytes(16)), Close.BAD_KEY, "bad_key"),
        (hello(join_code=b"WR0NG123"), Close.UNKNOWN_JOIN_CODE, "unknown_join_code"),
        (hello(join_code=b"\xff" * 8), Close.UNKNOWN_JOIN_CODE, "unknown_join_code"),
        (hello(data_hash=1), Close.CONFIG_VERSION, "data_hash"),
    ],
)
def test_a_bad_hello_is_closed_with_its_code_and_told_nothing(scene, first, close, rule):
    stranger = Speaker(scene, first)
    assert (stranger.wire.close, stranger.wire.received) == (close, [])
    assert [key[:2] for key in refusals(scene)] == [("closed", rule)]
    assert scene.flush.resting


def test_a_join_code_may_be_typed_in_any_case_with_look_alikes(scene):
    assert Speaker(scene, hello(join_code=b"testcOde")).records(Welcome)


@pytest.mark.parametrize("has_content", [False, True])
def test_a_joiner_is_welcomed_then_sent_what_it_lacks(scene, has_content):
    ada = Speaker(scene, hello(data_hash=scene.content.data_hash * has_content))
    scene.step(2)
    assert ada.records()[0] == Welcome(1, 0, ADA, 50, scene.content.data_hash)
    documents = [chunk.document for chunk in ada.records(Chunk) if chunk.index == 0]
    assert documents == list(DocumentKind)[has_content:]


def test_ready_before_the_snapshot_may_be_retried_and_nothing_else_works_until_then(scene):
    dash = c.DashStarted(1)
    ada = Speaker(scene, hello(), encode_command(1, READY), encode_command(2, dash), Ping(7))
    scene.step(2)
    ada.say(encode_command(3, dash))
    assert not scene.view.players
    ada.say(encode_command(4, READY), encode_command(5, READY), encode_command(6, dash))
    assert sorted(ada.answers()) == [
        (1, Reason.NotReady),
        (2, Reason.ActorDead),
        (3, Reason.ActorDead),
        (4, None),
        (5, Reason.AlreadyJoined),
        (6, None),
    ]
    assert ada.outcomes()[3:6] == [
        CarrySync(()),
        PlayerJoined(ADA, *scene.content.home.respawn),  # not the id that it echoed
        CommandAccepted(4),
    ]
    assert [pong.token for pong in ada.records(Pong)] == [7]


def test_the_key_is_never_sent_logged_or_saved(scene):
    ada, bo = scene.join("Ada"), scene.join("Bo")
    scene.wait(1)
    document = scene.actors.commit.save_request(prompt=True).document
    said = [*scene.wire_of(ada).received, *scene.wire_of(bo).received, *document.tables.values()]
    everything = b"".join(said) + repr(scene.log).encode()
    assert ADA.hex().encode() in everything
    assert key_for("Ada") not in everything
    assert key_for("Ada").hex().encode() not in everything


@pytest.mark.parametrize(
    ("typed", "shown"), [(" Zoë\n\x1b of\tthe  Sea ", "Zoë of the Sea"), ("\0", "Drifter 90d5")]
)
def test_a_name_is_one_plain_line_and_follows_the_latest_hello(scene, typed, shown):
    scene.drop(scene.join("Ada"))
    ada = scene.rejoin(ClientCore(key_for("Ada"), typed, JOIN_CODE))
    assert [player.name for player in ada.mirror.players()] == [shown]


def test_a_full_world_refuses_until_someone_leaves(scene):
    ada, _ = scene.join("Ada"), scene.join("Bo")
    assert Speaker(scene, hello("Cy")).wire.close == Close.WORLD_FULL
    scene.drop(ada)
    assert scene.join("Cy").slot == ada.slot
    assert [(event.name, event.reason) for event in scene.logged(SessionLeft)] == [("Ada", "left")]
    assert [event.name for event in scene.logged(SessionJoined)] == ["Ada", "Bo", "Cy"]


def test_a_banned_player_is_refused(scene):
    change_access(scene, banned=(ADA.hex(),))
    assert Speaker(scene, hello()).wire.close == Close.KICKED
    assert scene.view.access.banned == (ADA.hex(),)


def test_a_key_in_use_refuses_the_newcomer_once_its_holder_answers(scene):
    ada = scene.join(rtt_ms=1500)
    newcomer = Speaker(scene, hello())
    scene.wait(2)
    assert (newcomer.wire.close, newcomer.wire.received) == (Close.KEY_IN_USE, [])
    scene.accepted(ada.dash())


def test_silence_hands_the_seat_over_even_in_a_full_world_and_a_late_close_spares_it(scene):
    old, bo = scene.join("Ada", at=(3, 3)), scene.join("Bo")
    scene.give(old, stone=3)
    old_wire, began_s = scene.wire_of(old), scene.now_s
    old_wire.stalled = True
    new = scene.join("Ada")
    assert old_wire.close == Close.SEAT_TAKEN
    assert scene.now_s - began_s == pytest.approx(2, abs=0.15)
    old_wire.send_up(encode_command(9, c.Discard(0, 0, 1)))
    old_wire.end()
    scene.accepted(new.dash())
    assert (new.mirror.carried_counts(), len(bo.mirror.spawns)) == ({"stone": 3}, 2)


def test_a_hidden_tab_keeps_its_seat_but_gives_it_up_at_once_to_a_newcomer(scene):
    hidden = Speaker.joined(scene)
    scene.wait(35)
    assert hidden.wire.close is None
    assert Speaker(scene, hello()).records(Welcome)
    assert hidden.wire.close == Close.SEAT_TAKEN


def test_of_two_who_wait_for_one_seat_the_first_gets_it(scene):
    Speaker.joined(scene).wire.stalled = True
    first, second = Speaker(scene, hello()), Speaker(scene, hello())
    scene.wait(3)
    assert (first.wire.close, second.wire.close) == (None, Close.KEY_IN_USE)
    assert len(scene.view.seats) == 1


@pytest.mark.parametrize(
    ("rule", "after_s"), [("no_hello", 5), ("not_ready", 30), ("no_heartbeat", 30)]
)
def test_a_connection_that_goes_no_further_times_out(scene, rule, after_s):
    if rule == "no_heartbeat":
        slow = Speaker.joined(scene)
        slow.wire.stalled = True
    else:
        slow = Speaker(scene, hello()) if rule == "not_ready" else Speaker(scene)
    scene.wait(after_s - 0.6)
    assert slow.wire.close is None
    scene.wait(1.2)
    assert slow.wire.close == Close.TIMED_OUT
    assert (refusals(scene), scene.view.seats) == ({("closed", rule, ""): 1}, {})


def test_a_stream_of_newcomers_does_not_put_off_the_heartbeat(scene):
    silent = Speaker.joined(scene)
    silent.wire.stalled = True
    for _ in range(80):
        newcomer = Speaker(scene)
        scene.wait(0.4)
        newcomer.wire.end()
    assert silent.wire.close == Close.TIMED_OUT


def test_a_recovery_code_gives_a_new_key_the_old_row_once_and_for_good(scene):
    old = scene.join("Ada")
    scene.give(old, stone=3)
    scene.drop(old)
    change_access(scene, recoveries={"REC0VERY": ADA.hex()})
    new = scene.rejoin(ClientCore(key_for("new laptop"), "Ada", "REC0VERY"))
    assert Speaker(scene, hello("Eve", join_code=b"REC0VERY")).wire.close == Close.UNKNOWN_JOIN_CODE
    scene.restart()
    assert scene.rejoin(new).mirror.carried_counts() == {"stone": 3}
    assert scene.rejoin(old).mirror.carried_counts() == {}


def test_an_old_key_that_is_waiting_cannot_take_back_a_row_recovered_meanwhile(scene):
    Speaker.joined(scene).wire.stalled = True
    waiting = Speaker(scene, hello())
    new_key = player_id(key_for("new laptop")).hex()
    change_access(scene, seats={new_key: ADA.hex(), ADA.hex(): new_key})
    scene.wait(3)
    assert [welcome.player.hex() for welcome in waiting.records(Welcome)] == [new_key]
