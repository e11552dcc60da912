import errno
import gc
import socket

import psutil
import pytest
import trio
import trio.testing
from hypothesis import given
from hypothesis import strategies as st

from driftlands.errors import UserError
from tests.support.loopback import (
    BINARY,
    CLOSE,
    GET,
    PING,
    UPGRADE,
    frame,
    loopback,
    pong_from,
    until,
    with_header,
)
from transport.address_limits import PLACES_PER_HANDSHAKE
from transport.http import Request, Response
from transport.server import listen
from transport.websocket import PeerGone

WHOLE_VISIT = UPGRADE + frame(BINARY, b"hello") + frame(PING) + frame(CLOSE, b"\x03\xe8")


def tasks_and_descriptors():
    process = psutil.Process()
    descriptors = process.num_handles() if psutil.WINDOWS else process.num_fds()
    return trio.lowlevel.current_statistics().tasks_living, descriptors


async def send_address(peer):
    peer.send_nowait(peer.address.encode())
    await peer.receive()


async def test_one_connection_carries_a_post_a_head_and_then_a_websocket():
    requests = []

    async def note(request):
        requests.append(request)
        return Response(200, b"pong", "text/x-pong", {"X-Tide": "high"})

    async with loopback(on_request=note) as server:
        client = await server.raw(
            b"POST /a%20b?who=Zo%C3%AB HTTP/1.1\r\nHost: here\r\nContent-Length: 4\r\n\r\nping"
            + GET.replace(b"GET", b"HEAD")
        )
        head = await client.read_until(b"\r\n\r\npong")
        for expected in (b"200 OK", b"X-Tide: high", b"text/x-pong", b"Length: 4", b"nosniff"):
            assert expected in head
        assert (await client.read_until(b"\r\n\r\n")).endswith(head.partition(b"GMT")[2])
        await client.upgrade()
    headers = {"host": "here", "content-length": "4"}
    assert requests[0] == Request("POST", "/a b", {"who": "Zoë"}, headers, b"ping", "127.0.0.1")
    assert requests[1].method == "GET"


