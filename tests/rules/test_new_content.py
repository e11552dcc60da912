"""A new enemy, recipe, land and Spark are config alone."""

import json

from driftlands.config_files import load_content
from driftlands.world.outcomes import DamageAbsorbed, SwingLanded
from tests.support.stage import Stage

NIP = {"style": "slam", "trigger_range": 2, "reach": 2, "radius": 1, "damage": 3, "knockback": 0}
CRAB = {
    "title": "Crab",
    "look": "rusher",
    "colour": "#cc4422",
    "prefab": "prefabs/enemy",
    "radius": 0.3,
    "hp": 9,
    "stagger_meter": 5,
    "speed": 2,
    "sight": 5,
    "attacks": [NIP | {"telegraph_s": 0.7, "attack_s": 0.1, "recover_s": 2}],
}
SKERRY = {
    "title": "Skerry",
    "description": "Crabs.",
    "decor": "coral",
    "shape": "round",
    "length": 30,
    "width": 25,
    "rock": 0,
    "enemies": {"crab": 1},
    "palette": dict.fromkeys(["ground", "shore", "rock", "accent"], "#888888"),
    "nodes": {"drift_log": 15, "boulder": 15, "reeds": 15},
}
JOLT = {"title": "Jolt", "description": "Zap.", "archetype": "hitscan", "colour": "#ffffff"}
OVERLAY = {
    "enemies": {"crab": CRAB},
    "lands": {f"skerry_{n}": SKERRY for n in range(3)},
    "tide": {"sockets": 1, "gap_s": 60, "pool": [f"skerry_{n}" for n in range(3)]},
    "recipes": {"crushed_stone": {"output": "sand", "count": 3, "inputs": {"stone": 1}}},
    "sparks": {"jolt": JOLT | {"windup_s": 0, "cooldown_s": 1, "range": 8, "damage": 9}},
}


def test_an_overlay_adds_them_and_they_can_be_played(tmp_path):
    for name, entries in OVERLAY.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(entries))
    stage = Stage(load_content(None, tmp_path))
    ada = stage.join()
    assert ada.mirror.docked[0].template.startswith("skerry")
    assert stage.answer(ada.socket(0, "jolt")).accepted

    def heard(kind):
        return [event.what for event in ada.take_events() if isinstance(event.what, kind)]

    (crab,) = ada.mirror.enemies()
    ada.body.place(*crab.position)
    assert [nip.damage for nip in stage.until(lambda: heard(DamageAbsorbed))] == [3]
    stage.answer(ada.fire(0, at=ada.mirror.enemy(crab.id).position))
    assert [hit.lethal for hit in heard(SwingLanded)] == [True]

    boulder = next(node for node in ada.mirror.nodes() if node.item == "stone")
    ada.body.place(*boulder.position)
    stage.answer(ada.harvest(boulder))
    stage.answer(ada.craft("crushed_stone"))
    assert ada.mirror.carried_counts()["sand"] == 3
