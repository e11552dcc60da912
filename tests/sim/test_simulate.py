import json
import os
import shlex
import subprocess
import sys
from functools import cache
from typing import get_args

import pytest
from click.testing import CliRunner

from driftlands.cli.main import main
from driftlands.rules import commands
from driftlands.sim import faults, mischief
from driftlands.sim.host import Host
from driftlands.sim.scenario import hurried_content
from driftlands.sim.simulation import simulate
from driftlands.world.commands import MarkMap
from driftlands.world.outcomes import Outcome


def run(*args):
    return CliRunner().invoke(main, ["simulate", *map(str, args)])


@cache  # not a fixture, whose set-up coverage would trace at a fifth of the speed
def few_reports():
    return [simulate(hurried_content(), seed, ticks=6000) for seed in (1, 2, 3)]


def test_a_few_seeds_break_no_invariant():
    reports = few_reports()
    assert [(report.ticks, report.violations) for report in reports] == [(6000, [])] * 3


def test_a_few_seeds_meet_every_kind_of_fault():
    reports = few_reports()
    kinds = {trouble.__name__ for trouble in (*faults.DECK, *mischief.WEIGHTS)}
    assert {name for report in reports for name in report.faults} >= kinds


def test_a_few_seeds_see_most_kinds_of_outcome():
    reports = few_reports()
    seen = {name for report in reports for name in report.outcomes}
    unseen = {kind.__name__ for kind in get_args(Outcome)} - seen
    assert len(unseen) <= 4, " ".join(unseen)


def test_a_few_seeds_see_every_edge_of_the_tide_and_the_hosts_patience_run_out():
    reports = few_reports()
    edges = {name for report in reports for name in report.tide}
    closes = {name for report in reports for name in report.closes}
    assert edges >= {"preload", "dock", "close", "teardown"}
    assert closes >= {"SEAT_TAKEN", "TIMED_OUT"}


def test_seeds_differ():
    reports = few_reports()
    assert len({report.state_hash for report in reports}) == len(reports)


def test_one_seed_gives_one_report_in_any_process():
    def report(hash_seed):
        words = ["-m", "driftlands", "simulate", "--seed", "5", "--ticks", "2000", "--json"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        done = subprocess.run([sys.executable, *words], env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)

    first = report("1")
    assert first == report("2")
    assert first.keys() >= {"ticks", "state_hash", "faults", "outcomes", "violations"}


def test_an_empty_world_sleeps_and_wakes(hurried, monkeypatch):
    states, run_disk = [], Host.run_disk

    def watch(host):
        if states[-1:] != [host.is_awake]:
            states.append(host.is_awake)
        return run_disk(host)

    monkeypatch.setattr(Host, "run_disk", watch)
    monkeypatch.setattr(faults, "DECK", (faults.everyone_leaves,))

    assert simulate(hurried, seed=1, ticks=1000).violations == []
    assert states.count(True) >= 2


def test_a_violation_prints_a_command_that_reproduces_it(monkeypatch, tmp_path):
    monkeypatch.setitem(commands.RULES, MarkMap, lambda world, intent, command: 1 / 0)
    overlay = tmp_path / "my config"
    overlay.mkdir()
    (overlay / "player.json").write_text('{"bag_slots": 8}')

    first = run("--seed", 4, "--profile", "playtest", "--config", overlay, "--json")
    advice = first.stderr.splitlines()[-1].removeprefix("To reproduce it: driftlands simulate ")
    again = run(*shlex.split(advice), "--json")

    assert (first.exit_code, again.exit_code) == (1, 1)
    assert json.loads(first.stdout)["violations"][0]["invariant"] == "exception"
    assert json.loads(again.stdout) == json.loads(first.stdout)


def test_the_gym_runs_too_and_is_described_in_words():
    result = run("--profile", "gym", "--ticks", 500)

    assert result.exit_code == 0
    assert "PlayerJoined" in result.stdout
    assert result.stdout.endswith("every invariant held.\n")


@pytest.mark.parametrize(("flag", "value"), [("--ticks", 0), ("--seed", -1), ("--seed", "ten")])
def test_a_bad_number_is_refused_by_name(flag, value):
    result = run(flag, value)

    assert result.exit_code == 2
    assert flag in result.stderr
