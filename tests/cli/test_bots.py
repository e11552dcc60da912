"""`driftlands bots`, as people run it."""

import json
import re
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from driftlands.cli.main import main
from tests.support.processes import DRIFTLANDS, PATIENCE_S, hosting, run_driftlands, write_overlay


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    overlay = write_overlay(folder / "config", netcode={"max_players": 3})
    with hosting("--world", folder / "world", "--profile", "playtest", "--config", overlay) as host:
        yield host


def run_bots(host, *flags):
    """Returns once the log, which lags play, has them all gone."""
    left_before = len(host.logged("player_left"))
    run = run_driftlands("bots", host.link, *flags)
    joined = int(re.search(r'joined"?: ?(\d+)', run.stdout)[1])
    host.wait_for("player_left", left_before + joined)
    return run


def test_the_summary_counts_what_the_host_did(host):
    before = len(host.logged("economy", kind="harvest"))
    run = run_bots(host, "--count", 2, "--seconds", 6, "--rtt-ms", 100, "--json")
    summary = json.loads(run.stdout)
    assert (run.returncode, run.stderr) == (0, "")
    assert (summary["joined"], summary["disconnects"]) == (2, 0)
    assert summary["outcomes"]["PlayerJoined"] == 2
    harvests = len(host.logged("economy", kind="harvest")) - before
    assert summary["outcomes"].get("HarvestResolved", 0) == harvests
    assert sum(summary["rejections"].values()) == summary["outcomes"].get("CommandRejected", 0)
    assert 50 < summary["latency_ms"]["p50"] <= summary["latency_ms"]["p99"]
    assert summary["down_bytes_per_s"] > 0


def test_the_same_seed_brings_the_same_bots_back(host):
    for seed in ("a", "a", "b"):
        assert (
            "Bots joined: 1." in run_bots(host, "--count", 1, "--seconds", 0, "--seed", seed).stdout
        )
    first, again, other = host.logged("player_joined")[-3:]
    assert first["player"] == again["player"] != other["player"]
    assert first["name"] == "Bot 1"


def test_those_who_fit_in_a_full_world_play_and_the_rest_are_reported(host):
    run = run_bots(host, "--count", 5, "--seconds", 3, "--seed", "f", "--json")
    assert (run.returncode, json.loads(run.stdout)["joined"]) == (1, 3)
    assert run.stderr.startswith("Error: 2 of 5 bots could not play. This world is full.")


def test_a_wrong_code_or_an_absent_host_gets_one_sentence(tmp_path):
    with hosting("--world", tmp_path, "--join-code", "ABCD2345") as host:
        wrong = run_driftlands("bots", host.link.replace("ABCD", "WXYZ"), "--json")
    absent = run_driftlands("bots", host.link)
    for run, words in ((wrong, "No world has that join code"), (absent, "Could not connect")):
        assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
        assert words in run.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["127.0.0.1:7777"], "join code"),
        (["x", "--count", "0"], "--count"),
        (["x", "--seconds", "nan"], "--seconds"),
        (["x", "--rtt-ms", "-1"], "--rtt-ms"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    result = CliRunner().invoke(main, ["bots", *arguments])
    assert result.exit_code
    assert words in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to one process")
def test_ctrl_c_still_prints_the_summary(host):
    joins = len(host.logged("player_joined"))
    command = [*DRIFTLANDS, "bots", host.link, "--count", "2", "--seed", "c", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bots:
        try:
            host.wait_for("player_joined", joins + 2)
            bots.send_signal(signal.SIGINT)
            summary = json.loads(bots.communicate(timeout=PATIENCE_S)[0])
        finally:
            bots.kill()
    assert (bots.returncode, summary["joined"]) == (0, 2)
    host.wait_for("player_left", joins + 2)
