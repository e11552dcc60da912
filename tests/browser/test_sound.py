"""The page's sound, rendered offline: every cue can be heard over the sea, and nothing clips."""

import operator
import re

import pytest

from tests.support.stage import content_with
from transport.static import WEB_ROOT

CONTENT = content_with()
DEFAULT_VOLUME = 0.6
QUIETEST_DB = -45
OVER_THE_SEA_DB = 6
RENDER = """async ([json, takes]) => {
  const { Sound } = await import("/js/audio/sound.js");
  const scene = { content: JSON.parse(json), focus: { x: 0, y: 0 }, players: [] };
  const [RATE, WINDOW_S, SEA_RISEN_S] = [22050, 0.05, 4];
  const OCTAVES_HZ = [250, 500, 1000, 2000, 4000]; // what a laptop or a phone can play
  const render = async ({ cues, volume, sea, tide }) => {
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    // The sea fades in, so a cue at the very start is heard alone.
    const fromS = sea ? SEA_RISEN_S : 0.25;
    const context = new OfflineAudioContext(2, RATE * (fromS + (sea ? 3 : 0.6)), RATE);
    const sound = new Sound();
    sound.setVolume(volume);
    sound.unlock(context);
    sound.update({ ...scene, tide });
    context.suspend(fromS).then(() => {
      for (const cue of cues) sound.cue(cue, scene);
      context.resume();
    });
    const buffer = await context.startRendering();
    const sides = [0, 1].map((side) => buffer.getChannelData(side).subarray(fromS * RATE));
    const loudest = (samples) => {
      let [most, size] = [0, Math.round(WINDOW_S * RATE)];
      for (let at = 0; at + size <= samples.length; at += size >> 2)
        most = Math.max(most, samples.subarray(at, at + size).reduce((sum, v) => sum + v * v, 0));
      return 10 * Math.log10(most / size + 1e-20);
    };
    const peaks = sides.map((side) => side.reduce((most, v) => Math.max(most, Math.abs(v)), 0));
    const octave = (hz) => {
      const turn = (2 * Math.PI * hz) / RATE;
      const width = Math.sin(turn) / (2 * Math.SQRT2);
      let [x1, x2, y1, y2] = [0, 0, 0, 0];
      return sides[0].map((x) => {
        const y = (width * (x - x2) + 2 * Math.cos(turn) * y1 - (1 - width) * y2) / (1 + width);
        x2 = x1, x1 = x, y2 = y1, y1 = y;
        return y;
      });
    };
    const sides_db = sides.map(loudest);
    const octaves_db = OCTAVES_HZ.map((hz) => loudest(octave(hz)));
    return { peak: Math.max(...peaks), sides_db, octaves_db, db: Math.max(...sides_db) };
  };
  const heard = [];
  for (const take of takes) heard.push(await render(take));
  return heard;
}"""


def declared_cue_types():
    """Those of the Cue typedef, so that a new one cannot be left silent."""
    source = (WEB_ROOT / "js/render/scene.js").read_text(encoding="utf-8")
    typedef = source[source.index('@typedef {{type: "windup"') : source.index("}} Cue")]
    return re.findall(r'"(\w+)"', typedef)


VARIANTS = {
    "windup": [*({"spark": None, "place": place} for place in range(3)), {"spark": "hook"}],
    "hit": [{}, {"staggered": True}, {"lethal": True}],
    "harvest": [{"item": item} for item in ("driftwood", "stone", "fibre", "pearl")],
    "spark": [{"spark": name} for name in CONTENT.sparks],
}
CUES = [{"type": kind, **it} for kind in declared_cue_types() for it in VARIANTS.get(kind, [{}])]


def take(*cues, volume=DEFAULT_VOLUME, sea=False):
    return {"cues": cues, "volume": volume, "sea": sea, "tide": {"amber": 1, "violet": 1}}


@pytest.fixture
def render(run_js):
    return lambda *takes: run_js(RENDER, [CONTENT.document.decode(), takes])


def test_every_cue_is_heard_over_the_sea(render):
    assert {"warning", "refuse", "telegraph"} <= set(declared_cue_types())
    sea, *heard = render(take(sea=True), *map(take, CUES))
    # A sound is masked only by what is near it in pitch, so one clear octave is enough.
    needed_db = [max(QUIETEST_DB, db + OVER_THE_SEA_DB) for db in sea["octaves_db"]]
    margins_db = [max(map(operator.sub, it["octaves_db"], needed_db)) for it in heard]
    assert sea["db"] > QUIETEST_DB
    assert [f"{cue} {db:.1f}" for cue, db in zip(CUES, margins_db, strict=True) if db < 0] == []


def test_no_cue_clips_at_full_volume_nor_does_a_crowd_of_them(render):
    loud = [cue for cue in CUES if cue["type"] in ("hit", "hurt", "docked", "demolish", "spark")]
    crowds = [take(*cues, volume=1, sea=True) for cues in (CUES, CUES[::-1], loud)]
    peaks = [it["peak"] for it in render(*(take(cue, volume=1) for cue in CUES), *crowds)]
    assert 0.3 < max(peaks) < 1


def test_the_warning_is_heard_in_the_thick_of_a_fight(render):
    far_fight = [{**cue, "x": 19, "y": 0} for cue in CUES if cue["type"] != "warning"]
    far_fight = [cue for cue in far_fight if cue["type"] not in ("mark", "downed")]
    alone, amid = render(take({"type": "warning"}), take(*far_fight, {"type": "warning"}))
    assert amid["db"] == pytest.approx(alone["db"], abs=1)


def test_a_far_cue_is_quieter_and_to_its_side_and_no_volume_is_silence(render):
    hit = {"type": "hit", "y": 0}
    near, east, muted = render(
        take({**hit, "x": 0}), take({**hit, "x": 8}), take({**hit, "x": 0}, volume=0, sea=True)
    )
    left_db, right_db = east["sides_db"]
    assert left_db + 3 < right_db < near["db"] - 3
    assert muted["peak"] == 0
