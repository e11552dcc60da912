"""Both ends of a websocket. No other module knows which library speaks the protocol.

trio-websocket opens and closes the connection, and answers pings. The rest goes by `short_cut`.
"""

import contextlib
import math
import secrets
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NoReturn
from urllib.parse import urlsplit

import trio
from trio_websocket import WebSocketConnection, wrap_client_stream, wrap_server_stream

from driftlands.content.settings import ServerLimits
from transport.frames import PING, BadFrame, FrameReader, frame
from transport.short_cut import ShortCut
from transport.stream import STREAM_ENDED, SocketStream

NORMAL, GOING_AWAY, LOST, INTERNAL_ERROR = 1000, 1001, 1006, 1011

_MAX_REASON_BYTES = 123
_PING_BYTES = 4
_CANCELLED_CLOSE_S = 0.01
_HOST_READ_BYTES = 1024  # bounds what a flooding client gets done before another task has a turn
_CLIENT_READ_BYTES = 64 * 1024
_CLIENT_MAX_MESSAGE_BYTES = 1024 * 1024
_CLIENT_CLOSE_TIMEOUT_S = 2.0
_UPGRADE_HEADERS = ("connection", "upgrade", "sec-websocket-key", "sec-websocket-version")

WrapStream = Callable[[trio.abc.Stream, trio.Nursery], trio.abc.Stream]
_Handshake = Callable[[trio.Nursery, Any], Awaitable[WebSocketConnection]]


class PeerGone(Exception):
    """The connection has ended, by either side's choice. Code 1006 means that it was lost."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason


class BadMessage(Exception):
    """The peer broke `rule`, "text_message" or "oversize_message". `close` will tell it so."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule = rule


class ConnectFailed(Exception):
    """No websocket came of the attempt. The text says why."""


class Peer:
    """One open websocket, from either end. It carries binary messages only."""

    def __init__(
        self,
        websocket: WebSocketConnection,
        stream: ShortCut,
        address: str,
        close_timeout_s: float,
        on_admitted: Callable[[], None] = lambda: None,
        headers: Mapping[str, str] = {},
    ) -> None:
        self.address, self.headers = address, headers
        self._websocket, self._stream = websocket, stream
        self._is_client = websocket.is_client
        self._close_timeout_s, self._on_admitted = close_timeout_s, on_admitted
        self._farewell: tuple[int, str] | None = None

    @property
    def backlog_bytes(self) -> int:
        """Bytes sent that the kernel has not yet taken. The sender must bound this."""
        return self._stream.sender.backlog_bytes

    def admitted(self) -> None:
        """Stop counting this connection among its address's unfinished handshakes."""
        self._on_admitted()

    async def receive(self) -> bytes:
        """The next message. Raises BadMessage or PeerGone, after those that came before it."""
        try:
            return await self._stream.unread.receive()
        except (trio.EndOfChannel, trio.ClosedResourceError):
            raise self._why_ended() from None

    async def listen(self, on_message: Callable[[bytes], None]) -> NoReturn:
        """Like `receive` in a loop, but with no task switch, and reading at the pace of `poll`."""
        try:
            while True:
                if not self._stream.unread.statistics().current_buffer_used:
                    self._stream.listener = on_message
                on_message(await self.receive())
        finally:
            self._stream.listener = None
            self._stream.wake_reader()

    def poll(self) -> None:
        """While listening, take what has arrived. Call it once a tick."""
        self._stream.poll()

    def send_nowait(self, message: bytes) -> None:
        """Send without waiting. After the connection has ended, this does nothing."""
        if not self._websocket.closed:
            self._stream.sender.write(frame(message, masked=self._is_client))

    def ping(self, on_pong: Callable[[], None]) -> None:
        """Send a ping, unless one is unanswered. Its pong is seen only while someone receives."""
        if not self._websocket.closed and not self._stream.awaited_pong:
            payload = secrets.token_bytes(_PING_BYTES)
            self._stream.awaited_pong = payload, on_pong
            self._stream.sender.write(frame(payload, masked=self._is_client, kind=PING))
            self._stream.wake_reader()

    def pass_pings_to(self, other: "Peer", on_each: Callable[[], None] = lambda: None) -> None:
        """And pongs, as they came. So one of the two must be a client's end, and one a host's."""

        def pass_on(control: bytes) -> None:
            on_each()
            if not other._websocket.closed and other.backlog_bytes < _CLIENT_READ_BYTES:
                other._stream.sender.write(control)

        self._stream.on_ping_or_pong = pass_on

    async def abandon(self) -> None:
        """End it with no close frame, so that the other end finds it lost."""
        await self._stream.sender.close(trio.current_time())

    async def close(self, code: int, reason: str) -> None:
        """Send the backlog and a close frame, and wait a bounded time for the peer's answer."""
        if isinstance(bad := self._stream.failure, BadFrame):
            code, reason = bad.code, bad.words
        if not self._websocket.closed:
            self._farewell = (int(code), reason)
        self._stream.stop_delivering()
        self._stream.unread.close()
        fitted = reason.encode(errors="replace")[:_MAX_REASON_BYTES].decode(errors="ignore")
        # Even a cancelled task says goodbye, for which the library needs a moment.
        is_cancelled = trio.current_effective_deadline() == -math.inf
        wait_s = _CANCELLED_CLOSE_S if is_cancelled else self._close_timeout_s
        deadline = trio.current_time() + wait_s
        try:
            with trio.move_on_at(deadline, shield=is_cancelled):
                await self._websocket.aclose(code, fitted or None)
        finally:
            await self._stream.sender.close(deadline)

    def _why_ended(self) -> Exception:
        failure, closed = self._stream.failure, self._websocket.closed
        if self._farewell:
            return PeerGone(*self._farewell)
        if isinstance(failure, BadFrame):
            return (
                BadMessage(failure.rule) if failure.rule else PeerGone(failure.code, failure.words)
            )
        if failure is None and closed and closed.code != LOST:
            return PeerGone(int(closed.code), closed.reason or "")
        return failure or PeerGone(LOST, "The connection was lost.")


