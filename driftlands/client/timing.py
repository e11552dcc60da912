"""The client's sense of time: its own clock, the round trip, and the host's tick."""

from collections import deque

PING_PERIOD_S = 1.0
_SAMPLES = 8
_ROUNDING_S = 1e-6


class Timing:
    """The caller supplies monotonic seconds. Nothing here reads a clock."""

    def __init__(self) -> None:
        self.now_s = 0.0
        self.tick_s = 0.0
        self._round_trips_s: deque[float] = deque(maxlen=_SAMPLES)
        self._pings: deque[tuple[int, float]] = deque(maxlen=_SAMPLES)
        self._last_token = 0
        self._next_ping_s = 0.0
        self._tick_zero_s = 0.0

    @property
    def rtt_s(self) -> float:
        """The latest round trip, which includes the wait for the host's next tick."""
        return self._round_trips_s[-1] if self._round_trips_s else 0.0

    def left_s(self, until_s: float) -> float:
        """How long until then; exactly 0 once it has come."""
        return until_s - self.now_s if until_s > self.now_s + _ROUNDING_S else 0.0

    def ping_due(self) -> int | None:
        """The token of a Ping to send now, if it is time for one."""
        if self.left_s(self._next_ping_s):
            return None
        self._next_ping_s = self.now_s + PING_PERIOD_S
        self._last_token = (self._last_token + 1) & 0xFFFFFFFF
        self._pings.append((self._last_token, self.now_s))
        return self._last_token

    def ponged(self, token: int) -> None:
        self._round_trips_s.extend(self.now_s - at_s for sent, at_s in self._pings if sent == token)

    def heard(self, tick: int) -> None:
        self._tick_zero_s = self.now_s - tick * self.tick_s

    def send_time_s(self, tick: int) -> float:
        """When to send a command for it to reach the host no earlier than `tick`."""
        return self._tick_zero_s + tick * self.tick_s - min(self._round_trips_s, default=0.0)
