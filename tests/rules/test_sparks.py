import math
from itertools import pairwise

import pytest

from driftlands.content.overlays import merge
from driftlands.world import commands as c
from driftlands.world import outcomes as o
from driftlands.world.journal import Combat
from driftlands.world.reasons import Reason
from driftlands.world.rows import LoadoutRow, Phase
from tests.support.scenes import Scene, pinned

SPARKS = {
    "hook": {"windup_s": 0.1, "range": 9, "damage": 12, "speed": 20, "reel_speed": 6, "leash": 12}
    | {"duration_s": 4, "cooldown_s": 3},
    "vortex": {"range": 6, "radius": 3, "damage": 2, "pull_speed": 4, "cooldown_s": 10},
    "brine": {"range": 6, "radius": 2, "damage": 6, "duration_s": 3, "period_s": 0.5},
    "wisp": {"range": 5, "radius": 7, "duration_s": 5},
    "blast": {"range": 3, "damage": 20, "arc_deg": 80, "cooldown_s": 4},
    "beam": {"range": 10, "damage": 24, "radius": 0.3, "cooldown_s": 5},
}
HERE = (40.5, 0.5)


def armed(spark, *enemies, rock=(), sparks=None, **overlays):
    """Ada, on the land, with that Spark in socket 0."""
    content = pinned(sparks=merge(SPARKS, sparks or {}, ("sparks",), []), **overlays)
    scene = Scene(content, enemies=enemies, rock=rock)
    ada = scene.join()
    scene.accepted(ada.socket(0, spark))
    scene.put(ada, *HERE)
    return scene, ada


def hurt(scene):
    """The damage that each enemy has taken."""
    kinds = scene.content.enemies
    return [kinds[enemy.kind].hp - enemy.hp for enemy in scene.view.enemies.values()]


def hooked(kind="husk", **overlays):
    scene, ada = armed("hook", (kind, 48, 0), **overlays)
    scene.accepted(ada.fire(0, at=scene.enemy_at))
    scene.until(lambda: any(hurt(scene)))
    return scene, ada


def test_a_press_that_cannot_fire_is_rejected_with_its_reason():
    scene, ada = armed(None)
    assert scene.refusal(ada.submit(c.FireSpark(0, 1))) == Reason.EmptySocket
    for nonsense in (c.FireSpark(4, 1), c.FireSpark(1, 4096), c.SocketSpark(4, 0)):
        assert scene.refusal(ada.submit(nonsense)) == Reason.Invalid
    assert scene.refusal(ada.socket(0, "beam")) == Reason.NotAtHome
    assert scene.refusal(ada.choose_frame("bathynaut")) == Reason.NotAtHome
    first, second = ada.submit(c.FireSpark(1, 1)), ada.submit(c.FireSpark(1, 2))
    scene.accepted(first)
    assert second.reason == Reason.WindingUp
    assert scene.refusal(ada.submit(c.FireSpark(1, 3))) == Reason.OnCooldown
    scene.wound(ada, 0)
    assert scene.refusal(ada.submit(c.FireSpark(2, 1))) == Reason.ActorDead


def test_a_caster_downed_in_the_windup_fires_nothing_and_their_client_forgets_the_press():
    scene, ada = armed("hook")
    ticket = ada.fire(0)
    scene.step()
    scene.wound(ada, 0)
    assert scene.refusal(ticket) == Reason.ActorDead
    assert (scene.view.effects, ada.sparks.projectiles, ada.sparks.cooldown_s(0)) == ({}, {}, 0)


def test_a_cooldown_outlasts_a_change_of_spark_a_rejoin_and_a_restart():
    scene = Scene()
    ada = scene.join()
    scene.accepted(ada.submit(c.FireSpark(1, 7)))
    scene.accepted(ada.socket(1, "beam"))
    scene.restart()
    scene.rejoin(ada)
    assert (ada.sparks.name(1), ada.sparks.fire_counts[1]) == ("beam", 7)
    assert scene.refusal(ada.submit(c.FireSpark(1, 8))) == Reason.OnCooldown


def test_a_frame_brings_its_sparks_and_stays_whatever_is_socketed_but_never_heals():
    scene = Scene(pinned(frames={"bathynaut": {"hp": 140}}, player={"home_heal_hp": 0}))
    ada = scene.join()
    scene.accepted(ada.choose_frame("bathynaut"))
    assert tuple(map(ada.sparks.name, range(4))) == scene.content.frames["bathynaut"].sparks
    for socket, spark in enumerate(scene.content.frames["harpooner"].sparks):
        scene.accepted(ada.socket(socket, spark))
    seen = scene.join("Bo").mirror.player(ada.player_id)
    assert (seen.frame, seen.hp) == ("bathynaut", 100)
    scene.wound(ada, 140)
    scene.accepted(ada.choose_frame("harpooner"))
    assert scene.vitals(ada).hp == 100


