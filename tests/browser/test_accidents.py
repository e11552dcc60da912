"""No slip of the hand destroys or spends anything."""

import random

import pytest

from driftlands.world.entries import Stack
from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
MATERIALS = (Stack("stone", 20), Stack("fibre", 40), Stack("driftwood", 40))
STORED = (Stack("sand", 2), Stack("clay", 9), Stack("shell", 9))
WORDY_TRAITS = ("barnacled", "stormlit", "farsighted", "seeking")
SPENDING = {"CraftCommit", "Hone"}
STORM_GESTURES = 30
BUTTONS = """[...document.querySelectorAll('#page button')]
  .map((it) => [it, it.getBoundingClientRect()])
  .map(([it, box]) => [it, box.x + box.width / 2, box.y + box.height / 2])
  .filter(([it, x, y]) => it.contains(document.elementFromPoint(x, y)))
  .filter(([it]) => !it.textContent.includes('Leave this world'))
  .map(([it, x, y]) => ({ x, y, weight: it.closest('footer') ? 8 : 1 }))"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    world = tmp_path_factory.mktemp("accidents") / "world"
    save_world(
        world, settled_world(*NAMES, materials=MATERIALS, stored=STORED, traits=WORDY_TRAITS)
    )
    with hosting("--world", world) as host:
        yield host


def open_chest(pilot):
    pilot.aim_at(-1.5, 2.5)
    pilot.page.keyboard.press("KeyE")
    pilot.expect("Chest ·")
    pilot.until("!document.querySelector('#menu').getAnimations().length")  # it rises into place


def test_a_double_press_neither_discards_nor_pays_twice_and_a_hold_discards(open_page, host):
    ada = come_home(open_page(), host, "Ada").watch_commands()
    ada.page.keyboard.press("KeyC")
    ada.click("Rope")
    ada.button("Craft Rope").dblclick()
    assert ada.commands() == ["CraftCommit"]
    ada.expect("You made")

    ada.page.keyboard.press("KeyI")
    ada.button("Discard").dblclick()
    ada.page.keyboard.press("Enter")
    ada.page.keyboard.press("Enter")
    ada.next_frames()
    assert ada.commands() == []

    ada.page.keyboard.down("Enter")
    ada.expect("Choose an item")
    ada.page.keyboard.up("Enter")
    ada.click("Stone, 20")
    ada.hold("Discard", until="mirror.bag.length === 3")
    assert ada.commands() == ["Discard", "Discard"]


def test_nothing_takes_the_place_of_a_stack_that_is_gone(open_page, host):
    bo = come_home(open_page(), host, "Bo")
    open_chest(bo)
    discard = bo.middle_of(bo.button("Discard"))
    bo.click("Clay, 9")
    cy = come_home(open_page(), host, "Cy")
    open_chest(cy)

    cy.click("Sand, 2")
    cy.button("Take 1").dblclick()
    bo.expect("Chest · 2 of")

    assert bo.page.locator(".card h2").text_content() == "Clay"
    assert bo.middle_of(bo.button("Discard")) == discard
    cy.expect("Choose an item")
    assert cy.page.locator(".card button").count() == 0


def test_a_click_counts_though_its_panel_changes_while_the_button_is_down(open_page, host):
    hal = come_home(open_page(), host, "Hal")
    stacks = hal.read("mirror.bag.length")
    hal.button("Craft").hover()

    hal.page.mouse.down()
    hal.read("void session.submit({ type: 'Discard', ...mirror.bag[0] })")
    hal.until(f"mirror.bag.length === {stacks - 1}")
    for _ in range(3):  # so that every panel has had its turn
        hal.next_frames()
    hal.page.mouse.up()

    assert hal.page.is_visible("#menu")
    hal.expect(f"Bag {stacks - 1}/")


def test_hone_is_never_under_the_footer_of_a_long_card(open_page, host):
    di = come_home(open_page(), host, "Di")
    di.page.keyboard.press("KeyI")
    di.expect("Seeking")
    assert di.read(
        "(({scrollHeight: all, clientHeight: shown}) => all > shown)("
        "document.querySelector('.card :has(> header), .card:has(> header)'))"
    )

    box = di.button("Hone").bounding_box()
    di.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    di.expect("As good as new")


def test_a_double_click_that_closes_the_menu_builds_nothing_behind_it(open_page, host):
    flo = come_home(open_page(), host, "Flo")
    flo.page.keyboard.press("KeyB")
    flo.click("Stone Wall")
    flo.page.keyboard.press("KeyI")
    flo.read("void (window.presses = [], session.builder.advance = (down) => presses.push(down))")

    flo.page.get_by_role("navigation").get_by_role("button", name="Close").dblclick()
    flo.next_frames()
    assert flo.read("[...new Set(presses)]") == [False]

    flo.page.mouse.click(400, 300)
    flo.until("presses.includes(true)")


def test_a_change_of_frame_takes_a_hold_only_if_it_would_undo_a_choice_of_sparks(open_page, host):
    gus = come_home(open_page(), host, "Gus").watch_commands()
    gus.page.keyboard.press("KeyK")
    gus.button("Bathynaut").dblclick()
    assert gus.commands() == []

    gus.hold("Bathynaut", until="own.frame === 'bathynaut'")
    gus.page.get_by_text("Hold to change").wait_for(state="hidden")
    gus.click("Harpooner")
    gus.until("own.frame === 'harpooner'")


def test_a_storm_of_clicks_over_each_menu_destroys_nothing(open_page, host):
    ed = come_home(open_page(), host, "Ed").watch_commands()
    dice, sent = random.Random(12), set()
    rebinding = "Boolean(document.querySelector('.binding[aria-pressed=true]'))"

    for opener in ["KeyI", "KeyE", "KeyC", "KeyK", "Escape"]:
        spot = None
        for _ in range(STORM_GESTURES):
            if ed.read(rebinding):  # a further click on it would be a deliberate choice of Click
                ed.page.keyboard.press("Escape")
                ed.until(f"!{rebinding}")
            if not ed.page.is_visible("#menu"):  # at first, and if a spare click fell on Close
                open_chest(ed) if opener == "KeyE" else ed.page.keyboard.press(opener)
            ed.until(f"{BUTTONS}.length")
            buttons, keys = ed.read(f"[{BUTTONS}, localStorage['driftlands.keys']]")
            if not spot or dice.random() < 0.6:  # or else a spare click, on whatever is there now
                [spot] = dice.choices(buttons, [each["weight"] for each in buttons])
            ed.page.mouse.click(spot["x"], spot["y"], click_count=dice.choice([1, 2]))

            commands = ed.commands()
            assert not {"Discard", "ChooseFrame"} & set(commands)
            assert sum(command in SPENDING for command in commands) <= 1
            assert ed.read("localStorage['driftlands.keys']") == keys
            sent.update(commands)
        if ed.page.is_visible("#menu"):
            ed.page.get_by_role("navigation").get_by_role("button", name="Close").click()

    assert sent >= {"InventoryTransfer", "SocketSpark"}
    assert sent & SPENDING
