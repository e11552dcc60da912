"""Programs that some tests need. Without one they skip, and say where it comes from."""

import os
import shutil
from pathlib import Path

import pytest

CACHE = Path(__file__).parents[2] / ".ci_cache"


def program(name):
    path = os.pathsep.join([os.environ["PATH"], str(CACHE / "programs/bin")])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}, which .ci/run installs")


def from_ci_tools(part):
    if not (CACHE / part).is_dir():
        pytest.skip(f"needs `.ci/tools {part}`")
    return CACHE / part
