"""What keeps frames short and remote bodies from jumping. No clock here is real."""

import pytest

from tests.support.scripted_host import ScriptedHost, shipped_document
from tests.support.stepped_browser import SteppedBrowser

STRIDES = """(framesMs) => {
  const [{playback, mirror}, track] = [session, session.mirror.tracks.get(2)];
  let nowMs = 0;
  return framesMs.map((frameMs) => {
    track.shown = {x: 1, y: 1.5};
    playback.advance((nowMs += frameMs), frameMs);
    return track.shown.x - 1;
  });
}"""
DENSITIES = """async ([msPerPixel, leastMs]) => {
  const sharpness = new (await import("/js/render/sharpness.js")).Sharpness();
  return msPerPixel.map((cost) => {
    const density = () => Math.min(3, sharpness.limit);
    for (let i = 0; i < 12000; i++)
      sharpness.note(Math.max(leastMs, cost * density() ** 2), density());
    return density();
  });
}"""


def test_a_long_frame_moves_a_body_no_further_unless_all_are_long(run_js):
    scene = {"map": ["......"] * 3, "at": [0.5, 0.5], "enemies": [[4.5, 1.5]]}
    ScriptedHost(SteppedBrowser(run_js), shipped_document(), scene).step()

    _, hitch, *slow = run_js(STRIDES, [17, 120] + [100] * 200)

    assert (hitch, slow[-1]) == pytest.approx((0.45, 1.35), abs=0.01)


def test_a_slow_screen_draws_fewer_pixels_until_it_is_quick_again(run_js):
    slow, hopeless, quick = run_js(DENSITIES, [[10, 100, 1], 1000 / 60])
    assert 1 < slow < (33.4 / 10) ** 0.5 + 0.03
    assert hopeless == 1
    assert quick > 2


def test_a_screen_that_is_held_to_30_frames_a_second_keeps_its_pixels(run_js):
    assert run_js(DENSITIES, [[1], 1000 / 30]) == [3]
