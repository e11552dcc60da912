import contextlib
import ssl
import struct

import pytest
import trio
import trio.testing
import trustme

from tests.support.loopback import (
    BINARY,
    CLOSE,
    MORE,
    PING,
    PONG,
    TEXT,
    UPGRADE,
    echo,
    frame,
    loopback,
    pong_from,
    until,
)
from transport.websocket import BadMessage, ConnectFailed, PeerGone, connect

OVERSIZE = frame(BINARY, bytes(8193))


class Keeper:
    """A handler that leaves each peer to the test."""

    def __init__(self):
        self.peers = []

    async def __call__(self, peer):
        self.peers.append(peer)
        await trio.sleep_forever()

    async def first(self):
        await until(lambda: self.peers)
        return self.peers[0]


async def ending_of(peer):
    with pytest.raises(PeerGone) as gone:
        await peer.receive()
    return gone.value.code, gone.value.reason


async def test_messages_of_each_frame_size_arrive_whole_and_in_order():
    messages = [bytes([size % 251]) * size for size in (0, 1, 125, 126, 65535, 65536, 300_000)]
    async with loopback(max_message_bytes=300_000) as server, server.connect() as peer:
        for message in messages:
            peer.send_nowait(message)
        assert [await peer.receive() for _ in messages] == messages


async def test_fragments_are_joined_even_when_sent_with_the_handshake():
    fragments = frame(BINARY, b"dri", is_last=False) + frame(PING) + frame(MORE, b"ft")
    async with loopback() as server:
        client = await (await server.raw()).upgrade(UPGRADE + fragments)
        assert await client.read_until(b"\x82\x05drift") == b"\x8a\x00"


@pytest.mark.parametrize(
    ("sent", "rule"),
    [
        (frame(TEXT, b"hello"), "text_message"),
        (OVERSIZE, "oversize_message"),
        (OVERSIZE + OVERSIZE, "oversize_message"),
        (OVERSIZE + frame(PING), "oversize_message"),
        (frame(BINARY, bytes(8192), is_last=False) + frame(MORE, b"x"), "oversize_message"),
        (b"\x82\xff" + struct.pack("!Q", 2**62) + bytes(9000), "oversize_message"),
    ],
    ids=["text", "oversize", "twice", "then ping", "in fragments", "endless"],
)
async def test_a_bad_message_is_named_to_the_host_and_closed_with_4000(sent, rule):
    async with loopback(keeper := Keeper()) as server:
        client = await (await server.raw()).upgrade()
        await client.send(frame(BINARY, b"good") + sent)
        peer = await keeper.first()
        assert await peer.receive() == b"good"
        with pytest.raises(BadMessage) as bad:
            await peer.receive()
        assert bad.value.rule == rule
        async with trio.open_nursery() as nursery:
            nursery.start_soon(peer.close, 1000, "")
            await client.read_until(struct.pack("!H", 4000))
            await client.stream.send_eof()
        assert (await ending_of(peer))[0] == 4000


async def test_the_4000_arrives_though_the_client_is_still_sending():
    async with loopback() as server, server.connect() as peer:
        peer.send_nowait(bytes(200_000))
        assert await ending_of(peer) == (4000, "A message may hold at most 8192 bytes.")


@pytest.mark.parametrize("sent", [b"\x82\x01x", frame(3), frame(MORE), frame(PING, is_last=False)])
async def test_a_malformed_frame_is_closed_with_1002(sent):
    async with loopback() as server:
        client = await (await server.raw()).upgrade(UPGRADE + sent + frame(BINARY, b"late"))
        assert await client.read_until(struct.pack("!H", 1002)) == b"\x88\x22"


async def test_a_malformed_close_frame_still_closes():
    async with loopback(keeper := Keeper()) as server:
        await (await server.raw()).upgrade(UPGRADE + frame(CLOSE, b"\x00\x01") + frame(BINARY))
        assert (await ending_of(await keeper.first()))[0] == 1002


async def test_a_ping_during_a_close_harms_nothing():
    async with loopback(lambda peer: peer.close(4009, "Kicked.")) as server:
        client = await (await server.raw()).upgrade()
        await client.read_until(b"Kicked.")
        await client.send(frame(PING) + frame(BINARY, b"late") + frame(CLOSE) + frame(PING))
        assert await client.read_to_end() == b""


async def test_close_sends_the_backlog_first_and_cuts_its_reason_to_fit():
    async def say_much(peer):
        for _ in range(100):
            peer.send_nowait(bytes(30_000))
        assert peer.backlog_bytes > 0
        await peer.close(4004, "é" * 100)
        peer.send_nowait(b"too late")

    async with loopback(say_much) as server, server.connect() as peer:
        assert [len(await peer.receive()) for _ in range(100)] == [30_000] * 100
        assert await ending_of(peer) == (4004, "é" * 61)


async def test_what_a_client_sent_before_leaving_is_still_delivered():
    async with loopback(keeper := Keeper()) as server:
        async with server.connect() as client:
            client.send_nowait(b"last words")
        peer = await keeper.first()
        assert await peer.receive() == b"last words"
        assert await ending_of(peer) == (1000, "")


