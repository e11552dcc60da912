"""What the page says when the host closes with 1001 for a cause of its own."""

from driftlands.host.room import NO_ROOM_WORDS
from tests.faults.test_full_host import ONE_WORLD
from tests.support.operating import cli_json
from tests.support.processes import hosting, write_overlay


def test_a_player_at_a_full_host_is_told_so_and_gets_in_when_there_is_room(open_page, tmp_path):
    overlay = write_overlay(tmp_path / "overlay", netcode={"room": ONE_WORLD})
    with hosting("--world", tmp_path / "a", "--world", tmp_path / "b", "--config", overlay) as host:
        ada, bo = open_page().join(host.link, "Ada"), open_page()
        bo.page.goto(host.worlds[1]["link"].replace("#", "?name=Bo#"))
        bo.page.get_by_text(NO_ROOM_WORDS).wait_for()
        ada.page.goto("about:blank")
        bo.aboard()


def test_a_player_who_is_rolled_back_rejoins_and_is_then_told_why(open_page, tmp_path):
    with hosting("--world", tmp_path) as host:
        ada = open_page().join(host.link, "Ada")
        cli_json("admin", "rollback", "start", "--world", tmp_path)
        ada.page.locator("#notices").get_by_text("has taken this world back").wait_for()
        ada.aboard()
