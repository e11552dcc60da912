"""The import contracts in pyproject.toml hold, and each notices the import that it forbids."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PURE = [f"driftlands.{name}" for name in ("save", "rules", "world", "content", "tide")]
IMPURE = "trio time datetime socket os pathlib logging structlog random secrets threading"
UPWARD = [
    ("driftlands.sim", "driftlands.cli"),
    ("driftlands.playtest", "driftlands.sim"),
    ("driftlands.client", "driftlands.sim"),
    ("actors", "driftlands.client"),
    ("actors", "driftlands.host"),
    ("transport", "actors"),
    *zip(PURE, ["transport", *PURE], strict=False),
]
FORBIDDEN = [
    *UPWARD,
    *((package, module) for package in PURE for module in IMPURE.split()),
    *((package, "trio_websocket") for package in ("driftlands", "actors", "transport")),
    ("transport", "wsproto"),
]


def lint_imports(folder):
    program = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    return subprocess.run(
        [sys.executable, "-c", program, "--no-cache"],
        cwd=folder,
        env={**os.environ, "COLUMNS": "500", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="module")
def report_on_planted_imports(tmp_path_factory):
    copy = tmp_path_factory.mktemp("planted")
    shutil.copy(ROOT / "pyproject.toml", copy)
    for package in ("driftlands", "actors", "transport"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("__p*"))
    for package, module in FORBIDDEN:
        with copy.joinpath(*package.split("."), "planted.py").open("a") as planted:
            planted.write(f"import {module}\n")
    result = lint_imports(copy)
    assert result.returncode == 1
    return result.stdout


def test_the_source_keeps_every_contract():
    result = lint_imports(ROOT)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(("package", "module"), FORBIDDEN)
def test_a_planted_import_breaks_a_contract(report_on_planted_imports, package, module):
    assert re.search(rf"{package}\.planted -> {module}\b", report_on_planted_imports)
