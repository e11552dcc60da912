"""A released client and today's play side by side, whichever build hosts."""

import json
import shutil

import pytest

from tests.releases.builds import PROGRAMS, TODAY, output_of
from tests.support.pilot import Pilot, frugal_context

# Chromium itself reports a host that is down, and a route that the release lacks.
NO_ANSWER = ("WebSocket connection to", "Failed to load resource")
# The played world then has a calm atoll. One of two bots begins with a hunt, and on a harsh land
# that can draw it to the warden, and keep both from harvesting for minutes.
CALM_DAY_UTC = 1_798_372_800


@pytest.mark.parametrize("hosted_by", ["today", "the release"])
def test_old_and_new_bots_play_together(release, played_world, tmp_path, hosted_by):
    world = shutil.copytree(played_world, tmp_path / "world")
    build = TODAY if hosted_by == "today" else release
    with build.hosting("--world", world, utc=CALM_DAY_UTC) as host:
        old = release.start(PROGRAMS / "player.py", "play", host.link, "Old", "New")
        new = TODAY.start(PROGRAMS / "player.py", "play", host.link, "New", "Old")
        try:
            reports = [json.loads(output_of(player)) for player in (old, new)]
        finally:
            new.kill()
        assert host.stop() == 0
    assert host.logged("tide", kind="dock", template="atoll")
    for report in reports:
        assert report["disconnects"] == 0
        for outcomes in (report["mine"], report["heard"]):
            assert outcomes.keys() >= {"HarvestResolved", "CraftCommitted", "MapMarked"}
    assert not [line for line in host.events if line["level"] == "error"]
    assert not host.logged("refused", action="closed")


@pytest.mark.parametrize("swapped_for", ["today", "the release"])
def test_an_open_page_plays_on_when_its_host_is_swapped(
    release, played_world, browser, tmp_path, swapped_for
):
    first, second = (release, TODAY) if swapped_for == "today" else (TODAY, release)
    before, after = (shutil.copytree(played_world, tmp_path / name) for name in "ab")
    with frugal_context(browser) as context:
        pilot = Pilot(context.new_page())
        with first.hosting("--world", before) as host:
            pilot.join(host.link, "Cy").read("void (window.firstSession = session)")
        with second.hosting("--world", after, "--port", host.port) as host:
            pilot.until("session && session !== firstSession")
            pilot.aboard().page.keyboard.press("Enter")
            pilot.page.keyboard.type("Still here\n")
            pilot.expect("Still here")
            assert pilot.read("scene.structures.length") > 10
            assert host.stop() == 0
    assert [error for error in pilot.errors if not error.startswith(NO_ANSWER)] == []
    # The page offers the content that it had, and is told to fetch this host's.
    assert {line["rule"] for line in host.logged("refused", action="closed")} <= {"data_hash"}
