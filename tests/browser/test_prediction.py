"""The browser's prediction against the real host, stepped a tick at a time over a made-up link."""

import math

import pytest
from msgspec.structs import replace

from driftlands.rules.building import erect
from driftlands.rules.presence import snap
from driftlands.tide import Tide
from driftlands.world.entries import Structure
from driftlands.world.outcomes import Snap, SparkFired, WindupStarted
from driftlands.world.reasons import Reason
from tests.support.scripted_host import ScriptedHost, shipped_document
from tests.support.stage import Stage, content_with, key_for
from tests.support.stepped_browser import BrowserClient, SteppedBrowser
from transport.records import player_id

SEED = 1
SLOW_LINK = {"rtt_ms": 180, "jitter_ms": 60}
ALL_SOCKETS = ["spark1", "spark2", "spark3", "spark4"]
ADA = player_id(key_for("Ada")).hex()


@pytest.fixture
def play(run_js):
    """A gym whose Sparks recover in half a second, with Ada at home."""

    def play(*sparks, fire_count=0, **link):
        quick = {name: {"cooldown_s": 0.5} for name in sparks}
        sockets = [*sparks, *[None] * (4 - len(sparks))]
        stage = Stage(
            content_with("gym", sparks=quick, frames={"harpooner": {"sparks": sockets}}), seed=SEED
        )
        stage.drop(stage.join("Ada"))
        stage.step()
        with stage.arranging() as world:
            player = world.players[ADA]
            counted = tuple(replace(socket, fire_count=fire_count) for socket in player.sockets)
            world.update(player, sockets=counted)
        return stage, BrowserClient(run_js, stage, **link)

    return play


def build_wall(stage, x, ys=range(-2, 3)):
    with stage.arranging() as world:
        for y in ys:
            erect(world, Structure(100 + y, "wall", x, y, 1, 1, False))
    stage.wait(0.2)


def test_own_movement_shows_on_the_next_frame_and_reaches_the_host(play):
    stage, ada = play(**SLOW_LINK)
    start = ada.seen["shown"]

    ada.move = (0, 1)
    stage.step()
    assert ada.seen["shown"][1] > start[1]

    stage.wait(0.3)
    ada.move = (0, 0)
    stage.wait(0.4)
    assert stage.view.places[ADA].point == pytest.approx(ada.seen["at"], abs=0.02)
    bytes_at_rest = ada.wire.bytes_up
    stage.wait(0.5)
    assert ada.wire.bytes_up - bytes_at_rest < 10  # at most a Ping


def test_a_friend_on_a_slow_link_walks_and_dashes_without_a_warp(play):
    stage, ada = play(**SLOW_LINK)
    bo = stage.join("Bo", **SLOW_LINK)

    for heading in (1, -1):
        bo.body.walk(0, heading)
        stage.wait(0.5)
        bo.dash()
        stage.wait(0.5)
    bo.body.walk(0, 0)
    stage.wait(0.8)

    (drawn,) = [player for player in ada.seen["players"] if player["name"] == "Bo"]
    assert (drawn["x"], drawn["y"]) == pytest.approx(bo.body.position, abs=0.05)
    assert 0.1 < ada.seen["largest_jump"] < 0.5


@pytest.mark.parametrize(("units", "warps"), [(2, False), (8, True)])
def test_a_small_gap_is_closed_smoothly_and_a_large_one_counts_as_a_warp(play, units, warps):
    stage, ada = play()
    bo = stage.join("Bo")
    stage.wait(0.2)

    bo.body.place(0.5, 0.5 + units)
    stage.wait(0.4)

    assert ada.seen["largest_jump"] > 0.35
    assert ada.run_js("session.playback.warps > 0") == warps


def test_simultaneous_hooks_keep_their_own_predictions_across_the_wrap(play):
    _, ada = play("hook", "hook", fire_count=4093, **SLOW_LINK)
    born, adopted = {}, {}

    for tick in range(150):
        ada.press(*["spark1", "spark2"] * (tick < 110))
        for projectile, spawn_id, entity in ada.seen["projectiles"]:
            born.setdefault(projectile, (spawn_id, entity))
            adopted[projectile] = (spawn_id, entity)

    fired = [(shot.spawn_id, shot.entity) for _, shot in ada.heard(SparkFired)]
    assert list(born.values()) == [(spawn_id, 0) for spawn_id, _ in fired]
    assert list(adopted.values()) == fired
    assert [spawn_id >> 4 & 0xFFF for spawn_id, _ in fired[:8:2]] == [4094, 4095, 0, 1]


def test_mashing_four_sockets_across_a_stall_leaves_nothing_doubled_or_stuck(play):
    stage, ada = play("hook", "beam", "vortex", "wisp", **SLOW_LINK)

    for tick in range(170):
        ada.wire.stalled = 40 <= tick < 110
        ada.press(*ALL_SOCKETS)
    stage.wait(1)

    fired = [shot.spawn_id for _, shot in ada.heard(SparkFired)]
    hooks_shown = sum(cue["type"] == "spark" and cue["spark"] == "hook" for cue in ada.cues)
    hooks_fired = sum(spawn_id >> 16 & 3 == 0 for spawn_id in fired)
    assert len(fired) == len(set(fired))
    assert 3 < hooks_fired < hooks_shown  # the stall bunched some presses, which were refused
    assert ada.seen["projectiles"] == []
    assert ada.seen["waits_ms"] == [0, 0, 0, 0]
    ada.press(*ALL_SOCKETS)
    stage.until(lambda: len(ada.heard(SparkFired)) == len(fired) + 4, within_s=1)


