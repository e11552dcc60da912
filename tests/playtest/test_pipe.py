import contextlib
import os
import signal
import subprocess
import sys

import pytest

from driftlands.playtest.convert import Conversion
from tests.support.playtest_logs import convert, rows, run_json, short_run, wait_until
from tests.support.processes import DRIFTLANDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and terminals")
LINES = [line.encode() for line in short_run()]


def command(out):
    return [*DRIFTLANDS, "playtest", "--out", str(out)]


@contextlib.contextmanager
def reading_a_live_pipe(out):
    """The command, once it has put the first half of a run on disk and had one Ctrl-C."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command(out), stdin=pipe, stderr=pipe, bufsize=0) as process:
        process.stdin.write(b"".join(LINES[:7]))
        wait_until(lambda: (out / "run.json").exists() and rows(out, "economy"))
        process.send_signal(signal.SIGINT)
        assert b"Ctrl-C again" in process.stderr.readline()
        yield process


def test_after_ctrl_c_the_hosts_last_lines_are_still_read(out):
    with reading_a_live_pipe(out) as process:
        process.communicate(b"".join(LINES[7:]), timeout=60)
    assert process.returncode == 0
    assert [row["kind"] for row in rows(out, "sessions")] == ["join", "leave"]
    assert run_json(out)["runs"][0]["saved"] is True


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_second_signal_stops_and_says_what_was_written(out, number):
    with reading_a_live_pipe(out) as process:
        process.send_signal(number)
        assert process.wait(60) == 130
        assert b"1 sessions, 1 rtt, 1 ticks, 0 drops" in process.stderr.read()
    assert run_json(out)["lines"] == 7


def test_ctrl_c_stops_a_file_between_whole_rows(out, monkeypatch):
    add = Conversion.add

    def interrupted_add(self, *entry):
        signal.raise_signal(signal.SIGINT)
        add(self, *entry)

    monkeypatch.setattr(Conversion, "add", interrupted_add)
    result = convert(out, LINES[6] * 5000)
    assert result.exit_code == 130
    assert 0 < len(rows(out, "economy")) == run_json(out)["lines"] < 5000
    assert f"{run_json(out)['lines']:,} economy" in result.stderr


def test_nothing_slow_is_imported_before_ctrl_c_is_handled():
    code = "import sys, driftlands.cli.playtest; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"structlog", "trio", "matplotlib", "driftlands.content.definitions"} & set(loaded)


def test_a_terminal_is_not_waited_on(out):
    ours, theirs = os.openpty()
    with os.fdopen(ours), os.fdopen(theirs) as terminal:
        result = subprocess.run(command(out), stdin=terminal, capture_output=True, timeout=60)
    assert result.returncode == 1
    assert b"driftlands host | driftlands playtest" in result.stderr
