"""lighthouse.json and the third tier, under overlays old and new."""

import json

import pytest

from driftlands.config_files import SHIPPED_DIR, check_content, load_content

TWO_TIERS = json.loads((SHIPPED_DIR / "gear.json").read_bytes())["tiers"]


def test_a_copy_that_pins_two_tiers_still_has_the_third_and_so_do_old_clients():
    content = load_content(overrides={"gear": {"tiers": TWO_TIERS}})
    assert len(TWO_TIERS) == 2
    assert [tier["traits"] for tier in json.loads(content.document)["gear"]["tiers"]] == [1, 2, 3]


def test_an_overlays_own_third_tier_stands():
    content = load_content(overrides={"gear": {"tiers": [*TWO_TIERS, TWO_TIERS[0]]}})
    assert [tier.traits for tier in content.gear.tiers] == [1, 2, 1]


def test_a_lens_does_without_a_material_that_an_overlay_removes():
    lands = {name: {"nodes": {"giant_clam": None}} for name in ("atoll", "dune", "ruins")}
    overrides = {"lands": lands, "recipes": {"pearl_plate": None}}
    content, problems = check_content(overrides=overrides)
    assert len(content.lighthouse.lenses) == 6
    assert not any("pearl" in lens.cost for lens in content.lighthouse.lenses)
    assert any("pearl" in each.key and each.is_warning for each in problems)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"recipes": {"rope": {"lenses": 7}}}, "is past the 6 lenses"),
        ({"frames": {"harpooner": {"lenses": 1}}}, "every player starts in this frame"),
        ({"structures": {"lighthouse": {"lenses": 1}}}, "lenses are set in this"),
        ({"lighthouse": {"calls": "undertow"}}, "did you mean 'the_undertow'"),
        (
            {
                "recipes": {"glass": {"lenses": 1}},
                "lighthouse": {
                    "lenses": [{"title": "A", "colour": "#ffffff", "cost": {"glass": 1}}]
                },
            },
            "only once this lens is set",
        ),
    ],
)
def test_a_voyage_that_cannot_be_finished_is_refused(overrides, words):
    content, problems = check_content(overrides=overrides)
    assert content is None
    assert any(words in each.message and not each.is_warning for each in problems)


def test_a_pool_with_too_few_wardens_is_played_with_a_warning():
    content, (problem,) = check_content(
        overrides={"tide": {"pool": {"remove": ["bog", "dune", "fjord"]}}}
    )
    assert content
    assert "has 5 different wardens, too few for the 6 lenses" in problem.message
