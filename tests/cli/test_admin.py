import json
import stat
import sys

import pytest
import trio

from driftlands.client import Disconnected, connect
from tests.support.operating import (
    CONTENT,
    cli,
    cli_json,
    fetch,
    inspected,
    make_world,
    player_row,
    refusal,
    token_of,
    turned_away,
)
from tests.support.processes import PATIENCE_S, hosting, write_overlay
from transport.records import Close, player_id

ITEM = CONTENT.index.items[0]
LOST_KEY, TWIN, OTHER_TWIN = b"lost" * 4, "1234a" + "0" * 27, "1234b" + "0" * 27


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    rows = (
        player_row(player_id(LOST_KEY).hex(), "Zoë", **{ITEM: 5}),
        player_row(TWIN, "Twin"),
        player_row(OTHER_TWIN, "twin", **{ITEM: 2}),
        player_row("f" * 32, TWIN),
    )
    world = make_world(tmp_path_factory.mktemp("world"), has_overlay=True, players=rows)
    patient = {"server": {"wrong_codes_before_slow": 99, "wrong_codes_before_refusal": 100}}
    overlay = write_overlay(tmp_path_factory.mktemp("config"), netcode=patient)
    with hosting("--world", world, "--config", overlay) as host:
        host.world = world
        yield host


@pytest.fixture
def admin(host):
    return lambda *words: cli_json("admin", *words, "--world", host.world)


async def closed_by(action, link, name, key):
    with trio.fail_after(PATIENCE_S), pytest.raises(Disconnected) as ending:
        async with connect(link, name=name, key=key):
            await trio.to_thread.run_sync(action)
            await trio.sleep_forever()
    return ending.value.code


async def test_a_kicked_player_may_come_back(host, admin):
    link, key = admin("status")["link"], b"kick" * 4
    assert await closed_by(lambda: admin("kick", " KIM "), link, "Kim", key) == Close.KICKED
    assert host.wait_for("admin", action="kick")["player"] == player_id(key).hex()
    assert "Kim is not connected" in refusal("admin", "kick", "kim", "--world", host.world)
    assert await turned_away(link, key=key) is None


async def test_a_ban_is_saved_and_holds_until_it_is_lifted(host, admin):
    link, key = admin("status")["link"], b"bann" * 4
    assert await closed_by(lambda: admin("ban", "Bo"), link, "Bo", key) == Close.KICKED
    assert inspected(host.world).saved.access.banned == (player_id(key).hex(),)
    assert await turned_away(link, key=key) == Close.KICKED
    assert "unban them first" in refusal("admin", "recover", "Bo", "--world", host.world)
    admin("unban", player_id(key).hex()[:6])
    assert await turned_away(link, key=key) is None


async def test_a_recovery_link_gives_a_row_to_one_new_key(admin):
    void, link = (admin("recover", "Zoe\u0308")["link"] for _ in range(2))
    async with connect(link, name="Zoë", key=b"new!" * 4) as client:
        await client.wait_until(client.mirror.carried_counts)
        assert client.mirror.carried_counts() == {ITEM: 5}
    assert await turned_away(link) == Close.UNKNOWN_JOIN_CODE
    assert await turned_away(void) == Close.UNKNOWN_JOIN_CODE
    assert await turned_away(link, key=b"new!" * 4) is None


async def test_rotating_voids_the_code_and_recovery_links_and_drops_nobody(host, admin):
    old, recovery = admin("status")["link"], admin("recover", TWIN)["link"]
    async with connect(old, name="Stayer", reconnect_s=0):
        new = admin("rotate-code")
        assert inspected(host.world).saved.access.join_code == new["join_code"]
        assert await turned_away(old) == await turned_away(recovery) == Close.UNKNOWN_JOIN_CODE
        assert await turned_away(new["link"]) is None
        assert {each["name"]: each["connected"] for each in admin("status")["players"]}["Stayer"]
    host.wait_for("admin", action="rotate-code")
    logged = json.dumps([line for line in host.events if line["event"] != "host_ready"])
    secrets = [old[-8:], recovery[-8:], new["join_code"], token_of(host.world)]
    assert [secret for secret in secrets if secret in logged] == []


