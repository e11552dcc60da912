"""The drawing and the sound, in Chromium, fed with the shipped content."""

import json
import math
from typing import get_args, get_type_hints

import msgspec
import pytest
from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.content import definitions
from driftlands.content.layout import build_layout, finish
from driftlands.content.omens import Omen
from driftlands.rules.minds.styles import STYLES, style_of
from driftlands.tide import Docking

HELPERS = """async ({content, layout}) => {
  const {Renderer} = await import("/js/render/renderer.js");
  window.painters = await import("/js/render/painters.js");
  Object.assign(window, {content, layout});
  window.scene = (changes) => ({
    content, lands: [], tide: {amber: 0, violet: 0}, swings: new Map(), structures: [], players: [],
    enemies: [], effects: [], focus: {x: 0, y: 0}, aim: null, referent: null, ghost: null,
    reducedMotion: true, ...changes,
  });
  window.player = (changes) => ({
    id: 1, x: 0, y: 0, facing: 0, slot: 0, name: "A", frame: content.player.default_frame,
    own: true, health: 1, life: "alive", ...changes,
  });
  window.enemy = (kind, changes) => ({
    id: 2, x: 0, y: 0, facing: 0, kind, phase: 0, progress: 0.5, attack: 0, markX: 3, markY: 0,
    ...changes,
  });
  window.stage = () => {
    document.body.innerHTML = '<canvas style="width: 320px; height: 240px"></canvas>';
    window.canvas = document.querySelector("canvas");
    return new Renderer(canvas);
  };
  window.digest = (source = canvas) => new Uint32Array(
    source.getContext("2d").getImageData(0, 0, source.width, source.height).data.buffer,
  ).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
  window.pictures = (changes) => {
    const renderer = stage();
    return [{}, ...changes].map((change) => (renderer.draw(scene(change), 0), digest()));
  };
  const place = {body: 1, enemy: 2, node: 1, x: 1, y: 0, toX: 4, toY: 0, slot: 0, socket: 0};
  const details = {...place, damage: 5, count: 2, seconds: 0.2, item: "stone", spark: "brine"};
  details.colour = "#a08060";
  window.cue = (type, changes) => ({type, ...details, ...changes});
}"""

ON_A_BODY = ["windup", "swing", "dash", "hurt", "downed", "revived", "appear", "craft", "equip"]
AT_A_PLACE = ["hit", "harvest", "pulse", "roar", "felled", "build", "demolish", "mark"]
ONLY_HEARD = ["door", "telegraph", "arriving", "docked", "leaving", "click", "open", "close"]
ONLY_HEARD += ["refuse", "chat", "learn", "hone"]


def choices(definition, field):
    return list(get_args(get_type_hints(definition)[field]))


def all_differ(digests):
    return len(digests) > 1 and len(set(digests)) == len(digests)


@pytest.fixture(scope="module")
def page(run_js):
    content = load_content()
    layout = finish(build_layout(content, Docking(0, 0, 0, "grove", 1)))
    run_js(
        HELPERS, {"content": json.loads(content.document), "layout": msgspec.to_builtins(layout)}
    )
    return run_js


def test_a_still_scene_draws_the_same_picture_again(page):
    first, again = page("() => pictures([{}])")
    assert first == again


def test_each_decor_looks_different_in_the_same_colours(page):
    script = """(decors) => pictures(decors.map((decor) => ({
      content: {...content, lands: {grove: {...content.lands.grove, decor}}},
      lands: [{layout: {...layout}, stage: "docked"}], focus: {x: 32, y: 0},
    })))"""
    assert all_differ(page(script, choices(definitions.LandLook, "decor")))


def test_each_node_look_differs_and_shrinks_to_a_stump(page):
    script = """(looks) => pictures(looks.flatMap((look, x) => [4, 1, 0].map((swings) => ({
      content: {...content, nodes: {it: {look, colour: "#a08060", swings: 4}}},
      lands: [{layout: {...layout, nodes: [{id: 1, kind: "it", x: swings ? 0 : x, y: 0}]},
               stage: "docked"}],
      swings: new Map([[1, swings]]),
    }))))"""
    assert all_differ(page(script, choices(definitions.Node, "look")))


def test_each_enemy_look_shows_each_phase_differently(page):
    script = """(looks) => pictures(looks.flatMap((look) => [0, 1, 2, 3, 4, 5, 6].map((phase) => ({
      content: {...content, enemies: {it: {look, colour: "#a08060", radius: 1, attacks: []}}},
      enemies: [enemy("it", {phase})],
    }))))"""
    looks = set(choices(definitions.EnemyLook, "look")) - {"geyser", "barrel"}
    assert all_differ(page(script, sorted(looks)))


def test_a_hazard_is_seen_at_rest_and_primed(page):
    script = """() => pictures([["geyser", 6], ["geyser", 2], ["barrel", 0], ["barrel", 2]]
      .map(([look, phase]) => ({
        content: {...content, enemies: {it: {...content.enemies[look], look, attacks: []}}},
        enemies: [enemy("it", {phase})],
      })))"""
    assert all_differ(page(script))


