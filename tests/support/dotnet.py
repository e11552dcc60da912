"""The .NET SDK, kept off the network, and the C# client built with it once for the whole run."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.processes import PATIENCE_S
from tests.support.tools import CACHE

SOURCE = Path(__file__).parents[2] / "clients/dotnet"
BUILT = SOURCE / ".build_cache"

_SETTINGS = {
    "DOTNET_CLI_HOME": str(BUILT / "home"),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH": "0",
    "DOTNET_NOLOGO": "1",
    "NuGetAudit": "false",
    # No build server outlives its build.
    "DOTNET_CLI_USE_MSBUILD_SERVER": "0",
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
    # Nothing here runs for long enough to repay a profile.
    "DOTNET_TieredPGO": "0",
}


class Dotnet:
    def __init__(self, executable):
        self._executable = executable

    def start(self, *arguments, settings=None):
        return subprocess.Popen(
            [self._executable, *map(str, arguments)],
            env=os.environ | _SETTINGS | (settings or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments, given="", status=0, settings=None):
        """Its standard output and error."""
        with self.start(*arguments, settings=settings) as process:
            try:
                said = process.communicate(given, timeout=PATIENCE_S * 5)
            finally:
                process.kill()
        assert process.returncode == status, "".join(said)[-4000:]
        return said

    def probe(self, job, questions):
        return json.loads(self.run(program("Probe"), job, given=json.dumps(questions))[0])


def program(name):
    return BUILT / f"bin/{name}/release/{name}.dll"


@pytest.fixture(scope="session")
def dotnet(tmp_path_factory, worker_id):
    path = os.pathsep.join([str(CACHE / "dotnet/lib/dotnet"), os.environ["PATH"]])
    sdk = Dotnet(shutil.which("dotnet", path=path) or pytest.skip("needs `.ci/tools dotnet`"))
    own = tmp_path_factory.getbasetemp()
    done = (own if worker_id == "master" else own.parent) / "dotnet-built"
    with FileLock(done.with_suffix(".lock")):
        if not done.exists():
            sdk.run("build", SOURCE / "Probe", "-c", "Release", "-maxcpucount:1")
            done.touch()
    return sdk
