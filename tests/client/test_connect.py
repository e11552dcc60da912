"""The trio client, against a host in another process."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import trio

from driftlands.client import Disconnected, NoPath, Reason, Rejected, connect
from driftlands.client.links import parse_link
from driftlands.errors import UserError
from driftlands.world.outcomes import MapMarked
from tests.support.loopback import loopback
from tests.support.processes import PATIENCE_S, hosting
from tests.support.stage import key_for
from transport.records import Close

CLIENTS_PAGE = Path(__file__).parents[2] / "docs" / "clients.md"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting("--world", tmp_path_factory.mktemp("world"), "--seed", "1") as host:
        yield host


@pytest.fixture
async def patience():
    with trio.fail_after(PATIENCE_S):
        yield


async def test_commands_are_awaited_and_raise_plain_exceptions(host, patience):
    async with connect(host.link, name="Ada") as ada:
        await ada.walk_to(3.5, -2.5)
        await ada.mark(*ada.body.position)
        mark = await anext(e.what async for e in ada.events() if isinstance(e.what, MapMarked))
        assert (mark.x, mark.y) == pytest.approx((3.5, -2.5), abs=0.25)
        with pytest.raises(Rejected, match="enough materials") as rejection:
            await ada.craft("stone_pick")
        assert rejection.value.reason is Reason.MissingItems
    with pytest.raises(Disconnected):
        await ada.mark(0, 0)
    with pytest.raises(NoPath):
        async with connect(host.link, name="Bo") as bo:
            await bo.walk_to(0, 100)


async def test_a_key_plays_once_at_a_time(host, patience):
    async with connect(host.link, name="Cy", key=key_for("Cy")):
        with pytest.raises(Disconnected, match="already playing") as refusal:
            async with connect(host.link, name="Cy", key=key_for("Cy")):
                pass
    assert refusal.value.code == Close.KEY_IN_USE


async def test_the_host_sees_a_simulated_links_delay_and_hears_telemetry(host, patience):
    async with connect(host.link, name="Far", rtt_ms=180, jitter_ms=30) as far:

        def figures():
            return [e for e in host.logged("link_stats", player=far.player_id.hex()) if e["rtt_ms"]]

        await far.wait_until(lambda: any(each["frames_per_s"] for each in figures()))
    assert min(each["rtt_ms"] for each in figures()) >= 150


async def test_a_client_comes_back_after_a_restart(tmp_path, patience):
    with hosting("--world", tmp_path) as first:
        async with connect(first.link, name="Ada") as ada:
            await ada.choose_frame("bathynaut")
            await trio.to_thread.run_sync(first.stop)
            with hosting("--world", tmp_path, "--port", first.port):
                await ada.wait_until(lambda: ada.disconnects)
                assert ada.mirror.player(ada.player_id).frame == "bathynaut"
                await ada.mark(0, 0)


async def test_a_client_gives_up_on_a_host_that_stays_away(tmp_path, patience):
    with hosting("--world", tmp_path) as host, pytest.raises(Disconnected, match="not connect"):
        async with connect(host.link, name="Ada", reconnect_s=0.2):
            host.kill()
            await trio.sleep_forever()


@pytest.mark.parametrize("reply", [b"\x84\x09", None])
async def test_a_server_that_is_no_host_gets_one_sentence(reply, patience):
    async def babble(peer):
        await peer.receive()
        if reply:
            peer.send_nowait(reply)
            await peer.receive()
        await peer.close(4999, "\x1b[2J")

    async with loopback(babble) as server:
        with pytest.raises(Disconnected, match="could not understand" if reply else r"4999\.$"):
            async with connect(f"127.0.0.1:{server.port}/#ABCD2345", name="Ada"):
                pass


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("http://cove:7777/#ABCD2301", "ws://cove:7777/ws"),
        (" cove:7777#abcd-23ol\n", "ws://cove:7777/ws"),
        ("HTTPS://cove/game/?rtt=9#ABCD%202301", "wss://cove/game/ws"),
        ("http://cove:7777/#ABCD2301.", "ws://cove:7777/ws"),
        ("(http://cove:7777/#ABCD2301)!", "ws://cove:7777/ws"),
        ("http://cove:7777/#ABCD2301&key=0123-4567", "ws://cove:7777/ws"),
        ("<http://cove:7777/#ABCD2301>", "ws://cove:7777/ws"),
        ("[::1]:7777/#ABCD2301]", "ws://[::1]:7777/ws"),
        ("ws://[::1]:7777/ws#ABCD2301", "ws://[::1]:7777/ws"),
    ],
)
def test_links_are_read_as_people_paste_them(link, url):
    assert parse_link(link) == (url, "ABCD2301")


@pytest.mark.parametrize(
    "link", ["", "http://cove/", "http://cove/#ABC", "ftp://cove/#ABCD2301", "cove:port#ABCD2301"]
)
def test_a_bad_link_is_shown_a_good_one(link):
    with pytest.raises(UserError, match=r"http://127\.0\.0\.1:7777/#"):
        parse_link(link)


def test_the_manuals_bot_is_short_and_works(host):
    (program,) = re.findall(r"```python\n(.*?)```", CLIENTS_PAGE.read_text("utf-8"), re.DOTALL)
    assert len(program.splitlines()) < 30
    command = [sys.executable, "-c", program, host.link]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, check=True)
    assert re.search(r"Carrying \{'\w+': \d", run.stdout)
