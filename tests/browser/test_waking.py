"""A phone is locked, and unlocked again. Play resumes with nothing pressed."""

from tests.support.fingers import PHONES, TOUCH_SCREEN, Fingers
from tests.support.processes import hosting, write_overlay

NEVER_S = 600
A_PHONE = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.socket = this;
  }
};
window.setLocked = (value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};"""
UNLOCK_AFTER_A_CLOSE = """async () => {
  setLocked(true);
  socket.close();
  await new Promise((go) => socket.addEventListener("close", go));
  setLocked(false);
  return driftlands.state;
}"""
UNLOCK_ON_A_DEAD_LINK = "setLocked(true), socket.onclose = null, socket.close(), setLocked(false)"
# A page that the browser drops is told nothing. This listener comes first, and silences the rest.
DROP_THE_PAGE = """
for (const type of ["pagehide", "visibilitychange"])
  addEventListener(type, (it) => window.dropped && it.stopImmediatePropagation(), true);"""

SWITCH_IN_ANOTHER_TAB = """async () => {
  const { Identity } = await import("./js/net/identity.js");
  new Identity("1").played({ key: "ab".repeat(16), name: "Bo", joinCode: location.hash.slice(1) });
}"""


def test_play_resumes_by_itself_whatever_was_lost(open_page, tmp_path):
    config = write_overlay(tmp_path / "config", client={"watchdog_s": NEVER_S})
    with hosting("--world", tmp_path / "world", "--config", config) as host:
        ada = open_page(viewport=PHONES["upright"], **TOUCH_SCREEN)
        ada.page.add_init_script(A_PHONE + DROP_THE_PAGE)
        ada.page.goto(host.link)
        ada.until("true")
        ada.page.get_by_label("Your name").fill("Ada")
        fingers = Fingers(ada)
        fingers.tap("Set sail")
        player = ada.aboard().read("mirror.player")
        fingers.push("Walk", 0, 1)

        assert ada.page.evaluate(UNLOCK_AFTER_A_CLOSE) == "connecting"
        assert ada.page.locator("#stick.held").count() == 0
        ada.aboard().read(f"void (window.lost = session, {UNLOCK_ON_A_DEAD_LINK})")
        ada.until("session !== lost")
        ada.aboard()

        ada.read("void (setLocked(true), window.dropped = true)")
        ada.page.evaluate(SWITCH_IN_ANOTHER_TAB)
        ada.page.reload()
        ada.until("scene || document.querySelector('#choices button')")
        assert ada.read("[mirror?.player, own?.name]") == [player, "Ada"]

        ada.page.reload()
        assert ada.until("driftlands.state") == "title"
