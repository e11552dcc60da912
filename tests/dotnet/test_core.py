"""What the C# client does beyond the conformance kit, told by a scripted host."""

import math
import struct
from itertools import pairwise

import pytest

from driftlands.conformance.scene import PLAYER, SLOT, Scene, merged
from driftlands.conformance.sources import VECTORS
from driftlands.content.fnv import fnv1a_32
from driftlands.world import outcomes, rows
from tests.support.scripted_host import shipped_document
from transport import codec, records
from transport.records import DocumentKind

FIELD = {"map": ["." * 40] * 4, "at": [1.5, 1.5], "enemies": [[20, 3], [21, 3]]}
HUSK, OTHER_HUSK, SHOT = 2, 3, 9
TICK_RATE = 50


def step(*said, ticks=1, see=(), **inputs):
    expect = {"expect": dict.fromkeys(see)} if see else {}
    return {"receive": [each.hex() for each in said], "ticks": ticks, **inputs, **expect}


def state(tick, *changed):
    return b"".join(codec.encode_state(tick, changed))


def told(outcome):
    return codec.encode_outcome(SLOT, outcome)


def scene(**changes):
    return Scene(merged(merged(shipped_document(), VECTORS["content"]), changes), FIELD)


@pytest.fixture
def play(dotnet):
    def play(*steps, joining=None):
        joining = joining or scene()
        script = [step(*joining.welcome()), step(joining.body(), ticks=0), *steps]
        return dotnet.probe("scripts", [{"tick_rate": TICK_RATE, "steps": script}])[0]

    return play


