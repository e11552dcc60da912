"""One host, run from its admin routes while it keeps running."""

import json
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
import trio
import trio.testing

from driftlands.cli.admin import command as admin_command
from driftlands.client import Disconnected, connect
from driftlands.host.admin import tokens
from driftlands.host.admin.dispatcher import Dispatcher
from driftlands.host.admin.ration import Ration, Spent
from driftlands.host.admin.table import HOST_ROUTES, WORLD_ROUTES
from driftlands.host.discovery import Wanted
from driftlands.host.folder_collection import FolderCollection
from driftlands.world.entries import Structure
from tests.support.console import Console, host_console, post
from tests.support.operating import (
    CONTENT,
    cli,
    cli_json,
    inspected,
    make_world,
    player_row,
    refusal,
    token_of,
    turned_away,
)
from tests.support.processes import PATIENCE_S, hosting, write_overlay
from transport.http import Request
from transport.records import Announcement, Close, player_id

DOCS = Path(__file__).parents[2] / "docs/console.md"
OLD_KEY = b"old." * 4


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder, config = tmp_path_factory.mktemp("worlds"), tmp_path_factory.mktemp("config")
    zoe = player_row(player_id(OLD_KEY).hex(), "Zoë", driftwood=5)
    wall = Structure(1, "wall", 3, 3, 1, 1)
    make_world(folder / "first", has_overlay=True, players=(zoe,), structures=(wall,))
    write_overlay(config, netcode={"server": {"wrong_codes_before_slow": 9}})
    with hosting("--worlds", folder, "--config", config) as host:
        host.folder, host.config, host.console = folder, config, host_console(host.port, folder)
        yield host
        assert host.logged("connection_fault") == []


@pytest.fixture
def world(host, request):
    """A new world's own console, with `link` and `path`."""
    made = host.console("create", world=re.sub(r"\W", "-", request.node.name[5:45].lower()))
    name = made["world"]
    console = Console(host.port, host.console.of(name)("console")["token"], name)
    console.link, console.path = made["link"], host.folder / name
    return console


async def words_of_refusal(link, **options):
    with trio.fail_after(PATIENCE_S), pytest.raises(Disconnected) as ending:
        async with connect(link, name="Ada", **options):
            pass
    assert ending.value.code == Close.HOST_STOPPING
    return str(ending.value)


def test_every_route_refuses_a_missing_token_and_another_worlds(host, world):
    strangers = [None, "0" * 48, world.token, token_of(world.path)]
    paths = [f"/admin/worlds/first/{action}" for action in WORLD_ROUTES]
    paths += [f"/admin/host/{action}" for action in HOST_ROUTES]
    before = len(host.logged("admin"))
    for path in paths:
        assert [post(host.port, path, {}, token)[0] for token in strangers] == [401] * 4, path
    for action, route in WORLD_ROUTES.items():
        assert post(host.port, f"/admin/{action}")[0] == 401
        if route.host_only:
            assert world.post(action)[0] == 403
            assert post(host.port, f"/admin/{action}", {}, token_of(world.path))[0] == 403
    assert world.of("no-such-world").post("status")[0] == 401
    assert world("status")["state"] == host.console.of("first")("status")["state"] == "ok"
    assert {line["action"] for line in host.logged("admin")[before:]} <= {"create"}


def test_the_docs_and_the_command_have_every_route_with_every_key_of_its_body():
    sections = DOCS.read_text("utf-8").split("\n### ")[1:]
    for routes, section in zip((WORLD_ROUTES, HOST_ROUTES), sections, strict=True):
        rows = re.findall(r"^\| `([a-z-]+)` \|(.*?)\|(.*)", section, re.MULTILINE)
        assert [action for action, *_ in rows] == list(routes)
        assert routes.keys() <= admin_command.commands.keys()
        for action, body, effect in rows:
            route = routes[action]
            assert ("*Host.*" in effect) == (route.host_only and routes is WORLD_ROUTES), action
            if issubclass(route.body, msgspec.Struct):
                assert set(re.findall(r"`(\w+)`", body)) == {*route.body.__struct_fields__}, action


def test_another_site_cannot_call_even_with_a_token(host, world):
    path = f"/admin/worlds/{world.world}/status"
    for site, status in (("cross-site", 403), ("same-site", 403), ("same-origin", 200)):
        assert post(host.port, path, {}, world.token, {"Sec-Fetch-Site": site})[0] == status


