"""The report's plots, as SVG. Labels stay text, so the browser's fonts draw every script."""

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from driftlands.content.definitions import Home
from driftlands.content.settings import PlaytestThresholds
from driftlands.content.terrain import WATER
from driftlands.playtest.summary import GAINS, USES, Player, Series, Spots, Summary
from driftlands.playtest.tables import printable

TEAL, AMBER, VIOLET, RED, GREY = "#0f8b8d", "#e09f3e", "#7b5ea7", "#c8402f", "#8593a0"
_PLAYER_COLOURS = (TEAL, AMBER, VIOLET, "#2f6fd0", "#d4679f", "#5d9b3a", "#8a5a3c", "#33414e")
_FLOW_COLOURS = (TEAL, "#2f6fd0", "#8fcfc9", AMBER, GREY, RED)
_MAX_BARS = 14
_MAX_LABEL_CHARS = 30
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "driftlands",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8edf0",
    "legend.frameon": False,
    "lines.linewidth": 1.3,
}


class Plot(NamedTuple):
    """`svg` is None if there was nothing to draw."""

    title: str
    caption: str
    svg: bytes | None


def draw_plots(summary: Summary, limits: PlaytestThresholds) -> dict[str, list[Plot]]:
    """Every plot, under its section's heading."""
    p = _Plotter(summary, limits)
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        return {
            "Network": [
                _plot("RTT over time", "A spike that all share is the host's link.", p.rtt),
                _plot("RTT by player", "Median, middle half, and p5 to p95.", p.rtt_spread),
                _plot("Warps", "Running count of remote bodies that jumped on screen.", p.warps),
                _plot("Refusals", "What the host turned away, by rule and kind.", p.refusals),
            ],
            "Host": [
                _plot("Tick budget", "The work in a tick.", p.work),
                _plot("Tick lateness", "How long after its deadline a tick began.", p.lateness),
                _plot("Save lag", "The longest that a change waited for the disk.", p.save_lag),
                _plot("The tide", "Dockings, and players still ashore at the close.", p.lands),
            ],
            "Resources": [
                _plot("Resource flow", "Gained to the right, used up to the left.", p.flow),
                _plot("Items over time", "A widening gap is a stockpile.", p.stockpile),
            ],
            "Combat": [
                _plot("Damage by source", "What players dealt, and what they took.", p.damage),
                _plot(
                    "Where players went down",
                    "Larger marks mean more. Numbers are sockets.",
                    p.downs,
                ),
            ],
        }


def _plot(title: str, caption: str, draw: Callable[[Axes], None]) -> Plot:
    figure = Figure(figsize=(6.4, 3.5), layout="constrained")
    axes = figure.add_subplot()
    draw(axes)
    if not axes.has_data():
        return Plot(title, caption, None)
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        figure.legend(handles, labels, loc="outside upper left", ncols=5, columnspacing=1.2)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return Plot(title, caption, svg.getvalue())


def _label(name: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in printable(name))
    shown = shown if len(shown) <= _MAX_LABEL_CHARS else f"{shown[: _MAX_LABEL_CHARS - 1]}…"
    return f"\u200b{shown}" if shown.startswith("_") else shown  # or a legend would drop it


