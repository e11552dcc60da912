"""Every point of a percentage counts, however small each swing or blow is."""

import pytest

from driftlands.rules.stats import power
from driftlands.world import outcomes as o
from driftlands.world.rows import SparkDamageRow
from tests.support.scenes import Scene, pinned

QUICK = {"strike": {"windup_s": 0, "cooldown_s": 0.02}}


def lasting(item, power):
    """Gear that keeps its power, since its tier's baseline is the same."""
    baseline = dict.fromkeys(["weapon", "armour", "tool"], power)
    tiers = [{"baseline": baseline, "traits": 0, "hone_cost": {"stone": 1}}] * 2
    return {"items": {item: {"gear": {"power": power}}}, "gear": {"tiers": tiers}}


def quarry(**overlays):
    nodes = {name: {"amount": 1, "swings": 200} for name in ("boulder", "giant_clam")}
    content = pinned(player=QUICK, nodes=nodes, **overlays)
    scene = Scene(content, nodes=[("boulder", 30, 0), ("giant_clam", 30, 1)])
    ada = scene.join(at=(29.5, 1))
    scene.give_gear(ada, "stone_pick", worn=True)
    return scene, ada


def swing(scene, client, node=0):
    scene.until(lambda: not client.strike_cooldown_s)
    scene.accepted(client.harvest(client.mirror.nodes()[node]))


@pytest.mark.parametrize("bonus", [0.01, 0.49, 0.6, 1.0])
def test_a_tool_pays_its_percentage(bonus):
    scene, ada = quarry(**lasting("stone_pick", bonus))
    for _ in range(100):
        swing(scene, ada)
    assert scene.bag(ada) == {"stone": round(100 * (1 + bonus))}


def test_a_dulling_tool_pays_what_it_says_at_each_swing():
    scene, ada = quarry()
    promised = 0
    for _ in range(150):
        promised += 1 + power(scene.view, scene.player(ada), "tool")
        swing(scene, ada)
        assert scene.bag(ada)["stone"] == pytest.approx(promised, abs=0.501)


def test_a_fraction_is_kept_for_each_item_and_through_a_restart():
    scene, ada = quarry(**lasting("stone_pick", 0.4))
    swing(scene, ada)
    swing(scene, ada, node=1)
    assert scene.bag(ada) == {"stone": 1, "pearl": 1}
    scene.restart()
    swing(scene, scene.rejoin(ada))
    assert scene.bag(ada) == {"stone": 3, "pearl": 1}


def test_a_weapon_deals_its_percentage():
    content = pinned(player=QUICK, **lasting("driftwood_spear", 0.04))
    scene = Scene(content, enemies=[("dummy", 30, 0)])
    ada = scene.join(at=(29.5, 0.5))
    scene.give_gear(ada, "driftwood_spear", worn=True)
    for _ in range(25):
        scene.until(lambda: not ada.strike_cooldown_s)
        scene.put(ada, scene.enemy_at[0] - 1, scene.enemy_at[1])
        scene.accepted(ada.strike(at=scene.enemy_at))
    assert sum(hit.damage for hit in scene.heard(ada, o.SwingLanded)) == 500 - scene.enemy.hp == 260


def test_armour_stops_its_percentage():
    nip = {"style": "slam", "trigger_range": 2, "reach": 2, "radius": 2, "damage": 4}
    nip |= {"knockback": 0, "telegraph_s": 0.4, "attack_s": 0.1, "recover_s": 0.1}
    content = pinned(enemies={"husk": {"attacks": [nip]}}, **lasting("sailcloth_vest", 0.1))
    scene = Scene(content, enemies=[("husk", 40, 0)])
    ada = scene.join()
    scene.give_gear(ada, "sailcloth_vest", worn=True)
    scene.put(ada, 39, 0.5)
    scene.until(lambda: len(scene.heard(ada, o.DamageAbsorbed)) == 10)
    assert scene.vitals(ada).hp == 100 - 36


@pytest.mark.parametrize(
    ("spark", "overlay", "total"),
    [
        ("brine", {"damage": 6, "duration_s": 4, "period_s": 0.5}, 55.2),
        ("vortex", {"damage": 2, "duration_s": 3.1, "period_s": 0.5}, 16.1),
        ("beam", {"damage": 24}, 27.6),
    ],
)
def test_clients_are_told_all_that_a_spark_deals(spark, overlay, total):
    frame = {"sparks": [spark, None, None, None], "band": {"damage": 1.15}}
    content = pinned(sparks={spark: overlay}, frames={"harpooner": frame})
    scene = Scene(content, enemies=[("dummy", 33, 0)])
    ada = scene.join(at=(30.5, 0.5))
    told = ada.mirror.rows[SparkDamageRow][ada.player_id].sockets
    assert [each.total for each in told] == pytest.approx([total, 0, 0, 0], abs=0.01)

    scene.accepted(ada.fire(0, at=scene.enemy_at))
    scene.wait(5)
    assert 500 - scene.enemy.hp == round(total)