async def test_a_handler_that_raises_ends_only_its_own_connection():
    async def fragile(peer):
        peer.send_nowait(bytes([1 // len(await peer.receive())]))

    async def broken(request):
        raise KeyError

    async with loopback(fragile, broken) as server, server.connect() as bystander:
        await (await server.raw(GET)).read_until(b"HTTP/1.1 500")
        with pytest.raises(PeerGone, match="1011"):
            async with server.connect() as peer:
                peer.send_nowait(b"")
                await peer.receive()
        bystander.send_nowait(b"x")
        assert await bystander.receive() == b"\x01"
        assert [type(fault) for fault in server.faults] == [KeyError, ZeroDivisionError]
        server.faults.clear()


@pytest.mark.parametrize(
    ("sent", "answer", "rule"),
    [
        (UPGRADE.replace(b"Connection: Upgrade", b"Connection: \xff"), b"", "bad_handshake"),
        (UPGRADE.replace(b"Version: 13", b"Version: 8"), b"HTTP/1.1 426", "bad_handshake"),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", b"HTTP/1.1 400", "bad_request"),
        (with_header(GET, b"Cookie: " + b"x" * 50_000), b"HTTP/1.1 413", "oversize_request"),
        (
            with_header(GET, b"Content-Length: 999999999") + bytes(50_000),
            b"HTTP/1.1 413",
            "oversize_request",
        ),
    ],
    ids=["not ascii", "version", "not http", "huge head", "huge body"],
)
async def test_a_bad_request_is_refused_and_counted(sent, answer, rule):
    async with loopback() as server:
        assert (await (await server.raw(sent)).read_to_end()).startswith(answer)
        await server.assert_echoes()
        assert server.refusals == {rule: 1}


@pytest.mark.parametrize("name", [b"xn--strae-oqa.test", "bücher.test".encode()])
async def test_a_websocket_opens_under_any_host_name(name):
    async with loopback() as server:
        await (await server.raw()).upgrade(UPGRADE.replace(b"here", name))


@given(st.integers(0, len(WHOLE_VISIT)), st.binary(min_size=1, max_size=8), st.integers(0, 8))
async def test_no_corruption_of_a_visit_is_a_fault(at, noise, replaced):
    async with loopback() as server:
        client = await server.raw(WHOLE_VISIT[:at] + noise + WHOLE_VISIT[at + replaced :])
        await client.stream.send_eof()
        await client.read_to_end()
        await server.assert_echoes()


@pytest.mark.parametrize("cut", ["close", "reset"])
async def test_a_cut_at_any_byte_leaves_no_task_or_descriptor(cut):
    async with loopback(max_handshakes_per_address=100) as server:
        await trio.testing.wait_all_tasks_blocked()
        gc.collect()
        tasks, descriptors = tasks_and_descriptors()
        for sent in [GET, *(WHOLE_VISIT[:size] for size in range(len(WHOLE_VISIT) + 1))]:
            for let_the_host_read in (False, True):
                client = await server.raw(sent)
                if let_the_host_read:
                    await trio.testing.wait_all_tasks_blocked()
                getattr(client, cut)()
        await server.assert_echoes()
        await until(lambda: tasks_and_descriptors()[0] == tasks)
        assert tasks_and_descriptors()[1] <= descriptors


async def test_a_client_that_never_answers_a_close_is_dropped():
    async with loopback(lambda peer: peer.close(4008, "Late."), close_timeout_s=0.05) as server:
        assert (await (await server.raw(UPGRADE)).read_to_end()).endswith(b"Late.")


async def test_stopping_the_server_tells_its_clients():
    async with loopback() as server:
        client = await (await server.raw(UPGRADE + frame(BINARY, b"hi"))).upgrade(b"")
        await client.read_until(b"hi")
        server.raw_clients.remove(client)
    assert (await client.read_to_end()).endswith(b"\x03\xe9The host is stopping.")
    client.close()


async def test_a_slow_handshake_is_cut_off_however_it_dribbles():
    async with loopback(handshake_timeout_s=0.2) as server:
        silent, dribbling = await server.raw(), await server.raw(GET[:-2] + b"X: ")
        while not server.refusals:
            await dribbling.send(b"x")
            await trio.sleep(0.01)
        assert (await dribbling.read_to_end()).startswith(b"HTTP/1.1 408")
        assert await silent.read_to_end() == b""
        assert server.refusals == {"slow_handshake": 1}


async def test_a_reader_that_stalls_on_a_page_is_dropped():
    async def huge(request):
        return Response(200, bytes(5_000_000))

    async with loopback(on_request=huge, handshake_timeout_s=0.5) as server:
        await trio.testing.wait_all_tasks_blocked()
        tasks = tasks_and_descriptors()[0]
        client = await server.raw(GET)
        await client.read_until(b"200 OK")
        await until(lambda: tasks_and_descriptors()[0] == tasks)
        assert len(await client.read_to_end()) < 5_000_000


async def test_unfinished_handshakes_are_queued_and_then_refused():
    async with loopback(send_address, max_handshakes_per_address=1) as server:
        unadmitted = await (await server.raw()).upgrade()
        queued = [await server.raw(GET) for _ in range(PLACES_PER_HANDSHAKE - 1)]
        assert await (await server.raw()).read_to_end() == b""
        assert server.refusals == {"too_many_handshakes": 1}
        with trio.move_on_after(0.05) as slowed:
            await queued[0].read_until(b"200 OK")
        assert slowed.cancelled_caught
        unadmitted.reset()
        for client in queued:
            await client.read_until(b"200 OK")


async def test_a_crowd_of_bots_and_a_browser_are_all_let_in():
    joined = []

    async def join(server):
        async with server.connect() as peer:
            await pong_from(peer)
            joined.append(peer)
            await until(lambda: len(joined) == 64)

    async def load_modules(server):
        client = await server.raw()
        for _ in range(10):
            await client.send(GET)
            await client.read_until(b"127.0.0.1")

    async with loopback() as server:
        for visitor, count in ((join, 64), (load_modules, 6)):
            async with trio.open_nursery() as nursery:
                for _ in range(count):
                    nursery.start_soon(visitor, server)
        assert not server.refusals


async def test_a_flood_of_connections_is_turned_away_and_players_stay():
    async with loopback(max_connections=5) as server, server.connect() as player:
        flood = [await server.raw() for _ in range(50)]
        await until(lambda: server.refusals == {"too_many_connections": 46})
        await pong_from(player)
        for client in flood[:4]:
            await client.stream.send_eof()
            await client.read_to_end()
        await server.assert_echoes()


async def test_running_out_of_descriptors_does_not_end_the_server(monkeypatch):
    async def exhausted(listener):
        monkeypatch.undo()
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(trio.SocketListener, "accept", exhausted)
    async with loopback() as server:
        await server.assert_echoes()
        assert server.refusals == {"accept_failed": 1}


@pytest.mark.parametrize(
    ("proxies", "seen"), [((), b"127.0.0.1"), (["127.0.0.0/8"], b"203.0.113.9")]
)
async def test_forwarded_addresses_count_only_from_a_trusted_proxy(proxies, seen):
    header = b"X-Forwarded-For: 198.51.100.1, 203.0.113.9"
    async with loopback(send_address, proxies=proxies) as server:
        for request in (GET, UPGRADE):
            client = await server.raw(with_header(request, header))
            assert b"198.51" not in await client.read_until(seen)


async def test_behind_a_proxy_each_client_has_its_own_limit():
    def upgrade_from(number):
        return with_header(UPGRADE, b"X-Forwarded-For: 203.0.113.%d" % number)

    async with loopback(
        send_address, proxies=["127.0.0.1"], max_handshakes_per_address=1
    ) as server:
        for _ in range(PLACES_PER_HANDSHAKE + 1):
            await server.raw(upgrade_from(0))
        await until(lambda: server.refusals == {"too_many_handshakes": 1})
        for number in range(1, 20):
            await (await server.raw()).upgrade(upgrade_from(number))


async def test_port_0_is_one_port_for_every_address_of_a_name():
    class TwoAddresses(trio.abc.HostnameResolver):
        async def getaddrinfo(self, host, port, *_, **__):
            return [
                (socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port))
                for address in ("127.0.0.1", "127.0.0.2")
            ]

        async def getnameinfo(self, sockaddr, flags):
            raise NotImplementedError

    if psutil.MACOS:
        pytest.skip("macOS has one IPv4 loopback address")
    trio.socket.set_custom_hostname_resolver(TwoAddresses())
    listening = await listen("two.test", 0)
    assert [each.socket.getsockname()[1] for each in listening.listeners] == [listening.port] * 2
    listening.close()


async def test_a_port_that_cannot_be_opened_is_explained(tmp_path):
    (junk := tmp_path / "junk.pem").write_text("not a certificate")
    async with loopback() as server:
        for arguments, sentence in [
            (("127.0.0.1", server.port), f"Port {server.port} is in use"),
            (("127.0.0.1", 70000), "--port must be from 0 to 65535"),
            (("192.0.2.1", 0), "is not an address of this machine"),
            (("é" * 70, 0), "is not an address of this machine"),
            (("127.0.0.1", 0, junk, junk), "Cannot use --tls-cert .*junk.pem"),
            (("127.0.0.1", 0, tmp_path / "absent.pem"), "absent.pem .*No such file"),
            (("127.0.0.1", 0, None, junk), "--tls-key needs --tls-cert"),
        ]:
            with pytest.raises(UserError, match=sentence):
                await listen(*arguments)
