"""Two real hosts and no balancer: relays, guesses, room, letting go, and the console's routes."""

import json
from functools import partial

import pytest
import trio

from driftlands.client import Disconnected, connect
from driftlands.client.core import ClientCore
from driftlands.fleet import relay
from tests.faults.ledger import playing
from tests.fleet.trials import in_thread, look_in, patiently, shut_down
from tests.support.fleet import FleetHost, eventually, needs, running_fleet, sql
from tests.support.loopback import until
from tests.support.operating import cli_json, fetch, refusal, turned_away
from tests.support.processes import PATIENCE_S, write_overlay
from tests.support.stage import key_for
from transport import websocket
from transport.records import Close

WRONG_CODES = 3
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def fleet(postgres, tmp_path_factory):
    needs("haproxy")
    limits = {"wrong_codes_before_slow": WRONG_CODES, "wrong_codes_before_refusal": WRONG_CODES}
    with running_fleet(
        postgres,
        tmp_path_factory.mktemp("fleet"),
        hosts=2,
        fleet={"lease_s": 10, "let_go_after_s": 0.1, "relay_timeout_s": 10},
        netcode={"server": limits, "room": {"worlds_always_woken": 100}},
    ) as fleet:
        yield fleet


async def closed_with(host, code, headers):
    """The close code that a Hello gets."""
    client = ClientCore(key_for("Caller"), "Caller", code)
    client.open(0)
    with trio.fail_after(PATIENCE_S):
        url = f"ws://127.0.0.1:{host.port}/ws"
        async with websocket.connect(url, timeout_s=PATIENCE_S, headers=headers) as peer:
            peer.send_nowait(client.outgoing())
            try:
                await peer.receive()
            except websocket.PeerGone as gone:
                return gone.code
    return None


async def test_a_relayed_player_is_timed_end_to_end_and_gets_the_holders_close_code(fleet):
    (name, code), (holder, other) = fleet.add_world(), fleet.hosts
    admin = partial(cli_json, "admin")
    async with playing(holder.link_to(code), "Ada"):
        with pytest.raises(Disconnected) as ending:
            async with connect(other.link_to(code), name="Bo", key=key_for("Bo"), rtt_ms=200):
                assert other.logged("player_relayed", world=name, to=holder.id)
                rtts = partial(holder.logged, "link_stats", world=name, name="Bo")
                await until(lambda: any(line["rtt_ms"] for line in rtts()))
                assert rtts()[-1]["rtt_ms"] >= 190
                await in_thread(admin, "kick", "Bo", "--world", name, "--database", fleet.url)
                await trio.sleep(PATIENCE_S)
    assert ending.value.code == Close.KICKED
    await in_thread(partial(holder.wait_for, "world_let_go", world=name))
    assert fleet.holder_of(name) is None
    await look_in(other.link_to(code), "Ada")
    assert other.logged("world_started", world=name)


async def test_a_relay_that_is_not_signed_is_refused(fleet):
    (_, code), (host, _) = fleet.add_world(), fleet.hosts
    forged = {relay.HEADER: relay.signed(b"not its key", "192.0.2.1", b"")}
    assert await closed_with(host, code, forged) == Close.HOST_STOPPING
    assert fetch(host.port, "/healthz", headers=forged)[0] == 503
    await in_thread(partial(host.wait_for, "refused", rule="forged_relay"))


async def test_wrong_codes_are_counted_across_hosts_and_routes(fleet):
    (_, code), (first, second) = fleet.add_world(), fleet.hosts
    guesser, neighbour = ({"X-Forwarded-For": address} for address in ("192.0.2.7", "192.0.2.8"))
    for host, guess in ((first, "00000001"), (second, "00000001"), (second, "00000002")):
        assert await closed_with(host, guess, guesser) == Close.UNKNOWN_JOIN_CODE
    ask = partial(fetch, first.port, "/characters", "POST", headers=guesser | JSON)
    from_another_site = guesser | {"Content-Type": "text/plain"}
    assert ask(body='{"code": "00000004"}', headers=from_another_site)[0] == 415
    assert json.loads(ask(body='{"code": "00000003"}')[1])["code"] == "unknown"
    assert ask(body=json.dumps({"code": code}))[0] == 429
    padded = json.dumps({"code": code, "key": key_for("Ada").hex(), "name": "Ada", "keys": 5})
    assert fetch(first.port, "/reclaim", "POST", padded, guesser | JSON)[0] == 429
    assert [await closed_with(host, code, guesser) for host in fleet.hosts] == [Close.FLOODING] * 2
    assert await closed_with(second, code, neighbour) is None


async def test_with_no_database_an_open_world_admits_and_no_code_is_called_wrong(fleet):
    (_, code), (_, unopened), (host, _) = fleet.add_world(), fleet.add_world(), fleet.hosts
    async with playing(host.link_to(code)):
        async with shut_down(fleet.postgres):
            await in_thread(host.wait_for, "database_lost")
            assert await turned_away(host.link_to(code)) is None
            for each in (unopened, "00000000"):
                assert await turned_away(host.link_to(each)) == Close.HOST_STOPPING
            assert [fetch(host.port, path)[0] for path in ("/livez", "/readyz")] == [200, 200]
        await in_thread(host.wait_for, "database_back")
    for each in fleet.hosts:
        await look_in(each.link_to(unopened), "Ada")
    password = fleet.url.split(":")[2].partition("@")[0]
    assert password not in repr([(each.events, each.said) for each in fleet.hosts])


