"""Nobody loses their character: keys, personal and recovery links, and storage that forgets."""

import json
from urllib.parse import urljoin

import pytest

from tests.support.processes import hosting, run_driftlands
from tests.support.qr import scanned
from transport.records import player_id

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); },
})"""
STORE_ONLY = """(values) => {
  localStorage.clear();
  for (const name in values) localStorage[`driftlands.player1.${name}`] = `"${values[name]}"`;
}"""
KEYS = """async (key) => {
  const {keyIn, shownKey} = await import("/js/net/keys.js");
  const shown = shownKey(key).replaceAll("-", "");
  const slips = [...shown].flatMap((digit, i) => {
    const [before, after] = [shown.slice(0, i), shown.slice(i + 1)];
    const others = [..."0123456789abcdef"].map((other) => before + other + after);
    return [...others, before + after, before + after.slice(0, 1) + digit + after.slice(1)];
  });
  const forgiven = [key, ` ${shownKey(key).toUpperCase()}.`, shown.replace(/0/g, "O")];
  return [forgiven.map(keyIn), slips.filter((each) => each !== shown && keyIn(each))];
}"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return tmp_path_factory.mktemp("characters") / "world"


@pytest.fixture(scope="module")
def host(world):
    with hosting("--world", world) as host:
        yield host


def admin(world, *words):
    return json.loads(run_driftlands("admin", *words, "--world", world, "--json").stdout)


def player_of(pilot):
    return pilot.aboard().read("mirror.player")


def settings(pilot):
    pilot.page.keyboard.press("Escape")
    pilot.expect("Play on another device")
    return pilot.page


def leave(pilot, host):
    player = player_of(pilot)
    left = len(host.logged("player_left", player=player))
    pilot.page.evaluate("driftlands.session.connection.end()")
    host.wait_for("player_left", left + 1, player=player)
    return player


def visit(pilot, link):
    pilot.page.goto("about:blank")
    pilot.page.goto(link)
    pilot.until("true")


def store_only(pilot, **values):
    """As the first release left a browser: no keyring, and no cookie."""
    blank = {"content_type": "text/html", "body": '<link rel="icon" href="data:," />'}
    pilot.page.route("**/blank", lambda route: route.fulfill(**blank), times=1)
    pilot.page.goto(urljoin(pilot.page.url, "blank"))
    pilot.page.context.clear_cookies()
    pilot.page.evaluate(STORE_ONLY, values)


def test_check_digits_catch_any_one_slip_and_a_bare_key_still_reads(run_js):
    key = "0123456789abcdef00ff10e0d2c3b4a5"
    assert run_js(KEYS, key) == [[key] * 3, []]


def test_a_typed_key_switches_only_once_its_character_is_named_and_chosen(open_page, host):
    ada, bo = open_page().join(host.link, "Ada"), open_page().join(host.link, "Bo")
    key = settings(ada).get_by_label("Your key", exact=True).input_value()
    ada_id, bo_id = leave(ada, host), leave(bo, host)
    bo.page.get_by_text("Played in another browser?").click()

    def try_key(typed, words):
        bo.page.get_by_label("Your key, from").fill(typed)
        bo.click("Set sail")
        bo.expect(words)

    try_key(f"{int(key[0], 16) ^ 1:x}{key[1:]}", "has a mistake in it")
    try_key("12" * 16, "opens no character")
    try_key(key, "That key opens Ada. Bo (0 items) is kept")
    bo.button("Play as Ada").dispatch_event("click", {"detail": 2})  # a double click's second half
    bo.click("Cancel")
    bo.click("Set sail")
    assert leave(bo, host) == bo_id

    try_key(key.replace("-", "")[:32], "That key opens Ada")  # as the first release showed it
    bo.click("Play as Ada")
    assert (bo.aboard().read("own.name"), leave(bo, host)) == ("Ada", ada_id)
    visit(bo, host.link)
    bo.click("Switch to Bo")
    bo.click("Play as Bo")
    assert player_of(bo) == bo_id


def test_the_keys_that_the_first_release_stored_both_still_open(open_page, host):
    pilot, players = open_page(), {}
    visit(pilot, host.link)
    for stored, key in {"previousKey": "ab" * 16, "key": "cd" * 16}.items():
        store_only(pilot, key=key)
        players[stored] = leave(pilot.join(host.link, stored), host)
        assert players[stored] == player_id(bytes.fromhex(key)).hex()
    store_only(pilot, key="cd" * 16, previousKey="ab" * 16)

    visit(pilot, host.link)
    pilot.click("Switch to your earlier key")
    pilot.click("Play as previousKey")

    assert player_of(pilot) == players["previousKey"]


def test_a_recovery_keeps_a_released_key_in_reach_even_if_the_host_will_not_say_whose_it_is(
    open_page, host, world
):
    pilot = open_page()
    other = leave(pilot.join(host.link, "Kit"), host)
    store_only(pilot, key="ef" * 16)
    own = leave(pilot.join(host.link, "Lu"), host)
    store_only(pilot, key="ef" * 16, name="Lu", joinCode=host.join_code)
    pilot.page.route("**/characters?*", lambda route: route.fulfill(body="null"), times=1)

    visit(pilot, admin(world, "recover", other)["link"])
    pilot.click("Use this link")
    assert leave(pilot, host) == other
    pilot.click("Switch to Lu")
    pilot.expect("That key opens Lu")
    assert not pilot.button("Switch to Lu").is_visible()
    pilot.click("Play as Lu")

    assert player_of(pilot) == own


