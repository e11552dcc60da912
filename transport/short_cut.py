"""The stream that the websocket library is given: the handshake, pings and the close, and no more.

Through the library, each message costs several task switches, which are most of a host's CPU. So
messages leave the stream here. And since a host needs input only once a tick, the library's reader
sleeps while there is a `listener`, and `poll` reads the socket in its place.
"""

import contextlib
from collections.abc import Awaitable, Callable

import trio

from transport.frames import CLOSE, PING, PONG, BadFrame, FrameReader, payload_of
from transport.stream import STREAM_ENDED, Sender, SocketStream

_MAX_UNREAD_MESSAGES = 32
_MAX_BACKLOG_FOR_PONGS_BYTES = 64 * 1024


class ShortCut(trio.abc.Stream):
    """`handshake` gives the other end's HTTP head. Messages go to `listener`, or else `unread`."""

    def __init__(
        self,
        inner: trio.abc.Stream,
        frames: FrameReader,
        handshake: Callable[[], Awaitable[bytes]],
        read_bytes: int,
    ) -> None:
        self.sender = Sender(inner)
        self.opened = trio.Event()
        self.listener: Callable[[bytes], None] | None = None
        self.awaited_pong: tuple[bytes, Callable[[], None]] | None = None
        """Its payload, and whom to tell. Meanwhile the reader stays awake, to time it truly."""
        self.on_ping_or_pong: Callable[[bytes], None] | None = None
        """Gets those frames whole, in the library's place."""
        self.failure: Exception | None = None
        """The BadFrame, or the listener's own exception, after which no message was delivered."""
        self._deliveries, self.unread = trio.open_memory_channel[bytes](_MAX_UNREAD_MESSAGES)
        self._inner, self._frames, self._read_bytes = inner, frames, read_bytes
        self._socket = inner if isinstance(inner, SocketStream) else None
        self._handshake: Callable[[], Awaitable[bytes]] | None = handshake
        self._is_delivering = self._is_reading = self._is_caught_up = True
        self._sleeping_reader = trio.lowlevel.ParkingLot()

    def poll(self) -> None:
        """Give the listener what has come. Anything else wakes the reader."""
        if not self._sleeping_reader or self._socket is None:
            return
        try:
            data = self._socket.receive_some_nowait(self._read_bytes)
        except STREAM_ENDED:
            data = b""
        if data is not None:
            self._feed(data)
            while self._frames.unread and (message := self._next_message()) is not None:
                self._hand_over(message)
            if self._frames.unread or not self._is_caught_up:
                self.wake_reader()

    def wake_reader(self) -> None:
        self._sleeping_reader.unpark_all()

    def stop_delivering(self, failure: Exception | None = None) -> None:
        """End `unread`, and from now on read only to find the other end's close frame."""
        if self._is_delivering:
            self._is_delivering, self.listener, self.failure = False, None, failure
            self._deliveries.close()
            self.wake_reader()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._handshake is not None:
            handshake, self._handshake = self._handshake, None
            return await handshake()
        await self.opened.wait()
        while self._is_reading:
            if (message := self._next_message()) is not None:
                await self._deliver(message)
            elif control := self._frames.next_control():
                self._is_reading = control[0] != CLOSE
                if self.on_ping_or_pong and self._is_reading:
                    self.on_ping_or_pong(control)
                elif control[0] == PONG:
                    self._hear_pong(payload_of(control))
                elif control[0] != PING or self._may_answer_pings():
                    return control
            elif self.listener and self._socket and self._is_caught_up and not self.awaited_pong:
                await self._sleeping_reader.park()
            else:
                self._feed(bytes(await self._inner.receive_some(self._read_bytes)))
        return b""

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self.sender.write(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        """The library has finished. `sender.close` ends the connection, after its backlog."""
        if not self.opened.is_set():  # Only so does the library learn that its handshake failed.
            raise ConnectionError("the handshake was malformed")
        self._is_reading = False

    def _feed(self, data: bytes) -> None:
        self._frames.feed(data)
        self._is_caught_up = 0 < len(data) < self._read_bytes
        self._is_reading &= bool(data)

    def _next_message(self) -> bytes | None:
        while True:
            try:
                return self._frames.next_message()
            except BadFrame as bad:
                self.stop_delivering(bad)

    async def _deliver(self, message: bytes) -> None:
        if self.listener:
            self._hand_over(message)
        elif self._is_delivering:
            with contextlib.suppress(*STREAM_ENDED):
                await self._deliveries.send(message)

    def _hand_over(self, message: bytes) -> None:
        try:
            if self.listener:
                self.listener(message)
        except Exception as fault:
            self.stop_delivering(fault)

    def _hear_pong(self, payload: bytes) -> None:
        if self.awaited_pong and payload == self.awaited_pong[0]:
            (_, on_pong), self.awaited_pong = self.awaited_pong, None
            on_pong()

    def _may_answer_pings(self) -> bool:
        """The library crashes on a ping once it is closing, and does not know of the backlog."""
        return self._is_delivering and self.sender.backlog_bytes < _MAX_BACKLOG_FOR_PONGS_BYTES
