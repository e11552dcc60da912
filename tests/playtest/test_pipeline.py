"""A real host piped into the command, with real bots, ended as a terminal's Ctrl-C ends it."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.playtest_logs import START_UNIX, rows, run_json, wait_until
from tests.support.processes import DRIFTLANDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX process groups")
PIPE = subprocess.PIPE
OUTCOMES = {
    "join": "PlayerJoined",
    "harvest": "HarvestResolved",
    "craft": "CraftCommitted",
    "build": "StructurePlaced",
    "hit": "SwingLanded",
    "spark": "SparkFired",
}


@contextlib.contextmanager
def running(*arguments, **options):
    command = [*DRIFTLANDS, *map(str, arguments)]
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def kinds(out):
    tables = ("sessions", "economy", "combat")
    return Counter(row["kind"] for table in tables for row in rows(out, table))


def test_the_totals_are_what_the_bots_saw(out, tmp_path):
    world = "--profile", "playtest", "--world", tmp_path / "cove", "--port", 0
    world += "--seed", "c0ffee", "--start-at", START_UNIX
    with (
        running("host", *world, stdout=PIPE, stderr=PIPE, text=True, process_group=0) as host,
        running("playtest", "--out", out, stdin=host.stdout, process_group=host.pid) as playtest,
    ):
        link = next(found[0] for line in host.stderr if (found := re.search(r"http\S+#\w+", line)))
        with running("bots", link, "--count", 4, "--rtt-ms", 180, "--json", stdout=PIPE) as bots:
            wait_until(
                lambda: (out / "run.json").exists() and {"hit", "harvest"} <= set(kinds(out))
            )
            bots.send_signal(signal.SIGINT)
            seen = json.loads(bots.communicate(timeout=60)[0])
        os.killpg(host.pid, signal.SIGINT)
        assert (host.wait(60), playtest.wait(60)) == (0, 0)

    logged = kinds(out)
    assert logged["join"] == logged["leave"] == seen["joined"] == 4
    assert {kind: logged[kind] for kind in OUTCOMES} == {
        kind: seen["outcomes"].get(outcome, 0) for kind, outcome in OUTCOMES.items()
    }
    # A blow can land while its victim's goodbye is on its way.
    assert 0 <= logged["hurt"] - seen["outcomes"].get("DamageAbsorbed", 0) <= 4
    rejections = Counter()
    for row in rows(out, "drops"):
        if row["action"] == "rejected":
            rejections[row["rule"]] += int(row["count"])
    assert rejections == seen["rejections"]
    run = run_json(out)
    assert (int(run["seed"], 16), run["t"]) == (0xC0FFEE, START_UNIX)
    assert run["skipped_lines"] == run["lost_lines"] == 0
    assert run["runs"][0]["saved"] is True
