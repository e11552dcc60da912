"""Driftlands as it is today, and as each release was, to run side by side."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.processes import DRIFTLANDS, PATIENCE_S, driftlands_at, hosting

RELEASES = [
    "2f8286f",
]

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"


@dataclass(frozen=True)
class Build:
    """A source tree, and the Python whose libraries it runs on."""

    root: Path
    interpreter: str = sys.executable

    @property
    def environment(self):
        return {**os.environ, "PYTHONPATH": str(self.root), "PYTHONUTF8": "1"}

    def start(self, *arguments):
        # -P keeps the current folder, which is today's tree, off the import path.
        return subprocess.Popen(
            [self.interpreter, "-P", *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def python(self, *arguments, statuses=(0,)):
        return output_of(self.start(*arguments), statuses)

    def run(self, *arguments, statuses=(0,)):
        return self.python("-m", "driftlands", *arguments, statuses=statuses)

    def json(self, *arguments, statuses=(0,)):
        return json.loads(self.run(*arguments, "--json", statuses=statuses))

    def json_of_each(self, commands, failing=()):
        """What each of `{name: arguments}` prints. Those named in `failing` must exit with 1."""
        words = {name: list(map(str, arguments)) for name, arguments in commands.items()}
        answers = json.loads(self.python(PROGRAMS / "commands.py", json.dumps(words)))
        for name, (status, output, errors) in answers.items():
            assert status == (name in failing), f"{name}: {output}{errors}"
        return {name: json.loads(output) for name, (_, output, _) in answers.items()}

    def hosting(self, *arguments, utc=None):
        _, *program = driftlands_at(utc) if utc else DRIFTLANDS
        command = [self.interpreter, "-P", *program]
        return hosting(*arguments, command=command, env=self.environment)


TODAY = Build(ROOT)


def output_of(process, statuses=(0,)):
    with process:
        try:
            output, errors = process.communicate(timeout=PATIENCE_S * 5)
        finally:
            process.kill()
    assert process.returncode in statuses, f"{process.args[2:]}: {output}{errors}"
    return output


def check_out(commit, folder):
    try:
        archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"release {commit} needs git, and a clone with its whole history")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


def public_names():
    """The table of docs/compatibility.md, by module."""
    page = (ROOT / "docs/compatibility.md").read_text("utf-8")
    rows = re.findall(r"^\| `(driftlands[\w.]*)` \|(.*)\|$", page, re.MULTILINE)
    return {module: re.findall(r"`(\w+)`", names) for module, names in rows}
