"""Logs from several hosts become one playtest."""

import json

from actors.observe import events
from tests.support.operating import cli
from tests.support.playtest_logs import ADA, convert, line, rows

STARTED = events.HostStarted("0.2.0", None, {})


def log_of(host, *timed):
    lines = (json.loads(line(event, at_s)) | {"host": host} for at_s, event in timed)
    return [json.dumps(each) + "\n" for each in lines]


def evening(host, start_s, join_s, stop_s, saved=True):
    return log_of(
        host,
        (start_s, STARTED),
        (join_s, events.SessionJoined(ADA, host, 0, 20)),
        (stop_s, events.HostStopped(saved)),
    )


def runs_in(out):
    runs = json.loads((out / "run.json").read_text())["runs"]
    return [(run["hosts"], run["saved"]) for run in runs]


def test_files_are_merged_by_time_and_hosts_that_overlap_are_one_run(tmp_path):
    logs = {
        "a": evening("a", 0, 5, 6, saved=False),
        "b": evening("b", 1, 3, 9),
        "c": evening("c", 20, 22, 23),
    }
    for host, lines in logs.items():
        (tmp_path / host).write_text("".join(lines), "utf-16" if host == "b" else "utf-8")
    result = cli("playtest", *(tmp_path / host for host in "cab"), "--out", out := tmp_path / "out")
    assert result.exit_code == 0, result.output
    joins = [(row["name"], row["run"], float(row["elapsed_s"])) for row in rows(out, "sessions")]
    assert joins == [("b", "1", 3), ("a", "1", 5), ("c", "2", 2)]
    assert runs_in(out) == [(["a", "b"], False), (["c"], True)]


def test_one_stream_may_mix_hosts_and_a_killed_one_leaves_the_run_unfinished(tmp_path):
    killed, other = evening("a", 0, 2, 9)[:2], evening("b", 1, 3, 4)
    result = convert(out := tmp_path / "out", [killed[0], other[0], killed[1], *other[1:]])
    assert runs_in(out) == [(["a", "b"], None)]
    assert "ends before the host's last line" in result.stderr
