"""Talking to friends: lines that outlast a bad link, the log, and pings."""

import pytest

from tests.support.processes import hosting

# `cut()` ends the newest socket. While `silent`, it swallows what it is given, as a dead link does.
UNRELIABLE_SOCKETS = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    [window.cut, window.silent] = [() => this.close(), false];
  }
  send(bytes) {
    if (!silent) super.send(bytes);
  }
};"""
# Whether the player's colour is on the minimap's eastern part, clear of their own badge.
IS_ON_THE_MAP = """async () => {
  const { playerStyle } = await import("./js/render/palette.js");
  const map = document.querySelector("#minimap");
  const { data } = map.getContext("2d").getImageData(map.width * 0.6, 0, map.width, map.height);
  const hex = (i) => [...data.slice(i, i + 3)].map((n) => n.toString(16).padStart(2, "0")).join("");
  const { colour } = playerStyle(driftlands.session.mirror.slot);
  return data.some((_, i) => i % 4 === 0 && `#${hex(i)}` === colour);
}"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting("--world", tmp_path_factory.mktemp("chat") / "world") as host:
        yield host


def reconnect(pilot):
    pilot.read("void (window.lost = session, cut())")
    pilot.until("session !== lost")
    pilot.aboard()


def test_a_reconnection_keeps_the_sentence_the_unheard_line_and_the_menu(open_page, host):
    ada = open_page()
    ada.page.add_init_script(UNRELIABLE_SOCKETS)
    ada.join(host.link, "Ada").page.evaluate("silent = true")
    ada.page.keyboard.type("\nhello?\n\nis anybody ")
    ada.expect("hello? sending…")

    reconnect(ada)
    ada.page.keyboard.type("back\n")

    ada.expect("Ada: is anybody back")
    said = ada.page.locator("#chat-log p:not(.faint)").all_text_contents()
    assert [line.partition(" ")[2] for line in said] == ["Ada: hello?", "Ada: is anybody back"]

    ada.page.keyboard.press("KeyK")
    ada.page.locator("[data-key='socket 2']").click()
    reconnect(ada)
    assert ada.page.get_by_text("Spark for socket").text_content() == "Spark for socket 3"


def test_the_log_scrolls_back_and_stays_there_as_lines_come(open_page, host):
    bo = open_page().join(host.link, "Bo")
    hear = "session.tell({ type: 'Said', player: mirror.player, text: `line ${n}.` })"
    bo.read(f"void [...Array(60).keys()].forEach((n) => {hear})")
    first, log = bo.page.get_by_text("line 0."), bo.page.get_by_role("log")

    bo.page.keyboard.press("Enter")
    assert first.bounding_box()["y"] < log.bounding_box()["y"]
    for _ in range(12):
        bo.page.keyboard.press("PageUp")
    bo.read(f"void [60].forEach((n) => {hear})")
    bo.next_frames()

    assert first.bounding_box()["y"] >= log.bounding_box()["y"]


def test_a_ping_shows_on_the_minimap(open_page, host):
    cy = open_page().join(host.link, "Cy")
    cy.aim_at(12, -4)
    assert not cy.page.evaluate(IS_ON_THE_MAP)

    cy.until(f"({IS_ON_THE_MAP})()", lambda: cy.page.keyboard.press("KeyG"))