@pytest.mark.parametrize("typed", ["twin", "1234"])
def test_an_ambiguous_player_is_refused_with_the_choices(host, admin, typed):
    said = refusal("admin", "ban", typed, "--world", host.world)
    assert "Twin (id 1234a000, away, 0 items) or twin (id 1234b000, away, 2 items)" in said
    assert not any(each["banned"] for each in admin("status")["players"])


@pytest.mark.parametrize("typed", ["Nobody", "", "f", "caf\udce9"])
def test_an_unknown_player_is_refused(host, typed):
    assert "No player has" in refusal("admin", "ban", typed, "--world", host.world)


def test_each_action_answers_in_words(host):
    def said(*words):
        return cli("admin", *words, env={"DRIFTLANDS_WORLD": str(host.world)}).stdout

    counter = inspected(host.world).loaded.counter
    assert said("save") == "Saved.\n"
    assert inspected(host.world).loaded.counter > counter
    assert "rotate-code" in said("ban", "1234b")
    assert "1234b000  banned        2 items  twin" in said("status")
    assert said("unban", "Twin") == "twin may join again.\n"
    assert "becomes twin" in said("recover", "1234b")
    assert "Join at http://127.0.0.1" in said("rotate-code")


@pytest.mark.parametrize("offered", ["", "Bearer ", "Bearer é", "Bearer {short}", "Basic {token}"])
def test_nothing_works_without_the_token_even_from_loopback(host, admin, offered):
    token, before = token_of(host.world), admin("status")["join_code"]
    headers = {"Authorization": offered.format(token=token, short=token[:-1])} if offered else {}
    for action in ("status", "kick", "ban", "unban", "rotate-code", "save", "recover"):
        assert fetch(host.port, f"/admin/{action}", "POST", b"{}", headers)[0] == 401
    assert admin("status")["join_code"] == before
    host.wait_for("refused", rule="bad_admin_token")


def test_a_script_with_the_token_is_told_what_it_got_wrong(host):
    headers = {"Authorization": f"Bearer {token_of(host.world)}"}
    requests = {
        200: ("/admin/status", "POST", None),
        400: ("/admin/ban", "POST", b"Twin"),
        404: ("/admin/players", "POST", None),
        405: ("/admin/rotate-code", "GET", None),
    }
    for status, request in requests.items():
        assert fetch(host.port, *request, headers)[0] == status


def test_the_token_is_private_and_lasts_one_run(tmp_path):
    asked = ("admin", "status", "--world", tmp_path)
    with hosting("--world", tmp_path):
        first = token_of(tmp_path)
    assert "No host is running" in refusal(*asked)
    (tmp_path / "admin.json").chmod(0o644)
    with hosting("--world", tmp_path) as host:
        assert token_of(tmp_path) != first
        if sys.platform != "win32":
            assert stat.S_IMODE((tmp_path / "admin.json").stat().st_mode) == 0o600
        host.stop()
    assert not (tmp_path / "admin.json").exists()
    assert "No host is running" in refusal(*asked)


def test_a_save_that_does_not_land_is_a_failure(tmp_path):
    with hosting("--world", tmp_path) as host:
        (tmp_path / "world.json.tmp").mkdir()
        assert "could not save" in refusal("admin", "save", "--world", tmp_path)
        assert "not saving (" in cli("admin", "status", "--world", tmp_path).stdout
        status, health = fetch(host.port, "/healthz")
        assert (status, json.loads(health)["status"]) == (503, "not saving")
        assert 'driftlands_worlds{state="not_saving"} 1' in fetch(host.port, "/metrics")[1]
