"""What a world says on the title screen, waiting to be let in, and asking for a lost character."""

import pytest

from tests.support.console import host_console
from tests.support.operating import make_world, player_row
from tests.support.processes import hosting

pytestmark = pytest.mark.browser

NAME, MOTD = "<img src=x> Isle", "Mind the <b>gap</b>"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    zoe = player_row("a" * 32, "Zoë", driftwood=5)
    world = make_world(tmp_path_factory.mktemp("greeting") / "isle", players=(zoe,))
    with hosting("--world", world) as host:
        host.console = host_console(host.port, world).of("isle")
        host.console("configure", name=NAME, motd=MOTD, joining="approved")
        yield host


def test_a_newcomer_is_greeted_waits_is_let_in_and_hears_the_host(open_page, host):
    pilot = open_page()
    pilot.page.goto(host.link)
    pilot.expect(NAME)
    pilot.expect(MOTD)
    pilot.page.get_by_label("Your name").fill("Ada")
    pilot.page.get_by_role("button", name="Set sail").click()
    pilot.expect("Waiting for the host to let you in.")
    host.console("approve", player="Ada")
    pilot.aboard().expect(f"From the host: {MOTD}")
    host.console("announce", text="<i>Supper</i>")
    pilot.expect("From the host: <i>Supper</i>")


def test_someone_with_no_key_gets_their_character_by_the_code_on_their_screen(open_page, host):
    pilot = open_page()
    pilot.page.goto(host.link)
    pilot.page.get_by_label("Your name").fill("zoë")
    pilot.page.get_by_text("Played in another browser?").click()
    pilot.page.get_by_role("button", name="Ask the host for your character").click()
    host.console("grant", short_code=pilot.page.locator("#short-code").inner_text())
    assert pilot.aboard().read("[mirror.player, own.name]") == ["a" * 32, "Zoë"]
