"""The report's plots of the game."""

import re
from collections import defaultdict
from typing import Any

from matplotlib.axes import Axes

from driftlands.content.definitions import Home
from driftlands.content.terrain import WATER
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
from driftlands.playtest.series import Spots
from driftlands.playtest.story import GAINS, USES, Moment
from driftlands.playtest.summary import Summary

_FLOW_COLOURS = (TEAL, "#7a9a2e", "#2f6fd0", "#8fcfc9", VIOLET, AMBER, GREY, RED)
_MAX_LANES = 16


def game_plots(summary: Summary) -> dict[str, list[Plot]]:
    """Under their sections' headings."""
    p = _Plotter(summary)
    return {
        "The evening": [
            plot("Timeline", "Who was there, and which lands were in.", p.timeline, is_wide=True),
            plot("Progression", "A long flat stretch is a wait.", p.progression, is_wide=True),
        ],
        "Materials": [
            plot("Where they came from", "Items harvested or looted, by land.", p.sources),
            plot("Where they went", "What they were spent on, and what was lost.", p.sinks),
            plot("Resource flow", "Gained to the right, used up to the left.", p.flow),
            plot("Items over time", "A widening gap is a stockpile.", p.stockpile),
            plot("Spoils", "What became of what enemies left.", p.spoils),
        ],
        "Fighting": [
            plot("Downs by cause", "The blow that did it, by land.", p.downs_by_cause),
            plot("Where players went down", "Larger marks mean more. Numbers are sockets.", p.map),
            plot("Spark use", "An empty row is a Spark that nobody fired.", p.sparks),
            plot("Damage by source", "What players dealt, and what they took.", p.damage),
            plot("The tide", "Dockings, and players still ashore at the close.", p.lands),
        ],
    }


class _Plotter(TimePlotter):
    def __init__(self, summary: Summary) -> None:
        super().__init__(summary)
        self._story = summary.story

    def timeline(self, axes: Axes) -> None:
        moments, players = self._story.moments, self._summary.players
        stays = _spans(moments, "join", "leave", self._summary.duration_s)
        lanes = [(who, TEAL, spans) for who, spans in stays.items() if who in players]
        visits = _spans(moments, "dock", "close", self._summary.duration_s)
        lanes = [*lanes, *((land, "#cdb98a", spans) for land, spans in visits.items())][:_MAX_LANES]
        for row, (_, colour, spans) in enumerate(lanes):
            lengths = [(a / self._unit_s, (b - a) / self._unit_s) for a, b in spans]
            axes.broken_barh(lengths, (row - 0.2, 0.4), color=colour)
        rows = {who: row for row, (who, _, _) in enumerate(lanes)}
        for kind, label, colour, shape in (
            ("down", "downed", AMBER, "o"),
            ("death", "died", RED, "X"),
        ):
            if falls := [each for each in moments if each.kind == kind and each.who in rows]:
                xs, ys = [f.at_s / self._unit_s for f in falls], [rows[f.who] for f in falls]
                axes.scatter(xs, ys, 90, colour, marker=shape, label=label, edgecolors="white")
        self._time_axes(axes, "")
        name_rows(axes, [players[who].name if who in players else who for who in rows], self._unit)

    def progression(self, axes: Axes) -> None:
        deeds = {"craft": "crafts", "build": "structures built", "kill": "kills"}
        for (kind, label), colour in zip(deeds.items(), (TEAL, VIOLET, RED), strict=True):
            self._running_total(axes, self._story.progress[kind], label, colour)
        self._time_axes(axes, "so far")
        for number, (name, at_s) in enumerate(self._story.milestones_at_s.items()):
            x, height = at_s / self._unit_s, 0.97 - 0.07 * (number % 8)
            axes.axvline(x, ymax=height, color=AMBER, linewidth=0.8, zorder=1)
            words = f" {label_of(name.replace('_', ' '))}"
            axes.text(x, height, words, va="top", transform=axes.get_xaxis_transform())

    def sources(self, axes: Axes) -> None:
        bars(axes, self._story.sources.by_kind(), COLOURS, "items")

    def sinks(self, axes: Axes) -> None:
        bars(axes, self._story.sinks.by_kind(), COLOURS, "items")

    def flow(self, axes: Axes) -> None:
        stacks = {kind: self._story.items.of(kind) for kind in (*GAINS, *USES)}
        bars(axes, stacks, _FLOW_COLOURS, "items", leftward=USES)

    def stockpile(self, axes: Axes) -> None:
        self._running_total(axes, self._story.gained, "gained", TEAL)
        self._running_total(axes, self._story.used, "used up", AMBER)
        self._time_axes(axes, "items")

    def spoils(self, axes: Axes) -> None:
        fates = {"collected": "loot", "healed with": "heal", "left to fade": "fade"}
        stacks = {fate: self._story.items.of(kind) for fate, kind in fates.items()}
        bars(axes, stacks, (TEAL, VIOLET, GREY), "items")

    def downs_by_cause(self, axes: Axes) -> None:
        bars(axes, self._story.downs_by_land.by_kind(), COLOURS, "downs")

    def sparks(self, axes: Axes) -> None:
        measures = self._story.measures
        fired = measures.totals.of("spark_uses")
        fired.update(dict.fromkeys(measures.catalogue.sparks, 0))
        bars(axes, {"fired": fired}, (VIOLET,), "times")

    def damage(self, axes: Axes) -> None:
        totals = self._story.measures.totals
        stacks = {"dealt": totals.of("damage_dealt"), "taken": totals.of("damage_taken")}
        bars(axes, stacks, (TEAL, RED), "HP")

    def lands(self, axes: Axes) -> None:
        lands = self._story.lands
        stacks = {"dockings": lands.of("dock"), "players swept home": lands.of("deposit")}
        bars(axes, stacks, (AMBER, VIOLET), "times")

    def map(self, axes: Axes) -> None:
        _scatter(axes, self._story.fights, "fighting", 30, color="#c5ced6", linewidths=0)
        _scatter(axes, self._story.downs, "downed", 110, color=AMBER, edgecolors="white")
        _scatter(axes, self._story.deaths, "died", 50, color=RED, marker="x")
        if self._summary.home and axes.has_data():
            _draw_home(axes, self._summary.home)
        if not self._story.downs.cells:
            axes.set_title("Nobody went down", loc="right", color=TEAL, fontsize=9)
        axes.set(xlabel="x (units)", ylabel="y (units)")
        axes.set_aspect("equal", adjustable="datalim")
        axes.margins(0.12)
        axes.invert_yaxis()


def _spans(
    moments: list[Moment], opens: str, closes: str, end_s: float
) -> dict[str, list[tuple[float, float]]]:
    """From each opening to its close. A new run closes them all, and so does the log's end."""
    spans, since_s = defaultdict(list), dict[str, float]()
    for at_s, kind, who in [*moments, Moment(end_s, "start", "")]:
        if kind == opens:
            since_s.setdefault(who, at_s)
        for each in list(since_s):
            if kind == "start" or (kind, who) == (closes, each):
                spans[each].append((since_s.pop(each), at_s))
    return spans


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
