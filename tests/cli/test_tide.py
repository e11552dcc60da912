import json
import os
import time
from unittest.mock import ANY

import pytest

from driftlands.conformance.sources import TIDE_VECTORS
from driftlands.conformance.tides import pinned_inputs
from driftlands.world.entries import Meta
from tests.support.operating import CONTENT, SEED, cli, cli_json, files_in, make_world, refusal
from tests.support.processes import run_driftlands, write_overlay


def overlay_for(row, path):
    bog = json.loads(CONTENT.resolved)["lands"]["bog"]
    lands = {name: bog for name in row["pool"] if name not in CONTENT.lands}
    tide = {key: row[key] for key in ("window_s", "gap_s", "sockets", "pool")}
    return write_overlay(path, tide=tide, lands=lands)


@pytest.mark.parametrize("row", TIDE_VECTORS, ids=lambda row: f"{row['sockets']}-{row['t']}")
def test_json_is_exactly_a_vectors_expectation(row, tmp_path):
    asked = ("tide", "--config", overlay_for(row, tmp_path / "config"), "--at", row["t"])
    meta, state = Meta(row["seed"], None, True), pinned_inputs(row)[1]
    world = make_world(tmp_path / "world", meta=meta, tide=state)
    expected = row["expect"] | {"omens": ANY}
    assert cli_json(*asked, "--world", world) == expected
    if row["epoch"] == 0:
        assert cli_json(*asked, "--seed", row["seed"]) == expected


def test_a_world_is_read_with_its_own_profile_and_left_as_it_was(tmp_path):
    before = files_in(make_world(tmp_path, profile="playtest"))
    asked = ("tide", "--at", 1798000309)
    forecast = cli_json(*asked, "--world", tmp_path)
    assert forecast == cli_json(*asked, "--seed", SEED, "--profile", "playtest")
    assert forecast != cli_json(*asked, "--seed", SEED)
    assert files_in(tmp_path) == before


def test_a_changed_config_is_forecast_as_a_host_would_play_it(tmp_path):
    world = make_world(tmp_path / "world")
    pool = list(CONTENT.tide.pool[:5])
    fewer = write_overlay(tmp_path / "fewer", tide={"pool": pool})
    next_year = ("--at", int(time.time()) + 365 * 86_400, "--count", 20)
    rows = cli("tide", "--world", world, "--config", fewer, *next_year).stdout.splitlines()[2:]
    assert {row.split()[0] for row in rows} == set(pool)
    assert len(cli_json("tide", "--world", world, "--profile", "gym")["sockets"]) == 1


def test_the_forecast_is_in_local_time():
    asked = ("tide", "--seed", SEED, "--at", 1797857309, "--count", 2)
    title, _, docked, coming = run_driftlands(
        *asked, env={**os.environ, "TZ": "JST-9"}
    ).stdout.splitlines()
    assert title == "The tide on Mon 2026-12-21 21:48:29 UTC+09:00:"
    assert docked.endswith("Tue 2026-12-22 05:48:30 UTC+09:00  docked")
    assert coming.endswith("Mon 2026-12-21 21:48:30 UTC+09:00  Wed 2026-12-23 17:48:30 UTC+09:00")


def test_a_forecast_that_crosses_a_clock_change_names_both_offsets():
    asked = ("tide", "--seed", SEED, "--at", "2027-03-26 12:00")
    said = run_driftlands(*asked, env={**os.environ, "TZ": "CET-1CEST,M3.5.0,M10.5.0"}).stdout
    assert "2027-03-26 12:00:00 UTC+01:00" in said
    assert "UTC+02:00" in said.splitlines()[-1]


def test_it_says_when_the_overlay_is_missing_or_the_tide_is_stuck(tmp_path):
    ahead = int(time.time()) + 10**8
    result = cli("tide", "--world", make_world(tmp_path, has_overlay=True, t=ahead))
    assert result.exit_code == 0
    assert "--config" in result.stderr
    assert "reset-tide" in result.stderr


def test_mistakes_are_named(tmp_path):
    assert "no world in" in refusal("tide", "--world", tmp_path / "absent")
    assert not (tmp_path / "absent").exists()
    assert "not both" in refusal("tide", "--world", tmp_path, "--seed", SEED)
    assert "hex digits" in refusal("tide", "--seed", "island")
    assert "Unix seconds" in refusal("tide", "--seed", SEED, "--at", 1797857309000)
