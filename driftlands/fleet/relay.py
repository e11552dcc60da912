"""Passing a player, or a request, to the host that has their world.

It goes to that host's ordinary port, with the player's address in a header that is signed with the
key which that host keeps in the database. What comes with the header is never passed on again.
"""

import hmac
import http.client
from collections.abc import Callable, Mapping
from contextlib import closing
from urllib.parse import quote, urlencode

import trio

from driftlands.content.model import Content
from driftlands.fleet.directory import Colleague
from transport import websocket
from transport.http import Request, Response
from transport.records import Close
from transport.server import WEBSOCKET_PATH
from transport.websocket import LOST, BadMessage, ConnectFailed, Peer, PeerGone

Headers = Mapping[str, str]

HEADER = "driftlands-relay"
MOVING_WORDS = "This world is moving to another host."

_MAX_BACKLOG_BYTES = 16 * 1024
_BACKLOG_WAIT_S = 0.02
_FOR_ONE_HOP = {"connection", "content-length", "content-type", "date", "expect", "keep-alive"}
_FOR_ONE_HOP |= {"transfer-encoding", "upgrade", "x-content-type-options"}


class Forged(Exception):
    """The header is there, and no host of this fleet made it for this one."""


def signed(key: bytes, address: str, subject: bytes) -> str:
    """The header. `subject` is the Hello, or a request's `subject_of`."""
    return f"{address} {hmac.digest(key, f'{address} '.encode() + subject, 'sha256').hex()}"


def subject_of(request: Request) -> bytes:
    return f"{request.method} {request.path} ".encode() + request.body


def relayed_for(key: bytes, headers: Headers, subject: bytes) -> str | None:
    """The player's address, or None if they came directly. Raises Forged."""
    if HEADER not in headers:
        return None
    address = headers[HEADER].partition(" ")[0]
    if not hmac.compare_digest(headers[HEADER].encode(), signed(key, address, subject).encode()):
        raise Forged
    return address


def first_answer_s(content: Content) -> float:
    """How long a player waits for the far host, which may be waiting for room."""
    return content.fleet.lease_s + content.netcode.room.wait_s


async def relay_player(player: Peer, hello: bytes, to: Colleague, content: Content) -> None:
    """Until either end hangs up. Pings go right through, so the far host times the whole link."""
    try:
        async with websocket.connect(
            f"ws://{to.address}{WEBSOCKET_PATH}",
            timeout_s=content.fleet.relay_timeout_s,
            headers={HEADER: signed(to.key, player.address, hello)},
        ) as host:
            host.send_nowait(hello)
            await player.close(*await _carry(player, host, content))
    except ConnectFailed:
        await player.close(Close.HOST_STOPPING, MOVING_WORDS)


async def _carry(player: Peer, host: Peer, content: Content) -> tuple[int, str]:
    """Returns what to tell the player. A host that is silent for a lease is losing the world."""
    farewell: tuple[int, str] = (Close.HOST_STOPPING, MOVING_WORDS)
    lease_s = content.fleet.lease_s

    async def upward() -> None:
        try:
            await _copy(player, host)
        except (PeerGone, BadMessage) as ending:
            if isinstance(ending, PeerGone) and ending.code == LOST:
                await host.abandon()
        nursery.cancel_scope.cancel()

    def heard_from_host() -> None:
        nursery.cancel_scope.deadline = trio.current_time() + lease_s

    async with trio.open_nursery() as nursery:
        nursery.cancel_scope.relative_deadline = first_answer_s(content)
        nursery.start_soon(upward)
        player.pass_pings_to(host)
        host.pass_pings_to(player, heard_from_host)
        try:
            await _copy(host, player, heard_from_host)
        except (PeerGone, BadMessage) as ending:
            if isinstance(ending, PeerGone) and ending.code != LOST:
                farewell = (ending.code, ending.reason)
        nursery.cancel_scope.cancel()
    return farewell


async def _copy(source: Peer, target: Peer, on_each: Callable[[], None] = lambda: None) -> None:
    """A slow reader holds the writer up, as it would with no relay between them."""
    while True:
        target.send_nowait(await source.receive())
        on_each()
        while target.backlog_bytes > _MAX_BACKLOG_BYTES:  # noqa: ASYNC110 (a socket tells nobody)
            await trio.sleep(_BACKLOG_WAIT_S)


def relay_request(request: Request, to: Colleague, timeout_s: float) -> Response:
    """Blocks. Raises OSError if the host does not answer."""
    headers = {name: value for name, value in request.headers.items() if name not in _FOR_ONE_HOP}
    headers[HEADER] = signed(to.key, request.address, subject_of(request))
    if "content-type" in request.headers:
        headers["content-type"] = request.headers["content-type"]
    target = quote(request.path) + (f"?{urlencode(request.query)}" if request.query else "")
    try:
        with closing(http.client.HTTPConnection(str(to.address), timeout=timeout_s)) as connection:
            connection.request(request.method, target, request.body, headers)
            answer = connection.getresponse()
            body = answer.read()
    except http.client.HTTPException as error:
        raise ConnectionError(str(error)) from None
    kept = {name: value for name, value in answer.getheaders() if name.lower() not in _FOR_ONE_HOP}
    return Response(answer.status, body, answer.getheader("content-type", ""), kept)
