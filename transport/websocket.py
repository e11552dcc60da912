"""Both ends of a websocket. No other module knows which library speaks the protocol.

trio-websocket does the handshake, reads frames and answers pings. Its send path, pings and message
queue cost several task switches each, and its reader can crash on odd input, so `_Connection`
replaces those hooks. They are private, which is why its version is pinned, and wsproto's too. On
the host, the commonest frame takes the short cut in `frames`.
"""

import contextlib
import itertools
import ssl
import struct
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, NoReturn
from urllib.parse import urlsplit

import trio
import trio_websocket
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState

from driftlands.content.settings import ServerLimits
from transport.frames import skim, unmasked_frame
from transport.stream import STREAM_ENDED, BufferedStream, SocketStream

NORMAL, GOING_AWAY, LOST, INTERNAL_ERROR, PROTOCOL_ERROR = 1000, 1001, 1006, 1011, 4000

_MAX_REASON_BYTES = 123
# These two bound the work that a flooding client gets done before any other task has a turn.
_MAX_UNREAD_MESSAGES = 32
_HOST_READ_BYTES = 1024
_MAX_BACKLOG_FOR_PONGS_BYTES = 64 * 1024
_CLIENT_READ_BYTES = 64 * 1024
_CLIENT_MAX_MESSAGE_BYTES = 1024 * 1024
_CLIENT_CLOSE_TIMEOUT_S = 2.0

WrapStream = Callable[[trio.abc.Stream, trio.Nursery], trio.abc.Stream]


class PeerGone(Exception):
    """The connection has ended, by either side's choice. Code 1006 means that it was lost."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason


class BadMessage(Exception):
    """The peer broke `rule`, "text_message" or "oversize_message", and is being closed for it."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule = rule


class ConnectFailed(Exception):
    """No websocket came of the attempt. The text says why."""


