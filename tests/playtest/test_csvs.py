import re
from pathlib import Path
from typing import get_args

import pandas
import pytest

from actors.observe import events
from actors.observe.sink import logging_to
from driftlands.playtest import tables
from driftlands.world.journal import Economy, TideTurn
from tests.support.playtest_logs import (
    ADA,
    START_UNIX,
    TABLES,
    convert,
    line,
    link,
    rows,
    run_json,
    short_run,
)

COMMON = "\ufeffrun,world,timestamp_utc,elapsed_s,tick,"


def at(second):
    return f'1,cove,"2027-01-15T08:00:0{second}.000000Z",{second}.0,{second * 50}'


EXPECTED = {
    "sessions": [
        "kind,player,name,slot,reason,join_ms,played_s",
        f"{at(1)},join,{ADA},Ada,0,,21.5,",
        f"{at(7)},leave,{ADA},Ada,,host stopping,,6.0",
    ],
    "rtt": [
        "player,name,rtt_ms,jitter_ms,bytes_in,bytes_out,client_rtt_ms,buffer_ms,warps,"
        "largest_jump_units,frames_per_s",
        f"{at(2)},{ADA},Ada,180.5,4.5,1900,4100,184.0,100.0,0,0.25,60.0",
    ],
    "ticks": [
        "ticks,work_p50_ms,work_p99_ms,work_max_ms,late_p50_ms,late_p99_ms,late_max_ms,"
        "commands,entities,save_lag_ms",
        f"{at(2)},50,0.4,0.9,1.2,0.6,1.5,2.5,3,12,40.0",
    ],
    "drops": [
        "player,name,action,rule,kind,count",
        f"{at(6)},{ADA},Ada,rejected,BagFull,StrikeResolve,3",
    ],
    "combat": [
        "player,name,kind,source,target,amount_hp,x_units,y_units,land,cause,enemy_id",
        f"{at(5)},{ADA},Ada,hurt,rusher,,12,-3.5,20.25,reef,rusher lunge,",
        f"{at(5)},{ADA},Ada,down,rusher,,0,-3.5,20.25,reef,rusher lunge,",
    ],
    "economy": [
        "player,name,kind,item,count,detail,land,cause",
        f"{at(4)},{ADA},Ada,harvest,kelp,2,reef,reef,kelp_bed",
    ],
    "tide": [
        "kind,socket,cycle,template,t_s,player,name,omen",
        f"{at(3)},dock,1,7,reef,1800000003,,,",
    ],
}


def test_the_files_keep_their_published_form(out):
    result = convert(out, short_run())
    assert (result.exit_code, result.stdout) == (0, "")
    for table, lines in EXPECTED.items():
        assert (out / f"{table}.csv").read_bytes().decode() == COMMON + "\r\n".join([*lines, ""])


def test_run_json_says_how_to_repeat_the_run(out):
    convert(out, [*short_run(), line(events.LogLinesLost(40), 8, None), "noise\n"])
    run = run_json(out)
    assert (run["version"], run["profile"]) == ("0.1.0", "playtest")
    assert (run["seed"], run["t"]) == ("00000000000000ff", START_UNIX)
    assert run["config"] == {"netcode": {"tick_rate": 50}}
    assert (run["lines"], run["skipped_lines"], run["lost_lines"]) == (14, 1, 40)
    assert run["rows"] == {table: len(rows(out, table)) for table in TABLES}


def test_what_was_not_measured_is_an_empty_cell(out):
    convert(out, [line(events.LinkStats(ADA, "Ada", None, None, 0, 7), world=None)])
    (row,) = rows(out, "rtt")
    assert list(row.values())[4:] == ["", ADA, "Ada", "", "", "0", "7", "", "", "", "", ""]


