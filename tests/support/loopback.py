"""A real server on loopback that echoes, and a client that can say anything to it."""

import contextlib
import socket
import struct
from collections import Counter

import msgspec
import trio

from driftlands.content.settings import ServerLimits
from transport.address_limits import AddressLimits
from transport.http import Response
from transport.server import listen, serve
from transport.websocket import connect

PATIENCE_S = 30
LIMITS = ServerLimits(
    handshake_timeout_s=PATIENCE_S,
    close_timeout_s=PATIENCE_S,
    max_request_bytes=8192,
    max_message_bytes=8192,
    max_connections=512,
    max_handshakes_per_address=8,
    wrong_codes_before_slow=3,
    wrong_codes_before_refusal=6,
    wrong_code_delay_s=1.0,
    wrong_code_forget_s=60.0,
)
GET = b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
MORE, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


async def pong_from(peer):
    answered = trio.Event()
    peer.ping(answered.set)
    await answered.wait()


def frame(opcode, payload=b"", *, is_last=True):
    """A client's frame. Its mask is zero, which leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
    return bytes([is_last << 7 | opcode]) + length + bytes(4) + payload


def with_header(request, header):
    return request[:-2] + header + b"\r\n\r\n"


async def until(condition):
    with trio.fail_after(PATIENCE_S):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.002)


async def echo(peer):
    peer.admitted()
    while True:
        peer.send_nowait(await peer.receive())


async def tell_address(request):
    return Response(200, request.address.encode())


class RawClient:
    def __init__(self, stream):
        self.stream = stream
        self.send = stream.send_all
        self.received = b""

    async def read_until(self, marker):
        """What came up to the marker, which is consumed."""
        with trio.fail_after(PATIENCE_S):
            while marker not in self.received:
                data = await self.stream.receive_some()
                assert data, f"closed after {self.received!r}"
                self.received += data
        before, _, self.received = self.received.partition(marker)
        return before

    async def read_to_end(self):
        with trio.fail_after(PATIENCE_S), contextlib.suppress(trio.BrokenResourceError):
            async for data in self.stream:
                self.received += data
        return self.received

    async def upgrade(self, request=UPGRADE):
        await self.send(request)
        assert (await self.read_until(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
        return self

    def close(self):
        self.stream.socket.close()

    def reset(self):
        self.stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()


class Loopback:
    def __init__(self, port):
        self.port = port
        self.refusals = Counter()
        self.faults = []
        self.raw_clients = []

    def connect(self, scheme="ws", **options):
        return connect(f"{scheme}://127.0.0.1:{self.port}/ws", timeout_s=PATIENCE_S, **options)

    async def raw(self, first_bytes=b""):
        client = RawClient(await trio.open_tcp_stream("127.0.0.1", self.port))
        self.raw_clients.append(client)
        await client.send(first_bytes)
        return client

    async def assert_echoes(self):
        async with self.connect() as peer:
            peer.send_nowait(b"still there?")
            assert await peer.receive() == b"still there?"


@contextlib.asynccontextmanager
async def loopback(on_peer=echo, on_request=tell_address, *, tls=(), proxies=(), **changed_limits):
    """Fails if the server reports a fault that the test leaves in `faults`."""
    limits = msgspec.structs.replace(LIMITS, **changed_limits)
    listening = await listen("127.0.0.1", 0, *tls)
    server = Loopback(listening.port)

    async def run():
        await serve(
            listening,
            on_peer=on_peer,
            on_request=on_request,
            on_refusal=lambda rule: server.refusals.update([rule]),
            on_fault=server.faults.append,
            addresses=AddressLimits(limits),
            limits=limits,
            trusted_proxies=proxies,
        )

    with trio.fail_after(2 * PATIENCE_S):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(run)
            await trio.lowlevel.checkpoint()
            yield server
            nursery.cancel_scope.cancel()
    for client in server.raw_clients:
        client.close()
    assert server.faults == []
