"""The shipped content and its manual."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from driftlands.config_files import check_content, load_content
from driftlands.config_schemas import overlay_schema
from driftlands.content.files import FILE_SHAPES
from driftlands.tide import Tide, new_state

CONTENT = load_content()
MANUAL = (Path(__file__).parents[2] / "docs/config.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("profile", [None, "playtest", "gym"])
def test_it_has_no_errors_or_warnings(profile):
    assert check_content(profile, seeds=10)[1] == []


def test_there_is_enough_for_an_evening():
    assert len({CONTENT.lands[name].shape for name in CONTENT.tide.pool}) == 8
    assert sum(item.raw for item in CONTENT.items.values()) >= 8
    assert len(CONTENT.recipes) >= 15
    assert len({spark.archetype for spark in CONTENT.sparks.values()}) == 6
    for land in CONTENT.lands.values():
        assert 8 <= sum(land.enemies.values()) <= 14
        assert 35 <= sum(land.nodes.values()) <= 60


def test_any_two_lands_lead_to_second_tier_gear_but_for_one_pair():
    def has_the_materials(pair):
        items = {CONTENT.nodes[kind].item for name in pair for kind in CONTENT.lands[name].nodes}
        return {"clay", "copper_ore", "iron_ore"} <= items

    pairs = combinations(CONTENT.tide.pool, 2)
    assert [pair for pair in pairs if not has_the_materials(pair)] == [("atoll", "dune")]


def test_the_gym_is_docked_and_untinted():
    config = load_content("gym").tide
    for seed in range(20):
        (socket,) = Tide(seed, config, new_state(config, 0)).evaluate(1_800_000_000).sockets
        assert (socket.docked, socket.amber, socket.violet) == (True, 0, 0)


def test_the_manuals_examples_load(tmp_path):
    for name, text in re.findall(r"```json (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        (tmp_path / name).write_text(text)
    content, problems = check_content(config_dir=tmp_path, seeds=5)
    assert problems == []
    assert content.lands[content.tide.pool[-1]].enemies == {"snapper": 10}
    assert "dart" in content.sparks
    assert "shell_glass" in content.recipes


def test_the_manual_explains_every_key_as_its_docstring_does():
    for stem in FILE_SHAPES:
        for struct in overlay_schema(stem)["definitions"].values():
            for key, each in struct["properties"].items():
                meaning = re.escape(each["description"])
                assert re.search(rf"[`.]{key}` \|[^|]*\| {meaning}", MANUAL), key