class _Connection(trio_websocket.WebSocketConnection):
    def __init__(self, stream: BufferedStream, side: ConnectionType, **options: Any) -> None:
        super().__init__(stream, WSConnection(side), **options)
        self.stream = stream
        stream.paced, stream.sieve = self._may_wait_for_poll, self._take_whole_messages
        self.unread: deque[bytes] = deque()
        self.listener: Callable[[bytes], None] | None = None
        self.listener_fault: Exception | None = None
        self.broken_rule: str | None = None
        self.ending: tuple[int, str] | None = None
        self.receivers = trio.lowlevel.ParkingLot()
        self.paused_reader = trio.lowlevel.ParkingLot()
        self.awaited_pong: tuple[bytes, Callable[[], None]] | None = None
        self._ping_numbers = itertools.count()
        self._is_skimming = False
        self.reader_done = trio.Event()
        self._fragments = bytearray()
        self._handshake_failure = "the connection closed during the handshake"

    async def open(self, nursery: trio.Nursery) -> None:
        nursery.start_soon(self.stream.run_writer)
        nursery.start_soon(self._read)
        await self._open_handshake.wait()
        if self._wsproto.connection is None:
            raise ConnectFailed(self._handshake_failure)

    def end(self, code: int, reason: str) -> None:
        """Send the close frame if one is still owed, and wake all who wait. The first call wins."""
        if self.ending is not None:
            return
        self.ending = (int(code), reason)
        is_owed = self._wsproto.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING)
        if is_owed and code != LOST:
            fitted = reason.encode(errors="replace")[:_MAX_REASON_BYTES].decode(errors="ignore")
            self.stream.write(self._wsproto.send(events.CloseConnection(code, fitted or None)))
        self.receivers.unpark_all()
        self.paused_reader.unpark_all()

    def send_ping(self, on_pong: Callable[[], None]) -> None:
        payload = struct.pack("!Q", next(self._ping_numbers))
        self.awaited_pong = payload, on_pong
        self.stream.write(self._wsproto.send(events.Ping(payload)))
        self.stream.wake_reader()

    def _may_wait_for_poll(self) -> bool:
        """Asked before each read. Not in mid-frame, nor for a pong, which is being timed."""
        self._is_skimming = self.listener is not None and self._is_between_messages()
        return self._is_skimming and self.awaited_pong is None

    def _is_between_messages(self) -> bool:
        assert self._wsproto.connection is not None
        parser = self._wsproto.connection._proto
        frames, messages = parser._frame_decoder, parser._message_decoder
        return frames.header is None and not len(frames.buffer) and messages.opcode is None

    def _take_whole_messages(self, data: bytes) -> bytes:
        if self.listener is None or not self._is_skimming:
            return data
        messages, rest = skim(data, self._max_message_size)
        for message in messages:
            if self.listener is not None and self.ending is None:
                self._hand_to(self.listener, message)
        return rest

    def masked_frame(self, message: bytes) -> bytes:
        return self._wsproto.send(events.BytesMessage(message))

    def is_open(self) -> bool:
        return self.ending is None and self._close_reason is None

    async def _read(self) -> None:
        try:
            await self._reader_task()
        except trio_websocket.ConnectionRejected as rejection:
            self._handshake_failure = f"the server answered HTTP {rejection.status_code}"
        except Exception as error:
            if self._wsproto.connection is not None:
                raise
            self._handshake_failure = f"the handshake was malformed ({error})"
        finally:
            self.end(LOST, "The connection was lost.")
            self._open_handshake.set()
            self.reader_done.set()

    async def _handle_request_event(self, event: events.Request) -> None:
        await self._accept(event, None, [])

    async def _handle_message_event(self, event: events.BytesMessage | events.TextMessage) -> None:
        data = event.data
        if self.ending is not None:
            return
        if isinstance(data, str):
            self.broken_rule = "text_message"
            self.end(PROTOCOL_ERROR, "Messages must be binary, not text.")
        elif len(self._fragments) + len(data) > self._max_message_size:
            self.broken_rule = "oversize_message"
            self.end(PROTOCOL_ERROR, f"A message may hold at most {self._max_message_size} bytes.")
        elif not event.message_finished:
            self._fragments += data
        else:
            if self._fragments:
                data, self._fragments = self._fragments + data, bytearray()
            if self.listener:
                self._hand_to(self.listener, bytes(data))
                return
            self.unread.append(bytes(data))
            self.receivers.unpark_all()
            if len(self.unread) >= _MAX_UNREAD_MESSAGES:
                await self.paused_reader.park()

    def _hand_to(self, listener: Callable[[bytes], None], message: bytes) -> None:
        try:
            listener(message)
        except Exception as fault:  # the library's reader would swallow a KeyError
            self.listener_fault, self.listener = fault, None
            self.receivers.unpark_all()

    async def _handle_ping_event(self, event: events.Ping) -> None:
        if self.is_open() and self.stream.backlog_bytes < _MAX_BACKLOG_FOR_PONGS_BYTES:
            await super()._handle_ping_event(event)

    async def _handle_pong_event(self, event: events.Pong) -> None:
        if self.awaited_pong and event.payload == self.awaited_pong[0]:
            (_, on_pong), self.awaited_pong = self.awaited_pong, None
            on_pong()

    async def _handle_close_connection_event(self, event: events.CloseConnection) -> None:
        # Also how a malformed frame is reported, with the code that its sender should be told.
        self.end(event.code, event.reason or "")
        await self._close_stream()


