"""The host draws its link as a QR code, for a phone."""

import json
import os
import re
import subprocess
import sys
from itertools import takewhile

import click
import pytest
import zxingcpp
from PIL import Image

from tests.support.processes import DRIFTLANDS, hosting

PUBLIC = ("--public-url", "https://play.example.org")
# The upper and lower half of each character: whether it is lit.
HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    command = [*DRIFTLANDS, "host", "--port", "0", *arguments]
    with (
        os.fdopen(ours, encoding="utf-8") as screen,
        subprocess.Popen(command, stdout=theirs, stderr=theirs) as host,
    ):
        os.close(theirs)
        try:
            return click.unstyle("".join(takewhile(lambda line: "Ctrl-C" not in line, screen)))
        finally:
            host.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_a_terminal_gets_a_code_that_scans_as_the_link_if_a_phone_could_use_it(tmp_path):
    shown = on_a_terminal("--world", tmp_path, *PUBLIC)
    rows = [line for line in shown.splitlines() if line and set(line) <= HALVES.keys()]
    pixels = bytes(HALVES[cell][half] for row in rows for half in (0, 1) for cell in row)
    picture = Image.frombytes("L", (len(rows[0]), 2 * len(rows)), pixels)
    enlarged = picture.resize((8 * picture.width, 8 * picture.height), Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(enlarged).text == re.search(r"Join at (\S+)", shown)[1]
    token = json.loads((tmp_path / "host-token.json").read_text())
    assert f"https://play.example.org/console#token={token}" in shown

    assert "█" not in on_a_terminal("--world", tmp_path)


def test_a_journal_gets_no_picture_and_no_token(tmp_path):
    with hosting("--world", tmp_path, *PUBLIC) as host:
        host.stop()
    assert "█" not in "".join(host.said) and "token" not in "".join(host.said)