def test_a_token_outlasts_a_closing_until_it_is_revoked_and_is_never_told(host, world):
    link = cli_json("admin", "console", "--world", world.path)["link"]
    assert link.endswith(f"/console#world={world.world}&token={world.token}")
    assert "closed" in cli("admin", "close", "--world", world.path).stdout.lower()
    assert cli("admin", "status", "--world", world.path).stdout == "The world is closed.\n"
    assert "closed" in world.refusal("retry")
    cli_json("admin", "reopen", "--world", world.path)
    assert cli_json("admin", "status", "--console", link)["state"] == "ok"
    holders = [it.name for it in world.path.iterdir() if world.token.encode() in it.read_bytes()]
    assert holders == ["token.json"]
    cli_json("admin", "revoke", "--world", world.path)
    assert world.post("status")[0] == 401
    said = refusal("admin", "status", "--console", link)
    assert "revoked" in said
    assert world.token not in said + json.dumps(host.events) + "".join(host.said)


def test_revoking_the_hosts_link_names_the_command_that_replaces_it(tmp_path):
    with hosting("--world", tmp_path):
        said = cli("admin", "revoke", "--host", "--world", tmp_path).stdout
    assert "`driftlands admin console --host` makes another" in said


def test_one_console_cannot_keep_the_disk_busy_but_may_still_look(world):
    statuses = [world.post("history")[0] for _ in range(100)]
    assert statuses[0] == 200 and 429 in statuses
    assert world("status")["state"] == "ok"


async def test_even_looking_is_rationed_for_a_worlds_console(tmp_path, mock_clock):
    worlds = FolderCollection({"a": Wanted(make_world(tmp_path / "a"), was_named=True)})
    registry = SimpleNamespace(collection=worlds, worlds={}, content=CONTENT)
    host = SimpleNamespace(registry=registry)
    admin, token = Dispatcher(host, "the host's", print), tokens.read_or_make(worlds.world("a"))

    async def status(token):
        headers = {"authorization": f"Bearer {token}"}
        request = Request("POST", "/admin/worlds/a/map", {}, headers, b"?")
        return (await admin.answer(request)).status

    assert [await status(token) for _ in range(101)] == [400] * 100 + [429]
    assert await status("the host's") == 400
    mock_clock.jump(0.1)
    assert await status(token) == 400


async def test_a_console_whose_calls_are_dear_gets_fewer(mock_clock):
    limits, used_s = CONTENT.console, [0.0]
    ration = Ration(limits, lambda: used_s[0])

    async def call(cpu_s):
        async with ration.one_call(costly=False):
            used_s[0] += cpu_s

    await call(limits.cpu_burst_s + 1)
    with pytest.raises(Spent):
        await call(0)
    mock_clock.jump(1.1 / limits.cpu_share)
    async with trio.open_nursery() as nursery, ration.one_call(costly=False):
        for _ in range(limits.max_waiting_calls):
            nursery.start_soon(call, 0)
        await trio.testing.wait_all_tasks_blocked()
        with pytest.raises(Spent):
            await call(0)


async def test_a_newcomer_waits_until_approved_and_nobody_new_keeps_only_strangers_out(host, world):
    key = b"ada." * 4
    world("configure", joining="approved")
    assert "Waiting for the host" in await words_of_refusal(world.link, key=key)
    assert world("status")["waiting"] == [{"id": player_id(key).hex(), "name": "Ada"}]
    assert inspected(world.path).saved.players == ()
    host.wait_for("player_waiting", name="Ada", world=world.world)
    cli_json("admin", "approve", "ada", "--world", world.path)
    assert world("status")["waiting"] == []
    assert await turned_away(world.link, key=key) is None

    await words_of_refusal(world.link, key=b"pest" * 4)
    world("ban", player=player_id(b"pest" * 4).hex())
    assert await turned_away(world.link, key=b"pest" * 4) == Close.KICKED
    world("configure", joining="nobody")
    assert "not taking new players" in await words_of_refusal(world.link)
    assert world("status")["waiting"] == []
    assert await turned_away(world.link, key=key) is None
    for action in ("close", "reopen"):
        host.console.of(world.world)(action)
    assert world("unban", player="Ada")["player"] == player_id(b"pest" * 4).hex()
    assert inspected(world.path).saved.access.names == {}


