import base64
import json
import pickle
import re
import sys
from xml.etree import ElementTree

import msgspec
import pytest

from actors.observe import events
from driftlands.config_files import load_content
from driftlands.content.settings import PlaytestThresholds
from driftlands.playtest.series import Bin, Measure
from driftlands.playtest.summary import Summary
from driftlands.playtest.verdict import headline, judge
from driftlands.world.journal import Combat, Economy
from tests.support.playtest_logs import convert, line, link, short_run, ticks

LIMITS = PlaytestThresholds(
    rtt_p95_ms=250,
    warps_per_minute=2,
    tick_work_ms=10,
    tick_late_ms=20,
    save_lag_ms=500,
    complaints_percent=35,
)
GOOD_MINUTE = [link(), ticks()] * 60


def answers(name="Ada", responsive=True, others_stuttered=False, fun=True):
    return events.PlayerFeedback(name, name, responsive, others_stuttered, fun, "")


def verdict(log):
    summary = Summary()
    for at_s, event in enumerate(log):
        summary.add(event, 1, at_s)
    return headline(judge(summary, LIMITS))


@pytest.mark.parametrize(
    ("trouble", "check"),
    [
        ([link(rtt_ms=251)] * 4, "RTT"),
        ([link(warps=3)], "Warps"),
        ([ticks(work_p99_ms=11)] * 4, "Tick budget"),
        ([ticks(late_p99_ms=21)] * 4, "Tick budget"),
        ([events.TicksSkipped(1)], "Tick budget"),
        ([events.WorldCrashed("...", restarting=True)], "Tick budget"),
        ([ticks(save_lag_ms=501)], "Saving"),
        ([events.SaveFailed("disk full")], "Saving"),
        ([events.HostStopped(saved=False)], "Saving"),
        ([answers(responsive=False)], "Players"),
        ([answers(others_stuttered=True)], "Players"),
        ([answers(fun=False), answers("Bo")], "Players"),
    ],
)
def test_each_trouble_fails_its_own_check(trouble, check):
    assert verdict(GOOD_MINUTE + trouble) == f"This session was unhealthy: {check}"


def test_one_bad_second_does_not_spoil_a_session():
    blip = [link(rtt_ms=900, warps=1), ticks(work_p99_ms=30)]
    assert verdict(GOOD_MINUTE + blip) == "This session was healthy"


def test_a_skipped_question_or_a_change_of_mind_is_no_complaint():
    log = [answers(fun=False), answers(), answers("Bo", None, None, None)]
    assert verdict(GOOD_MINUTE + log) == "This session was healthy"


def test_no_data_is_not_healthy():
    assert verdict([]) == "No trouble seen, but no data on: RTT, Warps, Tick budget, Saving"
    assert verdict([link(warps=None), ticks()]) == "No trouble seen, but no data on: Warps"


def test_a_client_that_draws_nothing_does_not_vouch_for_warps():
    bot = msgspec.structs.replace(link(), buffer_ms=0.0)
    assert verdict([bot, ticks()]) == "No trouble seen, but no data on: Warps"


def test_a_measure_keeps_its_figures_as_its_bins_widen():
    measure = Measure()
    for second in range(10_000):
        measure.add(second, second % 100 + 1)
    assert (measure.percentile(50), measure.percentile(95)) == (50, 95)
    assert measure.whole == Bin(count=10_000, total=505_000, peak=100)


def test_a_summary_stops_growing():
    summary, sizes = Summary(), []
    for n in range(16_000):
        summary.add(events.LinkStats(f"{n}", "Ada", 180.0, 1.0, 1, 1), 1, n)
        summary.add(Combat("down", f"{n}", "husk", "", 0, n, -n), 1, n)
        summary.add(Economy("harvest", f"{n}", f"item{n}", 1), 1, n)
        if n + 1 in (4000, 16_000):
            sizes.append(len(pickle.dumps(summary)))
    assert sizes[1] < sizes[0] * 1.1
    assert summary.story.items.total() == summary.story.downs.cells.total() == 16_000


def test_a_missing_matplotlib_is_told_before_anything_is_read(out, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = convert(out, short_run(), "--report")
    assert result.exit_code == 1
    assert "pip install matplotlib" in result.stderr
    assert not out.exists()


def test_the_limits_come_from_the_config(out, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/playtest.json").write_text('{"rtt_p95_ms": 99}')
    log = [short_run()[0], line(link(), 1)]
    result = convert(out, log, "--report", "--config", str(tmp_path / "mine"))
    assert "unhealthy: RTT" in result.stderr
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "limit 99 ms" in page
    assert page.count("<img") == 3


@pytest.mark.browser
def test_the_report_shows_offline_with_names_as_text(out, browser):
    name = r"_<img src=x>$\x$ & 潮"
    assert convert(out, short_run(name), "--report").exit_code == 0
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((out / "report.html").as_uri())
        assert page.inner_text("h1") == "1 player reached no milestone in 0.1 minutes"
        assert page.inner_text("#verdict") == "This session was healthy"
        assert page.inner_text("td") == name
        drawn = page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)")
        assert drawn == [True] * 15
        rtt_plot = page.get_attribute("img[alt='RTT over time']", "src")
    svg = ElementTree.fromstring(base64.b64decode(re.sub("^.*,", "", rtt_plot)))
    assert any(label.endswith(name) for label in svg.itertext())


def test_what_a_sandbox_gave_is_gained_and_owned_up_to():
    summary = Summary()
    summary.add(Economy("give", "a", "kelp", 50), 1, 0)
    assert summary.story.gained.whole.total == 50
    assert "sandbox gave 50 items" in summary.story.measures.caveats()[0]


def test_the_map_has_only_the_causeways_that_the_tide_uses():
    content, summary = load_content(), Summary()
    summary.add(events.HostStarted("0.1.0", None, json.loads(content.resolved)), 1, 0)
    assert len(content.home.sockets) > len(summary.home.sockets) == content.tide.sockets
