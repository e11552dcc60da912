"""On any screen, the HUD's parts keep apart and in sight, and a finger can hit every target."""

import pytest
from msgspec.structs import replace

from driftlands.world.entries import Stack
from driftlands.world.mutations import FoundMutation
from tests.support.fingers import PHONES, TOUCH_SCREEN
from tests.support.homestead import come_home, settled_world
from tests.support.processes import hosting, save_world

NOTCHES = {
    "upright": {"top": 47, "bottom": 34},
    "sideways": {"left": 47, "right": 47, "bottom": 21},
}
TOUCH_SCREENS = [
    *((PHONES[way], NOTCHES[way]) for way in PHONES),
    ({"width": 360, "height": 640}, {}),
    ({"width": 667, "height": 375}, {}),
    ({"width": 820, "height": 1180}, {}),
    ({"width": 1180, "height": 820}, {}),
    ({"width": 1024, "height": 1366}, {}),
]
WINDOWS = [(960, 540), (770, 600), (640, 400), (390, 720)]
FAULTS = """({ top = 0, right = 0, bottom = 0, left = 0 }) => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((it) => it.checkVisibility({ visibilityProperty: true }))
    .map((it) => [it.id || it.ariaLabel || it.textContent, it.getBoundingClientRect(), it])
    .filter(([, box]) => box.height);
  const faults = [];
  const parts = shown(`.mate, #chart, #heralds .panel, #shortcuts button, #palette, .ability,
    #chat-log, #chat .field, #stick, .thumb, #plight > *, #menu, #join`);
  const meet = (a, b, round) => round
    ? Math.hypot(a.x + a.right - b.x - b.right, a.y + a.bottom - b.y - b.bottom) < a.width + b.width
    : Math.min(a.right - b.x, b.right - a.x, a.bottom - b.y, b.bottom - a.y) > 0.5;
  parts.forEach(([name, box, part], i) => {
    const margins = [box.y - top, innerWidth - right - box.right, box.x - left];
    if (Math.min(...margins, innerHeight - bottom - box.bottom) < 0) faults.push(`${name} is cut`);
    for (const [other, otherBox, otherPart] of parts.slice(0, i))
      if (meet(box, otherBox, part.matches(".thumb") && otherPart.matches(".thumb")))
        faults.push(`${name} overlaps ${other}`);
  });
  const words = shown(".marker, .notice, #menu nav");
  words.forEach(([name, box], i) => {
    for (const [other, otherBox] of words.slice(0, i))
      if (meet(box, otherBox)) faults.push(`${name} overlaps ${other}`);
  });
  for (const [name, , part] of shown("#menu nav, #page, #page > *, #shortcuts button"))
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${name} is too wide`);
  const targets = `button, summary, select, textarea, label.field, [data-touch],
    input:not(label.field input)`;
  for (const [name, { width, height }] of shown(`.touch :is(${targets})`))
    if (Math.min(width, height) < 43.9) faults.push(`${name} is too small`);
  return faults;
}"""
FULL_CREW = """(() => {
  const self = mirror.own("PlayerRow");
  for (const slot of [1, 2, 3, 4])
    mirror.rows.PlayerRow.set(slot, { ...self, player: slot, body: 0, slot, name: "W".repeat(64) });
})()"""
CHATTER = """Array(9).fill("Over here! ".repeat(9))
  .forEach((text) => session.tell({ type: "Said", player: 1, text }))"""
AGE_CHAT = "document.querySelectorAll('#chat-log p').forEach((it) => it.classList.add('old'))"
NOTICE = "session.tell({ type: 'MutationGained', owner: mirror.slot, mutation: 0 })"
PINGS_BELOW = """[1, 2].forEach((owner) =>
  session.tell({ type: "MapMarked", owner, x: 60 * owner - 90, y: 60 }))"""
