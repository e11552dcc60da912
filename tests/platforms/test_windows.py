"""Driftlands on a real Windows Python, under Wine.

Wine shows encodings, paths, file locks and scripts. Of timers and console events it shows only
that the right calls are made.
"""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest
import trio

from driftlands.client import connect
from tests.support.playtest_logs import rows, run_json, short_run, wait_until
from tests.support.processes import PATIENCE_S, hosting
from tests.support.stage import key_for
from tests.support.tools import CACHE, from_ci_tools, program

ROOT = Path(__file__).parents[2]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
NAME = "Łukasz"  # which cp1252, the encoding of a pipe here, lacks


def on_drive_z(path):
    return str(PureWindowsPath("Z:", path))


class Windows:
    def __init__(self):
        home = from_ci_tools("windows")
        self.wine = program("wine")
        self.python = [self.wine, on_drive_z(home / "python.exe")]
        self.driftlands = [*self.python, on_drive_z(ROOT / "tests/platforms/wine_launcher.py")]
        self.environment = {
            "PATH": os.environ["PATH"],
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(CACHE / "wine-prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": on_drive_z(home / "Library/bin"),
            "PYTHONPATH": f"{on_drive_z(ROOT)};{on_drive_z(CACHE / 'windows-packages')}",
        }

    def start(self, *command, cwd=None, **variables):
        environment = self.environment | variables
        return subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment, **PIPES)

    def run(self, *arguments):
        output, errors = (process := self.start(*self.driftlands, *arguments)).communicate()
        assert process.returncode == 0, errors.decode(errors="replace")
        return output.decode()

    def hosting(self, *arguments):
        options = {"env": self.environment, "stdin": subprocess.PIPE}
        return hosting(*arguments, command=self.driftlands, **options)


@pytest.fixture(scope="module")
def windows():
    """Wine's own services start here, or they would keep some test's pipes open."""
    windows = Windows()
    quietly = {
        "env": windows.environment,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.STDOUT,
    }
    (CACHE / "wine-prefix").mkdir(exist_ok=True)
    with subprocess.Popen(
        [program("wineserver"), "--foreground", "--persistent"], **quietly
    ) as server:
        try:
            subprocess.run([windows.wine, "winecfg", "-v", "win10"], check=True, **quietly)
            yield windows
        finally:
            server.send_signal(signal.SIGINT)  # on which it ends its programs, then itself


async def harvest(link):
    with trio.fail_after(PATIENCE_S * 2):
        async with connect(link, name=NAME, key=key_for(NAME)) as client:
            await client.wait_until(client.mirror.nodes)
            node = min(client.mirror.nodes(), key=lambda each: abs(complex(*each.position)))
            client.body.place(*node.position)
            await client.harvest(node)
            await client.wait_until(client.mirror.carried)
            return client.mirror.carried_counts()


def test_a_world_is_played_administered_killed_and_reopened(windows, tmp_path):
    world = on_drive_z(tmp_path / "Wyspa Łukasza")
    with windows.hosting("--world", world, "--profile", "gym") as host:
        harvested = trio.run(harvest, host.link)
        assert json.loads(windows.run("bots", host.link, "--seconds", 1, "--json"))["joined"] == 3
        assert NAME in windows.run("admin", "status", "--world", world)
        assert "Saved." in windows.run("admin", "save", "--world", world)
        host.kill()
    assert "Wyspa Łukasza" in "".join(host.said)
    assert NAME in windows.run("world", "show", world)
    with windows.hosting("--world", world, "--profile", "gym", "--port", host.port) as again:
        assert again.link == host.link
        assert trio.run(harvest, again.link).total() > harvested.total() > 0


def test_the_host_asks_for_a_fine_timer_and_saves_when_its_console_closes(windows, tmp_path):
    with windows.hosting("--world", on_drive_z(tmp_path)) as host:
        host.process.stdin.write("close\n")
        host.process.stdin.close()
        host.wait()
    assert host.logged("host_stopped", saved=True)
    assert "The timer's period is 1 ms.\n" in host.said


@contextmanager
def open_in_excel(windows, path):
    """As Excel opens a file: others may read it, but neither write nor delete it."""
    hold = (
        "import _winapi as w, sys; FILE_SHARE_READ = 1;"
        "w.CreateFile(sys.argv[1], w.GENERIC_READ, FILE_SHARE_READ, 0, w.OPEN_EXISTING, 0, 0);"
        "print(flush=True); sys.stdin.read()"
    )
    with windows.start(*windows.python, "-c", hold, on_drive_z(path)) as excel:
        assert excel.stdout.readline(), excel.stderr.read()
        yield


def test_a_csv_that_is_open_in_excel_gets_its_rows_once_it_is_closed(windows, tmp_path):
    lines, command = [line.encode() for line in short_run()], [*windows.driftlands, "playtest"]
    command += ["--out", on_drive_z(tmp_path)]
    with windows.start(*command) as playtest:
        playtest.stdin.write(b"".join(lines[:7]))
        playtest.stdin.flush()
        wait_until((tmp_path / "run.json").exists)
        with open_in_excel(windows, tmp_path / "sessions.csv"):
            playtest.stdin.write(b"".join(lines[7:]))
            playtest.stdin.close()
            assert any(b"Close sessions.csv" in line for line in playtest.stderr)
            assert run_json(tmp_path)["runs"][0]["saved"]
        assert playtest.wait(PATIENCE_S) == 0
    assert [row["kind"] for row in rows(tmp_path, "sessions")] == ["join", "leave"]

    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert not [name for name in before if "waiting" in name]
    with open_in_excel(windows, tmp_path / "tide.csv"):
        _, refusal = windows.start(*command, "--force").communicate(b"".join(lines))
    assert b"tide.csv is open in another program" in refusal
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("python", ["python.exe", "pyenv's python.bat", "none"])
def test_run_cmd_finds_python_and_passes_on_arguments_input_and_status(windows, tmp_path, python):
    scripts = shutil.copytree(ROOT / "scripts", tmp_path / "my games/scripts")
    (scripts / "bootstrap.py").write_text("import sys; print(sys.argv[1:], input()); sys.exit(7)")
    (tmp_path / "python.bat").write_text(f'@"{windows.python[1]}" %*\r\n')
    folder = {"python.exe": CACHE / "windows", "none": scripts}.get(python, tmp_path)
    command = [windows.wine, "cmd", "/c", r"scripts\run.cmd", "host", "--port", "1"]
    run = windows.start(*command, cwd=scripts.parent, WINEPATH=on_drive_z(folder))
    output, errors = run.communicate(b"piped\n")
    if python == "none":
        assert run.returncode == 1 and b"needs Python 3.11" in errors
    else:
        assert b"['run', 'host', '--port', '1'] piped" in output
        # Wine's `call` turns every failure into 1.
        assert run.returncode == (7 if python == "python.exe" else 1)