async def accept(
    stream: trio.abc.Stream,
    nursery: trio.Nursery,
    *,
    headers: Mapping[str, str],
    already_read: bytes,
    address: str,
    limits: ServerLimits,
    on_admitted: Callable[[], None],
) -> Peer:
    """Answer an upgrade request that had these headers. Raises ConnectFailed if it is a bad one."""

    async def request() -> bytes:
        # The library sees only what it needs: it refuses some real host names, such as straße.de.
        lines = [f"{name}: {headers.get(name, '')}" for name in _UPGRADE_HEADERS]
        return "\r\n".join(["GET / HTTP/1.1", "host: -", *lines, "\r\n"]).encode("latin-1")

    async def handshake(reader: trio.Nursery, stream: ShortCut) -> WebSocketConnection:
        return await (await wrap_server_stream(reader, stream)).accept()

    frames = FrameReader(masked=True, max_message_bytes=limits.max_message_bytes)
    frames.feed(already_read)
    short_cut = ShortCut(stream, frames, request, _HOST_READ_BYTES)
    websocket = await _open(short_cut, handshake, nursery, limits.close_timeout_s)
    return Peer(websocket, short_cut, address, limits.close_timeout_s, on_admitted, headers)


@contextlib.asynccontextmanager
async def connect(
    url: str,
    *,
    timeout_s: float,
    wrap_stream: WrapStream | None = None,
    ssl_context: ssl.SSLContext | None = None,
    headers: Mapping[str, str] = {},
) -> AsyncIterator[Peer]:
    """Open a websocket to a ws:// or wss:// URL, or raise ConnectFailed.

    `wrap_stream(stream, nursery)` may put a stream of its own, such as a slow link, over the TCP
    connection. An exception from the block comes out as it was raised, not in a group.
    """
    try:
        async with contextlib.AsyncExitStack() as cleanup, trio.open_nursery() as nursery:
            try:
                with trio.fail_after(timeout_s):
                    peer = await _dial(url, nursery, cleanup, wrap_stream, ssl_context, headers)
            except trio.TooSlowError:
                raise ConnectFailed(f"{url} did not answer within {timeout_s:g} s.") from None
            except (ConnectFailed, OSError, ValueError, *STREAM_ENDED) as error:
                raise ConnectFailed(f"Could not connect to {url}: {_root_cause(error)}.") from None
            try:
                yield peer
            finally:
                await peer.close(NORMAL, "")
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        raise group.exceptions[0] from group.exceptions[0].__cause__