# Chat, pings and notices fade. Left to that, a slow machine would check fewer screens with them.
BUSTLE = f"[{CHATTER}, {PINGS_BELOW}]"
KEEP_NOTICES = """{
  const { remove } = Element.prototype;
  Element.prototype.remove = function () { this.matches(".notice") || remove.call(this); };
}"""
UNDER_MARKERS = """(button) => {
  const marker = document.querySelector("#markers").appendChild(document.createElement("div"));
  marker.className = "marker";
  marker.style.cssText = "width: 100vw; height: 100vh; max-width: none; pointer-events: auto";
  const { x, y, width, height } = button.getBoundingClientRect();
  const isUnder = document.elementFromPoint(x + width / 2, y + height / 2) === marker;
  marker.remove();
  return isUnder;
}"""
FALL = "mirror.own('VitalsRow').life = mirror.enums.Life.DOWNED"
WAKE_POORER = """(() => {
  mirror.own("VitalsRow").life = mirror.enums.Life.ALIVE;
  mirror.lost = [0, 1, 2, 3, 4].map((item) => ({ item, count: 20 }));
})()"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    world = tmp_path_factory.mktemp("layout") / "world"
    saved = settled_world("Ada", stored=(Stack("sand", 2),))
    save_world(world, replace(saved, found_mutations=(FoundMutation("fork"),)))
    with hosting("--world", world) as host:
        yield host


def faults_on(pilot, screens, with_each="null"):
    devtools = pilot.page.context.new_cdp_session(pilot.page)
    found = []
    for size, notches in screens:
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": notches})
        pilot.page.set_viewport_size(size)
        pilot.read(with_each)
        pilot.next_frames()
        found += [(size["width"], fault) for fault in pilot.page.evaluate(FAULTS, notches)]
    return found


def test_every_screen_suits_fingers_on_phones_and_tablets(open_page, host):
    ada = open_page(reduced_motion="reduce", **TOUCH_SCREEN)
    ada.page.add_init_script(KEEP_NOTICES)
    ada.page.goto(host.link)
    ada.until("true")
    assert faults_on(ada, TOUCH_SCREENS) == []

    come_home(ada, host).read(FULL_CREW)
    ada.expect("Cross to the docked land")
    ada.button("Open").wait_for()
    assert faults_on(ada, TOUCH_SCREENS, CHATTER) == []

    ada.read(NOTICE)
    assert faults_on(ada, TOUCH_SCREENS, BUSTLE) == []

    for opener, closer in [("Build", "Done"), ("Chat", "Close chat")]:
        ada.button(opener).tap()
        ada.button(closer).wait_for()
        assert faults_on(ada, TOUCH_SCREENS, BUSTLE) == [], opener
        ada.button(closer).tap()

    ada.read(FALL)
    assert not ada.button("Give up").evaluate(UNDER_MARKERS)
    assert faults_on(ada, TOUCH_SCREENS, BUSTLE) == []
    ada.read(WAKE_POORER)
    ada.expect("The sea took")
    assert not ada.page.locator("#loss button").evaluate(UNDER_MARKERS)
    assert faults_on(ada, TOUCH_SCREENS, BUSTLE) == []

    ada.read(AGE_CHAT)  # which the menu is meant to cover
    ada.read("session.tell({ type: 'Used', kind: 'chest', instance: 3 })")
    for tab in ada.page.locator("#menu nav [aria-pressed]").all():
        tab.evaluate("(it) => it.click()")
        ada.read("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        assert faults_on(ada, TOUCH_SCREENS[:3]) == [], tab.text_content()


def test_a_small_windows_parts_keep_apart_and_the_check_sees_when_they_do_not(open_page, host):
    bo = open_page(reduced_motion="reduce").join(host.link, "Bo")
    bo.read(FULL_CREW)
    bo.expect("Cross to the docked land")
    windows = [({"width": width, "height": height}, {}) for width, height in WINDOWS]
    assert faults_on(bo, windows, CHATTER) == []

    bo.page.locator("#chart").evaluate("(it) => Object.assign(it.style, { top: '-2rem' })")
    assert (390, "Esc Menu overlaps chart") in faults_on(bo, windows[-1:])