def test_a_steady_tick_allocates_nothing(play):
    def tick(number):
        """Everyone walks, an enemy changes phase, and the clock and a Pong come."""
        way = 1 if number // 20 % 2 else -1
        changed = [
            rows.Clock(1_800_000_000 + number // TICK_RATE),
            rows.Step(HUSK, way, 0, 0),
            rows.Transform(OTHER_HUSK, 21 + way, 3, 0),
            rows.EnemyRow(HUSK, 0, number % 5, 0, 0, 1, 1),
            rows.VitalsRow(PLAYER, number, rows.Life.ALIVE, 0, 0, 0),
        ]
        pong = codec.encode_record(records.Pong(number // TICK_RATE, number))
        return step(state(number, *changed) + pong, move=[way, way], see=["allocated", "sent"])

    *seen, chest = play(
        *map(tick, range(1, 601)),
        step(state(601, rows.ChestRow(1, (rows.ItemStack(0, 1, 0, 0),))), see=["allocated"]),
    )

    steady = seen[100:]
    assert [each["allocated"] for each in steady] == [0] * len(steady)
    sent = {
        type(record)
        for each in steady
        for data in each["sent"]
        for record in codec.decode_client_message(bytes.fromhex(data))
    }
    assert sent == {records.Pose, records.Ping, records.Telemetry}
    assert chest["allocated"] > 0  # a row with a list in it, which shows that the meter works


def test_others_are_drawn_late_and_evenly_though_their_ticks_come_in_bunches(play):
    def bunch(last):
        walked = (
            state(t, rows.Transform(HUSK, 20 + t / 16, 3, 0)) for t in range(last - 2, last + 1)
        )
        return step(*walked, see=["shown"])

    seen = play(*(bunch(t) if t % 3 == 0 else step(see=["shown"]) for t in range(1, 201)))

    xs = [each["shown"][str(HUSK)][0] for each in seen[100:]]
    assert [b - a for a, b in pairwise(xs)] == pytest.approx([1 / 16] * 99, rel=0.15)
    assert 2 < 200 - (xs[-1] - 20) * 16 < 10


def test_a_shot_is_predicted_then_adopts_the_hosts_and_goes_with_it(play):
    spawn_id = SLOT << 18 | 1 << 4
    fired = told(outcomes.SparkFired(spawn_id, 0, SHOT, 1.5, 1.5, 10.5, 1.5))
    spawned = codec.encode_record(records.Spawn(SHOT, 0, 0, SLOT))
    appeared = state(1, rows.Transform(SHOT, 2, 1.5, 0), rows.EffectRow(SHOT, 0, 1, 0))

    predicted, adopted, blending, blended, gone = play(
        step(press=["spark1"], ticks=12, see=["shots"]),
        step(
            spawned + appeared + fired + told(outcomes.CommandAccepted(2)), ticks=0, see=["shots"]
        ),
        step(ticks=3, see=["shots"]),
        step(ticks=20, see=["shots"]),
        step(codec.encode_record(records.Despawn(SHOT)), see=["shots"]),
    )

    assert predicted["shots"] == [[0, pytest.approx(3.5)]]
    assert adopted["shots"] == blending["shots"] == [[SHOT, pytest.approx(3.5)]]
    assert (blended["shots"], gone["shots"]) == ([[SHOT, 2]], [])


def test_each_change_is_an_event_and_a_handler_that_throws_costs_the_mirror_nothing(play):
    moved = state(
        1, rows.Step(HUSK, 64, 0, 0), rows.Step(OTHER_HUSK, 64, 0, 0), rows.Transform(SHOT, 1, 1, 0)
    )

    (seen,) = play(
        step(press=["watch", "add a bug"]),
        step(moved + codec.encode_record(records.Despawn(HUSK)), see=["changes", "thrown"]),
    )

    assert seen["changes"] == ["2 from 20 to 21", "3 from 21 to 22", "added 9", "removed 2"]
    assert seen["thrown"] == ["the game's bug"]


def test_a_ticket_is_accepted_rejected_or_lost_and_a_feature_is_not_sent_to_a_host_without(play):
    (seen,) = play(
        step(press=["heal", "strike", "dash", "spark1", "dash"]),
        step(told(outcomes.CommandAccepted(2)), told(outcomes.CommandRejected(4, 250))),
        step(press=["hang up", "strike"], see=["tickets"]),
        joining=scene(features=[]),
    )
    assert seen["tickets"] == [
        "There is no such thing to do.",
        "accepted",
        "That was refused.",
        "lost",
        "That isn't ready yet.",
        "lost",
    ]


def test_nothing_is_left_hanging_by_a_watcher_that_throws_or_by_having_no_body(play):
    (seen,) = play(
        step(press=["strike", "watch the ticket", "hang up", "wait, and cancel"]),
        step(see=["changes", "thrown"]),
    )
    assert seen == {"changes": ["answered", "Canceled"], "thrown": ["the game's bug"]}


def test_a_second_connection_offers_the_content_that_it_kept_and_starts_afresh(play):
    said = [record for data in scene().welcome() for record in codec.decode_host_message(data)]
    content = [x for x in said if getattr(x, "document", None) == DocumentKind.CONTENT]
    again = [codec.encode_record(record) for record in said if record not in content]

    greeted, rejoined = play(
        step(state(1, rows.Transform(SHOT, 1, 1, 0))),
        step(press=["hang up", "open"], see=["sent"]),
        step(*again, see=["sent", "shown"]),
    )

    (hello,) = codec.decode_client_message(bytes.fromhex(*greeted["sent"]))
    assert hello.data_hash == fnv1a_32(b"".join(chunk.data for chunk in content))
    assert codec.decode_client_message(bytes.fromhex(*rejoined["sent"]))[0].client_seq == 1
    assert rejoined["shown"].keys() == {str(HUSK), str(OTHER_HUSK)}


def test_a_host_that_breaks_the_protocol_raises_only_malformed(play):
    def snapshot(text):
        return b"".join(codec.encode_document(DocumentKind.SNAPSHOT, text.encode(), 4096))

    nowhere = told(outcomes.PlayerJoined(PLAYER, 1, 1))[:-4] + struct.pack("<f", math.nan)
    faults = {
        nowhere: "a number is not finite",
        b"\x84\x09": "a message is cut short",
        state(1, rows.Step(77, 1, 1, 0)): "a Step names body 77, which has no Transform",
        codec.encode_record(records.Chunk(2, 1, 2, 2, b"}")): "chunk 1 of 2 came after 0 others",
        snapshot('{"seed" 1}'): "a document is not JSON, at character 8",
        snapshot("[" * 9000): "a document is not JSON, at character 65",
    }
    (seen,) = play(step(*faults, see=["thrown"]))
    assert seen["thrown"] == list(faults.values())


def test_a_host_cannot_hang_a_frame_with_its_tick_rate_or_a_wall_at_the_edge_of_the_numbers(play):
    wall = shipped_document()["index"]["structures"].index("wall")
    racing = scene(netcode={"true_tick_rate": 2_000_000_000})
    (seen,) = play(
        step(state(1, rows.StructureRow(9, wall, 32767, 32767, 1, 1, False))),
        step(*racing.welcome()[:-2], see=["thrown"]),
    )
    assert seen["thrown"] == ["the content lacks a tick rate, a frame or a home"]


def test_a_body_uses_true_keys_and_shipped_settings_that_an_earlier_host_lacks(play):
    content = merged(shipped_document(), VECTORS["content"])
    content["frames"]["harpooner"] |= {"speed": 1, "true_speed": 5}
    del content["client"]["slip_units"], content["client"]["slip_slope"]
    vector = next(each for each in VECTORS["vectors"] if "slips into a doorway" in each["name"])
    joining = Scene(content, vector)

    (seen,) = play(step(move=[1, 0], ticks=17, see=["at"]), joining=joining)

    assert seen["at"] == pytest.approx(vector["steps"][-1]["expect"]["at"])


def test_links_are_read_as_people_paste_them(dotnet):
    good = {
        " cove:7777#abcd-23ol\n": "ws://cove:7777/ws",
        "HTTPS://cove/game/?rtt=9#ABCD%202301": "wss://cove/game/ws",
        "(http://cove:7777/index.html#ABCD2301)!": "ws://cove:7777/ws",
        "[::1]:7777/#ABCD2301]": "ws://[::1]:7777/ws",
        "ws://[::1]:7777/ws#ABCD2301": "ws://[::1]:7777/ws",
    }
    bad = ["", "http://cove/", "http://cove/#ABC", "ftp://cove/#ABCD2301", "cove:port#ABCD2301"]

    answers = dotnet.probe("links", [*good, *bad])

    read = [(socket.split("?")[0], code) for socket, code in answers[: len(good)]]
    assert read == [(socket, "ABCD2301") for socket in good.values()]
    assert all("http://127.0.0.1:7777/#" in words for words in answers[len(good) :])
