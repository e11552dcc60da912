"""An overlay of the first release passes, whatever it takes from under what was shipped since."""

import json

import pytest

from driftlands.config_files import check_content, load_content, recorded_content
from driftlands.content.undercut import RELEASED_KEYS

SHIPPED = load_content()
TREE = json.loads(SHIPPED.resolved)


def released(stem):
    return {name: TREE[stem][name] for name in RELEASED_KEYS[stem]}


def without_enemies(*names):
    lands = {
        name: {"enemies": dict.fromkeys(land["enemies"].keys() & names)}
        for name, land in released("lands").items()
    }
    return {"enemies": dict.fromkeys(names), "lands": lands}


def without_item(item, *made_of_it):
    gone = {item, *made_of_it}
    nodes = {name for name, node in released("nodes").items() if node["item"] in gone}
    return {
        "items": dict.fromkeys(gone),
        "recipes": dict.fromkeys(gone & released("recipes").keys()),
        "structures": {n: None for n, s in released("structures").items() if gone & set(s["cost"])},
        "nodes": dict.fromkeys(nodes),
        "lands": {
            name: {"nodes": dict.fromkeys(land["nodes"].keys() & nodes)}
            for name, land in released("lands").items()
        },
    }


OLD_OVERLAYS = {
    "no enemies": without_enemies(*released("enemies")),
    "no crystal": without_item("crystal", "crystal_harpoon"),
    "one land less": {"lands": {"bog": None}, "tide": {"pool": {"remove": "bog"}}},
    "no bosses' prefab": {
        "prefabs": {"entries": {"prefabs/boss": None}},
        "enemies": {"leviathan": {"prefab": "prefabs/enemy"}},
    },
    "a name that was free": {"items": {"fang": TREE["items"]["coral_blade"]}},
}


def left_out(problems):
    return {problem.path for problem in problems if "is left out" in problem.message}


@pytest.mark.parametrize("case", OLD_OVERLAYS)
def test_it_passes_and_loses_nothing_that_the_release_had(case):
    content, problems = check_content(overrides=OLD_OVERLAYS[case])
    assert [str(problem) for problem in problems if not problem.is_warning] == []
    for stem, name, *deeper in left_out(problems):
        keys = RELEASED_KEYS.get(stem, {})
        assert name not in keys or (deeper and deeper[0] not in keys[name])
    assert recorded_content(content.resolved).document == content.document


def test_its_own_entry_takes_nothing_from_a_later_one_of_the_same_name():
    rusher = {key: TREE["enemies"]["rusher"][key] for key in RELEASED_KEYS["enemies"]["rusher"]}
    enemies = {"barrel": rusher, "the_undertow": rusher, "geyser": {"sight": 9}}
    structures = dict.fromkeys(("lighthouse", "strongbox"), TREE["structures"]["wall"])
    content = load_content(overrides={"enemies": enemies, "structures": structures})
    assert [content.structures[name] for name in structures] == [SHIPPED.structures["wall"]] * 2
    assert (content.enemies["barrel"].hazard, content.enemies["geyser"].hazard) == (False, True)
    assert content.lighthouse.calls is None
    assert {name for land in content.lands.values() for name in land.hazards} == {"geyser"}


def test_a_recipe_goes_whole_and_the_warning_says_why():
    content, problems = check_content(overrides={"items": {"fang": None}})
    later = {name for name, each in SHIPPED.recipes.items() if "fang" in each.inputs}
    assert later and not later & content.recipes.keys()
    (warning,) = [each for each in problems if each.path == ("recipes", min(later))]
    assert warning.is_warning and "'fang' is not in items.json" in warning.message


def test_what_needed_a_dropped_entry_goes_too():
    content, problems = check_content(overrides=OLD_OVERLAYS["no bosses' prefab"])
    warden = SHIPPED.lands["bog"].warden
    assert {("enemies", warden), ("lands", "bog", "warden")} <= left_out(problems)
    assert content.lands["bog"].warden is None


def test_a_loot_table_loses_only_the_item():
    content = load_content(overrides={"items": {"balm": None}})
    assert content.enemies.keys() == SHIPPED.enemies.keys()
    assert content.enemies["husk"].loot.keys() == SHIPPED.enemies["husk"].loot.keys() - {"balm"}


@pytest.mark.parametrize(
    ("overlay", "key"),
    [
        ({"enemies": {"husk": {"loot": {"chitn": {}}}}}, "husk.loot.chitn"),
        ({"enemies": {"husk": {"loot": {"stone_pick": {}}}}}, "husk.loot.stone_pick"),
        ({"items": {"sinew": {"stack": 0}}}, "sinew.stack"),
        ({"items": {"sinew": {"heals": 5}}}, "sinew.heals"),
        ({"items": {"pearl": None}}, "pearl_plate.inputs.pearl"),
    ],
)
def test_an_overlays_own_error_still_stops_the_start(overlay, key):
    content, problems = check_content(overrides=overlay)
    assert content is None
    assert key in [problem.key for problem in problems if not problem.is_warning]
