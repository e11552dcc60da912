import pytest

from driftlands.rules.stats import power
from driftlands.world import commands as c
from driftlands.world.outcomes import CraftCommitted, EquipmentChanged, GearHoned
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned

RECIPES = {
    "gravel": {"output": "sand", "inputs": {"stone": 2}},
    "bench_sand": {"output": "sand", "inputs": {"stone": 2}, "station_tier": 1},
    "fine_sand": {
        "output": "sand",
        "inputs": {"stone": 2},
        "station_tier": 1,
        "station_match": "exact",
    },
    "sand_pick": {"output": "iron_pick", "inputs": {"sand": 1}},
    "mud_sand": {"output": "sand", "inputs": {"stone": 1, "clay": 1}},
}
SPEAR = {"driftwood_spear": {"gear": {"power": 1, "durability": 4}}}
TIERS = [
    {"baseline": {"weapon": 0.2, "armour": 0, "tool": 0}, "traits": n, "hone_cost": {"stone": 4}}
    for n in (1, 2)
]


def workshop(seed=1, **overlays):
    content = pinned(recipes=RECIPES, items=SPEAR, gear={"tiers": TIERS}, **overlays)
    scene = Scene(content, nodes=[("boulder", 35, 0)], enemies=[("dummy", 50, 0)], seed=seed)
    return scene, scene.join()


def gather_stone(scene, client):
    scene.put(client, 34.5, 0.5)
    scene.accepted(client.harvest(client.mirror.nodes()[0]))


def test_gathering_teaches_the_whole_world_each_recipe_that_it_puts_within_reach():
    scene, ada = workshop()
    bo = scene.join("Bo")
    scene.give(bo, stone=2)
    assert scene.refusal(bo.craft("gravel")) == Reason.RecipeUnknown
    gather_stone(scene, ada)
    assert {"gravel", "sand_pick"} <= set(bo.mirror.known_recipes())
    assert "mud_sand" not in bo.mirror.known_recipes()
    scene.accepted(bo.craft("gravel"))
    assert scene.bag(bo) == {"sand": 1}


@pytest.mark.parametrize(
    ("recipe", "station", "x", "works"),
    [
        ("bench_sand", "workbench", 2, True),
        ("bench_sand", "forge", 2, True),
        ("fine_sand", "workbench", 2, True),
        ("fine_sand", "forge", 2, False),
        ("bench_sand", "workbench", 6, False),
        ("bench_sand", "wall", 2, False),
    ],
)
def test_a_recipe_needs_a_station_of_its_tier_in_range(recipe, station, x, works):
    scene, ada = workshop()
    scene.learn_everything()
    scene.give(ada, stone=4)
    instance = scene.build(station, x, 0)
    for named in (0, instance):
        reason = scene.answer(ada.craft(recipe, named)).reason
        assert reason == (None if works else Reason.NeedsStation)
    assert scene.refusal(ada.craft(recipe, instance + 1)) == Reason.NeedsStation


def test_the_output_needs_room_which_its_inputs_may_make():
    scene, ada = workshop(player={"bag_slots": 1})
    scene.learn_everything()
    scene.give(ada, stone=3)
    assert scene.refusal(ada.craft("gravel")) == Reason.BagFull
    scene.accepted(ada.discard("stone"))
    scene.accepted(ada.craft("gravel"))


def craft_picks(seed):
    scene, ada = workshop(seed)
    gather_stone(scene, ada)
    scene.give(ada, sand=6)
    for _ in range(6):
        scene.accepted(ada.craft("sand_pick"))
    return scene, ada


def test_each_piece_has_its_own_id_and_a_story_that_a_late_joiner_gets_too():
    scene, ada = craft_picks(seed=1)
    assert list(scene.view.gear) == [1, 2, 3, 4, 5, 6]
    for row in scene.view.gear.values():
        assert (row.recipe, row.crafter) == ("sand_pick", ada.player_id.hex())
        assert row.land == scene.visit().docking.template, "sand is traced to the stone behind it"
        assert len(set(row.traits)) == 2
        assert all("tool" in scene.content.gear.traits[name].slots for name in row.traits)
    told = {row.gear: row for each in scene.heard(ada, CraftCommitted) for row in each.gear}
    assert scene.join("Bo").mirror.gear == told