def test_a_snap_in_the_windup_moves_the_shot_but_not_its_tick():
    scene, ada = armed("hook", sparks={"hook": {"windup_s": 0.5}})
    ticket = ada.submit(c.FireSpark(0, 4095))
    scene.step(10)
    scene.close_land()
    scene.accepted(ticket)
    (began,), (fired,) = scene.events(ada, o.WindupStarted), scene.events(ada, o.SparkFired)
    assert fired.tick == began.tick + 25
    assert (fired.what.x, fired.what.y) == scene.content.home.sockets[0].deposit


def test_a_spawn_id_is_the_slot_the_socket_and_the_fire_count():
    scene = Scene()
    _, bo = scene.join("Ada"), scene.join("Bo")
    scene.accepted(bo.submit(c.FireSpark(2, 0xABC)))
    assert scene.heard(bo, o.SparkFired)[0].spawn_id == 0b01_10 << 16 | 0xABC0


@pytest.mark.parametrize("speed", [20, 180])
@pytest.mark.parametrize(("rock", "damage"), [([], 12), ([(45, 0)], 0)], ids=["open", "wall"])
def test_a_projectile_tunnels_through_neither_an_enemy_nor_a_one_cell_wall(speed, rock, damage):
    line = ("dummy", 46, 0), ("dummy", 47, 0)
    scene, ada = armed("hook", *line, rock=rock, sparks={"hook": {"speed": speed}})
    scene.accepted(ada.fire(0, at=scene.enemy_at))
    (shot,), xs = scene.view.effects, []
    while shot in scene.view.bodies:
        xs.append(scene.view.bodies[shot].x)
        scene.step()
    assert hurt(scene) == [damage, 0]
    assert max(xs) <= (45 if rock else 46.5)


@pytest.mark.parametrize("spark", ["hook", "beam", "blast"])
def test_a_wall_shields_even_an_enemy_wide_enough_to_reach_through_it(spark):
    wide = {"dummy": {"radius": 3}}
    scene, ada = armed(spark, ("dummy", 46, 0), rock=[(45, 0)], enemies=wide)
    scene.accepted(ada.fire(0, at=scene.enemy_at))
    scene.wait(1)
    assert hurt(scene) == [0]


def test_the_reel_brings_a_live_husk_to_a_caster_who_is_moving():
    scene, ada = hooked()
    ada.body.walk(0, 0.4)
    scene.until(lambda: not scene.view.effects, within_s=2)
    assert math.dist(scene.enemy_at, ada.body.position) < 2.1
    assert scene.enemy_at[1] > 1.5


@pytest.mark.parametrize("by", ["the leash", "leaving", "going down"])
def test_the_reel_is_released(by):
    scene, ada = hooked()
    scene.step(5)
    assert [hook.reeling for hook in scene.view.effects.values()] == [scene.enemy.id]
    if by == "the leash":
        scene.put(ada, 34, 0.5)
    elif by == "leaving":
        scene.drop(ada)
    else:
        scene.wound(ada, 0)
    scene.step(2)
    assert not scene.view.effects
    assert scene.enemy_at[0] > 47


@pytest.mark.parametrize("spark", ["hook", "vortex", "blast"])
def test_nothing_moves_a_boss(spark):
    still = {"leviathan": {"speed": 0, "attacks": []}}
    scene, ada = armed(spark, ("leviathan", 44, 0), enemies=still)
    scene.accepted(ada.fire(0, at=(43, 0.5)))
    scene.wait(2)
    assert any(hurt(scene))
    assert scene.enemy_at == (44.5, 0.5)


def test_a_vortex_pulls_inward_those_within_it():
    scene, ada = armed("vortex", ("dummy", 44, 2), ("dummy", 44, -6))
    scene.accepted(ada.fire(0, at=(44.5, 0.5)))
    scene.wait(1)
    assert [each.position for each in ada.mirror.enemies()] == [(44.5, 0.5), (44.5, -5.5)]