class _Plotter:
    def __init__(self, summary: Summary, limits: PlaytestThresholds) -> None:
        self._summary = summary
        self._limits = limits
        self._unit, self._unit_s = ("minutes", 60) if summary.duration_s > 300 else ("seconds", 1)
        players = summary.roster()
        if len(players) > len(_PLAYER_COLOURS):
            players.sort(key=lambda player: -(player.rtt_ms.percentile(95) or 0))
        self._players: list[tuple[Player, str]] = list(zip(players, _PLAYER_COLOURS, strict=False))

    def rtt(self, axes: Axes) -> None:
        for player, colour in self._players:
            self._line(axes, player.rtt_ms, _label(player.name), colour)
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
            _name_rows(axes, [player.name for player, _ in measured], "RTT (ms)")
            axes.set_xlim(0, axes.get_xlim()[1] * 1.05)

    def warps(self, axes: Axes) -> None:
        for player, colour in self._players:
            self._running_total(axes, player.warps, _label(player.name), colour)
        self._time_axes(axes, "warps")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))

    def refusals(self, axes: Axes) -> None:
        actions = ("rejected", "dropped", "ignored", "snapped", "closed")
        stacks = {action: self._summary.refusals.of(action) for action in actions}
        _bars(axes, stacks, (AMBER, VIOLET, GREY, TEAL, RED), "inputs")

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

    def lands(self, axes: Axes) -> None:
        lands = self._summary.lands
        stacks = {"dockings": lands.of("dock"), "players swept home": lands.of("deposit")}
        _bars(axes, stacks, (AMBER, VIOLET), "times")

    def flow(self, axes: Axes) -> None:
        stacks = {kind: self._summary.items.of(kind) for kind in (*GAINS, *USES)}
        _bars(axes, stacks, _FLOW_COLOURS, "items", leftward=USES)

    def stockpile(self, axes: Axes) -> None:
        self._running_total(axes, self._summary.gained, "gained", TEAL)
        self._running_total(axes, self._summary.used, "used up", AMBER)
        self._time_axes(axes, "items")

    def damage(self, axes: Axes) -> None:
        damage = self._summary.damage
        _bars(axes, {"dealt": damage.of("hit"), "taken": damage.of("hurt")}, (TEAL, RED), "HP")

    def downs(self, axes: Axes) -> None:
        _scatter(axes, self._summary.fights, "fighting", 30, color="#c5ced6", linewidths=0)
        _scatter(axes, self._summary.downs, "downed", 110, color=AMBER, edgecolors="white")
        _scatter(axes, self._summary.deaths, "died", 50, color=RED, marker="x")
        if self._summary.home and axes.has_data():
            _draw_home(axes, self._summary.home)
        if not self._summary.downs.cells:
            axes.set_title("Nobody went down", loc="right", color=TEAL, fontsize=9)
        axes.set(xlabel="x (units)", ylabel="y (units)")
        axes.set_aspect("equal", adjustable="datalim")
        axes.margins(0.12)
        axes.invert_yaxis()

    def _line(self, axes: Axes, series: Series, label: str, hue: str, peaks: bool = False) -> None:
        """Each bin's mean or peak, with a gap where there were no samples for a while."""
        points: list[tuple[float, float]] = []
        for index, each in sorted(series.bins.items()):
            at = (index + 0.5) * series.bin_s / self._unit_s
            if points and at - points[-1][0] > 3.5 * series.bin_s / self._unit_s:
                points.append((at, math.nan))
            points.append((at, each.peak if peaks else each.total / each.count))
        if points:
            marker = "." if len(points) < 20 else ""
            axes.plot(*zip(*points, strict=True), label=label, color=hue, marker=marker)

    def _running_total(self, axes: Axes, series: Series, label: str, colour: str) -> None:
        if bins := sorted(series.bins.items()):
            times_s = [0, *(index * series.bin_s for index, _ in bins), self._summary.duration_s]
            totals = [0, *accumulate(each.total for _, each in bins), series.whole.total]
            times = [at_s / self._unit_s for at_s in times_s]
            axes.step(times, totals, where="post", label=label, color=colour, clip_on=False)

    def _time_axes(self, axes: Axes, quantity: str, limit: float | None = None) -> None:
        if not axes.has_data():
            return
        top = max(axes.dataLim.ymax, limit or 0, 1) * 1.08
        if limit is not None:
            axes.axhline(limit, color=RED, linestyle="--", label="limit")
        for start_s in self._summary.run_starts_s:
            axes.axvline(start_s / self._unit_s, color=GREY, linestyle=":")
        end = max(self._summary.duration_s, 1) / self._unit_s
        axes.set(xlabel=self._unit, ylabel=quantity, xlim=(0, end), ylim=(0, top))


def _bars(
    axes: Axes,
    stacks: dict[str, Counter[str]],
    colours: tuple[str, ...],
    quantity: str,
    leftward: tuple[str, ...] = (),
) -> None:
    """One row for each of the largest names, stacked by kind."""
    totals: Counter[str] = sum(stacks.values(), Counter())
    names = [name for name, _ in totals.most_common(_MAX_BARS)]
    ends: Counter[tuple[int, str]] = Counter()
    for (kind, amounts), colour in zip(stacks.items(), colours, strict=True):
        sign = -1 if kind in leftward else 1
        widths = [sign * amounts[name] for name in names]
        if any(widths):
            starts = [sign * ends[sign, name] for name in names]
            axes.barh(range(len(names)), widths, 0.62, starts, label=kind, color=colour)
            ends.update({(sign, name): amounts[name] for name in names})
    left_out = f" (the largest {len(names)} of {len(totals)})" if len(totals) > len(names) else ""
    _name_rows(axes, names, quantity + left_out)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=7, integer=True))
    axes.xaxis.set_major_formatter(lambda value, _position: f"{abs(value):,.0f}")


def _name_rows(axes: Axes, names: list[str], quantity: str) -> None:
    axes.set_yticks(range(len(names)), [_label(name) for name in names])
    axes.set(xlabel=quantity, ylim=(max(len(names), 4) - 0.4, -0.6))
    axes.grid(axis="y", visible=False)


def _draw_home(axes: Axes, home: Home) -> None:
    """The island, and each socket's causeway with its number, for bearings."""
    left, top = home.origin
    for y, row in enumerate(home.terrain, top):
        spans = [(left + run.start(), len(run[0])) for run in re.finditer(f"[^{WATER}]+", row)]
        axes.broken_barh(spans, (y, 1), color="#ecdfbe", zorder=0.8)
    axes.text(*home.respawn, "home", ha="center", va="center", color="#7a6a45")
    for number, socket in enumerate(home.sockets):
        axes.plot(*zip(socket.position, socket.landing, strict=True), color="#cdb98a", zorder=0.8)
        axes.text(*socket.landing, str(number), ha="center", va="center", color="#7a6a45")


def _scatter(axes: Axes, spots: Spots, label: str, largest_area: float, **style: Any) -> None:
    if spots.cells:
        most = max(spots.cells.values())
        xs, ys = ([(cell[i] + 0.5) * spots.cell_units for cell in spots.cells] for i in (0, 1))
        areas = [largest_area * (0.3 + 0.7 * count / most) for count in spots.cells.values()]
        axes.scatter(xs, ys, areas, label=f"{label} ({spots.cells.total():,})", **style)
