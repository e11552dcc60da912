"""Logs for the playtest tests, and the command that reads them."""

import csv
import json
import time
from datetime import UTC, datetime

import msgspec
from click.testing import CliRunner

from actors.observe import events
from driftlands.cli.main import main
from driftlands.world.journal import Combat, Economy, TideTurn

ADA = "ad" * 16
START_UNIX = 1_800_000_000
TABLES = ("sessions", "rtt", "ticks", "drops", "combat", "economy", "tide", "feedback")


def line(event, at_s=0.0, world="cove"):
    """One line as the host writes it. With `world=None`, it is the host's own."""
    fields = msgspec.to_builtins(event)
    context = {"world": world, "tick": int(at_s * 50)} if world else {}
    stamp = datetime.fromtimestamp(START_UNIX + at_s, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    whole = {"event": fields["event"], "level": "info", **context, **fields, "timestamp": stamp}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")) + "\n"


def link(name="Ada", rtt_ms=180.5, warps=0):
    return events.LinkStats(ADA, name, rtt_ms, 4.5, 1900, 4100, 184.0, 100.0, warps, 0.25, 60.0)


def ticks(work_p99_ms=0.9, late_p99_ms=1.5, save_lag_ms=40.0):
    return events.TickStats(50, 0.4, work_p99_ms, 1.2, 0.6, late_p99_ms, 2.5, 3, 12, save_lag_ms)


def short_run(name="Ada", seed="00000000000000ff"):
    """A whole run with something for every table, as a list of lines."""
    return [
        line(events.HostStarted("0.1.0", "playtest", {"netcode": {"tick_rate": 50}}), 0, None),
        line(events.WorldStarted(seed, START_UNIX, 0), 0.5),
        line(events.SessionJoined(ADA, name, 0, 21.5), 1),
        line(link(name), 2),
        line(ticks(), 2),
        line(TideTurn("dock", 1, 7, "reef", START_UNIX + 3), 3),
        line(Economy("harvest", ADA, "kelp", 2, "reef", "reef", "kelp_bed"), 4),
        line(Combat("hurt", ADA, "rusher", "", 12, -3.5, 20.25, "reef", "rusher lunge"), 5),
        line(Combat("down", ADA, "rusher", "", 0, -3.5, 20.25, "reef", "rusher lunge"), 5),
        line(events.Refusals("rejected", "BagFull", "StrikeResolve", 3, ADA), 6),
        line(events.SessionLeft(ADA, name, "host stopping", 6.0), 7),
        line(events.HostStopped(saved=True), 7.25, None),
    ]


def convert(out, log, *flags):
    """Run the command on a log: bytes, or a list of lines."""
    path = out.with_suffix(".log")
    path.write_bytes(log if isinstance(log, bytes) else "".join(log).encode())
    arguments = ["playtest", str(path), "--out", str(out), *flags]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def rows(out, table):
    with (out / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def all_rows(out):
    return {table: rows(out, table) for table in TABLES}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def run_json(out):
    return json.loads((out / "run.json").read_bytes())
