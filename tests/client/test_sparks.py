"""What the client predicts of its own Sparks, against the real host."""

import itertools
from collections import Counter

import pytest

from driftlands.client import Reason
from driftlands.rules.building import erect
from driftlands.rules.presence import snap
from driftlands.world.commands import FireSpark, SocketSpark
from driftlands.world.entries import Structure
from driftlands.world.outcomes import Snap, SparkFired, WindupStarted
from driftlands.world.rows import EffectRow
from tests.support.stage import Stage, content_with

SLOW = {"rtt_ms": 180, "jitter_ms": 30}
EAST, SOUTH = (9, 0.5), (0.5, 9)


def armed(stage, *sparks, **link):
    client = stage.join(**link)
    for socket, spark in enumerate(sparks):
        stage.answer(client.socket(socket, spark))
    return client


def outcomes(client, kind):
    return [event for event in client.take_events() if isinstance(event.what, kind)]


@pytest.mark.parametrize("first_count", [0, 4093])
def test_simultaneous_hooks_keep_their_own_predictions(first_count):
    stage = Stage(content_with(sparks={"hook": {"cooldown_s": 1}}))
    ada = armed(stage, "hook", "hook", **SLOW)
    ada.sparks.fire_counts[:2] = first_count, first_count
    counts = []
    for _ in range(5):
        stage.until(lambda: not ada.sparks.cooldown_s(0) and not ada.sparks.cooldown_s(1))
        tickets = [ada.fire(0, EAST), ada.fire(1)]
        stage.until(lambda: len(ada.sparks.projectiles) == 2)
        predicted = list(ada.sparks.projectiles.values())
        assert [shot.entity for shot in predicted] == [0, 0]

        assert all(stage.answer(ticket).accepted for ticket in tickets)
        fired = [event.what for event in outcomes(ada, SparkFired)]
        assert [shot.spawn_id >> 16 & 3 for shot in fired] == [0, 1]
        for mine, hosts in zip(predicted, fired, strict=True):
            assert ada.sparks.projectiles[hosts.spawn_id] is mine
            assert mine.entity == hosts.entity != 0
        counts.append(fired[0].spawn_id >> 4 & 0xFFF)
        stage.until(lambda: not ada.sparks.projectiles)
    assert counts == [(first_count + press) % 4096 for press in range(1, 6)]


def test_an_adopted_projectile_closes_on_the_hosts_without_a_jump():
    stage = Stage()
    ada = armed(stage, "hook", **SLOW)
    ada.fire(0, EAST)
    (shot,) = stage.until(lambda: list(ada.sparks.projectiles.values()))
    path = [shot.position[0]]
    while ada.sparks.projectiles:
        stage.step()
        path.append(shot.position[0])
    assert shot.gap[0] > 2
    assert shot.gap_share == 0
    assert max(abs(after - before) for before, after in itertools.pairwise(path)) < shot.gap[0] / 2


@pytest.mark.parametrize("stall_s", [0, 0.5, 4])
def test_mashing_four_sockets_on_a_bad_link_leaves_nothing_doubled_or_stuck(stall_s):
    stage = Stage(content_with(sparks={"hook": {"cooldown_s": 0.6}}))
    ada = armed(stage, "hook", "hook", "beam", "brine", **SLOW)
    wire, tickets, fired = stage.wire_of(ada), [], []
    for tick in range(600):
        wire.stalled = 140 <= tick < 140 + stall_s * 50
        tickets += [ticket for socket in range(4) if (ticket := ada.fire(socket, EAST)).seq]
        stage.step()
        fired += outcomes(ada, SparkFired)
    stage.wait(10)
    fired += outcomes(ada, SparkFired)

    assert all(ticket.answered for ticket in tickets)
    accepted = [ticket.command for ticket in tickets if ticket.accepted]
    shots = [FireSpark(e.what.spawn_id >> 16 & 3, e.what.spawn_id >> 4 & 0xFFF) for e in fired]
    assert Counter(shots) == Counter(set(accepted))
    hooks = [event.tick for event in fired if event.what.spawn_id >> 16 & 3 == 0]
    assert (12 - stall_s) / 0.6 * 0.85 < len(hooks) <= 12 / 0.6 + 1
    assert (len(accepted) < len(tickets)) == (stall_s == 4)
    assert not ada.sparks.projectiles
    assert all(stage.answer(ada.fire(socket)).accepted for socket in range(4))


def test_a_rejected_shot_is_taken_back_and_costs_no_cooldown():
    stage = Stage()
    ada = armed(stage, "hook", **SLOW)
    ada.submit(SocketSpark(0, 0xFFFF))
    ticket = ada.fire(0, EAST)
    stage.until(lambda: ada.sparks.projectiles)
    assert ada.sparks.cooldown_s(0) > 0

    assert stage.answer(ticket).reason is Reason.EmptySocket
    assert not ada.sparks.projectiles
    assert ada.sparks.cooldown_s(0) == 0


def test_a_hopeless_press_is_refused_without_being_sent():
    stage = Stage()
    ada = armed(stage, "hook", None)
    ada.fire(0)
    refused = [ada.fire(0), ada.fire(1)]
    assert [(t.seq, t.reason) for t in refused] == [(0, Reason.OnCooldown), (0, Reason.EmptySocket)]