def test_what_the_real_sink_writes_is_read(out, tmp_path):
    with (tmp_path / "log").open("wb") as file, logging_to(file):
        events.log(link("Åsa"), world="cove", tick=9)
    convert(out, (tmp_path / "log").read_bytes())
    (row,) = rows(out, "rtt")
    assert (row["world"], row["tick"], row["name"], row["rtt_ms"]) == ("cove", "9", "Åsa", "180.5")


def test_each_world_keeps_its_own_names_and_first_seed(out):
    harvest = Economy("harvest", ADA, "kelp", 1)
    log = [
        *short_run()[:3],
        line(events.WorldStarted("0b", 5, 0), 1, "bay"),
        line(events.SessionJoined(ADA, "Bea", 0, 1.0), 2, "bay"),
        line(events.WorldStarted("0b", 9, 1), 3, "bay"),
        line(harvest, 4, "cove"),
        line(harvest, 4, "bay"),
    ]
    convert(out, log)
    named = [(row["world"], row["name"]) for row in rows(out, "economy")]
    assert named == [("cove", "Ada"), ("bay", "Bea")]
    bay = {"name": "bay", "seed": "0b", "t": 5, "overlays": [{}]}
    assert run_json(out)["runs"][0]["worlds"][1:] == [bay]


MARKED = ["=1+1", "+1", "-x", "@a", "#N/A", " =1", "'quoted", "007", "1e5", "1,5", "50%", "(3)"]
MARKED += ["NA", "nan", "None", "null", "TRUE", "inf", "1/2", "3 pm", "May 4", "4-May", "٣"]
PLAIN = ["<b>", 'say "hi", ok', "two\nlines", "潮 Ωμέγα 🌊", "a;b", "May", "Bot 1", "e", "2fast"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [(name, f"'{name}") for name in MARKED]
    + [(name, name) for name in PLAIN]
    + [("a\0b\x1b[2J\r", r"a\x00b\x1b[2J\r"), ("\t=1", r"\t=1")],
)
def test_a_name_stays_text(out, name, cell):
    convert(out, short_run(name))
    for table in ("sessions", "rtt", "drops", "combat", "economy"):
        frame = pandas.read_csv(out / f"{table}.csv")
        assert frame.columns[0] == "run"
        assert set(frame["name"]) == {cell}


def documented(heading):
    """The code words in each table row under a heading of the manual."""
    page = (Path(__file__).parents[2] / "docs/playtests.md").read_text(encoding="utf-8")
    section = page.split(f"# {heading}\n")[1].split("\n#")[0]
    cells = [row.split("|")[1:] for row in section.splitlines() if row.startswith("| `")]
    return [[re.findall(r"`(\w+)`", cell) for cell in row] for row in cells]


@pytest.mark.parametrize("table", TABLES)
def test_the_manual_lists_every_column_in_order(table):
    listed = documented("Every file") + documented(f"{table}.csv")
    assert tuple(column for row in listed for column in row[0]) == tables.header(table)


def test_the_manual_lists_every_event_with_its_fields():
    declared = {
        event.__struct_config__.tag: list(event.__struct_fields__)
        for event in get_args(events.LogEvent)
    }
    assert {row[0][0]: row[1] for row in documented("Events")} == declared


def test_the_manual_lists_every_key_of_run_json(out):
    convert(out, short_run())
    assert {key for row in documented("run.json") for key in row[0]} == set(run_json(out))


def test_a_players_answers_are_a_row_with_the_whole_comment(out):
    comment = "=Too dark, " * 100
    convert(out, [line(events.PlayerFeedback(ADA, "Ada", True, None, False, comment))])
    (row,) = rows(out, "feedback")
    assert list(row.values())[5:] == [ADA, "Ada", "yes", "", "no", f"'{comment}"]


def test_a_docking_is_counted_once_however_often_the_host_restarts(out):
    next_cycle = line(TideTurn("dock", 1, 8, "reef", START_UNIX + 9), 9)
    convert(out, [*short_run(), *short_run(), next_cycle])
    assert [row["kind"] for row in rows(out, "tide")] == ["dock", "resume", "dock"]
