"""Keys, their labels, the wheel and the gamepad."""

import pytest

from tests.support.gamepad import BACK, LB, LT, RB, RIGHT, RT, START, UP, A, B, Gamepad
from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world

LABELS_AFTER_TYPING = """async (typed) => {
  const { Bindings } = await import("/js/input/bindings.js");
  localStorage.clear();
  const bindings = new Bindings();
  for (const [code, key] of typed)
    dispatchEvent(new KeyboardEvent("keydown", { code, key, shiftKey: key !== key.toLowerCase() }));
  const actions = ["up", "left", "down", "right", "use", "spark1"];
  const labels = (each) => actions.map((it) => each.keyLabel(it));
  return [navigator.keyboard, labels(bindings).join(""), labels(new Bindings()).join("")];
}"""
TURN_THE_WHEEL = """([deltas, gapMs]) => deltas.map((deltaY) => {
  const event = new WheelEvent("wheel", { deltaY });
  window.wheelMs = (window.wheelMs ?? 0) + gapMs;
  Object.defineProperty(event, "timeStamp", { value: wheelMs });
  document.querySelector("#world").dispatchEvent(event);
  return driftlands.session.builder.choices.indexOf(driftlands.session.builder.choice);
}).at(-1)"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    world = tmp_path_factory.mktemp("input") / "world"
    save_world(world, settled_world("Ada"))
    with hosting("--world", world) as host:
        yield host


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ([], "WASDE1"),
        ([["KeyQ", "A"], ["KeyD", "d"], ["Digit1", "&"]], "ZQSDE1"),
        ([["KeyA", "A"], ["KeyH", "d"]], ",AOE.1"),
        ([["KeyW", "ц"]], "WASDE1"),
        ([["KeyQ", "a"], ["KeyW", "z"], ["KeyQ", "q"]], "WASDE1"),
    ],
    ids=["nothing typed", "AZERTY", "Dvorak", "Cyrillic", "switched back"],
)
def test_key_labels_follow_the_layout_without_the_browsers_help(run_js, typed, labels):
    assert run_js(LABELS_AFTER_TYPING, typed) == [None, labels, labels]


def test_a_trackpads_gesture_is_one_step_and_so_is_each_notch_of_a_wheel(open_page, host):
    bo = open_page().join(host.link, "Bo")
    bo.page.keyboard.press("KeyB")

    flick = [2, 9, 31, 77, 140, 122, 96, 60, 41, 22, 13, 6, 3, 1, 1]
    assert bo.page.evaluate(TURN_THE_WHEEL, [flick, 16]) == 1
    assert bo.page.evaluate(TURN_THE_WHEEL, [[100], 500]) == 2
    assert bo.page.evaluate(TURN_THE_WHEEL, [[100, 100, 200, -100], 30]) == 4


def test_a_rebinding_is_deliberate_is_explained_and_ends_with_its_screen(open_page, host):
    cy = open_page().join(host.link, "Cy")
    cy.page.keyboard.press("Escape")
    dash = cy.page.locator(".binding[data-key=dash]")

    dash.dblclick()
    cy.expect("Press its new key")
    cy.page.keyboard.press("KeyE")
    cy.expect("Dash is now on E. Use, or hold to revive is now on Space.")

    cy.page.locator(".binding[data-key=up]").click()
    cy.page.evaluate("document.querySelector('nav [data-key=close]').click()")  # as a gamepad would
    cy.page.keyboard.down("KeyS")
    cy.until("scene.focus.y > 1.5")
    cy.page.keyboard.up("KeyS")

    cy.page.keyboard.press("Escape")
    cy.hold("Reset keys", until="localStorage['driftlands.keys'].includes('\"dash\":\"Space\"')")


def test_tab_and_ctrl_can_be_bound_like_any_key(open_page, host):
    di = open_page()
    di.page.add_init_script(
        """localStorage["driftlands.keys"] = '{"bag": "Tab", "dash": "ControlLeft"}'"""
    )
    di.join(host.link, "Di")

    for dialogs in (1, 0):
        di.page.keyboard.press("Tab")
        assert di.page.get_by_role("dialog").count() == dialogs

    di.watch_commands().page.keyboard.down("ControlLeft")
    di.page.keyboard.down("KeyS")
    di.until("scene.focus.y > 5")
    assert di.commands() == ["DashStarted"]
    di.page.keyboard.up("ControlLeft")


def test_a_gamepad_fights_builds_and_works_the_menus(open_page, host):
    ada = come_home(open_page(), host).watch_commands()
    pad = Gamepad(ada)

    pad.tap(BACK)
    ada.expect("Close Start")
    ada.button("Discard").focus()
    pad.tap(A, A)
    assert ada.commands() == []
    pad.down(A)
    ada.expect("Choose an item")
    pad.up(A)
    pad.tap(B, START, LB, LB, LB, UP)
    pad.down(A)
    ada.until("own.frame === 'bathynaut'")
    pad.up(A)
    pad.tap(B)
    assert ada.commands() == ["Discard", "ChooseFrame"]

    ada.page.evaluate("pad.axes = [0, 0, 0, 0.4]")
    pad.tap(UP, RIGHT)
    ada.until("session.builder.choice === 'stone_wall'", lambda: pad.tap(RIGHT))
    pad.tap(RT, B)
    ada.until("scene.structures.some((it) => it.kind === 'stone_wall' && it.y > 1)")

    ada.page.evaluate("pad.axes = [-0.5, 0, 0, 1]")
    ada.until("scene.focus.x < 0 && scene.aim.y > scene.focus.y + 5")
    pad.tap(LT, RB, RT)
    assert ada.commands()[:4] == ["PlaceStructure", "DashStarted", "FireSpark", "StrikeResolve"]