async def test_a_change_of_pace_brings_its_players_back_and_disturbs_no_other_world(host, world):
    epoch, token = inspected(world.path).saved.tide.epoch, token_of(world.path)
    async with (
        connect(host.link, name="Bystander", reconnect_s=0),
        connect(world.link, name="Ada") as ada,
    ):
        trial = await world.ask("configure", pace="Sitting", check=True)
        assert {"key": "tide.window_s", "from": 158400, "to": 1320} in trial["changes"]
        assert "from 44 h to 22 min" in trial["notes"][0]
        assert world("settings")["settings"]["pace"] == "weeks"

        done = await world.ask("configure", pace="sitting", difficulty="gentle")
        await trio.to_thread.run_sync(lambda: host.wait_for("player_joined", 2, world=world.world))
        content = ada.mirror.content
        assert (content.tide.window_s, content.player.death_loss) == (1320, 0)
        assert content.enemies["husk"].attacks[0].damage < CONTENT.enemies["husk"].attacks[0].damage
        assert host.logged("player_left", name="Bystander") == []
    assert (world.path / done["snapshot"]).exists() and token_of(world.path) == token
    assert inspected(world.path).saved.tide.epoch == epoch + 1
    assert inspected(host.folder / "first").content().tide.window_s == 158400
    visit = world("forecast", count=1)["visits"][0]
    assert visit["leaves_utc"] - visit["docks_utc"] == 1320
    assert host.wait_for("world_configured", world=world.world)["overlay"]["tide"]["gap_s"] == 840


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"gameplay": {"enemy_damage": 99}}, "from 0.25 to 3"),
        ({"gameplay": {"tick_rate": 120}}, "no gameplay key"),
        ({"pace": "weeknd", "joining": "nobody"}, "did you mean 'weekend'"),
        ({"name": "x" * 41}, "40 letters"),
    ],
)
def test_a_bad_setting_changes_nothing(host, asked, words):
    first = host.console.of("first")
    before = first("settings")
    assert words in first.refusal("configure", motd="Changed", **asked)
    assert first.post("configure", {"overlay": {}})[0] == 400
    assert first("settings") == before


async def test_names_announcements_and_round_trips(host, world):
    (world.path / "settings.json").write_text('{"motd": "Mind\\u001b the gap"} // by hand')
    world("configure", name="  <b>Isle</b>\n")
    _, told = post(host.port, "/characters", {"code": world.link[-8:]})
    assert told["world"] == {"name": "<b>Isle</b>", "motd": "Mind the gap", "joining": "anyone"}
    async with connect(world.link, name="Rude", key=b"rude" * 4) as client:
        await world.ask("rename", player="Rude", name="Polite")
        assert inspected(world.path).saved.players[0].name == "Polite"
        assert await world.ask("announce", text="Supper!") == {"told": 1}
        with trio.fail_after(PATIENCE_S):
            async for event in client.events():
                if event.what == Announcement("Supper!"):
                    break
        await trio.to_thread.run_sync(lambda: host.wait_for("tick_stats", 3, world=world.world))
        assert (await world.ask("ticks"))["seconds"][0]["ticks"] > 0
        assert (await world.ask("status"))["players"][0]["rtt_ms"] >= 0
    assert await turned_away(world.link, key=b"rude" * 4) is None
    (player,) = world("status")["players"]
    assert player["name"] == "Polite" and player["seen_utc"]
    assert "bytes at most" in world.refusal("rename", player="Polite", name="é" * 40)


async def test_a_lost_character_goes_only_to_the_screen_whose_code_is_granted(host):
    first = host.console.of("first")

    def ask(key, name="zoë"):
        return post(host.port, "/reclaim", {"code": host.join_code, "key": key.hex(), "name": name})

    friend, impostor = b"new." * 4, b"fake" * 4
    assert ask(friend, "Nobody")[0] == 409
    mine, theirs = ask(friend)[1]["short_code"], ask(impostor)[1]["short_code"]
    assert ask(friend)[1]["short_code"] == mine != theirs
    assert [each["short_code"] for each in first("status")["reclaims"]] == [mine, theirs]
    cli_json("admin", "grant", mine[:3], mine[3:], "--world", host.folder / "first")
    assert ask(friend)[1]["character"]["items"] == 5
    assert ask(impostor)[1]["state"] == "waiting"
    first("refuse", short_code=theirs)
    assert ask(impostor)[1]["state"] == "refused"
    assert "Nobody is asking" in first.refusal("grant", short_code=theirs)
    async with connect(host.link, name="Zoë", key=friend) as client:
        await client.wait_until(client.mirror.carried_counts)
        assert client.mirror.carried_counts() == {"driftwood": 5}
    _, old = post(host.port, "/characters", {"code": host.join_code, "keys": [OLD_KEY.hex()]})
    assert old["keys"][0]["moved"]
    links = {each["name"]: each["link"] for each in first("recover-all")["links"]}
    assert post(host.port, "/characters", {"code": links["Zoë"][-8:]})[1]["offers"]["items"] == 5


