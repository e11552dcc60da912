from itertools import count

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from driftlands.world import commands as c
from driftlands.world.journal import Combat
from driftlands.world.outcomes import DamageAbsorbed, SwingLanded, WindupStarted
from driftlands.world.reasons import Reason
from driftlands.world.rows import Phase
from tests.support.scenes import Scene, pinned


def east(swing=1):
    return c.StrikeResolve(swing, 1, 0, c.Target.HOSTILE, 0)


def duel(kind="dummy", **overlays):
    scene = Scene(pinned(**overlays), enemies=[(kind, 40, 0)])
    return scene, scene.join(at=(39, 0.5))


def test_a_strike_lands_when_its_windup_ends_and_knocks_its_victim_back():
    scene, ada = duel()
    scene.accepted(ada.strike(at=scene.enemy_at))
    (began,), (landed,) = scene.events(ada, WindupStarted), scene.events(ada, SwingLanded)
    assert landed.tick - began.tick == began.what.ticks == 5
    assert (landed.what.victim, landed.what.damage, scene.enemy.hp) == (scene.enemy.id, 10, 490)
    scene.wait(1)
    assert scene.enemy_at == pytest.approx((40.5 + scene.content.player.strike.knockback, 0.5))


def test_the_log_leaves_out_overkill():
    scene, ada = duel(enemies={"dummy": {"hp": 3}})
    scene.accepted(ada.strike(at=scene.enemy_at))
    logged = [(each.kind, each.amount, each.land, each.enemy_id) for each in scene.logged(Combat)]
    where = scene.view.lands[0].layout.template, scene.enemy.id
    assert logged == [("hit", 3, *where), ("kill", 0, *where)]


def test_a_strike_resolves_against_where_everyone_is_by_then():
    scene, ada = duel()
    ticket = ada.submit(east())
    scene.step(2)
    scene.put(ada, 35, 0.5)
    scene.accepted(ticket)
    assert scene.enemy.hp == 500


def test_a_strike_misses_what_is_behind_it_or_behind_rock_and_never_hurts_a_friend():
    scene = Scene(enemies=[("dummy", 40, 0)], rock=[(39, 0)])
    ada = scene.join(at=(38.5, 0.5))
    scene.accepted(ada.submit(east()))
    scene.wait(0.4)
    bo = scene.join("Bo", at=(43, 0.5))
    scene.put(ada, 42, 0.5)
    scene.accepted(ada.submit(east()))
    assert (scene.enemy.hp, scene.vitals(bo).hp) == (500, 100)


def test_a_dash_withdraws_a_swing_that_is_winding_up():
    scene, ada = duel()
    swing = ada.strike(at=scene.enemy_at)
    scene.step(2)
    assert scene.refusal(ada.submit(c.StrikeRevoke(99))) == Reason.NothingToCancel
    scene.accepted(ada.dash())
    scene.wait(0.2)
    assert (swing.reason, scene.enemy.hp) == (Reason.Revoked, 500)
    assert scene.refusal(ada.submit(c.StrikeRevoke(1))) == Reason.NothingToCancel


def test_a_player_has_one_swing_pending():
    scene, ada = duel()
    first, second = ada.submit(east(1)), ada.submit(east(2))
    scene.accepted(first)
    assert second.reason == Reason.WindingUp
    assert scene.refusal(ada.submit(east(3))) == Reason.OnCooldown


@pytest.mark.parametrize(
    "command", [east, c.DashStarted, lambda n: c.FireSpark(3, n)], ids=["strike", "dash", "Spark"]
)
def test_pressing_on_every_tick_is_no_faster_than_the_cooldown(command):
    scene, ada = duel(
        frames={"harpooner": {"dash_cooldown_s": 0.4}}, sparks={"blink": {"cooldown_s": 0.4}}
    )
    tickets, presses = [], count(1)
    scene.before_step.append(lambda _: tickets.append(ada.submit(command(next(presses)))))
    scene.wait(10.2)
    assert sum(ticket.accepted for ticket in tickets) == 26  # at 0, and by 0.4, 0.8 ... 10 s


def test_swings_sent_at_the_full_rate_all_land_despite_jitter():
    scene = Scene()
    ada = scene.join(rtt_ms=180, jitter_ms=80)
    tickets = []
    for swing in range(25):
        tickets.append(ada.submit(east(swing)))
        scene.wait(0.4)
    assert all(scene.answer(ticket).accepted for ticket in tickets)


def test_a_swing_begun_on_a_land_that_then_leaves_is_rejected():
    scene, ada = duel()
    ticket = ada.submit(east())
    scene.step()
    scene.close_land()
    assert scene.refusal(ticket) == Reason.LandGone


def test_a_windup_too_far_ahead_is_rejected():
    scene, ada = duel()
    # The config's checks forbid such content, so the limit is lowered under a running world.
    world = scene.actors.commit._world
    netcode = replace(world.content.netcode, max_resolve_ahead_ticks=4)
    world.content = replace(world.content, netcode=netcode)
    assert scene.refusal(ada.submit(east())) == Reason.TooFarAhead


@pytest.mark.parametrize(("pause_s", "staggers"), [(0.4, True), (2, False)])
def test_quick_hits_fill_the_stagger_meter_and_slow_ones_do_not(pause_s, staggers):
    scene, ada = duel(enemies={"dummy": {"stagger_meter": 20, "immovable": True}})
    for swing in range(3):
        scene.accepted(ada.submit(east(swing)))
        scene.wait(pause_s)
    assert [hit.staggered for hit in scene.heard(ada, SwingLanded)] == [False, False, staggers]


@pytest.mark.parametrize("interruptible", [True, False])
def test_a_full_meter_breaks_only_an_interruptible_telegraph(interruptible):
    slam = to_builtins(pinned().enemies["husk"].attacks[0]) | {"interruptible": interruptible}
    scene, ada = duel("husk", enemies={"husk": {"stagger_meter": 10, "attacks": [slam]}})
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    scene.accepted(ada.submit(east()))
    assert scene.enemy.phase is (Phase.STAGGERED if interruptible else Phase.TELEGRAPH)
    scene.wait(slam["telegraph_s"])
    assert bool(scene.heard(ada, DamageAbsorbed)) != interruptible
    scene.until(lambda: scene.enemy.phase is Phase.CHASE)


def test_a_lethal_hit_leaves_a_corpse_that_cannot_be_hit_and_then_goes():
    scene, ada = duel(enemies={"dummy": {"hp": 10}})
    for swing in range(2):
        scene.accepted(ada.submit(east(swing)))
        scene.wait(0.4)
    assert [hit.lethal for hit in scene.heard(ada, SwingLanded)] == [True]
    assert scene.enemy.phase is Phase.DEAD
    scene.until(lambda: not scene.view.enemies)
    scene.assert_mirrors_the_host(ada)