def test_traits_follow_from_the_seed_and_the_id():
    first, again, other = (
        [row.traits for row in craft_picks(seed)[0].view.gear.values()] for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) > 1


def test_gear_from_materials_that_nobody_harvested_names_no_land():
    scene, ada = workshop()
    scene.give(ada, **scene.content.recipes["stone_pick"].inputs)
    scene.accepted(ada.craft("stone_pick"))
    assert scene.view.gear[1].land is None


def test_a_swap_needs_no_room_but_taking_off_does():
    scene, ada = workshop(player={"bag_slots": 1})
    bo = scene.join("Bo")
    old = scene.give_gear(ada, "stone_pick", worn=True)
    new = scene.give_gear(ada, "iron_pick", worn=True)
    assert [each.gear for each in scene.heard(bo, EquipmentChanged)] == [old, new]
    assert bo.mirror.player(ada.player_id).worn["tool"].gear == new
    assert scene.refusal(ada.unequip("tool")) == Reason.BagFull
    scene.accepted(ada.discard(ada.mirror.carried()[0]))
    scene.accepted(ada.unequip("tool"))
    assert [each.gear for each in ada.mirror.carried()] == [new]


def test_only_carried_gear_goes_in_its_own_slot():
    scene, ada = workshop()
    pick = scene.give_gear(ada, "stone_pick")
    assert scene.refusal(ada.submit(c.Equip(0, pick))) == Reason.WrongSlot
    assert scene.refusal(ada.submit(c.Equip(3, pick))) == Reason.Invalid
    assert scene.refusal(ada.submit(c.Equip(2, pick + 1))) == Reason.NoSuchGear
    assert scene.refusal(ada.unequip("weapon")) == Reason.NoSuchGear


def test_a_weapon_dulls_to_its_baseline_and_never_breaks():
    scene, ada = workshop()
    scene.give_gear(ada, "driftwood_spear", worn=True)
    damage = []
    for _ in range(6):
        hp = scene.enemy.hp
        scene.put(ada, scene.enemy_at[0] - 1, 0.5)
        scene.accepted(ada.strike(at=scene.enemy_at))
        damage.append(hp - scene.enemy.hp)
        scene.wait(0.4)
    assert damage == [20, 18, 16, 14, 12, 12]
    assert ada.mirror.player(ada.player_id).worn["weapon"].wear == 100


@pytest.mark.parametrize("worn", [True, False])
def test_honing_needs_a_dull_piece_a_station_and_its_cost(worn):
    scene, ada = workshop()
    gear = scene.give_gear(ada, "driftwood_spear", uses=3, worn=worn)
    hone = c.Hone(gear, 0)
    assert scene.refusal(ada.submit(hone)) == Reason.NeedsStation
    scene.build("workbench", 2, 0)
    assert scene.refusal(ada.submit(hone)) == Reason.MissingItems
    scene.give(ada, stone=9)
    scene.accepted(ada.submit(hone))
    assert scene.heard(ada, GearHoned) == [GearHoned(gear)]
    assert scene.refusal(ada.submit(hone)) == Reason.AlreadySharp
    assert scene.item_totals() == {"driftwood_spear": 1, "stone": 5}


def test_mystery_gear_works_at_the_baseline_and_takes_no_payment_for_honing():
    scene, ada = workshop()
    gear = scene.give_gear(ada, "driftwood_spear", uses=1, worn=True, has_row=False)
    assert power(scene.view, scene.player(ada), "weapon") == pytest.approx(0.2)
    scene.build("workbench", 2, 0)
    scene.give(ada, stone=4)
    assert scene.refusal(ada.submit(c.Hone(gear, 0))) == Reason.Invalid
