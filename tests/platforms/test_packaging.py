"""The wheel, the lowest versions that it declares, and the files that others run for us."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.releases.builds import Build
from tests.support.operating import fetch
from tests.support.processes import hosting
from tests.support.tools import from_ci_tools, program

ROOT = Path(__file__).parents[2]
IMPORT_EVERYTHING = """
import importlib, pkgutil
for top in map(importlib.import_module, ("driftlands", "actors", "transport")):
    for module in pkgutil.walk_packages(top.__path__, f"{top.__name__}."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
"""


def test_the_wheel_works_with_the_lowest_declared_versions(tmp_path):
    wheel = Build(tmp_path, str(from_ci_tools("lowest") / "bin/python"))
    world, log, recording = tmp_path / "world", tmp_path / "log.jsonl", tmp_path / "evening.rec"
    wheel.python("-c", IMPORT_EVERYTHING)
    wheel.run("config", "init", overlay := tmp_path / "config")
    with wheel.hosting("--world", world, "--config", overlay, "--record", recording) as host:
        assert wheel.json("bots", host.link, "--seconds", 1)["joined"] == 3
        assert len(wheel.json("admin", "status", "--world", world)["players"]) == 3
        pages = ("/", "/metrics", "/console", "/console/pages/worlds.js")
        assert [fetch(host.port, path)[0] for path in pages] == [200] * 4
        assert host.stop() == 0
    log.write_text("".join(json.dumps(line) + "\n" for line in host.events))
    wheel.run("playtest", log, "--out", tmp_path / "csvs", "--report")
    assert wheel.json("replay", recording)["diverged_at"] is None


def test_actionlint_accepts_the_workflow_and_would_refuse_a_slip(tmp_path):
    def lint(path):
        return subprocess.run([program("actionlint"), path], capture_output=True, text=True).stdout

    workflow, slip = ROOT / ".github/workflows/ci.yml", tmp_path / "slip.yml"
    slip.write_text(workflow.read_text().replace("matrix.os", "matrix.system"))
    assert lint(workflow) == ""
    assert '"system" is not defined' in lint(slip)


def test_the_unit_waits_for_the_clock_with_programs_that_exist():
    program("systemd-analyze")
    unit = (ROOT / "deploy/driftlands.service").read_text()
    timeout, seconds, waiter = re.search(r"(?m)^ExecStartPre=-\+(.*)", unit)[1].split()
    assert os.access(timeout, os.X_OK) and os.access(waiter, os.X_OK)
    assert int(seconds) < 90  # after which systemd would give the start up


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes a privilege there")
def test_a_redirected_folder_is_printed_as_it_really_is(tmp_path):
    """A link stands in for what Windows does to the Store's Python."""
    (tmp_path / "LocalCache").mkdir()
    (tmp_path / "AppData").symlink_to(tmp_path / "LocalCache")
    with hosting("--world", tmp_path / "AppData/island") as host:
        host.stop()
    assert f"from {tmp_path.resolve() / 'LocalCache/island'}" in "".join(host.said)


# Stands in for `python -m venv`: the environment's programs only write down how they were run.
FAKE_VENV = """
import pathlib, sys
programs = pathlib.Path(sys.argv[-1], "bin")
programs.mkdir(parents=True)
for name in ("python", "driftlands"):
    (programs / name).write_text('#!/bin/sh\\necho "$0 $*" >> calls\\n')
    (programs / name).chmod(0o755)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-ins are shell scripts")
def test_only_a_report_waits_for_matplotlib_and_that_is_not_pinned(tmp_path):
    def calls_of(*arguments):
        (tmp_path / "calls").write_text("")
        command = [sys.executable, "scripts/bootstrap.py", "run", *arguments]
        subprocess.run(command, cwd=tmp_path, check=True)
        return (tmp_path / "calls").read_text().splitlines()

    (tmp_path / "scripts").mkdir()
    for name in ("scripts/bootstrap.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "venv.py").write_text(FAKE_VENV)

    install, host = calls_of()
    assert install.endswith("-c constraints.txt -e .")
    assert host.endswith(".venv-run/bin/driftlands host")
    *_, plots, playtest = calls_of("playtest", "--report")
    assert plots.endswith("install --prefer-binary -e .[report]")
    assert ".venv-report/bin/driftlands" in playtest
    assert calls_of() == [host]
