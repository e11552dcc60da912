"""The body that the client moves for itself."""

import math

import pytest

from driftlands.client import NoPath, Reason, Route
from driftlands.rules.building import erect
from driftlands.rules.movement import fits
from driftlands.world.entries import Structure
from driftlands.world.outcomes import DamageAbsorbed
from tests.support.scenes import Scene
from tests.support.stage import Stage
from transport.codec import encode_outcome


def hosts_view(stage, client):
    return pytest.approx(stage.view.places[client.player_id.hex()].point, abs=1e-4)


def build(stage, kind, *cells):
    with stage.arranging() as world:
        for cell in cells:
            erect(world, Structure(len(world.structures) + 1, kind, *cell, 1, 1))


def test_walking_speeds_up_to_the_frames_speed_in_any_direction():
    stage = Stage()
    ada = stage.join()
    ada.body.walk(3, 3)
    stage.step()
    assert math.hypot(*ada.body.velocity) == pytest.approx(ada.body.frame.acceleration / 50)
    stage.wait(0.3)
    start = ada.body.position
    stage.wait(0.5)
    assert math.dist(start, ada.body.position) == pytest.approx(ada.body.frame.speed / 2)
    assert ada.body.position == hosts_view(stage, ada)


def test_a_body_at_rest_sends_only_pings_and_a_moving_one_stays_in_budget():
    stage = Stage()
    ada = stage.join()
    wire = stage.wire_of(ada)
    stage.step()
    wire.bytes_up = 0
    stage.wait(2)
    assert wire.bytes_up == 2 * 7
    ada.body.walk(1, 0)
    stage.wait(1)
    assert 1000 < wire.bytes_up < 2000


def test_the_sea_stops_a_walk_and_a_dash():
    stage = Stage()
    ada = stage.join()
    ada.body.walk(0.6, 0.8)
    stage.wait(5)
    assert stage.answer(ada.dash()).accepted
    stage.wait(1)
    assert fits(stage.view.ground.walkable, *ada.body.position, stage.content.player.radius)
    assert ada.body.snaps == 0


def test_a_dash_revokes_a_windup_and_the_strike_is_ready_again():
    stage = Stage()
    ada = stage.join()
    swing = ada.strike()
    assert ada.strike().reason is Reason.OnCooldown
    stage.step(2)
    assert stage.answer(ada.dash()).accepted
    assert swing.reason is Reason.Revoked
    assert stage.answer(ada.strike()).accepted
    assert ada.dash().reason is Reason.OnCooldown


def test_strikes_and_dashes_at_the_predicted_rate_are_all_accepted_under_jitter():
    stage = Stage()
    ada = stage.join(rtt_ms=180, jitter_ms=60)
    for verb in (ada.strike, ada.dash):
        sent = []
        for _ in range(400):
            sent += [ticket for ticket in [verb()] if ticket.seq]
            stage.step()
        stage.wait(1)
        assert len(sent) >= 8
        assert all(ticket.accepted for ticket in sent)


def test_a_hit_pushes_its_victim_alone():
    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    for client in (ada, bo):
        client.receive(encode_outcome(0, DamageAbsorbed(ada.player_id, 9, 1, 2, 0)), stage.now_s)
    stage.wait(0.5)
    assert ada.body.position == pytest.approx((2.5, 0.5))
    assert bo.body.position == (0.5, 0.5)


def test_a_snap_is_obeyed_and_later_poses_count():
    stage = Stage()
    ada = stage.join(rtt_ms=100)
    node = ada.mirror.nodes()[0]
    stage.until(Route(ada, node.position, 1).steer)
    stage.utc = ada.mirror.tide.evaluate(ada.mirror.t).sockets[node.socket].changes_at
    stage.until(lambda: ada.body.snaps)
    assert math.dist(ada.body.position, stage.content.home.sockets[node.socket].deposit) < 0.2
    stage.until(Route(ada, (0.5, 0.5), 0.2).steer)
    stage.wait(0.5)
    assert ada.body.position == hosts_view(stage, ada)


def test_a_body_under_a_new_wall_eases_out_but_stays_on_a_floor():
    stage = Stage()
    ada = stage.join()
    ada.body.place(3.4, 3.5)
    build(stage, "floor", (3, 3))
    stage.wait(0.2)
    assert ada.body.position == (3.4, 3.5)

    ada.body.place(5.4, 3.5)
    build(stage, "wall", (5, 3))
    stage.step()
    assert 5.2 < ada.body.x < 5.4
    stage.wait(0.5)
    assert fits(stage.view.ground.walkable, *ada.body.position, stage.content.player.radius)
    assert ada.body.position == pytest.approx((4.6, 3.5), abs=0.1)


def test_a_body_with_one_foot_on_a_causeway_that_leaves_can_still_walk():
    scene = Scene()
    shore_x = scene.content.home.sockets[0].position[0]
    ada = scene.join(at=(shore_x - 0.05, 0.5))
    scene.close_land()
    ada.body.walk(-1, 0)
    scene.wait(1)
    assert not ada.body.snaps
    assert ada.body.x < shore_x - 2


def test_a_route_goes_round_what_is_built_across_it_and_through_doors():
    stage = Stage()
    ada = stage.join()
    route = Route(ada, (6.5, 0.5), 0.1)
    route.steer()
    build(stage, "wall", (5, -1), (5, 0), (5, 1), (6, -1), (6, 1), (7, -1), (7, 1))
    build(stage, "door", (7, 0))
    stage.until(route.steer)
    assert [each.kind for each in ada.mirror.structures() if each.open] == ["door"]


def test_there_is_no_route_out_to_sea():
    ada = Stage().join()
    with pytest.raises(NoPath, match="no way to walk"):
        Route(ada, (0, 100), 1).steer()


@pytest.mark.parametrize("steer", ["walk", "aim_at"])
def test_steering_must_be_finite(steer):
    with pytest.raises(ValueError, match="finite"):
        getattr(Stage().join().body, steer)(math.nan, 0)