def test_each_omens_weather_differs_in_one_colour_and_a_lantern_thins_a_fog(page):
    script = """(weathers) => {
      const under = (omen, structures = []) => ({
        content: {...content, omens: {it: {...omen, colour: "#a08060"}}}, structures,
        lands: [{layout: {...layout, omen: "it"}, stage: "docked"}], focus: {x: 32, y: 0},
      });
      const lantern = {id: 1, kind: "lantern", x: 0, y: 0, width: 1, height: 1};
      return pictures([
        ...weathers.map((weather) => under({weather})),
        under(content.omens.murk), under(content.omens.murk, [lantern]),
      ]);
    }"""
    assert all_differ(page(script, choices(Omen, "weather")))


def test_each_warden_shows_each_form_differently_even_in_one_colour(page):
    script = """() => pictures(Object.entries(content.enemies).flatMap(([kind, it]) =>
      it.forms.map((_, form) => ({
        content: {...content, enemies: {it: {...it, look: it.true_look, forms: []}}},
        enemies: [enemy("it", {form, phase: 6})],
      }))))"""
    assert all_differ(page(script))


def test_a_lair_shows_whether_it_is_kept_stocked_or_empty(page):
    script = """() => pictures(["kept", "stocked", "empty"].map((state) =>
      ({lairs: [{x: 0, y: 0, warden: "mossback", state}]})))"""
    assert all_differ(page(script))


@pytest.mark.parametrize("style", ["cone", "ring", "sweep"])
def test_a_wedge_is_red_just_where_the_host_would_hit(page, style):
    attack = replace(load_content().enemies["rusher"].attacks[0], style=style, radius=6)
    attack = replace(attack, arc_deg=100, beam_deg=10, inner_radius=2 * (style == "ring"))
    wedge, mark = style_of(attack).area(60), (1, 0)
    places = [(x, y) for x in range(-7, 9) for y in range(-7, 8) if math.hypot(x + 8, y) > 3]
    depths = {at: min(wedge.depth(mark, at), 6 - math.dist(mark, at)) for at in places}
    inside = {at: depth > 0 for at, depth in depths.items() if abs(depth) > 0.3}
    script = """([attack, places]) => {
      const it = {...content.enemies.rusher, attacks: [attack]};
      const renderer = stage();
      const probe = (phase) => {
        const enemies = [enemy("it", {phase, x: -8, markX: 1, facing: Math.PI / 3})];
        renderer.draw(scene({content: {...content, enemies: {it}}, enemies}), 0);
        return places.map((place) => {
          const {x, y} = renderer.toScreen(...place);
          const [red, green] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
          return red - green;
        });
      };
      const calm = probe(0);
      return probe(2).map((redness, i) => redness > calm[i] + 15);
    }"""
    assert page(script, [msgspec.to_builtins(attack), list(inside)]) == list(inside.values())


@pytest.mark.parametrize("style", sorted(set(STYLES) - {"cone", "ring", "sweep"}))
def test_a_telegraph_covers_where_the_hit_lands_and_no_more(page, style):
    script = """(style) => {
      const it = {...content.enemies.rusher, attacks: [{style, radius: 2, attack_s: 1}]};
      const renderer = stage();
      const probe = (phase) => {
        const enemies = [enemy("it", {phase, x: -4})];
        renderer.draw(scene({content: {...content, enemies: {it}}, enemies}), 0);
        return [[4.7, 0.4], [3.4, 1.7], [5.3, 0], [3, 2.3], [-1, 1]].map((place) => {
          const {x, y} = renderer.toScreen(...place);
          return canvas.getContext("2d").getImageData(x, y, 1, 1).data.join();
        });
      };
      const calm = probe(0);
      return probe(2).map((pixel, i) => pixel !== calm[i]);
    }"""
    assert page(script, style) == [True, True, False, False, style == "lunge"]


def test_each_frame_shows_whether_it_is_up_down_or_being_revived(page):
    script = """(looks) => pictures(looks.flatMap((look) =>
      [{}, {life: "downed"}, {life: "downed", revive: 0.5}].map((state) => ({
        content: {...content, frames: {it: {look}}}, players: [player({frame: "it", ...state})],
      }))))"""
    assert all_differ(page(script, choices(definitions.PlayerFrame, "look")))


def test_each_structure_and_a_relic_look_different(page):
    script = """() => pictures([...Object.keys(content.structures), null].map((kind) => ({
      structures: [{width: 1, height: 1, ...content.structures[kind], id: 1, kind, x: 2, y: 2}],
    })))"""
    assert all_differ(page(script))