def test_the_hosts_cooldown_outlives_a_reconnection_and_no_prediction_does():
    stage = Stage()
    ada = armed(stage, "hook", **SLOW)
    ticket = ada.fire(0, EAST)
    stage.until(lambda: ada.sparks.projectiles and stage.view.effects)
    stage.drop(ada)
    assert ticket.lost
    assert not ada.sparks.projectiles

    stage.rejoin(ada)
    assert ada.sparks.cooldown_s(0) > 2
    stage.until(lambda: not ada.sparks.cooldown_s(0))
    assert stage.answer(ada.fire(0)).accepted
    assert ada.sparks.fire_counts[0] == 2


def test_a_snap_during_a_windup_does_not_move_its_resolve_tick():
    stage = Stage(content_with(sparks={"hook": {"windup_s": 0.8}}))
    ada = armed(stage, "hook", **SLOW)
    ticket = ada.fire(0, EAST)
    (windup,) = stage.until(lambda: outcomes(ada, WindupStarted))
    with stage.arranging() as world:
        snap(world, ada.player_id.hex(), (3.5, 3.5), Snap.DEPOSIT)
    stage.until(lambda: ada.body.snaps)
    assert ada.sparks.winding_up(0)

    stage.answer(ticket)
    (fired,) = outcomes(ada, SparkFired)
    assert fired.tick == windup.tick + windup.what.ticks
    assert (fired.what.x, fired.what.y) == (3.5, 3.5)
    assert [shot.entity for shot in ada.sparks.projectiles.values()] == [fired.what.entity]


@pytest.mark.parametrize("spark", ["wisp", "vortex", "brine", "beam", "blast"])
def test_only_the_host_makes_decoys_zones_and_beams(spark):
    stage = Stage()
    ada = armed(stage, spark)
    stage.wire_of(ada).stalled = True
    spawns = dict(ada.mirror.spawns)
    ticket = ada.fire(0, SOUTH)
    stage.wait(1)
    assert ada.sparks.cooldown_s(0) > 0
    assert (ada.sparks.projectiles, ada.mirror.rows[EffectRow]) == ({}, {})
    assert ada.mirror.spawns == spawns

    stage.wire_of(ada).stalled = False
    assert stage.answer(ticket).accepted
    assert not ada.sparks.projectiles
    stage.assert_mirrors_the_host(ada)


def strides(stage, client, ticks):
    """How far the body goes east and south on each of the next ticks."""
    steps = []
    for _ in range(ticks):
        x, y = client.body.position
        stage.step()
        steps.append((round(client.body.x - x, 6), round(client.body.y - y, 6)))
    return steps


def test_blink_covers_its_range_over_several_ticks_without_waiting_for_the_host():
    stage = Stage()
    ada = armed(stage, "blink", **SLOW)
    ada.fire(0, EAST)
    eastward = [dx for dx, _ in strides(stage, ada, 30)]
    assert 0 < eastward[0] == max(eastward) < 1
    assert sum(eastward) == pytest.approx(ada.sparks.stats(0).range, abs=1e-3)


@pytest.mark.parametrize("speed", [22, 180])
def test_neither_blink_nor_a_predicted_hook_passes_a_one_cell_wall(speed):
    fast = {"speed": speed}
    stage = Stage(content_with(sparks={"blink": fast, "hook": fast}))
    ada = armed(stage, "blink", "hook", **SLOW)
    with stage.arranging() as world:
        erect(world, Structure(1, "wall", 2, 0, 1, 1))
    stage.until(ada.mirror.structures)
    ada.fire(0, EAST)
    ada.fire(1)
    (shot,) = stage.until(lambda: list(ada.sparks.projectiles.values()))
    for _ in range(40):
        stage.step()
        assert shot.position[0] <= 2 + 1e-9
    assert ada.body.x == pytest.approx(2 - stage.content.player.radius, abs=0.01)


@pytest.mark.parametrize("ticks_before_dash", [0, 3])
def test_blink_yields_to_a_dash(ticks_before_dash):
    stage = Stage(content_with(sparks={"blink": {"range": 6, "speed": 15}}))
    ada = armed(stage, "blink")
    ada.fire(0, EAST)
    assert all(dx > 0 for dx, _ in strides(stage, ada, ticks_before_dash))
    ada.body.walk(0, 1)
    ada.dash()
    ada.body.walk(0, 0)
    frame = ada.body.frame
    dash_ticks = stage.content.netcode.ticks(frame.dash_s)
    assert strides(stage, ada, dash_ticks) == [(0, frame.dash_speed / 50)] * dash_ticks
    assert ada.body.blinking
    ((dx, dy),) = strides(stage, ada, 1)
    assert (dx > 0, dy) == (True, 0)


def test_a_rejected_blink_is_undone():
    stage = Stage()
    ada = armed(stage, "blink", **SLOW)
    start = ada.body.position
    ada.submit(SocketSpark(0, 0xFFFF))
    ticket = ada.fire(0, EAST)
    stage.step(5)
    assert ada.body.x > start[0] + 1

    assert not stage.answer(ticket).accepted
    stage.wait(0.5)
    assert ada.body.position == pytest.approx(start)
