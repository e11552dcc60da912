"""What a balance run is asked to play."""

from typing import NamedTuple


class Fight(NamedTuple):
    """`sparks` is None for the default frame's own."""

    enemy: str
    gear: tuple[str, ...] = ()
    sparks: tuple[str, ...] | None = None
    mutations: tuple[str, ...] = ()
    lenses: int = 0


class Plan(NamedTuple):
    """`minutes` is the length of each evening, or the most that a fight may take."""

    seeds: int
    bots: int
    minutes: float
    evenings: int
    skill: float
    rtt_ms: float
    tick_rate: int
    fight: Fight | None = None
    until: str = "victory"
    """The milestone at which a seed stops."""
    workers: int | None = None

    @property
    def seconds_per_seed(self) -> int:
        return self.evenings * round(self.minutes * 60)