def test_a_snap_during_a_windup_does_not_move_its_resolve_tick(play):
    stage, ada = play("beam", **SLOW_LINK)

    ada.press("spark1")
    stage.wait(0.14)
    with stage.arranging() as world:
        snap(world, ADA, (-4.5, 2.5), Snap.DEPOSIT)
    stage.wait(0.6)

    ((began, windup),), ((resolved, _),) = ada.heard(WindupStarted), ada.heard(SparkFired)
    assert resolved == began + windup.ticks
    assert [(cue["x"], cue["y"]) for cue in ada.cues if cue["type"] == "spark"] == [(-4.5, 2.5)]
    ada.move = (0, 1)
    stage.until(lambda: stage.view.places[ADA].y > 2.5, within_s=1)  # its poses count again


def test_decoys_zones_and_beams_are_never_entities_of_the_clients_own(play):
    stage, ada = play("wisp", "vortex", "beam", "blast", **SLOW_LINK)

    ada.wire.stalled = True
    ada.press(*ALL_SOCKETS)
    for _ in range(20):
        stage.step()
        assert ada.seen["effects"] == []
    assert all(ada.seen["waits_ms"])
    ada.wire.stalled = False
    stage.wait(0.8)

    assert {effect["id"] for effect in ada.seen["effects"]} == set(stage.view.effects)
    shown = sorted(cue["spark"] for cue in ada.cues if cue["type"] == "spark")
    assert (len(stage.view.effects), shown) == (2, ["beam", "blast", "vortex", "wisp"])


def test_neither_blink_nor_a_predicted_projectile_passes_a_one_cell_wall(play):
    stage, ada = play("hook", "blink", **SLOW_LINK)
    build_wall(stage, x=3)
    flight = []

    ada.press("spark1")
    for _ in range(30):
        stage.step()
        flight += [effect["x"] for effect in ada.seen["effects"]]
    ada.press("spark2")
    stage.wait(0.4)

    assert 2.5 < max(flight) <= 3
    assert ada.seen["at"][0] == pytest.approx(3 - stage.content.player.radius, abs=0.01)


@pytest.mark.parametrize("blink_ticks", [0, 3])
def test_blink_yields_to_a_dash_that_starts_with_it_or_during_it(play, blink_ticks):
    stage, ada = play("blink")
    frame, (x, y) = stage.content.frames["harpooner"], ada.seen["at"]

    for _ in range(blink_ticks):
        ada.press("spark1")
    blinked_to = ada.seen["at"][0]
    ada.move = (0, 1)
    ada.press("spark1", "dash")
    ada.move = (0, 0)
    stage.wait(0.4)

    assert (blinked_to > x) == bool(blink_ticks)
    assert ada.seen["at"] == pytest.approx([blinked_to, y + frame.dash_speed * frame.dash_s])


def test_an_empty_socket_is_refused_in_words(play):
    _, ada = play("hook")

    ada.press("spark2")

    assert (ada.refusals, ada.seen["waits_ms"][1]) == ([Reason.EmptySocket.words], 0)


@pytest.mark.parametrize(("y", "passes"), [(0.05, True), (0.95, True), (1.05, False)])
def test_walking_straight_at_a_doorway_slips_round_its_corner(play, y, passes):
    stage, ada = play()
    build_wall(stage, x=3, ys=(-2, -1, 1, 2))
    ada.run_js(f"session.body.place({{ x: 1.5, y: {y} }})")

    ada.move = (1, 0)
    stage.wait(1)

    assert (ada.seen["at"][0] > 4) == passes
    assert passes or ada.seen["at"][1] == y


def test_a_body_under_a_new_wall_is_eased_out(play):
    stage, ada = play()
    start = ada.seen["at"]

    build_wall(stage, x=0)

    assert abs(ada.seen["at"][0] - 0.5) > 0.5 + stage.content.player.radius
    assert math.dist(ada.seen["at"], start) <= 1.001


def test_the_tide_carries_a_player_home_and_the_next_land_can_be_walked_on(play):
    stage, ada = play()
    (land,) = stage.view.lands.values()
    closes_at = Tide(SEED, stage.content.tide, stage.view.tide).evaluate(stage.utc).next_boundary
    ada.move = (1, 0)
    ada.run_js("session.body.place({ x: 15, y: 0.5 })")
    stage.until(lambda: stage.view.places[ADA].docking)

    stage.utc = closes_at
    stage.until(lambda: ada.seen["lands"] == [f"leaving {land.layout.cycle}"])
    assert (ada.seen["at"][0] < 14, ada.seen["enemies"]) == (True, 0)
    stage.wait(0.6)
    assert ada.seen["at"][0] < 14  # the causeway has gone

    stage.utc = closes_at + stage.content.tide.gap_s
    stage.until(lambda: stage.view.places[ADA].docking)
    assert ada.seen["lands"] == [f"docked {land.layout.cycle + 1}"]


def test_a_held_strike_keeps_its_rhythm_though_each_is_rejected(run_js):
    ada = SteppedBrowser(run_js)
    host = ScriptedHost(ada, shipped_document(), {"map": ["..."], "at": [1.5, 0.5]})
    ada.held = ["strike"]

    for _ in range(30):
        host.step()
        host.reject(len(host.commands))

    assert len(host.commands) == 2
