"""A released client and today's play side by side, whichever build hosts."""

import json
import shutil

import pytest

from tests.releases.builds import PROGRAMS, TODAY, output_of


@pytest.mark.parametrize("hosted_by", ["today", "the release"])
def test_old_and_new_bots_play_together(release, played_world, tmp_path, hosted_by):
    world = shutil.copytree(played_world, tmp_path / "world")
    with (TODAY if hosted_by == "today" else release).hosting("--world", world) as host:
        old = release.start(PROGRAMS / "player.py", "play", host.link, "Old", "New")
        new = TODAY.start(PROGRAMS / "player.py", "play", host.link, "New", "Old")
        try:
            reports = [json.loads(output_of(player)) for player in (old, new)]
        finally:
            new.kill()
        assert host.stop() == 0
    for report in reports:
        assert report["disconnects"] == 0
        for outcomes in (report["mine"], report["heard"]):
            assert outcomes.keys() >= {"HarvestResolved", "CraftCommitted", "MapMarked"}
    assert not [line for line in host.events if line["level"] == "error"]
    assert not host.logged("refused", action="closed")
