import gzip

import pytest
from click.testing import CliRunner

from driftlands.cli.main import main
from driftlands.playtest.reader import MAX_LINE_CHARS, line_batches
from tests.support.playtest_logs import all_rows, convert, rows, run_json, short_run

LINES = short_run("Åsa 潮\u2028")
TEXT = "".join(LINES)
CRLF = TEXT.replace("\n", "\r\n")


@pytest.fixture
def clean(tmp_path):
    convert(tmp_path / "clean", LINES)
    return all_rows(tmp_path / "clean")


SAVED_AS = {
    "a BOM and CRLF": CRLF.encode("utf-8-sig"),
    "UTF-16": CRLF.encode("utf-16"),
    "big-endian UTF-16": f"\ufeff{CRLF}".encode("utf-16-be"),
    "no last line break": TEXT.rstrip().encode(),
    "another time zone": TEXT.replace("T08", " 09").replace("0Z", "0+01:00").encode(),
    "blank lines": TEXT.replace("\n", "\n \n").encode(),
    "a service's prefix": "".join(f"host-1  | {line}" for line in LINES).encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_reads_the_same_however_it_was_saved(out, clean, form):
    assert convert(out, SAVED_AS[form]).exit_code == 0
    assert all_rows(out) == clean
    assert run_json(out)["skipped_lines"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_survive_any_split_between_reads(encoding):
    data = CRLF.rstrip().replace('"host_stopped"', '"\u2028"').encode(encoding)
    pieces = (data[at : at + 3] for at in range(0, len(data), 3))
    batches = line_batches(lambda: next(pieces, b""))
    assert [line for batch in batches for line in batch] == data.decode(encoding).split("\r\n")


FOREIGN = {
    "prose": (b"Listening on 7777", "not a JSON log line"),
    "not UTF-8": (b"\xff\xc3 caf\xe9", "not a JSON log line"),
    "an array": (b"[1, 2]", "not a JSON log line"),
    "another program's": (b'{"event":"combat","kind":"hit"}', "`timestamp`"),
    "a later event": (b'{"event":"new","timestamp":"2027-01-15T08:00:00Z"}', "not an event"),
    "a missing field": (LINES[6].replace("item", "thing").strip().encode(), "field `item`"),
    "a bad time": (LINES[6].replace("2027-01", "2027-13").strip().encode(), "month"),
    "a local time": (LINES[6].replace("0Z", "0").strip().encode(), "time zone"),
    "deep nesting": (b'{"event":"combat","x":' + b"[" * 100_000, "garbled"),
    "too long": (b"x" * (2 * MAX_LINE_CHARS), "characters long"),
    "UTF-16 among UTF-8": (LINES[6].strip().encode("utf-16"), "UTF-16"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_foreign_line_is_skipped_counted_and_explained(out, clean, kind):
    foreign, cause = FOREIGN[kind]
    first, rest = TEXT.encode().split(b"\n", 1)
    result = convert(out, b"\n".join([first, foreign, rest]))
    assert all_rows(out) == clean
    assert run_json(out)["skipped_lines"] == 1
    assert "line 2 " in result.stderr
    assert cause in result.stderr


def test_a_cut_off_last_line_costs_only_itself(out, clean):
    result = convert(out, TEXT.encode()[:-20])
    assert all_rows(out) == clean
    assert run_json(out)["skipped_lines"] == 1
    assert "ends before the host's last line" in result.stderr


@pytest.mark.parametrize(("cut", "seam"), [(0, ""), (0, "\ufeff"), (20, ""), (20, "\ufeff")])
def test_joined_logs_are_told_apart_even_after_a_crash(out, cut, seam):
    convert(out, [TEXT[: len(TEXT) - cut], seam, *short_run("Bea", seed="0b")])
    harvests = [(row["run"], row["name"][:3], row["elapsed_s"]) for row in rows(out, "economy")]
    assert harvests == [("1", "Åsa", "4.0"), ("2", "Bea", "4.0")]
    run = run_json(out)
    assert [each["worlds"][0]["seed"] for each in run["runs"]] == ["00000000000000ff", "0b"]
    assert run["skipped_lines"] == (1 if cut else 0)


def test_the_tail_of_a_log_still_gives_rows(out):
    assert "begins in mid-run" in convert(out, LINES[3:]).stderr
    assert rows(out, "economy")[0]["name"].startswith("Åsa")
    assert run_json(out)["seed"] is None


@pytest.mark.parametrize(
    ("log", "cause"),
    [(b"", "empty"), (b"hello\n", "not a JSON"), (gzip.compress(TEXT.encode(), mtime=0), "unpack")],
)
def test_a_log_with_nothing_of_ours_is_refused_and_replaces_nothing(out, clean, log, cause):
    convert(out, LINES)
    result = convert(out, log, "--force")
    assert result.exit_code == 1
    assert "no Driftlands log lines" in result.stderr
    assert cause in result.stderr
    assert all_rows(out) == clean


def test_a_playtest_is_replaced_only_by_force(out, clean):
    convert(out, LINES)
    (out / "report.html").write_text("of the old run")
    (out / "notes.txt").write_text("mine")
    refused = convert(out, short_run("Bea"))
    assert refused.exit_code == 1
    assert "--force" in refused.stderr
    assert all_rows(out) == clean

    assert convert(out, short_run("Bea"), "--force").exit_code == 0
    assert [row["name"] for row in rows(out, "economy")] == ["Bea"]
    assert not (out / "report.html").exists()
    assert (out / "notes.txt").read_text() == "mine"


def test_a_missing_log_is_named(out):
    result = CliRunner().invoke(main, ["playtest", "no-such.log", "--out", str(out)])
    assert result.exit_code == 2
    assert "no-such.log" in result.stderr
    assert not out.exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(TEXT.encode())
    result = CliRunner().invoke(main, ["playtest", str(log), "--out", str(log / "below-a-file")])
    assert result.exit_code == 1
    assert "Cannot write in --out" in result.stderr