async def _dial(
    url: str,
    nursery: trio.Nursery,
    cleanup: contextlib.AsyncExitStack,
    wrap_stream: WrapStream | None,
    ssl_context: ssl.SSLContext | None,
    headers: Mapping[str, str],
) -> Peer:
    parts = urlsplit(url)
    if parts.scheme not in ("ws", "wss") or not parts.hostname:
        raise ConnectFailed("the address must look like ws://HOST:PORT/PATH")
    port = parts.port or (443 if parts.scheme == "wss" else 80)
    tcp = SocketStream(await trio.open_tcp_stream(parts.hostname, port))
    cleanup.callback(tcp.close)
    stream = wrap_stream(tcp, nursery) if wrap_stream else tcp
    if parts.scheme == "wss":
        context = ssl_context or ssl.create_default_context()
        stream = tls = trio.SSLStream(
            stream, context, server_hostname=parts.hostname, https_compatible=True
        )
        await tls.do_handshake()
    frames = FrameReader(masked=False, max_message_bytes=_CLIENT_MAX_MESSAGE_BYTES)
    short_cut = ShortCut(stream, frames, partial(_read_answer, stream, frames), _CLIENT_READ_BYTES)
    resource = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    extra = [(name.encode(), value.encode()) for name, value in headers.items()]
    handshake = partial(
        wrap_client_stream, host=parts.netloc, resource=resource, extra_headers=extra
    )
    websocket = await _open(short_cut, handshake, nursery, _CLIENT_CLOSE_TIMEOUT_S)
    address = tcp.remote_address() or parts.hostname
    return Peer(websocket, short_cut, address, _CLIENT_CLOSE_TIMEOUT_S)


async def _read_answer(stream: trio.abc.Stream, frames: FrameReader) -> bytes:
    """The head of the host's answer to an upgrade. What came after it is fed to `frames`."""
    answer = b""
    while b"\r\n\r\n" not in answer:
        if len(answer) > _CLIENT_READ_BYTES or not (data := await stream.receive_some()):
            raise ConnectFailed("the handshake got no answer")
        answer += data
    head, blank_line, rest = answer.partition(b"\r\n\r\n")
    if (status := head.partition(b" ")[2][:3]) != b"101" and status.isdigit():
        raise ConnectFailed(f"the server answered HTTP {int(status)}")
    frames.feed(rest)
    return head + blank_line


async def _open(
    stream: ShortCut, handshake: _Handshake, nursery: trio.Nursery, close_timeout_s: float
) -> WebSocketConnection:
    async def read(task_status: trio.TaskStatus[WebSocketConnection]) -> None:
        async with trio.open_nursery() as reader:
            task_status.started(await handshake(reader, stream))
            stream.opened.set()
        stream.stop_delivering()

    nursery.start_soon(stream.sender.run)
    try:
        websocket: WebSocketConnection = await nursery.start(read)
    except Exception as error:  # The library lets out whatever its parser raises.
        await stream.sender.close(trio.current_time() + close_timeout_s)
        raise ConnectFailed(str(_root_cause(error))) from None
    return websocket


def _root_cause(error: BaseException) -> BaseException:
    if isinstance(error, BaseExceptionGroup):
        return _root_cause(error.exceptions[0])
    return _root_cause(error.__cause__) if error.__cause__ else error
