"""Cones, rings, sweeps and summons: where they hit, and that they can be dodged."""

import json
import math

import pytest

from driftlands.client.bots import fighting
from driftlands.client.bots.actions import Actions
from driftlands.config_files import check_content
from driftlands.rules.geometry import along, degrees_of
from driftlands.rules.minds.styles.base import REACTION_S, SLOW_ROUND_TRIP_S
from driftlands.world.outcomes import DamageAbsorbed
from driftlands.world.rows import Phase
from driftlands.world.wedge import Wedge
from tests.support.lairs import BESIDE_IT, LAIR, SLAM, Lair, with_keeper
from tests.support.stage import content_with

WIDE = SLAM | {"radius": 6, "telegraph_s": 1.2}
CONE = WIDE | {"style": "cone", "arc_deg": 90}
RING = WIDE | {"style": "ring", "arc_deg": 90, "inner_radius": 2, "turn_deg": 90}
SWEEP = WIDE | {"style": "sweep", "arc_deg": 180, "beam_deg": 10, "attack_s": 1}
SUMMON = SLAM | {"style": "summon", "summons": "dummy", "count": 3, "radius": 1.5}


def hits(attack, *places):
    """The tick of the attack on which each was hit, or None. A place is (degrees, distance)."""
    scene = Lair(with_keeper([attack]))
    players = [scene.join(f"Player {number}") for number in range(len(places))]
    scene.put(players[0], *BESIDE_IT)
    scene.until(lambda: scene.warden.phase is Phase.TELEGRAPH)
    facing_deg = degrees_of(players[0].mirror.enemy(scene.warden.id).facing)
    for player, (aside_deg, distance) in zip(players, places, strict=True):
        angle = math.radians(facing_deg + aside_deg)
        player.body.place(*along(LAIR, (math.cos(angle), math.sin(angle)), distance))
    scene.until(lambda: scene.warden.phase is Phase.ATTACK)
    began = scene.view.tick
    scene.until(lambda: scene.warden.phase is Phase.RECOVER)
    blows = scene.events(players[0], DamageAbsorbed)
    ticks = {blow.what.player: blow.tick - began for blow in blows}
    assert len(ticks) == len(blows), "one attack hit a player twice"
    return [ticks.get(player.player_id) for player in players]


def test_a_cone_hits_its_slice():
    assert hits(CONE, (44, 5.9), (-44, 1), (46, 3), (0, 6.1), (180, 1)) == [0, 0, None, None, None]


def test_a_ring_spares_its_gap_and_its_hollow():
    places = (46, 3), (180, 5.9), (-44, 3), (180, 1.9), (180, 6.1)
    assert hits(RING, *places) == [0, 0, None, None, None]


def test_a_sweep_crosses_its_slice_clockwise():
    places = (-89, 5.9), (0, 3), (89, 1), (91, 3), (0, 6.1)
    assert hits(SWEEP, *places) == [0, 23, 49, None, None]


def test_a_quick_sweep_skips_nobody():
    places = [(aside_deg, 5) for aside_deg in (-80, -50, -3, 31, 88)]
    assert None not in hits(SWEEP | {"beam_deg": 1, "attack_s": 0.06}, *places)


@pytest.mark.parametrize(("rock", "sides"), [([], {64, 192}), ([(50, 3)], {192})])
def test_a_rings_gap_opens_to_either_side_that_can_be_stood_on(rock, sides):
    scene = Lair(with_keeper([RING | {"damage": 0, "recover_s": 0}]), rock=rock)
    ada, facings = scene.join(at=BESIDE_IT), set()
    for _ in range(8):
        scene.until(lambda: scene.warden.phase is Phase.ATTACK)
        facings.add(ada.mirror.enemy(scene.warden.id).facing)
        scene.until(lambda: scene.warden.phase is Phase.TELEGRAPH)
    assert facings == sides


@pytest.mark.parametrize("ending", ["falls", "is left alone"])
def test_summons_are_topped_up_and_drop_when_their_summoner(ending):
    scene = Lair(with_keeper([SUMMON]))
    ada = scene.join(at=BESIDE_IT)

    def summoned():
        return [enemy for enemy in ada.mirror.enemies() if enemy.kind == "dummy"]

    first = scene.until(summoned)
    with scene.arranging() as world:
        world.update(world.enemies[first[0].id], phase=Phase.DEAD)
    assert (len(first), len(summoned())) == (3, 2)
    scene.wait(6)
    assert len(summoned()) == 3
    scene.fell(ada) if ending == "falls" else scene.put(ada, 22.5, 0.5)
    scene.until(lambda: not summoned(), within_s=3)


def test_a_released_client_is_shown_each_circle_for_as_long_as_it_can_hurt():
    content = with_keeper([CONE, RING, SWEEP, SUMMON])
    sent = json.loads(content.document)["enemies"]
    shown = [(each["style"], each["radius"]) for each in sent["keeper"]["attacks"]]
    assert shown == [("slam", 6), ("slam", 6), ("lob", 6), ("slam", 1.5)]
    assert {entry["look"] for entry in sent.values() if entry["forms"]} == {"boss"}


@pytest.mark.parametrize("wedge", [Wedge(0, 40), Wedge(70, 170), Wedge(0, 270), Wedge(9, 300, 2)])
def test_no_place_in_a_wedge_is_deeper_than_its_deepest(wedge):
    places = [(x / 8, y / 8) for x in range(-48, 49) for y in range(-48, 49)]
    depths = [min(wedge.depth((0, 0), at), 6 - math.hypot(*at)) for at in places]
    assert max(depths) == pytest.approx(wedge.deepest(6), abs=0.1)


def test_an_attack_that_cannot_be_walked_out_of_draws_a_warning():
    overrides = {"enemies": {"mossback": {"attacks": {"1": {"radius": 12, "telegraph_s": 1}}}}}
    (problem,) = check_content(overrides=overrides)[1]
    assert problem.is_warning and "too short to walk clear" in str(problem)


def shipped_attacks():
    """Of each style, the one with the least warning for its size."""
    enemies = json.loads(content_with().resolved)["enemies"].values()
    attacks = [attack for enemy in enemies for attack in enemy["attacks"] if "forms" in enemy]
    attacks.sort(key=lambda each: each["radius"] / each["telegraph_s"])
    return {attack["style"]: attack for attack in attacks}


@pytest.mark.parametrize("style", ["cone", "ring", "sweep", "summon", "slam", "lob", "lunge"])
@pytest.mark.parametrize("dodges", [True, False])
def test_the_slowest_frame_can_dodge_each_style_at_180_ms(style, dodges):
    attack = shipped_attacks()[style]
    scene = Lair(with_keeper([attack], player={"default_frame": "bathynaut"}))
    ada = scene.join(rtt_ms=1000 * SLOW_ROUND_TRIP_S)
    ada.body.place(LAIR[0] - min(attack["radius"], attack["trigger_range"]) / 2, LAIR[1])
    foe = scene.until(lambda: next((each for each in ada.mirror.enemies() if each.attack), None))
    scene.wait(REACTION_S)
    for _ in fighting.dodge(Actions(ada, seed=1), foe) if dodges else ():
        scene.step()
    scene.until(lambda: scene.warden.phase is Phase.RECOVER)
    assert (scene.vitals(ada).hp == ada.body.frame.hp) == dodges
