"""What clients are sent: all of it, once, in few bytes, and without waiting for each other."""

import math

import msgspec
import pytest

from driftlands.client.bots import Bot
from driftlands.client.core import ClientCore
from driftlands.world import commands as c
from driftlands.world import outcomes as o
from driftlands.world.entries import Gear
from driftlands.world.journal import Combat, Economy, TideTurn
from driftlands.world.rows import Clock, Saving, Transform
from tests.support.scenes import Scene, pinned
from tests.support.speaker import Speaker, hello, refusals
from tests.support.stage import JOIN_CODE, Stage, content_with, key_for
from transport import codec
from transport.records import Chunk, Close, DocumentKind, OutcomeRecord, State

KB = 1024


def add_gear_rows(stage, count):
    with stage.arranging() as world:
        for gear in range(1000, 1000 + count):
            world.put(Gear(gear, "stone_pick", "ab" * 16, "grove", ("keen",)))


def test_a_joiner_on_every_tick_of_a_busy_run_ends_with_the_hosts_view():
    """Each stays for some ticks after its snapshot, and every hundredth to the end."""
    tide = {"window_s": 6, "gap_s": 4, "preload_lead_s": 1, "eviction_grace_s": 1}
    netcode = {"max_players": 32, "tick_rate": 25}
    stage = Stage(content_with(tide=tide, netcode=netcode))
    add_gear_rows(stage, 400)
    crew = [stage.join(name) for name in ("Ada", "Bo")]
    stage.before_step += [Bot(client, seed).step for seed, client in enumerate(crew)]
    visitors, stayers = [], []
    for tick in range(300):
        if tick % 40 == 0:  # there is no time to walk
            for client, sights in zip(crew, ("nodes", "enemies"), strict=True):
                for sight in getattr(client.mirror, sights)()[-1:]:
                    client.body.place(*sight.position)
        name = f"stayer {tick}" if tick % 100 == 0 else f"visitor {tick % 10}"
        guest = ClientCore(key_for(name), name, JOIN_CODE, cached_content=crew[0].cached_content)
        stage.connect(guest)
        (stayers if tick % 100 == 0 else visitors).append(guest)
        stage.step()
        if len(visitors) == 5:
            assert visitors[0].ready
            stage.assert_mirrors_the_host(visitors[0])
            stage.drop(visitors.pop(0))
    stage.step(5)
    for client in (*crew, *stayers, *visitors):
        stage.assert_mirrors_the_host(client)

    happened = {each.kind for each in stage.log if isinstance(each, TideTurn | Combat | Economy)}
    assert happened >= {"preload", "dock", "close", "deposit", "teardown", "hit", "harvest"}
    first = codec.decode_host_message(stage.wire_of(visitors[0]).received[0])[1]
    assert (first.document, first.document_length > 32 * KB) == (DocumentKind.SNAPSHOT, True)


def test_a_huge_snapshot_goes_out_in_one_message_a_tick_of_at_most_32_kb():
    scene = Scene()
    bo = scene.join("Bo")
    scene.give(bo, driftwood=50)
    add_gear_rows(scene, 5000)
    ada = ClientCore(key_for("Ada"), "Ada", JOIN_CODE)
    wire, ticks = scene.connect(ada), 0
    while not ada.ready:
        bo.place("wall", 2, ticks % 8 - 4)
        scene.step()
        ticks += 1
        assert len(wire.received) == ticks
    assert ticks > 10
    assert 28 * KB < max(map(len, wire.received)) <= 32 * KB
    scene.step()
    placed = [each.instance for each in scene.heard(ada, o.StructurePlaced)]
    assert placed == list(range(2, 9)), "the first was in the snapshot's own drain"
    scene.assert_mirrors_the_host(ada)


def test_the_snapshot_has_every_players_combat_row_and_nobodys_bag():
    scene = Scene()
    bo = scene.join("Bo", at=(40, 0.5))
    scene.give(bo, pearl=7)
    scene.wound(bo, 0)
    scene.drop(bo)
    ada = Speaker(scene, hello(data_hash=scene.content.data_hash))
    text = b"".join(c.data for c in ada.records(Chunk) if c.document == DocumentKind.SNAPSHOT)
    snapshot = msgspec.json.decode(text)
    assert (snapshot["seed"], snapshot["t"]) == ("0000000000000001", scene.view.t)
    (row,) = snapshot["players"]
    assert (row["name"], row["connected"], row["life"]) == ("Bo", False, "downed")
    assert row["bleed_out_s"] == pytest.approx(5, abs=0.05)
    assert b"pearl" not in text
    assert JOIN_CODE.encode() not in text


