"""The rules that the browser repeats give the answers that Python's do."""

import math
import random

import msgspec
import pytest

from driftlands.config_files import load_content
from driftlands.content.layout import build_layout, finish
from driftlands.rules import geometry, movement, placement
from driftlands.tide import Docking
from driftlands.world.ground import Ground, footprint
from transport import join_code

CONTENT = load_content()
LAND = finish(build_layout(CONTENT, Docking(0, 0, 0, "hollow", 7)))
WALLS = [{"x": 4, "y": y, "width": 1, "height": 1} for y in range(-6, 3)]
CALL = """async ([json, source, cases]) => {
  const [content, land, walls] = JSON.parse(json);
  const ground = new (await import("/js/mirror/ground.js")).Ground(content.home);
  ground.lands = [land];
  for (const wall of walls) ground.cover(wall, true);
  const rules = {};
  for (const name of ["collision", "geometry", "placement"]) {
    Object.assign(rules, await import(`/js/rules/${name}.js`));
  }
  const point = ([x, y]) => ({ x, y });
  const call = eval(source);
  return cases.map((each) => call(...each));
}"""


@pytest.fixture
def ground():
    ground = Ground(CONTENT)
    ground.dock(LAND)
    for instance, wall in enumerate(WALLS):
        ground.cover(instance, footprint(**wall), blocking=True)
    return ground


@pytest.fixture
def in_browser(run_js):
    world = msgspec.json.encode([msgspec.Raw(CONTENT.document), LAND, WALLS]).decode()
    return lambda source, cases: run_js(CALL, [world, source, cases])


def scattered(seed, count):
    """Pairs of a place on or near the two islands, and a direction."""
    rng = random.Random(seed)
    for _ in range(count):
        angle = rng.choice([rng.uniform(0, math.tau), 0.0])
        yield [rng.uniform(-14, 50), rng.uniform(-14, 14)], [math.cos(angle), math.sin(angle)]


def test_bodies_slide_alike(in_browser, ground):
    cases = [
        [at, dx * 3, dy * 3]
        for at, (dx, dy) in scattered(1, 900)
        if movement.fits(ground.walkable, *at, 0.35)
    ]
    expected = [list(movement.slide(ground.walkable, *at, dx, dy, 0.35)) for at, dx, dy in cases]

    slide = "(at, dx, dy) => Object.values(rules.slide(ground, point(at), dx, dy, 0.35))"
    assert in_browser(slide, cases) == expected
    assert any(math.dist(case[0], end) < 2 for case, end in zip(cases, expected, strict=True))


def test_shots_stop_alike(in_browser, ground):
    cases = [list(case) for case in scattered(2, 400)]
    expected = [geometry.clear_distance(ground, at, aim, 9) for at, aim in cases]

    clear = "(at, aim) => rules.clearDistance(ground, point(at), point(aim), 9)"
    assert in_browser(clear, cases) == expected
    assert min(expected) < max(expected) == 9


def test_arcs_and_rays_meet_circles_alike(in_browser):
    cases = [[[x / 10 - 2, y / 5], aim] for (x, y), aim in scattered(3, 400)]

    arcs = "(at, aim) => rules.inArc(point(at), point(aim), 1.7, 110, point([0, 0]), 0.6)"
    rays = "(at, aim) => rules.rayMeetsCircle(point(at), point(aim), point([0, 0]), 0.6)"
    assert in_browser(arcs, cases) == [geometry.in_arc(*c, 1.7, 110, (0, 0), 0.6) for c in cases]
    assert in_browser(rays, cases) == pytest.approx(
        [geometry.ray_meets_circle(*case, (0, 0), 0.6) for case in cases]
    )


def test_the_ghost_finds_the_hosts_problem_with_every_site(in_browser, ground):
    forge, player = CONTENT.structures["forge"], [-5.1, 2.9]
    cases = [[x, y, forge.width, forge.height, player] for x, y in footprint(-15, -13, 31, 27)]
    problems = [placement.site_problem(CONTENT, ground, forge, c[:2], [player]) for c in cases]

    found = in_browser(
        """(x, y, width, height, player) =>
          rules.siteProblem(content, ground, { x, y, width, height }, [point(player)])""",
        cases,
    )

    assert found == [problem and problem.name for problem in problems]
    assert len(set(found)) == 6


def test_join_codes_are_read_alike(run_js):
    typed = ["abcd-efgh", " o1il 2345 ", "ABCDEFG", "ABCDEFGU", "", "ABCDEFGHJ"]
    read = """async (typed) => typed.map((await import("/js/net/links.js")).joinCodeIn)"""

    assert run_js(read, typed) == [join_code.canonical(each) for each in typed]
    assert run_js(read, ["http://10.0.0.2:7777/game/#abcdefgh"]) == ["ABCDEFGH"]
    pasted = ["(http://a.test/#ABCDEFGH).", "http://a.test/#ABCDEFGH%3E", "“abcd-efgh”!"]
    assert run_js(read, pasted) == ["ABCDEFGH"] * 3
