"""The import contracts in pyproject.toml hold, and each notices the import that it forbids."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
_layers, _purity, *_ = CONTRACTS["contracts"]
LAYERS = [layer.split(" : ") for layer in _layers["layers"]]
PURE = _purity["source_modules"]
IMPURE = "trio time datetime socket os pathlib logging structlog random secrets threading"
UPWARD = [(low, high) for above, below in pairwise(LAYERS) for high in above for low in below]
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


def test_the_architecture_page_describes_just_these_layers():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = page.split("## Layers")[1].split("## ")[0]
    rows = [re.findall(r"`([\w.]+)`", cell) for cell in re.findall(r"(?m)^\| (`.*?) \|", section)]
    described = [{re.sub(r"^\.", "driftlands.", name) for name in row} for row in rows]
    assert described == [set(layer) for layer in LAYERS]
