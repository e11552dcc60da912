"""Build mode, in the browser's real session."""

from itertools import pairwise

import pytest

from tests.support.scenes import Scene, pinned
from tests.support.stepped_browser import BrowserClient


def building(run_js, choice, content=None, **link):
    scene = Scene(content)
    ada = BrowserClient(run_js, scene, **link)
    run_js("(choice) => void Object.assign(session.builder, { active: true, choice })", choice)
    return scene, ada


def point(scene, ada, x, y):
    """At the middle of a cell, from the respawn point."""
    ada.aim = x, y
    scene.step()


def corners(scene):
    return [(each.x, each.y) for each in scene.view.structures.values()]


@pytest.mark.parametrize("link", [{}, {"rtt_ms": 180, "jitter_ms": 150}], ids=["near", "slow"])
def test_a_flick_of_the_pointer_lays_a_wall_with_no_gaps(run_js, link):
    scene, ada = building(run_js, "wall", pinned(netcode={"max_envelopes_per_tick": 6}), **link)
    scene.give(ada, driftwood=100)
    scene.wait(0.4)

    ada.aim, ada.held = (-4, 2), ["strike"]
    ada.press("strike")
    point(scene, ada, 4, 4)
    point(scene, ada, 2, 4)
    ada.held = []
    point(scene, ada, 4, -1)
    point(scene, ada, -3, -3)
    scene.until(lambda: (4, -1) in corners(scene))
    scene.wait(0.5)

    laid = corners(scene)
    assert (laid[0], laid[10], laid[-1]) == ((-4, 2), (4, 4), (4, -1))
    assert {abs(ax - bx) + abs(ay - by) for (ax, ay), (bx, by) in pairwise(laid[:11])} == {1}
    assert all(
        any(abs(x - a) + abs(y - b) == 1 for a, b in laid[:n]) for n, (x, y) in enumerate(laid) if n
    )
    assert ada.refusals == []


@pytest.mark.parametrize("chest_x", [-1, 7], ids=["by the builder", "by the site"])
def test_the_palette_counts_the_chests_that_pay(run_js, chest_x):
    scene, ada = building(run_js, "wall")
    scene.build("chest", chest_x, 1, driftwood=5)
    point(scene, ada, 6, 0)
    assert run_js("session.builder.quote('wall').cost.map(({ have }) => have)") == [5]
    ada.press("strike")
    assert corners(scene)[1:] == [(6, 0)]


@pytest.mark.parametrize(
    ("kind", "words", "bag"),
    [
        ("floor", "Gives back 1 Driftwood.", {"driftwood": 1}),
        ("shell_floor", "Gives back nothing.", {}),
        ("door", "Gives back 4 Driftwood and 1 Fibre.", {"driftwood": 4, "fibre": 1}),
    ],
)
def test_the_ghost_names_the_exact_refund(run_js, kind, words, bag):
    scene, ada = building(run_js, None, pinned(player={"demolish_refund": 0.75}))
    scene.build(kind, 2, 0)
    point(scene, ada, 2, 0)
    assert run_js("session.builder.ghost.refund") == words

    ada.held = ["strike"]
    ada.press("strike")
    scene.until(lambda: not scene.view.structures)
    assert scene.bag(ada) == bag


def test_demolishing_takes_a_hold_on_one_thing_and_is_not_chosen_next_time(run_js):
    scene, ada = building(run_js, None)
    for kind, x in [("floor", 2), ("wall", 2), ("workbench", 3)]:
        scene.build(kind, x, 0)
    point(scene, ada, 3, 0)

    for _ in range(2):
        ada.press("strike")
    scene.wait(1)
    ada.held = ["strike"]
    ada.press("strike")
    point(scene, ada, 2, 0)
    scene.wait(1)
    assert len(scene.view.structures) == 3

    ada.press("strike")
    scene.wait(2)
    assert [each.kind for each in scene.view.structures.values()] == ["floor", "workbench"]

    run_js("() => [false, true].forEach((active) => (session.builder.active = active))")
    assert run_js("session.builder.choice") == "chest"


def test_a_second_drag_on_a_slow_link_does_not_cut_the_first_short(run_js):
    content = pinned(netcode={"max_envelopes_per_tick": 4})
    scene, ada = building(run_js, "wall", content, rtt_ms=180)
    scene.give(ada, driftwood=100)
    scene.wait(0.2)
    for y in (2, 3):
        ada.aim, ada.held = (-3, y), ["strike"]
        ada.press("strike")
        ada.held = []
        point(scene, ada, 3, y)
    scene.until(lambda: (3, 3) in corners(scene))
    assert corners(scene) == [(x, y) for y in (2, 3) for x in range(-3, 4)]
