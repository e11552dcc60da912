"""The report's plots of the network and the host."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from driftlands.content.settings import PlaytestThresholds
from driftlands.playtest.drawing import (
    AMBER,
    COLOURS,
    GREY,
    RED,
    TEAL,
    VIOLET,
    Plot,
    TimePlotter,
    bars,
    label_of,
    name_rows,
    plot,
)
from driftlands.playtest.summary import Player, Summary


def health_plots(summary: Summary, limits: PlaytestThresholds) -> dict[str, list[Plot]]:
    """Under their sections' headings."""
    p = _HealthPlotter(summary, limits)
    return {
        "Network": [
            plot("RTT over time", "A spike that all share is the host's link.", p.rtt),
            plot("RTT by player", "Median, middle half, and p5 to p95.", p.rtt_spread),
            plot("Warps", "Running count of remote bodies that jumped on screen.", p.warps),
            plot("Refusals", "What the host turned away, by rule and kind.", p.refusals),
        ],
        "Host": [
            plot("Tick budget", "The work in a tick.", p.work),
            plot("Tick lateness", "How long after its deadline a tick began.", p.lateness),
            plot("Save lag", "The longest that a change waited for the disk.", p.save_lag),
        ],
    }


class _HealthPlotter(TimePlotter):
    def __init__(self, summary: Summary, limits: PlaytestThresholds) -> None:
        super().__init__(summary)
        self._limits = limits
        players = summary.roster()
        if len(players) > len(COLOURS):
            players.sort(key=lambda player: -(player.rtt_ms.percentile(95) or 0))
        self._players: list[tuple[Player, str]] = list(zip(players, COLOURS, strict=False))

    def rtt(self, axes: Axes) -> None:
        for player, colour in self._players:
            self._line(axes, player.rtt_ms, label_of(player.name), colour)
        self._time_axes(axes, "RTT (ms)", self._limits.rtt_p95_ms)

    def rtt_spread(self, axes: Axes) -> None:
        measured = [(player, colour) for player, colour in self._players if player.rtt_ms.bins]
        for row, (player, colour) in enumerate(measured):
            p5, p25, p50, p75, p95 = (player.rtt_ms.percentile(n) or 0 for n in (5, 25, 50, 75, 95))
            axes.plot([p5, p95], [row, row], "|-", color=colour, markersize=9)
            axes.barh(row, p75 - p25, 0.4, p25, color=colour)
            axes.plot(p50, row, "o", color="white", markeredgecolor=colour)
        if measured:
            axes.axvline(self._limits.rtt_p95_ms, color=RED, linestyle="--", label="limit")
            name_rows(axes, [player.name for player, _ in measured], "RTT (ms)")
            axes.set_xlim(0, axes.get_xlim()[1] * 1.05)

    def warps(self, axes: Axes) -> None:
        for player, colour in self._players:
            self._running_total(axes, player.warps, label_of(player.name), colour)
        self._time_axes(axes, "warps")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))

    def refusals(self, axes: Axes) -> None:
        actions = ("rejected", "dropped", "ignored", "snapped", "closed")
        stacks = {action: self._summary.refusals.of(action) for action in actions}
        bars(axes, stacks, (AMBER, VIOLET, GREY, TEAL, RED), "inputs")

    def work(self, axes: Axes) -> None:
        self._line(axes, self._summary.work_max_ms, "longest", "#c5ced6", peaks=True)
        self._line(axes, self._summary.work_p99_ms, "p99", VIOLET)
        self._line(axes, self._summary.work_p50_ms, "median", TEAL)
        self._time_axes(axes, "work (ms)", self._limits.tick_work_ms)

    def lateness(self, axes: Axes) -> None:
        self._line(axes, self._summary.late_p99_ms, "p99", VIOLET)
        self._time_axes(axes, "lateness (ms)", self._limits.tick_late_ms)

    def save_lag(self, axes: Axes) -> None:
        self._line(axes, self._summary.save_lag_ms, "longest", TEAL, peaks=True)
        self._time_axes(axes, "save lag (ms)", self._limits.save_lag_ms)
