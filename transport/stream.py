"""Byte streams that wake as few tasks as they can, since wake-ups are most of a host's CPU."""

import contextlib
import socket

import trio

_RECEIVE_BYTES = 16 * 1024
# Left alone, the kernel buffers megabytes, which would hide a stalled reader for many minutes.
_KERNEL_SEND_BUFFER_BYTES = 64 * 1024

STREAM_ENDED = (trio.BrokenResourceError, trio.ClosedResourceError)


class SocketStream(trio.abc.Stream):
    """A TCP connection that can be written without awaiting, and is read only when readable."""

    def __init__(self, connected: trio.SocketStream) -> None:
        self._socket = socket.socket(fileno=connected.socket.detach())
        self._socket.setblocking(False)
        with contextlib.suppress(OSError):  # macOS refuses options on a connection already reset
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_SEND_BUFFER_BYTES)

    def remote_address(self) -> str | None:
        """The other end's IP address, or None if it has already reset the connection."""
        try:
            return str(self._socket.getpeername()[0])
        except OSError:
            return None

    def send_some_nowait(self, data: bytes | memoryview) -> int:
        """Hand the kernel as much as it takes right now, and say how much that was."""
        try:
            return self._socket.send(data)
        except BlockingIOError:
            return 0
        except OSError as error:
            raise trio.BrokenResourceError(str(error)) from error

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint()
        rest = memoryview(data)
        while rest := rest[self.send_some_nowait(rest) :]:
            await self.wait_send_all_might_not_block()

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.wait_writable(self._descriptor())

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        # Waiting first spares a failed read, and gives other tasks a turn between any two reads.
        while True:
            await trio.lowlevel.wait_readable(self._descriptor())
            if (data := self.receive_some_nowait(max_bytes)) is not None:
                return data

    def receive_some_nowait(self, max_bytes: int | None) -> bytes | None:
        """None if nothing has come."""
        try:
            return self._socket.recv(max_bytes or _RECEIVE_BYTES)
        except BlockingIOError:
            return None
        except OSError as error:
            raise trio.BrokenResourceError(str(error)) from error

    async def linger(self, timeout_s: float) -> None:
        """Let the other end finish. Closing on unread input resets, which can erase our reply."""
        with trio.move_on_after(timeout_s), contextlib.suppress(OSError, *STREAM_ENDED):
            self._socket.shutdown(socket.SHUT_WR)
            while await self.receive_some():
                pass

    def close(self) -> None:
        if self._socket.fileno() != -1:
            trio.lowlevel.notify_closing(self._socket)
            self._socket.close()

    async def aclose(self) -> None:
        self.close()
        await trio.lowlevel.checkpoint()

    def _descriptor(self) -> int:
        descriptor = self._socket.fileno()
        if descriptor == -1:
            raise trio.ClosedResourceError
        return descriptor


class Sender:
    """Writes that never wait and are never torn, so that any task may add a whole frame.

    A write goes straight to the socket when it can. What is left over, and everything on a stream
    that is not a bare socket, waits for `run`. Whoever writes must bound `backlog_bytes`.
    """

    def __init__(self, stream: trio.abc.Stream) -> None:
        self.backlog_bytes = 0
        self._stream = stream
        self._socket = stream if isinstance(stream, SocketStream) else None
        self._waiting: list[bytes] = []
        self._is_open = True
        self._idle = trio.lowlevel.ParkingLot()
        self._done = trio.Event()

    def write(self, data: bytes) -> None:
        """Send `data`, now or later. A broken stream drops it, and its reader finds out."""
        if not self._is_open:
            return
        if self._socket is not None and not self.backlog_bytes:
            try:
                data = data[self._socket.send_some_nowait(data) :]
            except trio.BrokenResourceError:
                return
        if data:
            self._waiting.append(data)
            self.backlog_bytes += len(data)
            self._idle.unpark_all()

    async def run(self) -> None:
        """Empty the backlog whenever there is one, until the stream closes or breaks."""
        with contextlib.suppress(*STREAM_ENDED):
            while self._is_open or self._waiting:
                if not self._waiting:
                    await self._idle.park()
                    continue
                batch, self._waiting = b"".join(self._waiting), []
                await self._stream.send_all(batch)
                self.backlog_bytes -= len(batch)
        self._is_open, self._waiting, self.backlog_bytes = False, [], 0
        self._done.set()

    async def close(self, deadline: float) -> None:
        """Send as much of the backlog as can go by the deadline, and close the stream."""
        self._is_open = False
        self._idle.unpark_all()
        try:
            with trio.move_on_at(deadline):
                await self._done.wait()
        finally:
            await trio.aclose_forcefully(self._stream)