async def test_a_closed_world_tells_its_players_so_and_one_that_failed_can_be_retried(host, world):
    as_host = host.console.of(world.world)
    as_host("close")
    assert "closed this world" in await words_of_refusal(world.link)
    (world.path / "overlay.json").write_text('{"player": {"bag_slot": 3}}')
    assert "did you mean 'bag_slots'" in as_host.refusal("reopen")
    assert world("status")["state"] == "failed"
    as_host("set-overlay", text='// fewer\n{"player": {"bag_slots": 3,}}')
    assert world("retry")["state"] == "ok"
    assert as_host("overlay")["text"].startswith("// fewer")
    async with connect(world.link, name="Ada") as ada:
        assert ada.mirror.content.player.bag_slots == 3


def test_an_export_comes_back_as_a_world_of_its_own(host, tmp_path):
    first, file = host.folder / "first", tmp_path / "Second Isle.zip"
    cli_json("admin", "export", file, "--world", first)
    file.write_bytes(bytes(100_000) + file.read_bytes())  # over the limit for any other request
    made = cli_json("admin", "import", file, "--worlds", host.folder)
    assert made["world"] == "second-isle" and made["notes"] and made["join_code"] != host.join_code
    second = host.console.of("second-isle")
    drawn = second("map", snapshot=second("snapshots")["snapshots"][-1]["name"])
    assert [each["kind"] for each in drawn["structures"]] == list(drawn["legend"]) == ["wall"]
    assert "is taken" in refusal("admin", "import", file, "--worlds", host.folder)
    assert host.console.post("import?world=junk", b"junk")[0] == 409
    assert "cannot name a world" in host.console.refusal("create", world="../outside")
    assert not (host.folder / "junk").exists()
    big = {"Content-Length": "100000"}
    assert post(host.port, "/admin/host/import", bytes(20_000), None, big)[0] == 413


def test_every_report_reads_as_words(host):
    def said(*words):
        result = cli("admin", *words, "--world", host.folder / "first")
        assert result.exit_code == 0, result.output
        return result.stdout

    link = said("console", "--host").strip()
    assert re.search(
        rf"first +ok .*{host.join_code}", cli("admin", "worlds", "--console", link).stdout
    )
    assert re.search(r"--pace weeks: .*\[default\]", said("defaults"))
    assert "W wall" in said("map")
    assert "death_loss: 0.5 (0 to 1)" in said("settings")
    assert "0.5 -> 0.25" in said("configure", "--set", "death_loss=0.25", "--check")
    assert "start: 1 player" in said("snapshots")
    assert len(said("forecast", "--count", 3).splitlines()) == 3
    assert said("invitation") == f"{host.link}\n"
    assert (
        "snapshot archive-" in cli("admin", "history", "--console", link, "--world", "first").stdout
    )


def test_a_reload_is_checked_first_and_restarts_only_what_differs(tmp_path):
    config, first = write_overlay(tmp_path / "config", player={"bag_slots": 9}), tmp_path / "first"
    asked = ("admin", "reload", "--world", first)
    with hosting("--world", first, "--config", config, "--join-code", "7K3M9QXA") as host:
        console = host_console(host.port, first)
        console("create", name="Zoë's Isle")
        console.of("zoes-isle")("set-overlay", text='{"player": {"bag_slots": 4}}')
        assert cli(*asked).stdout == "Nothing has changed.\n"
        write_overlay(config, player={"bag_slots": 99})
        assert "bag_slots" in refusal(*asked)
        write_overlay(config, player={"bag_slots": 8})
        assert "player.bag_slots: 9 -> 8" in cli(*asked, "--check").stdout
        ((name, world),) = cli_json(*asked)["worlds"].items()
        assert (name, world["snapshot"][-11:]) == ("first", "reload.json")
        assert cli_json(*asked)["changes"] == []
        console("create", world="shut")
        console.of("shut")("close")
        token = console("console")["token"]
        assert host.stop() == 0
    assert [len(host.logged("world_started", world=it)) for it in ("first", "zoes-isle")] == [2, 2]
    shutil.move(first, moved := tmp_path / "moved")
    with hosting("--world", moved, "--config", config, "--join-code", "7K3M9QXA") as host:
        states = {it["world"]: it["state"] for it in Console(host.port, token)("worlds")["worlds"]}
        assert states == {"moved": "ok", "shut": "closed", "zoes-isle": "ok"}
