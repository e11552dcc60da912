"""Connections that delay, stall and die, and that keep their order as TCP does."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from actors.session.connection import Gone, Heard, Ponged
from driftlands.client.core import ClientCore
from driftlands.sim.clock import Clock
from transport.records import Close

LOST = 1006
_SOCKET_BUFFER_BYTES = 4096

Parcel = Heard | Callable[[], None]
"""What the far end hears, or something that happens once all before it has arrived."""


class Lane:
    """One direction of a connection."""

    def __init__(self, clock: Clock, dice: random.Random) -> None:
        self._clock, self._dice = clock, dice
        self._parcels: deque[tuple[float, Parcel]] = deque()
        self.delay_s = self.jitter_s = self.stalled_until_s = 0.0

    def put(self, parcel: Parcel) -> None:
        due_s = self._clock.now_s + self.delay_s + self.jitter_s * self._dice.random()
        self._parcels.append((due_s, parcel))

    def follow(self, action: Callable[[], None]) -> None:
        """Have this happen on the heels of the last parcel. It changes no timing."""
        self._parcels.append((-math.inf, action))

    def arrived(self) -> Iterator[Heard]:
        parcels, now_s = self._parcels, self._clock.now_s
        while parcels and parcels[0][0] <= now_s >= self.stalled_until_s:
            parcel = parcels.popleft()[1]
            if callable(parcel):
                parcel()
            else:
                yield parcel


class Pipe:
    """A connection between a client and a session, to which it is a `Link`.

    Either end may let go without the other's knowing. `excused` is set by any fault that gives
    the host cause to hang up.
    """

    def __init__(self, client: ClientCore, clock: Clock, dice: random.Random) -> None:
        self.client, self._clock = client, clock
        self.up, self.down = Lane(clock, dice), Lane(clock, dice)
        self.excused = False
        self.close: Close | None = None
        self.on_hang_up: Callable[[Close], None] = lambda close: None
        self.client_is_on = True
        self.heard_s = clock.now_s
        self._unread_bytes = 0
        self._ping_is_out = False

    @property
    def backlog_bytes(self) -> int:
        return max(0, self._unread_bytes - _SOCKET_BUFFER_BYTES)

    def send(self, message: bytes) -> None:
        self._unread_bytes += len(message)
        self.down.put(message)

    def hang_up(self, close: Close, words: str) -> None:
        self.close = close
        self.on_hang_up(close)
        self.down.put(partial(self.let_go, close))

    def fail(self, fault: Exception) -> None:
        raise fault

    def ping(self) -> None:
        if not self._ping_is_out:
            self._ping_is_out = True
            self.down.put(partial(self.up.put, Ponged(self._clock.now_s, heard_s=math.nan)))

    def send_outgoing(self) -> None:
        while message := self.client.outgoing():
            self.up.put(message)

    def take(self) -> Iterator[Heard]:
        for heard in self.up.arrived():
            self.heard_s = self._clock.now_s
            if isinstance(heard, Ponged):
                self._ping_is_out = False
                yield Ponged(heard.sent_s, self.heard_s)
            else:
                yield heard

    def carry_down(self) -> None:
        for message in self.down.arrived():
            assert isinstance(message, bytes)
            self._unread_bytes -= len(message)
            self.client.receive(message, self._clock.now_s)

    def set_delay(self, rtt_s: float, jitter_s: float) -> None:
        for lane in (self.up, self.down):
            lane.delay_s, lane.jitter_s = rtt_s / 2, jitter_s

    def let_go(self, code: int = LOST) -> None:
        """The client's end closes. The host is not told."""
        if self.client_is_on:
            self.client_is_on = False
            self.down.stalled_until_s = math.inf
            self.client.closed(code)

    def cut(self, noticed_after_s: float) -> None:
        """The client's end closes, and the host hears of it, after all that was sent before."""
        self.let_go()
        self.up.delay_s = noticed_after_s
        self.up.put(Gone("connection_lost"))
