"""A loopback TCP relay that counts what passes, and can make it take as long as a real link."""

import contextlib
import re
import threading

import trio

from transport.stream import STREAM_ENDED

FIRST_WINDOW_BYTES = 10 * 1460  # TCP's, which doubles with each round trip that fills it
_REQUEST = re.compile(rb"^(?:GET|POST) (\S+) HTTP/1\.1\r\n")


class Relay:
    """Connecting takes a round trip, and so does each full window. Bandwidth has no limit."""

    def __init__(self, host_port, rtt_s):
        self.host_port, self.rtt_s = host_port, rtt_s
        self._connections = []
        self.reset()

    def hang_up(self):
        for connection in self._connections:
            trio.from_thread.run_sync(connection.cancel, trio_token=self.token)

    def reset(self):
        self.requests, self.bytes = [], 0

    async def serve(self, near):
        connected_s = trio.current_time() + self.rtt_s
        with contextlib.suppress(OSError):
            far = await trio.open_tcp_stream("127.0.0.1", self.host_port)
            async with far, trio.open_nursery() as nursery:
                self._connections.append(nursery.cancel_scope)
                for source, target in ((near, far), (far, near)):
                    entry, way_out = trio.open_memory_channel(1024)
                    nursery.start_soon(self._read, source, entry, connected_s)
                    nursery.start_soon(self._write, way_out, target, nursery.cancel_scope)

    async def _read(self, source, entry, sent_s):
        window, in_window, window_began_s = FIRST_WINDOW_BYTES, 0, sent_s
        with entry, contextlib.suppress(*STREAM_ENDED):
            while data := await source.receive_some(FIRST_WINDOW_BYTES):
                self.bytes += len(data)
                self.requests += [path.decode() for path in _REQUEST.findall(data)]
                sent_s = max(sent_s, trio.current_time())
                if sent_s >= window_began_s + self.rtt_s:
                    in_window, window_began_s = 0, sent_s
                if in_window + len(data) > window:
                    sent_s = window_began_s = window_began_s + self.rtt_s
                    window, in_window = 2 * window, 0
                in_window += len(data)
                await entry.send((sent_s + self.rtt_s / 2, data))

    async def _write(self, way_out, target, connection):
        with contextlib.suppress(*STREAM_ENDED):
            async for due_s, data in way_out:
                await trio.sleep_until(due_s)
                await target.send_all(data)
        connection.cancel()


@contextlib.contextmanager
def relaying(host_port, rtt_s=0.0):
    """Gives a Relay with its `port`. It runs in a thread, since Playwright's calls block."""
    relay, started, scope = Relay(host_port, rtt_s), threading.Event(), trio.CancelScope()

    async def run():
        listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
        relay.port = listeners[0].socket.getsockname()[1]
        relay.token = trio.lowlevel.current_trio_token()
        started.set()
        with scope:
            await trio.serve_listeners(relay.serve, listeners)

    thread = threading.Thread(target=trio.run, args=[run], daemon=True)
    thread.start()
    started.wait()
    try:
        yield relay
    finally:
        trio.from_thread.run_sync(scope.cancel, trio_token=relay.token)
        thread.join()
