"""`driftlands config preview`."""

import json
import math
import re

from click.testing import CliRunner

from driftlands.cli.main import main
from driftlands.content.layout import Layout
from driftlands.playtest.preview.lands import walking_distances
from driftlands.playtest.preview.recipes import RecipeTree
from tests.support.stage import content_with


def test_it_draws_every_land_and_recipe_of_an_overlay(tmp_path):
    (tmp_path / "lands.json").write_text(json.dumps({"bog": {"title": "<b>Fen"}}))
    out = tmp_path / "new" / "folder"
    arguments = ["config", "preview", "--config", str(tmp_path), "--seeds", "2", "--out", str(out)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    page, content = (out / "preview.html").read_text(encoding="utf-8"), content_with()
    maps = re.findall(r"<svg viewBox.*?</svg>", page)
    assert len(set(maps)) == 2 * len(content.lands)
    atoll = content.lands["atoll"]
    listed = atoll.nodes, atoll.enemies, atoll.roamers, atoll.hazards
    sites = ["<title>Lair, ", "<title>Shrine, "]
    assert all(site in maps[0] for site in sites)
    assert maps[0].count("<title>") == sum(sum(each.values()) for each in listed) + len(sites)
    assert page.count("Raw cost") == len(content.recipes) + len(content.structures)
    assert "&lt;b&gt;Fen" in page


def test_a_walk_goes_round_rock_and_cuts_no_corner():
    walk = walking_distances(Layout(("....", ".#..", "~~~."), (), ()))
    assert (walk[0, 1], walk[1, 0], walk[2, 1]) == (0, 2, 4)
    assert walk[3, 2] == 4 + math.sqrt(2)


def test_a_raw_cost_counts_every_step_and_shares_out_batches():
    material = {"title": "Thing", "colour": "#ffffff", "icon": "ore"}
    content = content_with(
        items={"peg": material, "rack": material},
        recipes={
            "peg": {"output": "peg", "count": 4, "inputs": {"driftwood": 2}},
            "dear_peg": {"output": "peg", "inputs": {"stone": 9}},
            "salvage": {"output": "peg", "count": 99, "inputs": {"rack": 1}},
            "rack": {"output": "rack", "inputs": {"peg": 6, "driftwood": 1, "stone": 2}},
        },
    )
    assert RecipeTree(content).raw_cost({"rack": 2}) == {"driftwood": 8, "stone": 4}
