"""`balance --pairs`, and a fight with mutations."""

import pytest

from tests.balance.test_balance import balance, run
from tests.support.processes import write_overlay
from tests.support.stage import content_with


def test_pairs_measures_what_the_config_says(tmp_path):
    shipped = content_with()
    look = {"title": "Odd", "description": "", "colour": "#ffffff", "emblem": "fork", "price": {}}
    odd = {"even": look, "same": look, "heavy": look | {"damage": 1.5}}
    sparks = {name: {"damage": 0} for name in shipped.sparks}
    sparks["beam"] = {"damage": 10, "cooldown_s": 2}
    mutations = dict.fromkeys(shipped.mutations) | odd
    overlay = write_overlay(tmp_path, sparks=sparks, mutations=mutations)
    found = balance("--pairs", "--minutes", 0.1, "--config", overlay)
    best, *_, worst = found["pairs"]
    assert (best["spark"], best["mutation"]) == ("beam", "heavy")
    assert (worst["one_large"], worst["three_small"]) == pytest.approx((300, 600), rel=0.1)
    assert found["best_over_median"]["one_large"] == pytest.approx(1.5)


def test_fighters_have_the_mutations_that_are_named():
    fight = "--fight", "husk", "--seeds", 1, "--bots", 1, "--sparks", "beam"
    assert "hp_dealt.brine" in balance(*fight, "--mutations", "linger")["measures"]
    assert "no socket suits and has room for mantle" in run(*fight, "--mutations", "mantle").stderr
