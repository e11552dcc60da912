"""Prometheus metrics, summed over all worlds. Anyone may read them, so they name nobody.

They are fed from log events, which come once a second at most, so a tick pays nothing for them.
"""

from collections.abc import Callable, Iterator, Mapping

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from actors.observe import events
from driftlands.world.journal import Loggable

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_PREFIX = "driftlands"
_TICK_BUCKETS_S = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.2)
_WAIT_BUCKETS_S = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    """The two functions are called at each scrape."""

    def __init__(
        self, worlds_by_state: Callable[[], Mapping[str, int]], lost_log_lines: Callable[[], int]
    ) -> None:
        self._worlds_by_state, self._lost_log_lines = worlds_by_state, lost_log_lines
        self._registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(name, meaning, labels, _PREFIX, registry=registry)

        def seconds(name: str, meaning: str, buckets: tuple[float, ...], *labels: str) -> Histogram:
            return Histogram(
                name, meaning, labels, _PREFIX, unit="seconds", registry=registry, buckets=buckets
            )

        self._players = Gauge("players", "Players in a world.", (), _PREFIX, registry=registry)
        self._overloaded = Gauge(
            "overloaded", "1 while ticks cannot keep time.", (), _PREFIX, registry=registry
        )
        self._ticks = counter("ticks", "Ticks run.")
        self._skipped = counter("ticks_skipped", "Ticks given up after a stall.")
        self._commands = counter("commands", "Commands received.")
        self._bytes = counter("player_bytes", "Bytes of players' messages.", "direction")
        self._refusals = counter("refusals", "Inputs turned away.", "action", "rule", "kind")
        self._save_failures = counter("save_failures", "Times that saving began to fail.")
        self._restarts = counter("world_restarts", "Worlds restarted after a bug.")
        self._faults = counter("connection_faults", "Connections ended by a bug.")
        self._work = seconds("tick_work", "Each second's tick work.", _TICK_BUCKETS_S, "stat")
        self._late = seconds("tick_lateness", "Each second's lateness.", _TICK_BUCKETS_S, "stat")
        self._save_lag = seconds("save_lag", "Each second's longest save lag.", _WAIT_BUCKETS_S)
        self._rtt = seconds("rtt", "Each player's round trip, each second.", _WAIT_BUCKETS_S)

    def note(self, event: Loggable) -> None:
        match event:
            case events.TickStats():
                self._note_ticks(event)
            case events.LinkStats():
                self._bytes.labels("in").inc(event.bytes_in)
                self._bytes.labels("out").inc(event.bytes_out)
                if event.rtt_ms is not None:
                    self._rtt.observe(event.rtt_ms / 1000)
            case events.Refusals():
                self._refusals.labels(event.action, event.rule, event.kind).inc(event.count)
            case events.SessionJoined():
                self._players.inc()
            case events.SessionLeft():
                self._players.dec()
            case events.TicksSkipped():
                self._skipped.inc(event.count)
            case events.HostOverloaded() | events.HostRecovered():
                self._overloaded.set(isinstance(event, events.HostOverloaded))
            case events.SaveFailed():
                self._save_failures.inc()
            case events.WorldCrashed(restarting=True):
                self._restarts.inc()
            case events.ConnectionFault():
                self._faults.inc()

    def page(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        """The registry calls this, for what is read and not counted."""
        worlds = GaugeMetricFamily(f"{_PREFIX}_worlds", "Worlds, by health.", labels=["state"])
        for state, count in self._worlds_by_state().items():
            worlds.add_metric([state], count)
        yield worlds
        yield CounterMetricFamily(
            f"{_PREFIX}_log_lines_lost", "Lines that the log dropped.", self._lost_log_lines()
        )

    def _note_ticks(self, stats: events.TickStats) -> None:
        self._ticks.inc(stats.ticks)
        self._commands.inc(stats.commands)
        self._save_lag.observe(stats.save_lag_ms / 1000)
        for stat in ("p50", "p99", "max"):
            self._work.labels(stat).observe(getattr(stats, f"work_{stat}_ms") / 1000)
            self._late.labels(stat).observe(getattr(stats, f"late_{stat}_ms") / 1000)
