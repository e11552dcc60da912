import pytest
from click.testing import CliRunner

from actors.observe import events
from driftlands.cli.main import main
from driftlands.playtest.comparison import config_differences, spread
from driftlands.playtest.csv_reader import read_playtest
from driftlands.playtest.inference import Estimate
from driftlands.playtest.runs import SEVERAL_CONFIGS
from driftlands.world.journal import Economy
from tests.support.playtest_logs import ADA, convert, line, short_run


def playtest(out, kelp, worlds=1, item="kelp"):
    """A minute in each world."""
    log = [line(events.HostStarted("0.1.0", None, {"nodes": {"bed": {"amount": kelp}}}), 0, None)]
    for n in range(worlds):
        log += [
            line(events.SessionJoined(ADA, "Ada", 0, 1), 60 * n, f"w{n}"),
            line(Economy("harvest", ADA, item, kelp + n, "reef"), 60 * n + 60, f"w{n}"),
        ]
    convert(out, log)
    return out


def compare(*arguments):
    return CliRunner().invoke(main, ["playtest", "compare", *map(str, arguments)])


def test_paired_worlds_say_what_changed(tmp_path):
    a, b = playtest(tmp_path / "a", 1, worlds=10), playtest(tmp_path / "b", 2, worlds=10)
    assert "2 of 3 measures changed beyond noise" in compare(a, b, "--out", tmp_path).stderr
    assert "None of 3 measures changed" in compare(a, a, "--out", tmp_path).stderr


def test_two_evenings_are_shown_with_no_claim_about_noise(tmp_path, browser):
    a, b = playtest(tmp_path / "a", 1), playtest(tmp_path / "b", 2, item="=<b>kelp")
    assert compare(a, b, "--out", tmp_path / "ab.html").exit_code == 0
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "ab.html").as_uri())
        assert "may be chance" in page.inner_text(".caveat")
        assert page.locator(".words td").all_inner_texts() == ["nodes.bed.amount", "1", "2"]
        cells = page.locator(".sides td").all_inner_texts()
    assert cells[3:] == ["all", "60", "120", "=<b>kelp", "0", "120", "kelp", "60", "0"]


def test_a_world_is_shown_with_the_config_that_it_was_played_with(out):
    def start(overlay, *, is_played):
        begun = [events.WorldConfigured(overlay), events.WorldStarted("0b", 0, 0)]
        play = [events.SessionJoined(ADA, "Ada", 0, 1), Economy("harvest", ADA, "kelp", 1, "reef")]
        return [line(each, at_s) for at_s, each in enumerate(begun + play * is_played)]

    usual = {"tide": {"gap_s": 9, "window_s": 99}}
    log = [line(events.HostStarted("0.1.0", None, usual), 0, None)]
    log += start({"tide": {"gap_s": 1}}, is_played=True) + start({}, is_played=False)
    assert SEVERAL_CONFIGS not in convert(out, log).output
    played = read_playtest(out)
    assert played.config == {"tide": {"gap_s": 1, "window_s": 99}}
    assert not played.has_several_configs

    assert SEVERAL_CONFIGS in convert(out, log + start({}, is_played=True), "--force").output
    played = read_playtest(out)
    assert played.config == usual and played.has_several_configs


def test_config_differences_are_named_by_key():
    a, b = {"x": {"attacks": [{"hp": 1}], "gone": [1]}}, {"x": {"attacks": [{"hp": 2}]}}
    assert list(config_differences(a, b)) == [
        ("x.attacks[0].hp", "1", "2"),
        ("x.gone", "[1]", "(absent)"),
    ]


def test_a_folder_without_the_newer_columns_is_read(out, tmp_path):
    convert(out, short_run())
    table = out / "combat.csv"
    lines = table.read_text("utf-8").splitlines()
    table.write_text("\n".join(each.rsplit(",", 3)[0] for each in lines), "utf-8")
    assert read_playtest(out).worlds["cove"].figures()["downs.rusher"] == 600
    compare(playtest(tmp_path / "a", 1), out, "--out", tmp_path)
    assert "B: This log is from an earlier version" in (tmp_path / "compare.html").read_text(
        "utf-8"
    )


def test_an_interval_of_few_worlds_says_how_few(tmp_path):
    a, b = playtest(tmp_path / "a", 1, worlds=3), playtest(tmp_path / "b", 1, worlds=6)
    compare(a, b, "--out", tmp_path)
    page = (tmp_path / "compare.html").read_text("utf-8")
    assert "<small>(60 to 180, of 3)</small>" in page
    assert "<small>(60 to 360)</small>" in page
    assert spread({"rare": Estimate(1, 1, 1, 1), "usual": Estimate(1, 0, 2, 9)}, "rare") == "of 1"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda a: (a / "run.json").unlink(), "Name a folder that `playtest --out`"),
        (lambda a: (a / "run.json").write_text("{"), "run.json is damaged"),
        (lambda a: (a / "economy.csv").write_text("run;kind\n1;x\n"), "Line 2 of"),
        (lambda a: (a / "sessions.csv").write_text(""), "Nobody played"),
    ],
)
def test_a_spoiled_folder_is_named(tmp_path, spoil, words):
    spoil(a := playtest(tmp_path / "a", 1))
    result = compare(a, a, "--out", tmp_path / "page.html")
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert not (tmp_path / "page.html").exists()


def test_a_log_may_still_be_called_compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "compare").write_text("".join(short_run()))
    assert compare("--out", "run").exit_code == 0
    assert (tmp_path / "run/economy.csv").exists()
