import errno
import io
import json
import os
import subprocess
import sys
import threading
import time
from datetime import datetime
from pathlib import Path

import structlog

from actors.observe import events
from actors.observe.sink import MAX_QUEUED_LINES, logging_to

log = structlog.get_logger()


class Terminal(io.StringIO):
    def isatty(self):
        return True


class StalledPipe(io.BytesIO):
    def __init__(self):
        super().__init__()
        self.is_stalled, self.may_go_on = threading.Event(), threading.Event()

    def write(self, data):
        self.is_stalled.set()
        self.may_go_on.wait()
        return super().write(data)


class FillingDisk(io.BytesIO):
    """Takes ten bytes, refuses two writes, and then has room again."""

    def __init__(self):
        super().__init__()
        self.writes, self.has_room = 0, threading.Event()

    def write(self, data):
        self.writes += 1
        if self.writes == 3:
            self.has_room.set()
        if self.writes in (2, 3):
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data[:10] if self.writes == 1 else data)


def events_in(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_file_gets_utf8_json_lines_whatever_its_own_encoding(tmp_path):
    with (tmp_path / "log").open("w", encoding="cp1252") as file, logging_to(file):
        log.bind(world="home").warning("joined", name="Zoë 海\n", folder=Path("a"))
    (line,) = events_in((tmp_path / "log").read_text("utf-8"))
    assert datetime.fromisoformat(line.pop("timestamp")).utcoffset().total_seconds() == 0
    assert line == {
        "event": "joined",
        "level": "warning",
        "world": "home",
        "name": "Zoë 海\n",
        "folder": "a",
    }


def test_an_exception_and_broken_unicode_each_stay_one_line():
    with logging_to(output := io.StringIO()):
        log.exception("fault", exc_info=ValueError("boom"))
        log.info("opened", folder="caf\udce9")
    fault, opened = events_in(output.getvalue())
    assert (fault["level"], fault["exception"]) == ("error", "ValueError: boom")
    assert opened["folder"] == "caf\udce9"


def test_a_terminal_gets_readable_lines_that_users_text_cannot_steer():
    with logging_to(terminal := Terminal()):
        log.info("joined", name="Zoë\x1b[2J\x9b\u202e", chat="one\nforged")
    (line,) = terminal.getvalue().splitlines()
    assert line.isprintable()
    assert r"name=Zoë\x1b[2J\x9b\u202e" in line


def test_a_line_comes_out_while_the_log_is_still_open():
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as reader, os.fdopen(write_end, "w") as pipe, logging_to(pipe):
        for name, pause_s in (("first", 0), ("in its wake", 0), ("after a lull", 0.3)):
            time.sleep(pause_s)
            log.info(name)
            assert json.loads(reader.readline())["event"] == name


def test_a_stalled_pipe_loses_the_overflow_and_is_told_how_much():
    with logging_to(pipe := StalledPipe()) as sink:
        log.info("first")
        pipe.is_stalled.wait()
        for _ in range(MAX_QUEUED_LINES + 7):
            log.info("more")
        assert sink.lost_lines == 7
        pipe.may_go_on.set()
    *kept, report = events_in(pipe.getvalue())
    assert len(kept) == 1 + MAX_QUEUED_LINES
    assert (report["event"], report["count"]) == ("log_lines_lost", 7)


def test_a_line_torn_by_a_full_disk_does_not_spoil_the_next():
    with logging_to(disk := FillingDisk()):
        log.info("torn")
        disk.has_room.wait()
        log.info("whole")
    whole, report = events_in(disk.getvalue().partition(b"\n")[2])
    assert (whole["event"], report["count"]) == ("whole", 1)


def test_a_closed_pipe_only_loses_lines():
    read_end, write_end = os.pipe()
    os.close(read_end)
    with os.fdopen(write_end, "w") as pipe, logging_to(pipe) as sink:
        log.info("one")
        log.info("two")
    assert sink.lost_lines == 2


def test_a_process_exits_cleanly_though_nobody_reads_its_log():
    program = (
        "import sys, structlog; from actors.observe.sink import logging_to\n"
        "with logging_to(sys.stdout):\n"
        "    for _ in range(2000): structlog.get_logger().info('x' * 1000)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        assert process.wait(timeout=60) == 0
        assert process.stderr.read() == b""


def test_a_terminal_is_told_of_trouble_and_spared_the_routine():
    with logging_to(terminal := Terminal()):
        events.log(events.Refusals("rejected", "OutOfRange", "StrikeResolve", 1))
        events.log(events.Refusals("closed", "world_full", "Hello", 1))
        events.log(events.WorldCrashed("Traceback\nValueError: boom\n", restarting=True))
    refused, crashed, *traceback = terminal.getvalue().splitlines()
    assert "rule=world_full" in refused
    assert "[error] world_crashed" in crashed
    assert traceback == ["Traceback", "ValueError: boom"]