def test_a_tick_sends_state_then_outcomes_then_rejections_and_answers_only_their_owner():
    scene = Scene()
    ada, bo = Speaker.joined(scene, "Ada"), Speaker.joined(scene, "Bo")
    ada.wire.received.clear()
    ada.say(codec.encode_command(2, c.Demolish(9)), codec.encode_command(3, c.DashStarted(1)))
    assert [type(record) for record in ada.records()] == [State, *[OutcomeRecord] * 3]
    assert list(map(type, ada.outcomes())) == [o.PlayerDashed, o.CommandAccepted, o.CommandRejected]
    assert bo.outcomes() == [o.PlayerDashed()]


def test_a_lands_layout_goes_behind_the_state_of_its_tick():
    scene = Scene()
    ada = Speaker.joined(scene)
    scene.jump_to(scene.visit(1).docks_at)
    assert [type(record) for record in ada.records()] == [State, Chunk]


def test_a_world_at_rest_sends_nothing_but_t():
    stage = Stage()
    ada = Speaker.joined(stage)
    stage.wait(1)
    assert stage.view.enemies
    ada.wire.received.clear()
    t = stage.view.t
    stage.wait(5)
    assert [codec.decode_rows(each) for each in ada.records()] == [
        [Clock(t + second)] for second in range(1, 6)
    ]


def test_players_see_when_the_disk_is_not_saving():
    scene = Scene()
    ada = scene.join()
    scene.disk.full = True
    scene.give(ada, stone=1)
    scene.until(lambda: ada.mirror.rows[Saving][None] == Saving(ok=False))
    scene.disk.full = False
    scene.until(lambda: ada.mirror.rows[Saving][None] == Saving(ok=True))


def traffic(seconds=10):
    """Bytes a second down and up for one of two running players, chased by eight enemies."""
    pack = [("rusher", 44 + n % 2, n - 4) for n in range(8)]
    scene = Scene(
        pinned(enemies={"rusher": {"attacks": [], "sight": 30, "speed": 3}}), enemies=pack
    )
    crew = [scene.join("Ada", at=(45, -6)), scene.join("Bo", at=(46, -6))]

    def run_in_circles(now_s):
        for client in crew:
            client.body.walk(math.cos(now_s), math.sin(now_s))
            client.body.aim_at(45, 0)

    scene.before_step.append(run_in_circles)
    scene.wait(1)
    wire, moves = scene.wire_of(crew[0]), 0
    wire.received, wire.bytes_up = [], 0
    for _ in range(scene.view.ticks(seconds)):
        before = dict(crew[0].mirror.rows[Transform])
        scene.step()
        moves += len(crew[0].mirror.rows[Transform].items() - before.items())
    assert moves > 0.9 * 10 * scene.view.ticks(seconds), "all ten bodies kept moving"
    # A websocket frame this short has a header of 2 bytes, and of 6 from a client.
    down = sum(len(message) + 2 for message in wire.received)
    return down / seconds, (wire.bytes_up + 6 * scene.view.ticks(seconds)) / seconds


def test_two_players_and_eight_moving_enemies_cost_at_most_5_kb_down_and_2_up_each_second():
    down, up = traffic()
    assert down <= 5000
    assert up <= 2000


@pytest.mark.parametrize("rtt_ms", [0, 40, 80, 200])
def test_a_command_is_answered_with_its_state_within_a_round_trip_and_a_tick(rtt_ms):
    scene = Scene()
    ada = scene.join(rtt_ms=rtt_ms)
    scene.give(ada, driftwood=40)
    for y in range(-3, 4):
        ticket = scene.answer(ada.place("wall", 2, y))
        assert rtt_ms <= round(ticket.latency_s * 1000) <= rtt_ms + 20
        assert ada.mirror.ground.structure_at((2, y))


@pytest.mark.parametrize(("stall_s", "close"), [(1.5, None), (3, Close.TOO_SLOW)])
def test_a_client_whose_queue_stays_full_is_closed_and_delays_nobody(stall_s, close):
    scene = Scene(pinned(netcode={"send_queue_bytes": 200, "send_stall_s": 2}))
    ada, bo = scene.join("Ada"), scene.join("Bo")
    wire = scene.wire_of(ada)
    wire.stalled = True
    for tick in range(scene.view.ticks(stall_s)):
        ticket = bo.submit(c.ChooseFrame(tick % 2))
        scene.step()
        assert ticket.accepted
    assert wire.backlog_bytes < 400
    wire.stalled = False
    scene.wait(3)
    assert wire.close == close
    assert refusals(scene)["closed", "send_queue_full", ""] == bool(close)
    scene.assert_mirrors_the_host(bo if close else ada)