def test_each_icon_differs_in_the_same_colour(page):
    script = """() => {
      const canvas = Object.assign(document.createElement("canvas"), {width: 32, height: 32});
      const colour = "#a08060";
      const icons = new Set([...Object.values(content.items).map(({icon}) => icon), "constructor"]);
      const items = [...[...icons].map((icon) => ({icon, colour})), undefined];
      const sparks = Object.values(content.sparks).map((spark) => ({...spark, colour}));
      return [
        digest(canvas),
        ...items.map((item) => (painters.paintItem(canvas, item), digest(canvas))),
        ...sparks.map((spark) => (painters.paintSpark(canvas, spark), digest(canvas))),
      ];
    }"""
    assert all_differ(page(script))


def test_the_tide_shows_in_the_light_and_in_where_a_land_lies(page):
    script = """() => pictures([
      {tide: {amber: 1, violet: 0}}, {tide: {amber: 0, violet: 1}},
      ...[["arriving", 0.3], ["arriving", 1], ["docked", 0], ["leaving", 0.5]].map(
        ([stage, progress]) => ({lands: [{layout, stage, progress}], focus: {x: 20, y: 0}})),
    ])"""
    assert all_differ(page(script))


def test_a_cue_shows_for_a_while_and_leaves_no_trace(page):
    script = """([onBody, atPlace]) => {
      const renderer = stage();
      const still = scene({players: [player()], enemies: [enemy("husk", {x: 1})]});
      const after = (...steps) => (steps.forEach((dt) => renderer.draw(still, dt)), digest());
      const before = after(0);
      const cues = [
        ...onBody.map((type) => cue(type)),
        ...atPlace.map((type) => (({body, ...rest}) => rest)(cue(type))),
        ...Object.keys(content.sparks).map((spark) => cue("spark", {spark})),
      ];
      const unseen = cues.filter((one) => {
        renderer.cue(one);
        const shown = after(0, 0.1) !== before;
        after(...Array(one.type === "mark" ? 21 : 5).fill(0.25));
        return !shown;
      });
      return [unseen, after(0) === before];
    }"""
    assert page(script, [ON_A_BODY, AT_A_PLACE]) == [[], True]


def test_terrain_is_painted_a_little_at_a_time_and_then_not_again(page):
    script = """() => {
      const [renderer, Real] = [stage(), OffscreenCanvas];
      let made = 0;
      OffscreenCanvas = function (...size) { made++; return new Real(...size); };
      const run = (lands) => Array.from({length: 110}, () => {
        made = 0;
        renderer.draw(scene({lands, focus: {x: 24, y: 0}}), 0.02);
        return made;
      });
      run([]);
      const counts = run([{layout: {...layout, nodes: []}, stage: "arriving", progress: 0.9}]);
      OffscreenCanvas = Real;
      return counts;
    }"""
    canvases_made = page(script)
    assert max(canvases_made) == 1
    assert not any(canvases_made[-5:])


@pytest.mark.parametrize("reduced", [False, True])
def test_being_hurt_shakes_the_camera_unless_motion_is_reduced(page, reduced):
    script = """(reducedMotion) => {
      const [renderer, still] = [stage(), scene({players: [player()], reducedMotion})];
      renderer.cue(cue("hurt"));
      renderer.draw(still, 0.02);
      return renderer.toWorld(160, 120);
    }"""
    assert (page(script, reduced) == {"x": 0, "y": 0}) == reduced


LOUDEST = """async ([cues, volume]) => {
  const {Sound} = await import("/js/audio/sound.js");
  const peaks = [];
  for (const one of cues) {
    const [sound, context] = [new Sound(), new OfflineAudioContext(1, 9600, 16000)];
    sound.setVolume(volume);
    sound.unlock(context);
    // The compressor takes a moment to open.
    context.suspend(0.2).then(() => {
      if (one) sound.cue(cue(one.type, one), scene({players: [player()]}));
      context.resume();
    });
    peaks.push(Math.max(...(await context.startRendering()).getChannelData(0).map(Math.abs)));
  }
  return peaks;
}"""


def test_each_cue_is_heard_over_the_sea_without_clipping(page):
    cues = [{"type": name} for name in ON_A_BODY + AT_A_PLACE + ONLY_HEARD]
    cues += [{"type": "spark", "spark": name} for name in load_content().sparks]
    sea, *peaks = page(LOUDEST, [[None, *cues], 1])
    assert sea > 0
    assert [cue for cue, peak in zip(cues, peaks, strict=True) if not 2 * sea < peak < 1] == []


def test_no_volume_is_silence(page):
    assert page(LOUDEST, [[{"type": "hit"}], 0]) == [0]


def test_a_dense_screen_gets_more_pixels_and_the_same_view(page):
    script = """() => {
      const renderer = stage();
      const real = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
      const seen = [1, 2].map((value) => {
        Object.defineProperty(window, "devicePixelRatio", {value, configurable: true});
        renderer.draw(scene(), 0);
        return [canvas.width, renderer.toScreen(3, 2), renderer.toWorld(30, 40)];
      });
      Object.defineProperty(window, "devicePixelRatio", real);
      return seen;
    }"""
    (plain_width, *plain_view), (dense_width, *dense_view) = page(script)
    assert (plain_width, dense_width) == (320, 640)
    assert dense_view == plain_view
