"""What proxies and command-line tools expect of HTTP/1.1."""

import time
from email.utils import parsedate_to_datetime

import pytest

from tests.support.loopback import GET, UPGRADE, loopback, with_header
from transport.http import Response


async def tell_request(request):
    return Response(200, f"{request.path} {request.query} {request.body}.".encode())


@pytest.mark.parametrize(
    ("target", "seen"),
    [
        (b"http://here:7777/healthz?a=b", b"/healthz {'a': 'b'}"),
        (b"HTTPS://[::1]", b"/ {}"),
        (b"http://here?a=b", b"/ {'a': 'b'}"),
        (b"/page?from=http://there/", b"/page {'from': 'http://there/'}"),
    ],
)
async def test_a_target_may_be_a_whole_url(target, seen):
    async with loopback(on_request=tell_request) as server:
        client = await server.raw(GET.replace(b"/", target, 1))
        await client.read_until(b"\r\n\r\n")
        assert await client.read_until(b" b''.") == seen


async def test_so_may_a_websockets():
    async with loopback() as server:
        await (await server.raw()).upgrade(UPGRADE.replace(b"/ws", b"http://here/ws"))


async def test_a_client_that_waits_for_leave_to_send_its_body_gets_it():
    post = with_header(GET.replace(b"GET", b"POST"), b"Content-Length: 2\r\nExpect: 100-Continue")
    async with loopback(on_request=tell_request, handshake_timeout_s=10) as server:
        client = await server.raw(post)
        assert await client.read_until(b"\r\n\r\n") == b"HTTP/1.1 100 Continue"
        await client.send(b"hi")
        assert (await client.read_until(b"b'hi'.")).startswith(b"HTTP/1.1 200")


async def test_any_other_expectation_is_refused():
    async with loopback() as server:
        client = await server.raw(with_header(GET, b"Expect: a-miracle"))
        assert (await client.read_until(b"\r\n")).startswith(b"HTTP/1.1 417")


async def test_a_response_has_its_date():
    async with loopback() as server:
        began = int(time.time())
        head = await (await server.raw(GET)).read_until(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n")[1:])
    assert began <= parsedate_to_datetime(headers["Date"]).timestamp() <= time.time()
