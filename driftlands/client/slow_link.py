"""A simulated link: a stream that delays its bytes both ways, and keeps their order as TCP does."""

import contextlib
import math
import random

import trio

from transport.stream import STREAM_ENDED

_PIECES_IN_FLIGHT = 1024
_MIN_SWING_S = 0.02
_CLOSE_WAIT_S = 1.0


class Delay:
    """One direction's delay: half the round trip, give or take half the jitter.

    Drawing a delay for each message and holding it behind the last would raise the mean. Instead
    the delay glides between random levels, too slowly for any message to overtake another.
    """

    def __init__(self, rtt_ms: float, jitter_ms: float, seed: int | str) -> None:
        self._mean_s, self._spread_s = rtt_ms / 2000, jitter_ms / 2000
        self._swing_s = max(_MIN_SWING_S, 2 * self._spread_s)
        self._random = random.Random(seed)
        self._swing = -math.inf
        self._from_s = self._to_s = self._mean_s

    def arrival_s(self, sent_s: float) -> float:
        swing, into_s = divmod(sent_s, self._swing_s)
        if swing > self._swing:
            level_s = self._mean_s + self._random.uniform(-self._spread_s, self._spread_s)
            self._swing, self._from_s, self._to_s = swing, self._to_s, max(0.0, level_s)
        return sent_s + self._from_s + (self._to_s - self._from_s) * into_s / self._swing_s


class _Pipe:
    """Bytes on their way. An empty piece is the end of the stream."""

    def __init__(self, delay: Delay) -> None:
        self._delay = delay
        self._entry, self._exit = trio.open_memory_channel[tuple[float, bytes]](_PIECES_IN_FLIGHT)
        self._head: tuple[float, bytes] | None = None

    async def put(self, data: bytes) -> None:
        await self._entry.send((self._delay.arrival_s(trio.current_time()), data))

    async def take(self, max_bytes: int | None = None) -> bytes:
        due_s, data = self._head = self._head or await self._exit.receive()
        await trio.sleep_until(due_s)
        taken = data[:max_bytes]
        if data:
            self._head = (due_s, data[len(taken) :]) if len(taken) < len(data) else None
        return taken


class SlowLink(trio.abc.Stream):
    """Wraps `inner`. Its two pumps run in `nursery`."""

    def __init__(
        self, inner: trio.abc.Stream, nursery: trio.Nursery, up: Delay, down: Delay
    ) -> None:
        self._inner, self._up, self._down = inner, _Pipe(up), _Pipe(down)
        self._all_sent = trio.Event()
        nursery.start_soon(self._pump_up)
        nursery.start_soon(self._pump_down)

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        if self._all_sent.is_set():
            raise trio.BrokenResourceError("the link is down")
        if data:
            await self._up.put(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        return await self._down.take(max_bytes)

    async def aclose(self) -> None:
        try:
            with trio.move_on_after(_CLOSE_WAIT_S):
                await self._up.put(b"")
                await self._all_sent.wait()
        finally:
            await trio.aclose_forcefully(self._inner)

    async def _pump_up(self) -> None:
        with contextlib.suppress(*STREAM_ENDED):
            while data := await self._up.take():
                await self._inner.send_all(data)
        self._all_sent.set()

    async def _pump_down(self) -> None:
        with contextlib.suppress(*STREAM_ENDED):
            async for data in self._inner:
                await self._down.put(bytes(data))
        await self._down.put(b"")