def test_a_personal_links_qr_code_carries_a_character_and_its_key_stays_off_the_wire(
    open_page, host
):
    link = host.link.replace("127.0.0.1", "island.localhost")
    desk, phone, requests = open_page().join(link, "Cy"), open_page(), []
    phone.page.on("request", lambda request: requests.append(request.url))
    page = settings(desk)
    assert scanned(page, "QR code of the invite link") == link
    assert page.get_by_label("QR code of your personal link").count() == 0
    desk.click("Show them")
    personal = scanned(page, "QR code of your personal link")
    assert personal == page.get_by_role("textbox", name="Personal link").input_value()
    player = leave(desk, host)

    phone.page.goto(personal)
    phone.click("Play as Cy")

    assert (player_of(phone), phone.page.url) == (player, link)
    seen = json.dumps([[url.partition("#")[0] for url in requests], host.events]).replace("-", "")
    assert personal.partition("key=")[2].replace("-", "")[:32] not in seen


def test_a_recovery_costs_neither_browser_a_character_and_says_what_happened(
    open_page, host, world
):
    old, new = open_page().join(host.link, "Di"), open_page().join(host.link, "Ed")
    di, ed = leave(old, host), leave(new, host)
    void, link = (admin(world, "recover", di)["link"] for _ in range(2))
    visit(new, void)
    new.expect("no longer works")

    visit(new, link)
    new.expect("This link recovers Di. Ed (0 items) is kept")
    new.click("Play as Di")
    assert player_of(new) == di
    assert settings(new).get_by_text("works for nobody else").is_visible()
    assert new.page.get_by_role("textbox", name="Invite link", exact=True).count() == 0
    leave(new, host)
    new.click("Switch to Ed")
    new.click("Play as Ed")
    assert leave(new, host) == ed

    known = len(admin(world, "status")["players"])
    old.click("Set sail")
    old.expect("has moved your character")
    visit(old, link)
    old.expect("has been used")
    assert len(admin(world, "status")["players"]) == known


def test_a_page_that_slept_through_a_recovery_does_not_wake_as_a_namesake(open_page, host, world):
    asleep, sockets = open_page(), []
    awake = [True]

    def carry(socket):
        sockets.append(socket)
        socket.connect_to_server() if awake else socket.close(code=1001)

    asleep.page.route_web_socket("**/ws?*", carry)
    player = player_of(asleep.join(host.link, "Flo"))
    awake.clear()
    sockets[-1].close(code=1001)
    other = open_page()
    other.page.goto(admin(world, "recover", player)["link"])
    other.click("Play as Flo")
    other.aboard()

    awake.append(True)

    asleep.expect("has moved your character")
    assert [each["player"] for each in host.logged("player_joined", name="Flo")] == [player] * 2


def test_erased_storage_is_filled_again_from_the_hosts_cookie(open_page, host):
    gus = open_page()
    with gus.page.expect_response(lambda it: "set-cookie" in it.all_headers()):
        gus.join(host.link, "Gus")
    player = leave(gus, host)
    gus.page.evaluate("localStorage.clear()")

    visit(gus, host.link.split("#")[0])
    gus.until("document.querySelector('#name').value === 'Gus'")
    gus.click("Set sail")
    assert leave(gus, host) == player

    # A new key got there first, as one does from a host at another path of this address.
    gus.page.evaluate(STORE_ONLY, {"key": "34" * 16})
    visit(gus, host.link)
    gus.click("Switch to Gus")
    gus.click("Play as Gus")
    assert player_of(gus) == player


def test_blocked_storage_is_warned_of_and_the_game_still_plays(open_page, host):
    hal = open_page()
    hal.page.add_init_script(BLOCK_STORAGE)
    visit(hal, host.link)
    hal.expect("blocking storage")

    player = leave(hal.join(host.link, "Hal"), host)
    hal.click("Set sail")

    assert player_of(hal) == player
    assert settings(hal).locator("#menu").get_by_text("blocking storage").is_visible()


def test_namesakes_are_told_apart_and_an_invisible_name_is_asked_for_again(open_page, host):
    first, second = open_page().join(host.link, "Ivy"), open_page()
    visit(second, host.link)
    for name in ["\u200b\u3164", "ivy\u200b"]:
        second.page.get_by_label("Your name").fill(name)
        second.click("Set sail")
        second.expect("Type the name" if "\u3164" in name else "ivy\u200b (2)")

    first.expect("ivy\u200b (2)")
    assert first.read("own.name") == "Ivy"


def test_the_settings_stop_offering_a_code_that_was_rotated(open_page, tmp_path):
    with hosting("--world", tmp_path / "world") as host:
        jo = open_page().join(host.link, "Jo")
        invitation = settings(jo).get_by_role("textbox", name="Invite link", exact=True)
        assert invitation.input_value() == host.link
        jo.click("Show them")
        jo.button("Hide them").wait_for()
        assert jo.page.locator(".qr").count() == 0  # no phone can reach 127.0.0.1
        jo.page.keyboard.press("Escape")

        admin(tmp_path / "world", "rotate-code")

        settings(jo)
        jo.expect("has changed the join code")
        assert invitation.count() == jo.page.get_by_label("Personal link").count() == 0


def test_the_settings_ask_nothing_of_a_host_that_is_down(open_page, tmp_path):
    with hosting("--world", tmp_path / "world") as host:
        pilot, requests = open_page().join(host.link, "Pat"), []
    pilot.until("driftlands.state !== 'open'")
    pilot.page.on("request", lambda request: requests.append(request.url))

    settings(pilot)
    pilot.next_frames()

    assert [url for url in requests if "/characters" in url] == []
