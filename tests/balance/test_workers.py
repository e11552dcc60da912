"""A balance run that is stopped from outside."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.playtest_logs import wait_until
from tests.support.processes import DRIFTLANDS, PATIENCE_S

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def running():
    """The command, once it has a worker. Its stderr ends only when every worker has too."""
    command = [*DRIFTLANDS, "balance", "--seeds", "1", "--minutes", "600"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A suite that a shell put in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: workers_of(process))
            yield process
        finally:
            process.kill()


def workers_of(process):
    """Those that have been loading for a while, by when the command has handed out their seeds."""
    return [
        child
        for child in psutil.Process(process.pid).children()
        if "--multiprocessing-fork" in child.cmdline() and child.cpu_times().user > 0.1
    ]


def test_a_killed_worker_is_named_and_not_waited_for(running):
    workers_of(running)[0].kill()
    assert "played seed 1 ended with status -9" in running.communicate(timeout=PATIENCE_S)[1]
    assert running.returncode == 1


def test_ctrl_c_ends_it_all_in_one_line(running):
    os.killpg(running.pid, signal.SIGINT)
    assert running.communicate(timeout=PATIENCE_S)[1] == "Stopped before the last seed.\n"
    assert running.returncode == 130


def test_no_worker_outlives_a_killed_command(running):
    running.kill()
    assert running.communicate(timeout=PATIENCE_S)[1] == ""