async def test_one_ping_is_out_at_a_time_and_only_its_own_pong_answers_it():
    async with loopback(keeper := Keeper()) as server:
        client, answers = await (await server.raw()).upgrade(), []
        peer = await keeper.first()
        peer.ping(lambda: answers.append("first"))
        peer.ping(lambda: answers.append("second"))
        await client.read_until(b"\x89\x04")
        await client.send(frame(PONG, b"unasked") + frame(BINARY))
        await peer.receive()
        assert answers == []
        await client.send(frame(PONG, client.received) * 2 + frame(BINARY))
        await peer.receive()
        await trio.testing.wait_all_tasks_blocked()
        assert answers == ["first"]


async def test_a_lost_connection_takes_pings_and_messages_quietly():
    async with loopback(keeper := Keeper()) as server:
        (await (await server.raw()).upgrade()).reset()
        peer = await keeper.first()
        assert (await ending_of(peer))[0] == 1006
        peer.ping(pytest.fail)
        peer.send_nowait(b"nobody hears")
        assert (peer.address, peer.backlog_bytes) == ("127.0.0.1", 0)


async def test_a_peer_that_stops_reading_shows_a_backlog_and_can_be_closed():
    async with loopback(keeper := Keeper(), close_timeout_s=0.05) as server:
        client = await (await server.raw()).upgrade()
        peer = await keeper.first()
        for _ in range(100):
            peer.send_nowait(bytes(10_000))
            await trio.lowlevel.checkpoint()
        assert (backlog_bytes := peer.backlog_bytes) > 500_000

        await client.send(frame(PING, bytes(125)) * 200 + frame(BINARY, b"pinged"))
        assert await peer.receive() == b"pinged"
        assert peer.backlog_bytes <= backlog_bytes

        await peer.close(4006, "Too slow.")
        assert len(await client.read_to_end()) < 500_000


async def test_a_flood_gives_other_tasks_a_turn_every_few_messages():
    counts = [0]

    async def count(peer):
        while True:
            await peer.receive()
            counts[-1] += 1

    async with loopback(count) as server:
        await (await (await server.raw()).upgrade()).send(frame(BINARY) * 5000)
        while sum(counts) < 5000:
            counts.append(0)
            await trio.lowlevel.checkpoint()
    assert max(counts) <= 64


@pytest.fixture
def authority(tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    return authority


async def test_tls_carries_messages_and_close_codes_and_survives_strangers(authority, tmp_path):
    authority.configure_trust(trusting := ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    async with loopback(tls=(tmp_path / "cert.pem", tmp_path / "key.pem")) as server:
        for scheme, why in (("wss", "certificate verify failed"), ("ws", "handshake")):
            with pytest.raises(ConnectFailed, match=why):
                async with server.connect(scheme):
                    pass
        async with server.connect("wss", ssl_context=trusting) as peer:
            peer.send_nowait(b"secret")
            assert await peer.receive() == b"secret"
            await pong_from(peer)
            peer.send_nowait(bytes(9000))
            assert (await ending_of(peer))[0] == 4000


async def test_a_client_may_put_its_own_link_under_the_websocket():
    carried = []

    def wrap(tcp, nursery):
        near, far = trio.testing.memory_stream_pair()

        async def carry(source, target):
            with contextlib.suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                async for data in source:
                    carried.append(data)
                    await target.send_all(data)

        nursery.start_soon(carry, far, tcp)
        nursery.start_soon(carry, tcp, far)
        return near

    async with loopback(echo) as server, server.connect(wrap_stream=wrap) as peer:
        peer.send_nowait(b"over the link")
        assert await peer.receive() == b"over the link"
    assert b"\x82\x0dover the link" in carried


async def test_an_exception_leaves_the_connect_block_ungrouped():
    async with loopback() as server:
        with pytest.raises(KeyError):
            async with server.connect():
                raise KeyError


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("ws://127.0.0.1:{deaf}/ws", "Could not connect|did not answer"),
        ("ws://127.0.0.1:{silent}/ws", "did not answer within 0.5 s"),
        ("ws://127.0.0.1:{http}/elsewhere", "answered HTTP 200"),
        ("http://127.0.0.1:{http}/ws", "must look like ws://"),
        ("ws://127.0.0.1:port/ws", "Could not connect"),
    ],
)
async def test_a_failed_connection_raises_one_plain_error(url, why):
    timeout_s = 0.5 if "http" not in url else 30
    with trio.socket.socket() as deaf, trio.socket.socket() as silent:
        for unserved in (deaf, silent):
            await unserved.bind(("127.0.0.1", 0))
        silent.listen()
        async with loopback() as server:
            ports = {"deaf": deaf.getsockname()[1], "silent": silent.getsockname()[1]}
            with pytest.raises(ConnectFailed, match=why):
                async with connect(url.format(http=server.port, **ports), timeout_s=timeout_s):
                    pass
