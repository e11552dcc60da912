"""The simulated machine's two clocks."""


class Clock:
    """`now_s` only goes forward, a tick at a time. `utc` can be set, as a system's clock can."""

    def __init__(self, tick_rate: int, utc: int) -> None:
        self._tick_rate, self._utc_at_zero = tick_rate, utc
        self.ticks = 0
        self.now_s = 0.0

    @property
    def utc(self) -> int:
        return self._utc_at_zero + int(self.now_s)

    def advance(self) -> None:
        self.ticks += 1
        # Midway between two deadlines, so that rounding never decides whether one is due.
        self.now_s = (self.ticks + 0.5) / self._tick_rate

    def step_utc(self, seconds: int) -> None:
        self._utc_at_zero += seconds
