"""The page as people really meet it: odd names, LAN addresses, hidden tabs, other controllers."""

from contextlib import closing

import pytest

from driftlands.world.rows import Saving
from tests.support.browser import find_chromium
from tests.support.pilot import Pilot
from tests.support.processes import hosting
from transport import codec
from transport.records import Close

MARKUP = "<img src=x onerror=f()>"
# A headless page is always in view, so this does to it what a browser does to a hidden tab.
# It returns once the page is waiting for a frame.
HIDE = """() => new Promise((parked) => {
  const [request, waiting] = [requestAnimationFrame, []];
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  window.requestAnimationFrame = (callback) => parked(waiting.push(callback));
  window.reveal = (skippedMs) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + skippedMs;
    delete document.hidden;
    window.requestAnimationFrame = (callback) => request((ms) => callback(ms + skippedMs));
    waiting.forEach(requestAnimationFrame);
  };
  document.dispatchEvent(new Event("visibilitychange"));
  dispatchEvent(new Event("blur"));
})"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return tmp_path_factory.mktemp("web") / "world"


@pytest.fixture(scope="module")
def host(world):
    with hosting("--world", world, "--profile", "gym") as host:
        yield host


def test_names_and_chat_stay_text(open_page, host):
    ada = open_page().join(host.link, MARKUP)

    ada.page.keyboard.press("Enter")
    ada.page.keyboard.insert_text(f"{MARKUP} {{use}} " + "🌊" * 100)
    ada.page.keyboard.press("Enter")

    ada.expect(f"{MARKUP}: ")
    assert ada.page.locator("#crew .own b").text_content() == MARKUP
    said = ada.page.locator("#chat-log p").last.text_content()
    assert said.endswith(f"{MARKUP}: {MARKUP} {{use}} " + "🌊" * 52)
    assert ada.page.locator("img, #chat-log kbd").count() == 0


def test_it_plays_on_a_plain_http_address_at_high_dpi_and_copies_the_invite(browser, host):
    lan = browser.browser_type.launch(
        executable_path=find_chromium(), args=["--host-resolver-rules=MAP island.test 127.0.0.1"]
    )
    with closing(lan):
        ada = Pilot(lan.new_page(viewport={"width": 640, "height": 360}, device_scale_factor=2))
        link = host.link.replace("127.0.0.1", "island.test")
        ada.page.goto(link)  # in play, a slow machine would give up pixels
        ada.until("document.querySelector('#world').width > 640")
        ada.join(link, "Ada")
        assert ada.read("[isSecureContext, navigator.clipboard]") == [False, None]
        ada.aim_at(3, 2)

        ada.page.keyboard.press("Escape")
        ada.page.get_by_role("button", name="Copy").first.click()
        ada.expect("Copied")
        for key in ["Escape", "Enter", "ControlOrMeta+V"]:
            ada.page.keyboard.press(key)
        assert ada.page.get_by_label("Chat", exact=True).input_value() == link
        assert ada.errors == []


def test_a_long_hidden_tab_keeps_its_seat_drops_its_keys_and_catches_up(open_page, host):
    ada = open_page().join(host.link, "Ada")
    ada.page.evaluate("window.firstSession = driftlands.session")
    ada.page.keyboard.down("KeyW")
    ada.page.evaluate(HIDE)
    left_at = ada.read("scene.focus")
    bo = open_page().join(host.link, "Bo")
    bo.walk_to(-4, 2)

    ada.page.evaluate("reveal(5 * 60 * 1000)")

    ada.until("scene.players.some((it) => it.name === 'Bo' && it.x < -3)")
    ada.until(
        "Math.abs(mirror.timeline.tickAt(performance.now()) - mirror.timeline.latestTick) < 99"
    )
    assert ada.read("session === firstSession && driftlands.state") == "open"
    assert ada.read("scene.focus") == pytest.approx(left_at, abs=0.5)


def test_mistakes_at_the_door_get_plain_words(open_page, host):
    ada = open_page()
    ada.page.goto(host.link.split("#")[0])
    ada.click("Set sail")
    ada.expect("Type the name")
    ada.page.get_by_label("Your name").fill("Ada")

    for code, words in [("nope", "8 letters"), ("zzzz-zzzz", Close.UNKNOWN_JOIN_CODE.words)]:
        ada.page.get_by_label("Join code").fill(code)
        ada.click("Set sail")
        ada.expect(words)

    ada.page.get_by_label("Join code").fill(f" {host.link.lower()} ")
    ada.click("Set sail")
    ada.aboard()


def test_a_click_is_bound_only_on_the_control_that_waits_for_it(open_page, host):
    ada = open_page().join(host.link, "Ada")
    ada.page.keyboard.press("Escape")
    dash = ada.page.get_by_role("button", name="Dash")

    dash.click()
    ada.page.get_by_role("heading", name="Controls").click()
    ada.expect("Choose one")
    assert dash.text_content() == "DashSpace"

    dash.click(position={"x": 5, "y": 5})
    dash.click()
    ada.expect("Dash is now on Click. Strike, or place is now on Space.")
    assert dash.text_content() == "DashClick"


def test_keys_are_rebound_from_the_keyboard_and_remembered(open_page, host):
    ada = open_page(reduced_motion="reduce").join(host.link, "Ada")
    assert ada.read("scene.reducedMotion")
    ada.page.keyboard.press("Escape")
    ada.page.get_by_role("button", name="Move up").focus()

    for key in ["ArrowDown", "Enter", "KeyJ"]:
        ada.page.keyboard.press(key)
    ada.page.reload()

    ada.aboard().page.keyboard.down("KeyJ")
    ada.until("scene.focus.y > 1")


def test_a_simulated_link_shows_in_the_overlay_and_reaches_the_hosts_log(open_page, host):
    ada = open_page().join(host.link, "Ada", rtt=300, jitter=30)

    ada.page.keyboard.press("F3")

    ada.expect("round trip")
    assert ada.until("session.connection.rttMs") > 230
    player = ada.read("mirror.player")
    for second in range(1, 60):
        stats = host.wait_for("link_stats", second, player=player)
        if stats["client_rtt_ms"]:
            break
    assert stats["client_rtt_ms"] > 230
    assert stats["frames_per_s"] > 0


def test_the_page_warns_while_the_host_is_not_saving(open_page, host):
    ada = open_page().join(host.link, "Ada")

    def hear(row):
        runs = list(codec.decode_host_message(codec.encode_state(0, [row])[0])[0].runs)
        state = (
            f"{{ type: 'State', tick: mirror.timeline.latestTick, runs: Uint8Array.from({runs}) }}"
        )
        ada.read(f"session.receive({state}, performance.now())")

    hear(Saving(ok=False))
    ada.expect("The host cannot save")
    hear(Saving(ok=True))
    ada.page.get_by_text("The host cannot save").wait_for(state="hidden")
