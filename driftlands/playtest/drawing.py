"""What the report's plots are drawn with. Labels stay text, so the browser's fonts draw them."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, cycle
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from driftlands.playtest.series import Series
from driftlands.playtest.summary import Summary
from driftlands.playtest.tables import printable

TEAL, AMBER, VIOLET, RED, GREY = "#0f8b8d", "#e09f3e", "#7b5ea7", "#c8402f", "#8593a0"
COLOURS = (TEAL, AMBER, VIOLET, "#2f6fd0", "#d4679f", "#5d9b3a", "#8a5a3c", "#33414e")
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
    is_wide: bool


def plot(title: str, caption: str, draw: Callable[[Axes], None], *, is_wide: bool = False) -> Plot:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        figure = Figure(figsize=(13.4 if is_wide else 6.4, 3.5), layout="constrained")
        axes = figure.add_subplot()
        draw(axes)
        if not axes.has_data():
            return Plot(title, caption, None, is_wide)
        handles, labels = axes.get_legend_handles_labels()
        if handles:
            figure.legend(handles, labels, loc="outside upper left", ncols=5, columnspacing=1.2)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
        return Plot(title, caption, svg.getvalue(), is_wide)


def label_of(name: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in printable(name))
    shown = shown if len(shown) <= _MAX_LABEL_CHARS else f"{shown[: _MAX_LABEL_CHARS - 1]}…"
    return f"\u200b{shown}" if shown.startswith("_") else shown  # or a legend would drop it


class TimePlotter:
    """Draws along a summary's time axis."""

    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self._unit, self._unit_s = ("minutes", 60) if summary.duration_s > 300 else ("seconds", 1)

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


def bars(
    axes: Axes,
    stacks: dict[str, Counter[str]],
    colours: Iterable[str],
    quantity: str,
    leftward: tuple[str, ...] = (),
) -> None:
    """One row for each of the largest names, stacked by kind."""
    totals: Counter[str] = Counter()
    for amounts in stacks.values():
        totals.update(amounts)
    names = [name for name, _ in totals.most_common(_MAX_BARS)]
    ends: Counter[tuple[int, str]] = Counter()
    for (kind, amounts), colour in zip(stacks.items(), cycle(colours), strict=False):
        sign = -1 if kind in leftward else 1
        widths = [sign * amounts[name] for name in names]
        if any(widths):
            starts = [sign * ends[sign, name] for name in names]
            axes.barh(range(len(names)), widths, 0.62, starts, label=label_of(kind), color=colour)
            ends.update({(sign, name): amounts[name] for name in names})
    left_out = f" (the largest {len(names)} of {len(totals)})" if len(totals) > len(names) else ""
    name_rows(axes, names, quantity + left_out)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=7, integer=True))
    axes.xaxis.set_major_formatter(lambda value, _position: f"{abs(value):,.0f}")


def name_rows(axes: Axes, names: list[str], quantity: str) -> None:
    axes.set_yticks(range(len(names)), [label_of(name) for name in names])
    axes.set(xlabel=quantity, ylim=(max(len(names), 4) - 0.4, -0.6))
    axes.grid(axis="y", visible=False)