def test_a_zone_hurts_only_enemies_on_its_period_and_credits_a_caster_who_has_left():
    scene, ada = armed("brine", ("dummy", 44, 0), ("dummy", 50, 0))
    bo = scene.join("Bo", at=(44.5, 1.5))
    scene.accepted(ada.fire(0, at=(44.5, 0.5)))
    scene.drop(ada)
    scene.wait(1)
    scene.jump_to(scene.view.t + 60)  # a stall must not bank pulses
    scene.until(lambda: not scene.view.effects)
    pulses = [event.tick for event in scene.events(bo, o.ZonePulsed)]
    assert [later - earlier for earlier, later in pairwise(pulses)] == [25] * 5
    assert (hurt(scene), scene.vitals(bo).hp) == ([36, 0], 100)
    assert {hit.player for hit in scene.logged(Combat)} == {ada.player_id.hex()}


@pytest.mark.parametrize("spark", ["brine", "wisp", "hook"])
def test_what_was_cast_on_a_land_ends_with_it(spark):
    scene, ada = armed(spark)
    scene.accepted(ada.fire(0))
    assert scene.view.effects
    scene.close_land()
    assert not scene.view.effects
    scene.assert_mirrors_the_host(ada)


def test_a_zone_cast_over_the_sea_belongs_to_the_casters_land():
    scene, ada = armed("brine", tide={"sockets": 3, "gap_s": 300}, sparks={"brine": {"range": 20}})
    scene.put(ada, 21.5, -11.5)
    scene.accepted(ada.fire(0, at=(10, -20)))
    assert scene.view.ground.region_at(10, -20) == 2
    assert [zone.region for zone in scene.view.effects.values()] == [0]


def test_a_decoy_draws_an_enemy_off_a_nearer_player_until_it_fades():
    scene, ada = armed("wisp", ("husk", 44, 0))
    scene.accepted(ada.fire(0, at=(44.5, 3.5)))
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    assert math.dist(scene.enemy.mark, (44.5, 3.5)) < 1
    scene.until(lambda: not scene.view.effects)
    assert scene.vitals(ada).hp == 100
    scene.until(lambda: scene.vitals(ada).hp < 100)


@pytest.mark.parametrize(
    ("spark", "damage"), [("blast", [20, 20, 0, 0, 0]), ("beam", [24, 0, 24, 0, 0])]
)
def test_a_cone_hits_its_arc_and_a_beam_its_line_with_no_entity(spark, damage):
    spots = (42, 0), (43, 2), (49, 0), (53, 0), (38, 0)
    scene, ada = armed(spark, *(("dummy", *spot) for spot in spots))
    scene.accepted(ada.fire(0, at=(50, 0.5)))
    assert hurt(scene) == damage
    assert (scene.heard(ada, o.SparkFired)[0].entity, scene.view.effects) == (0, {})


@pytest.mark.parametrize(("assist_deg", "damage"), [(0, 0), (20, 24)])
def test_aim_is_manual_unless_a_spark_has_an_assist_cone(assist_deg, damage):
    scene, ada = armed("beam", ("dummy", 48, 2), sparks={"beam": {"assist_deg": assist_deg}})
    scene.accepted(ada.fire(0, at=(50, 0.5)))
    assert hurt(scene) == [damage]


def test_one_band_folds_against_four_sparks_and_is_never_stale():
    band = {"damage": 1.5, "range": 2, "cooldown": 0.5, "speed": 1.5, "assist_deg": 3}
    frame = {"band": band, "sparks": ["hook", "vortex", "blast", "beam"]}
    scene, ada = armed(
        "hook",
        ("dummy", 58, 0),
        frames={"harpooner": frame},
        items={"driftwood_spear": {"gear": {"power": 1}}},
        gear={"traits": {"farsighted": {"band": {"range": 1.5}}}},
    )

    def sockets():
        row = ada.mirror.rows[LoadoutRow][ada.player_id]
        return [(s.damage, s.range, s.cooldown_ticks, s.speed, s.assist_deg) for s in row.sockets]

    assert sockets() == [
        (18, 18, 75, 30, 3),
        (3, 12, 250, 0, 3),
        (30, 6, 100, 0, 3),
        (36, 20, 125, 0, 3),
    ]
    ticket = ada.fire(3, at=scene.enemy_at)
    scene.give_gear(ada, "driftwood_spear", "farsighted", worn=True)
    assert [each[:2] for each in sockets()] == [(36, 27), (6, 18), (60, 9), (72, 30)]
    scene.accepted(ticket)
    assert hurt(scene) == [72], "the spear went on during the windup"
