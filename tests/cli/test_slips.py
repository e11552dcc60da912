"""Slips on a command line get the right result, or a sentence that names the cause."""

import errno
import json
import shlex
import socket
import sys
import time
from pathlib import Path

import pytest
import trio

from actors.observe import log_file
from driftlands.cli.terminal import quoted
from tests.support.loopback import until
from tests.support.operating import SEED, cli, cli_json, make_world, refusal, turned_away
from tests.support.processes import HostProcess, driftlands_after, hosting, write_overlay


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_one_host_serves_each_address_that_it_is_given(tmp_path):
    # Where there is no IPv6 at all, as in many containers, a second IPv4 address stands in.
    second = "[::1]" if has_ipv6() else "127.0.0.2"
    with hosting("--world", tmp_path, "--bind", "127.0.0.1", "--bind", second) as host:
        for address in ("127.0.0.1", second):
            assert trio.run(turned_away, f"http://{address}:{host.port}/#{host.join_code}") is None


@pytest.mark.parametrize(
    ("asked", "flag", "used"),
    [
        (f"tide --seed {SEED} --count 1 --json --count=2", "--count", "2"),
        (f"tide --seed 1 --seed {SEED}", "--seed", SEED),
        ("admin kick --world a Ada --world b", "--world", "b"),
        ("world check w --profile gym --profile playtest", "--profile", "playtest"),
        ("host --port 1 --bind a --bind b --port 70000", "--port", "70000"),
    ],
)
def test_a_repeated_flag_is_never_dropped_in_silence(asked, flag, used):
    said = [line for line in cli(*asked.split()).stderr.splitlines() if "one value" in line]
    assert said == [f"{flag} takes one value and was given 2. Only the last is used: {used}"]


def test_a_repeated_console_link_is_not_echoed():
    said = cli("admin", "status", "--console", "a", "--console", "ftp://x/#token=SECRET").stderr
    assert "one value" in said and "SECRET" not in said


def test_a_flag_repeated_with_the_same_value_loses_nothing():
    assert cli("tide", "--seed", SEED, "--seed", SEED).stderr == ""


@pytest.mark.skipif(sys.platform == "win32", reason="splits as a POSIX shell does")
def test_a_hint_can_be_copied_whatever_is_in_its_path(tmp_path):
    world = make_world(tmp_path / "Ada's island (2)")
    hint = cli("world", "restore", world).stderr.partition("driftlands ")[2]
    assert cli(*shlex.split(hint.replace("FILE", "world.json"))).exit_code == 0
    hint = cli("config", "init", tmp_path / "my tweaks").stderr.partition("Then: driftlands ")[2]
    assert cli(*shlex.split(hint)).exit_code == 0


def test_a_hint_on_windows_has_the_quotes_that_cmd_knows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(r"C:\Games\island") == r"C:\Games\island"
    assert quoted(r"C:\Ada&Bo\island") == r'"C:\Ada&Bo\island"'


@pytest.mark.parametrize("flag", ["--config", "--profile"])
def test_check_and_reset_tide_take_a_new_config_as_a_host_would(flag, tmp_path):
    world, overlay = make_world(tmp_path / "world"), write_overlay(tmp_path / "new")
    change = (flag, overlay if flag == "--config" else "playtest")
    for asked in ("world check", "world reset-tide", "host --port 0 --world"):
        assert "add --accept-config-change" in refusal(*asked.split(), world, *change)
    assert cli_json("world", "check", world, *change, "--accept-config-change")["ok"]
    assert cli_json("world", "reset-tide", world, *change, "--accept-config-change")["archive"]
    assert cli_json("world", "check", world, *change)["ok"]


def test_an_overlay_that_cannot_be_read_is_blamed_with_the_true_cause(tmp_path, monkeypatch):
    world, overlay = make_world(tmp_path / "world", has_overlay=True), tmp_path / "theirs"

    def denied(path):  # Root may read anything, so a folder's mode would not do.
        if path == overlay:
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(path)

    iterdir = Path.iterdir
    monkeypatch.setattr(Path, "iterdir", denied)
    said = cli("world", "check", world, "--config", overlay, "--json").stdout
    assert json.loads(said)["problems"] == [
        f"Cannot read the config folder {overlay}: Permission denied."
    ]


def test_a_start_in_the_future_is_warned_of(tmp_path):
    with hosting("--world", tmp_path, "--start-at", int(time.time()) + 86_400) as host:
        host.stop()
    assert "--start-at is in the future" in "".join(host.said)


async def test_a_log_file_is_rotated_between_lines_and_stays_bounded(tmp_path):
    log = tmp_path / "logs" / "host.log"
    assert "cannot be written" in refusal("host", "--world", tmp_path / "world", "--log", log)
    log.parent.mkdir()
    tiny = driftlands_after("from actors.observe import log_file; log_file.FILE_BYTES = 1")
    host = HostProcess(("--world", tmp_path / "world", "--log", log), tiny)
    try:
        await until(lambda: any("Join at" in line for line in host.said))
        link = next(line for line in host.said if "Join at" in line).split()[-1]
        with trio.fail_after(60):
            while not log.with_name(f"host.log.{log_file.OLDER_FILES}").exists():
                await turned_away(link)
        await turned_away(link)
    finally:
        host.stop()
    assert host.events == []
    assert len(files := list(log.parent.iterdir())) == 1 + log_file.OLDER_FILES
    assert all(json.loads(line) for file in files for line in file.read_text().splitlines())