class Peer:
    """One open websocket, from either end. It carries binary messages only."""

    def __init__(
        self,
        connection: _Connection,
        address: str,
        close_timeout_s: float,
        on_admitted: Callable[[], None] = lambda: None,
    ) -> None:
        self.address = address
        self._connection = connection
        self._frame = connection.masked_frame if connection.is_client else unmasked_frame
        self._close_timeout_s = close_timeout_s
        self._on_admitted = on_admitted

    @property
    def backlog_bytes(self) -> int:
        """Bytes sent that the kernel has not yet taken. The sender must bound this."""
        return self._connection.stream.backlog_bytes

    def admitted(self) -> None:
        """Stop counting this connection among its address's unfinished handshakes."""
        self._on_admitted()

    async def receive(self) -> bytes:
        """The next message. Those that came before the peer's close or fault are delivered first.

        Raises BadMessage (once) or PeerGone. Yields to other tasks only when it has to wait.
        """
        connection = self._connection
        if connection.unread or connection.ending is not None:
            await trio.lowlevel.checkpoint_if_cancelled()
        while not connection.unread:
            if connection.ending is not None:
                raise self._why_ended()
            await connection.receivers.park()
        if connection.paused_reader:
            connection.paused_reader.unpark_all()
        return connection.unread.popleft()

    async def listen(self, on_message: Callable[[bytes], None]) -> NoReturn:
        """Like `receive` in a loop, but with no task switch, and reading at the pace of `poll`."""
        connection = self._connection
        while connection.unread:
            on_message(await self.receive())
        connection.listener = on_message
        try:
            while connection.ending is None and connection.listener_fault is None:
                await connection.receivers.park()
        finally:
            connection.listener = None
            connection.stream.wake_reader()
        raise connection.listener_fault or self._why_ended()

    def poll(self) -> None:
        """While listening, take what has arrived. Call it once a tick."""
        self._connection.stream.poll(_HOST_READ_BYTES)

    def _why_ended(self) -> BadMessage | PeerGone:
        connection = self._connection
        rule, connection.broken_rule = connection.broken_rule, None
        if rule is not None:
            return BadMessage(rule)
        return PeerGone(*connection.ending or (LOST, "The connection was lost."))

    def send_nowait(self, message: bytes) -> None:
        """Send without waiting. After the connection has ended, this does nothing."""
        if self._connection.is_open():
            self._connection.stream.write(self._frame(message))

    def ping(self, on_pong: Callable[[], None]) -> None:
        """Send a ping, unless one is unanswered. Its pong is seen only while someone receives."""
        if self._connection.is_open() and self._connection.awaited_pong is None:
            self._connection.send_ping(on_pong)

    async def close(self, code: int, reason: str) -> None:
        """Send the backlog and a close frame, and wait a bounded time for the peer's answer."""
        self._connection.unread.clear()
        self._connection.end(code, reason)
        try:
            with trio.move_on_after(self._close_timeout_s):
                await self._connection.reader_done.wait()
                await self._connection.stream.aclose()
        finally:
            await trio.aclose_forcefully(self._connection.stream)


async def accept(
    stream: trio.abc.Stream,
    nursery: trio.Nursery,
    *,
    replay: Sequence[bytes],
    address: str,
    limits: ServerLimits,
    on_admitted: Callable[[], None],
) -> Peer:
    """Answer the upgrade request in `replay`. Raises ConnectFailed if it is a bad one."""
    connection = _Connection(
        BufferedStream(stream, flush_timeout_s=limits.close_timeout_s, replay=replay),
        ConnectionType.SERVER,
        max_message_size=limits.max_message_bytes,
        receive_buffer_size=_HOST_READ_BYTES,
    )
    await connection.open(nursery)
    return Peer(connection, address, limits.close_timeout_s, on_admitted)


@contextlib.asynccontextmanager
async def connect(
    url: str,
    *,
    timeout_s: float,
    wrap_stream: WrapStream | None = None,
    ssl_context: ssl.SSLContext | None = None,
) -> AsyncIterator[Peer]:
    """Open a websocket to a ws:// or wss:// URL, or raise ConnectFailed.

    `wrap_stream(stream, nursery)` may put a stream of its own, such as a slow link, over the TCP
    connection. An exception from the block comes out as it was raised, not in a group.
    """
    try:
        async with contextlib.AsyncExitStack() as cleanup, trio.open_nursery() as nursery:
            try:
                with trio.fail_after(timeout_s):
                    peer = await _dial(url, nursery, cleanup, wrap_stream, ssl_context)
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
    connection = _Connection(
        BufferedStream(stream, flush_timeout_s=_CLIENT_CLOSE_TIMEOUT_S),
        ConnectionType.CLIENT,
        host=parts.netloc,
        path=(parts.path or "/") + (f"?{parts.query}" if parts.query else ""),
        max_message_size=_CLIENT_MAX_MESSAGE_BYTES,
        receive_buffer_size=_CLIENT_READ_BYTES,
    )
    await connection.open(nursery)
    return Peer(connection, tcp.remote_address() or parts.hostname, _CLIENT_CLOSE_TIMEOUT_S)


def _root_cause(error: BaseException) -> BaseException:
    if isinstance(error, BaseExceptionGroup):
        return _root_cause(error.exceptions[0])
    return _root_cause(error.__cause__) if error.__cause__ else error