async def test_a_lease_that_has_yet_to_lapse_is_worth_retrying(fleet):
    name, code = fleet.add_world()
    with fleet.worlds() as worlds, worlds.world(name).lock():
        assert await turned_away(fleet.link_to(code)) == Close.HOST_STOPPING
    await look_in(fleet.link_to(code), "Ada")


async def test_a_full_host_relays_to_one_with_room_as_does_one_that_cannot_open_a_world(
    fleet, tmp_path
):
    room = {"worlds_always_woken": 1, "max_load": 0, "wait_s": 0}
    overlay = write_overlay(tmp_path / "full", netcode={"room": room})
    (first, code), (second, next_code) = fleet.add_world(), fleet.add_world()
    full = FleetHost(fleet.url, "--config", overlay, "--profile", "gym")
    try:
        await in_thread(full.wait_until_ready)
        await look_in(full.link_to(code), "Ada")
        assert "--profile gym" in full.logged("world_skipped", world=first)[0]["error"]
        plain = cli_json("world", "create", "plain", "--database", fleet.url)["join_code"]
        async with patiently(partial(playing, full.link_to(plain))):
            await look_in(full.link_to(next_code), "Ada")
        assert [line["world"] for line in full.logged("world_started")] == ["plain"]
        assert not full.logged("world_skipped", world=second)
        assert await in_thread(full.stop) == 0
    finally:
        full.kill()


def post(host, route, token, **body):
    headers = {"Authorization": f"Bearer {token}"}
    status, text = fetch(host.port, f"/admin/{route}", "POST", json.dumps(body), headers)
    return status, json.loads(text)


async def test_the_console_and_admin_reach_a_world_through_any_host(fleet, tmp_path):
    def admin(*arguments):
        return cli_json("admin", *arguments, "--database", fleet.url)

    code, (holder, other) = admin("create", "cove", "--name", "The Cove")["join_code"], fleet.hosts
    token, hosts = (admin("console", *it)["token"] for it in (["--world", "cove"], ["--host"]))
    await in_thread(eventually, lambda: fleet.holder_of("cove") is None)
    assert post(other, "worlds/cove/status", "wrong")[0] == 401
    assert fleet.holder_of("cove") is None

    async with playing(holder.link_to(code)) as ada:

        def through_the_other():
            ask = partial(post, other, token=token)
            assert ask("worlds/cove/status")[1]["players"][0]["connected"]
            assert ask("worlds/cove/snapshot", name="mine")[0] == 200
            assert ask("worlds/cove/configure", motd="Hello")[0] == 200
            assert ask("host/worlds")[0] == 401
            listed = {it["world"]: it for it in ask("host/worlds", token=hosts)[1]["worlds"]}
            assert (listed["cove"]["name"], listed["cove"]["connected"]) == ("The Cove", 1)
            asked = fetch(other.port, "/characters", "POST", json.dumps({"code": code}), JSON)
            assert json.loads(asked[1])["code"] == "invitation"
            admin("export", tmp_path / "cove.zip", "--world", "cove")
            assert admin("import", tmp_path / "cove.zip", "twin")["join_code"] != code
            return admin("rotate-code", "--world", "cove")["join_code"]

        rotated = await in_thread(through_the_other)
        assert not ada.disconnects
        assert await turned_away(other.link_to(code)) == Close.UNKNOWN_JOIN_CODE
        assert await turned_away(other.link_to(rotated)) is None
        assert "A host has the world" in refusal(
            "world", "restore", "cove", "mine", "--database", fleet.url
        )

    assert "no world named" in post(other, "worlds/nowhere/status", hosts)[1]["error"]
    admin("rollback", "mine", "--world", "cove")
    assert admin("history", "--world", "cove")["history"][-1]["kind"] == "rollback"
    admin("close", "--world", "cove")
    assert admin("status", "--world", "cove")["state"] == "closed"
    assert await turned_away(other.link_to(rotated)) == Close.HOST_STOPPING
    assert admin("reopen", "--world", "cove")["state"] == "ok"
    assert [fetch(host.port, "/healthz")[0] for host in fleet.hosts] == [200, 200]


def test_a_reload_reaches_every_host_and_a_bad_edit_none(fleet):
    reload = ("admin", "reload", "--database", fleet.url)
    write_overlay(fleet.overlay, player={"bag_slots": "many"})
    assert "bag_slots" in refusal(*reload)
    write_overlay(fleet.overlay, player={"use_range": 3.5})
    assert cli_json(*reload)["changes"][0]["key"] == "player.use_range"
    for host in fleet.hosts:
        host.wait_for("admin", action="reload")
        assert len(host.logged("admin", action="reload")) == 1


def test_the_balancer_hides_metrics_and_a_world_that_will_not_open_fails_no_probe(fleet):
    name, _ = fleet.add_world()
    sql(
        fleet.url,
        "UPDATE driftlands.saves SET data = '' FROM driftlands.worlds"
        " WHERE id = world AND name = %s",
        [name],
    )
    status = cli_json("admin", "status", "--world", name, "--database", fleet.url)
    assert status["state"] == "failed" and "is empty" in status["error"]
    paths = ("/", "/livez", "/readyz", "/metrics", "/%6detrics")
    assert [fetch(fleet.port, path)[0] for path in paths] == [200, 200, 200, 404, 404]
