"""Starting and stopping `driftlands host`."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from actors.storage.folder import WorldFolder
from driftlands.cli import host as host_command
from driftlands.client import connect
from tests.support.operating import (
    SEED,
    cli,
    fetch,
    files_in,
    inspected,
    make_world,
    refusal,
    token_of,
)
from tests.support.processes import (
    DRIFTLANDS,
    PATIENCE_S,
    HostProcess,
    hosting,
    run_driftlands,
    write_overlay,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def refused(world, *flags):
    return refusal("host", "--world", world, *([] if "--port" in flags else ["--port", 0]), *flags)


def parsed(*arguments):
    return host_command.command.make_context("host", list(map(str, arguments))).params


@pytest.mark.parametrize("option", host_command.command.params, ids=lambda option: option.opts[0])
def test_every_flag_can_be_set_from_the_environment(option, tmp_path, monkeypatch):
    flag, file = option.opts[0], tmp_path / "file"
    file.touch()
    values = {"--public-url": "https://play.example.org", "--tls-cert": file, "--tls-key": file}
    values |= dict.fromkeys(["--world", "--worlds", "--config"], tmp_path)
    value = "true" if option.is_flag else values.get(flag, "12345678")
    by_default, by_flag = parsed(), parsed(flag) if option.is_flag else parsed(flag, value)
    monkeypatch.setenv("DRIFTLANDS_" + flag[2:].upper().replace("-", "_"), str(value))
    assert parsed() == by_flag != by_default


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--seed", "island", "hex digits"),
        ("--seed", "1" * 17, "hex digits"),
        ("--join-code", "SHORT", "8 digits or letters"),
        ("--start-at", "tomorrow", "Unix seconds"),
        ("--start-at", "1798000000000", "Unix seconds"),
        ("--public-url", "play.example.org", "https://"),
        ("--public-url", "http://[oops", "https://"),
        ("--public-url", "https://play.example.org:port", "https://"),
        ("--profile", "playtst", "gym or playtest"),
        ("--port", "70000", "0 to 65535"),
        ("--bind", "", "is empty"),
        ("--trusted-proxy", "nginx", "10.0.0.0/8"),
        ("--tls-cert", __file__, "PEM"),
        ("--tls-key", __file__, "needs --tls-cert"),
    ],
)
def test_a_bad_flag_is_explained_and_makes_no_world(flag, value, words, tmp_path):
    assert words in refused(tmp_path / "world", flag, value)
    assert not (tmp_path / "world").exists()


def test_broken_config_is_named_by_file_and_key(tmp_path):
    overlay = write_overlay(tmp_path / "config", tide={"gap_s": 0}, player={"bag_slot": 1})
    said = refused(tmp_path / "world", "--config", overlay)
    assert all(word in said for word in ("tide.json", "gap_s", "player.json", "bag_slot"))
    assert not (tmp_path / "world").exists()


def test_a_port_in_use_and_a_world_in_use_each_get_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = refused(tmp_path, "--port", taken.getsockname()[1]).splitlines()
    assert "is in use" in line
    (tmp_path / "admin.json").write_text("the other host's")
    with WorldFolder(tmp_path).lock():
        (line,) = refused(tmp_path).splitlines()
    assert "Another host" in line
    assert (tmp_path / "admin.json").exists()


def test_a_refused_start_logs_nothing_for_a_playtest_to_keep(tmp_path):
    worlds = ("--world", tmp_path / "new", "--world", make_world(tmp_path / "gym", profile="gym"))
    result = run_driftlands("host", "--port", 0, *worlds)
    assert "last hosted" in result.stderr
    assert result.stdout == ""


@posix
@pytest.mark.parametrize("target", ["world", "unplugged-disk"])
def test_a_link_that_leads_nowhere_gets_one_sentence(target, tmp_path):
    (tmp_path / "world").symlink_to(target)
    (line,) = refused(tmp_path / "world").splitlines()
    assert "link" in line.replace(str(tmp_path), "")


@pytest.mark.parametrize("asked", ["host --port 0 --world", "config init", "playtest --out"])
def test_an_unset_shell_variable_does_not_fill_the_current_folder(asked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "is empty" in refusal(*asked.split(), "")
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize(
    ("world", "flags", "words"),
    [
        ({"profile": "playtest"}, [], "last hosted with --profile playtest"),
        ({}, ["--profile", "gym"], "--accept-config-change"),
        ({"has_overlay": True, "config_version": 99}, [], "a --config overlay, not"),
        ({"config_version": 99}, [], "config_version 99"),
        ({}, ["--seed", "1"], f"already has the seed {SEED}"),
        ({}, ["--start-at", "1798000000"], "for a new world"),
    ],
)
def test_a_world_is_not_reshaped_by_mistake(world, flags, words, tmp_path):
    save = (make_world(tmp_path, **world) / "world.json").read_bytes()
    assert words in refused(tmp_path, *flags)
    assert [path.read_bytes() for path in tmp_path.glob("*.json")] == [save]


def test_a_newer_save_format_is_not_taken_for_damage(tmp_path):
    (make_world(make_world(tmp_path)) / "world.json").write_text('{"save_format_version": 99}')
    before = files_in(tmp_path)
    assert "Upgrade Driftlands" in refused(tmp_path)
    assert {**files_in(tmp_path), "world.lock": None} == {**before, "world.lock": None}


def test_what_changes_at_a_start_is_said(tmp_path):
    make_world(tmp_path, t=int(time.time()) + 10**8)
    flags = ("--profile", "playtest", "--accept-config-change", "--join-code", "home-base")
    with hosting("--world", tmp_path, *flags, "--public-url", "https://play.example.org/") as host:
        host.stop()
    said, (archive,) = "".join(host.said), tmp_path.glob("archive-*-reconcile.json")
    for words in ("now is with --profile playtest", archive.name, "reset-tide", "earlier links"):
        assert words in said
    assert host.link == "https://play.example.org/#H0MEBASE"


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
async def test_a_signal_saves_and_stops_and_the_log_keeps_no_secret(name, tmp_path):
    key = b"a very own key!!"
    with hosting("--world", tmp_path, preexec_fn=hangups(signal.SIG_DFL)) as host:
        token = token_of(tmp_path)
        async with connect(host.link, name="Ada", key=key):
            host.process.send_signal(getattr(signal, name))
            assert host.wait_for("host_stopped")["saved"]
            assert host.process.wait(PATIENCE_S) == 0
    assert host.said[-1] == "Saved and stopped.\n"
    assert host.logged("player_left", reason="host_stopping")
    assert [player.name for player in inspected(tmp_path).saved.players] == ["Ada"]
    for secret in (key.hex(), key.decode(), token):
        assert secret not in json.dumps([host.events, host.said])
    with_code = [line["event"] for line in host.events if host.join_code in json.dumps(line)]
    assert with_code == ["host_ready"]


def hangups(disposition):
    return lambda: signal.signal(signal.SIGHUP, disposition)


@posix
async def test_under_nohup_the_host_outlives_its_terminal(tmp_path):
    with hosting("--world", tmp_path, preexec_fn=hangups(signal.SIG_IGN)) as host:
        host.process.send_signal(signal.SIGHUP)
        async with connect(host.link, name="Ada"):
            assert fetch(host.port, "/healthz")[0] == 200


@posix
def test_impatient_signals_during_start_up_end_it_cleanly(tmp_path):
    for number in range(300):
        (tmp_path / f"w{number:03}").mkdir()
    host = HostProcess(("--worlds", tmp_path))
    try:
        host.wait_for("world_started")
        for number in (signal.SIGINT, signal.SIGTERM):
            host.process.send_signal(number)
        status = host.process.wait(PATIENCE_S)
    finally:
        host.kill()
    assert (status, host.said[-1]) == (0, "Saved and stopped.\n")
    assert len(host.logged("world_started")) == len(list(tmp_path.glob("*/world.json")))
    assert not list(tmp_path.glob("*/admin.json"))


def test_ctrl_c_while_the_config_loads_gives_no_traceback(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(host_command, "load_content", interrupted)
    assert cli("host", "--world", tmp_path).stderr.strip() == "Aborted!"


@posix
async def test_a_terminal_shows_the_link_and_who_came_and_little_else(tmp_path):
    ours, theirs = os.openpty()
    command = [*DRIFTLANDS, "host", "--world", tmp_path, "--port", "0"]
    with ExitStack() as stack:
        screen = stack.enter_context(os.fdopen(ours))
        host = stack.enter_context(subprocess.Popen(command, stdout=theirs, stderr=theirs))  # noqa: ASYNC220
        stack.callback(host.kill)
        os.close(theirs)
        link = next(line for line in screen if "Join at" in line).split()[-1]
        async with connect(link, name="Ada"):
            pass
        host.terminate()
        lines = []
        with suppress(OSError):  # how Linux says that the terminal's other end has closed
            lines.extend(screen)
    logged = [line.split() for line in lines if "[info" in line]
    assert [words[2] for words in logged] == ["player_joined", "player_left"]
    assert all("name=Ada" in words for words in logged)
    assert max(map(len, lines)) < 200


def test_the_manual_lists_every_flag_and_no_other():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    listed = re.findall(r"--[a-z-]+", " ".join(re.findall(r"^\| `--[^|]*", manual, re.MULTILINE)))
    assert sorted(listed) == sorted(option.opts[0] for option in host_command.command.params)
