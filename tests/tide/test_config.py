from math import inf, nan

import pytest
from hypothesis import given
from msgspec.structs import replace

from driftlands.tide import check_config
from tests.support.tides import CONFIG, LANDS, configs


def problems(**changes):
    return check_config(replace(CONFIG, **changes), LANDS)


@given(configs())
def test_a_valid_config_has_no_errors(config):
    assert all(problem.is_warning for problem in check_config(config, LANDS))


@pytest.mark.parametrize(
    ("changes", "key", "words"),
    [
        ({"window_s": 0}, "window_s", "not 0"),
        ({"window_s": 10**18}, "window_s", "must be from 1"),
        ({"gap_s": -1}, "gap_s", "not -1"),
        ({"sockets": 0}, "sockets", "from 1 to 8"),
        ({"sockets": 9}, "sockets", "from 1 to 8"),
        ({"window_s": 441}, "sockets", "must divide"),
        ({"preload_lead_s": -1}, "preload_lead_s", "not -1"),
        ({"eviction_grace_s": -1}, "eviction_grace_s", "not -1"),
        ({"eviction_grace_s": 251}, "gap_s", "(281)"),
        ({"arrival_frac": 0}, "arrival_frac", "above 0"),
        ({"arrival_frac": nan}, "arrival_frac", "nan"),
        ({"drift_out_frac": inf}, "drift_out_frac", "inf"),
        ({"drift_out_frac": 0.9}, "drift_out_frac", "1.05"),
        ({"pool": LANDS[:4]}, "pool", "at least 5"),
        ({"pool": (*LANDS, "land3")}, "pool", "'land3' 2 times"),
        ({"pool": (*LANDS, "moon")}, "pool", "'moon'"),
    ],
)
def test_each_error_names_its_key_and_cause(changes, key, words):
    [problem] = problems(**changes)
    assert (problem.key, problem.is_warning) == (key, False)
    assert words in problem.message


def test_all_errors_are_reported_at_once():
    found = problems(window_s=0, gap_s=0, arrival_frac=2, pool=())
    assert [problem.key for problem in found] == ["window_s", "gap_s", "arrival_frac", "pool"]


def test_a_stretch_with_no_land_is_a_warning_unless_there_is_one_socket():
    [problem] = problems(window_s=278)
    assert (problem.key, problem.is_warning) == ("window_s", True)
    assert problems(window_s=280) == problems(window_s=278, sockets=1) == []
