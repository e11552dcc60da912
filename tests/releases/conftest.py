"""Each release, and what it made. That never changes, so it is kept in `.release_cache`."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.releases import surface
from tests.releases.builds import PROGRAMS, RELEASES, ROOT, Build, check_out

CACHE = ROOT / ".release_cache"


def cached(name, make):
    """The folder that `make` fills."""
    folder, done = CACHE / name, CACHE / f"{name}.done"
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / f"{name}.lock"):
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            done.touch()
    return folder


def version_of(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return Build(cached(request.param, lambda folder: check_out(request.param, folder)))


@pytest.fixture(scope="session")
def played_world(release):
    """Copy it before use."""
    program = PROGRAMS / "played_world.py"
    name = f"{release.root.name}-world-{version_of(program)}"
    return cached(name, lambda folder: release.python(program, folder))


@pytest.fixture(scope="session")
def evening(release, played_world):
    """What `surface.observed` leaves of the release's run, and its result as `observed.json`."""

    def host_it(folder):
        observed = surface.observed(release, played_world, folder)
        (folder / "observed.json").write_text(json.dumps(observed))

    return cached(f"{played_world.name}-evening-{version_of(surface.__file__)}", host_it)
