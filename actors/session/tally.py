"""Figures that are gathered tick by tick, and logged once a second."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from actors.messages import TimedFlush
from actors.observe.events import LinkStats, Refusals, TickStats
from actors.session.connection import Connection
from driftlands.world.inputs import Submitted

Action = Literal["rejected", "dropped", "ignored", "snapped", "closed"]


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 3)


class RefusalTally:
    def __init__(self) -> None:
        self._counts: Counter[tuple[Action, str, str, str]] = Counter()

    def count(self, action: Action, rule: str, kind: str, player: str = "") -> None:
        self._counts[action, rule, kind, player] += 1

    def take(self) -> list[Refusals]:
        counts, self._counts = self._counts, Counter()
        return [Refusals(*key[:3], count, key[3]) for key, count in counts.items()]


def take_link_stats(connection: Connection) -> LinkStats:
    """Jitter is the mean change from one round trip to the next."""
    rtts, seen = connection.rtts_s, connection.telemetry
    series = rtts if connection.last_rtt_s is None else [connection.last_rtt_s, *rtts]
    changes = [abs(later - earlier) for earlier, later in pairwise(series)]
    stats = LinkStats(
        player=connection.player,
        name=connection.name,
        rtt_ms=_ms(sum(rtts) / len(rtts)) if rtts else None,
        jitter_ms=_ms(sum(changes) / len(changes)) if changes else None,
        bytes_in=connection.bytes_in,
        bytes_out=connection.bytes_out,
        client_rtt_ms=round(seen.rtt_ms, 1) if seen else None,
        buffer_ms=round(seen.buffer_ms, 1) if seen else None,
        warps=seen.warps if seen else None,
        largest_jump_units=round(seen.largest_jump_units, 3) if seen else None,
        frames_per_s=round(seen.frames_per_s, 1) if seen else None,
    )
    connection.last_rtt_s = series[-1] if series else None
    connection.rtts_s, connection.telemetry = [], None
    connection.bytes_in = connection.bytes_out = 0
    return stats


class TickTally:
    """A tick's work runs from the alarm that began it until its last message is sent."""

    def __init__(self) -> None:
        self._work_s: list[float] = []
        self._late_s: list[float] = []
        self._commands = self._entities = 0
        self._save_lag_s = 0.0

    def __len__(self) -> int:
        return len(self._work_s)

    def count(self, timed: TimedFlush, ended_s: float) -> None:
        self._work_s.append(ended_s - timed.began_s)
        self._late_s.append(max(0.0, timed.began_s - timed.due_s))
        arrivals = timed.flush.inputs.session.arrivals
        self._commands += sum(isinstance(arrival, Submitted) for arrival in arrivals)
        self._entities = timed.flush.entities
        self._save_lag_s = max(self._save_lag_s, timed.save_lag_s)

    def summary(self) -> TickStats:
        return TickStats(
            len(self),
            *_spread_ms(self._work_s),
            *_spread_ms(self._late_s),
            self._commands,
            self._entities,
            _ms(self._save_lag_s),
        )


def _spread_ms(seconds: list[float]) -> tuple[float, float, float]:
    ordered, last = sorted(seconds), len(seconds) - 1
    return _ms(ordered[last // 2]), _ms(ordered[last * 99 // 100]), _ms(ordered[last])
