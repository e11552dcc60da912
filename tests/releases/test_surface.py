"""All that a program could rely on in a release is still there."""

import json
import re
import shutil

import pytest

from tests.releases.builds import ROOT, TODAY, Build
from tests.releases.surface import breaks, declared, observed

# A careless change across the whole source, and what the gates must say of it.
PLANTED = [
    ('"--jitter-ms",', '"--wobble-ms", "jitter_ms",', "flags > bots > --jitter-ms is gone"),
    ("DRIFTLANDS_CONFIG", "DRIFTLANDS_OVERLAY", "flags > host > --config > variable was"),
    ("carried_counts", "bag_counts", "python > client.mirror > carried_counts is gone"),
    ("NoPath", "NoWay", "python > driftlands.client > NoPath is gone"),
    (r"\breconnect_s\b", "retry_s", "connect > by name > reconnect_s is gone"),
    ("within: float = 0.2", "within: float", "walk_to > requires within, which it did not"),
    ("warps: U16", "warps: U32", "wire > client_records > 5 Telemetry was"),
    ("save_recovered", "saving_again", "log events > save_recovered is gone"),
    ('"teardown"', '"removal"', "log events > tide > kind > teardown is gone"),
    ("slot reason join_ms", "reason slot join_ms", "CSV columns > sessions was"),
    ("slot reason join_ms", "reason slot join_ms", "CSV files > sessions.csv was"),
    ("/healthz", "/health", "routes > GET /healthz > status was 200, and is 404"),
    ("diverged_at", "differs_at", "--json keys > replay > diverged_at is gone"),
    ('"save_failures"', '"failed_saves"', "metrics > driftlands_save_failures is gone"),
]


def declared_breaks(release, build):
    return list(breaks(declared(release, release), declared(build, release)))


def observed_breaks(evening, build, played_world, folder):
    then = json.loads((evening / "observed.json").read_text())
    return list(breaks(then, observed(build, played_world, folder)))


def test_flags_python_names_wire_layouts_log_events_and_csv_columns_are_kept(release):
    assert "\n".join(declared_breaks(release, TODAY)) == ""


def test_routes_json_keys_metrics_and_files_are_kept(evening, played_world, tmp_path):
    assert "\n".join(observed_breaks(evening, TODAY, played_world, tmp_path)) == ""


@pytest.fixture(scope="module")
def report_on_planted_breaks(release, evening, played_world, tmp_path_factory):
    """They are planted in the release, whose source will never move from under the patterns."""
    folder = tmp_path_factory.mktemp("planted")
    broken = Build(shutil.copytree(release.root, folder / "source"))
    for path in broken.root.rglob("*.py"):
        source = path.read_text("utf-8")
        for pattern, replacement, _ in PLANTED:
            source = re.sub(pattern, replacement, source)
        path.write_text(source, "utf-8")
    found = declared_breaks(release, broken)
    return "\n".join(found + observed_breaks(evening, broken, played_world, folder))


@pytest.mark.parametrize("words", [words for *_, words in PLANTED])
def test_a_planted_break_is_named(report_on_planted_breaks, words):
    assert words in report_on_planted_breaks


def test_each_build_runs_its_own_code(release):
    for build, root in ((release, release.root), (TODAY, ROOT)):
        where = build.python("-c", "import driftlands; print(driftlands.__file__)")
        assert where.strip() == str(root / "driftlands/__init__.py")
