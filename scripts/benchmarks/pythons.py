"""The Pythons that are measured, each in an environment with only what the host needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import hosts

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
USUAL = ("python", "oldest_python")  # as .ci/tools names them


class Python(NamedTuple):
    program: str
    version: str
    pgo: bool
    lto: bool

    @property
    def name(self) -> str:
        pgo, lto = "PGO" if self.pgo else "no PGO", "LTO" if self.lto else "no LTO"
        return f"Python {self.version} ({pgo}, {lto})"

    def figures_of(self, script: str) -> hosts.Figures:
        """Run a benchmark that needs no host, on the host's core."""
        command = self.program, HERE / script
        with hosts.pinned(hosts.HOST_CORE, *command, stdout=subprocess.PIPE) as process:
            return json.loads(process.stdout.read() or sys.exit(f"{script} failed."))


def from_conda_forge(part: str) -> str:
    program = ROOT / ".ci_cache" / part / "bin/python"
    if not program.exists():
        if not shutil.which("micromamba"):
            sys.exit(
                "The Pythons to measure come from conda-forge, which needs micromamba on PATH. "
                "Install it, or name your own with --python PATH."
            )
        if subprocess.call([ROOT / ".ci/tools", part], stdout=sys.stderr) or not program.exists():
            sys.exit(f"`.ci/tools {part}` made no {program}. Name your own with --python PATH.")
    return str(program)


def prepare(program: str) -> Python:
    found = shutil.which(program) or sys.exit(f"{program} is not a program that can be run.")
    made = subprocess.run([found, HERE / "environment.py"], stdout=subprocess.PIPE)
    if made.returncode or not made.stdout.startswith(b"{"):
        sys.exit(f"No environment could be made with {program}. It must be Python 3.11 or later.")
    return Python(**json.loads(made.stdout))
