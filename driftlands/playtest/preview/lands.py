"""Each land over several seeds, with what is on it and how far that is to walk."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, product
from statistics import median
from typing import NamedTuple

from driftlands.content.definitions import Palette
from driftlands.content.grid import Spot
from driftlands.content.layout import Layout, layout
from driftlands.content.model import Content
from driftlands.content.terrain import GROUND, ROCK, SHORE, WALKABLE, dry_cells
from driftlands.playtest.page import number, text

RING_CELLS = 10
_SITES = {"lair": ("Lair", "#ff4040", 3.0), "shrine": ("Shrine", "#b46bff", 1.2)}
_HEADINGS = ("", "Count", "Gives", "Nearest", "Median", "Furthest")


class Sample(NamedTuple):
    layout: Layout
    walk: dict[Spot, float]


def walking_distances(land: Layout) -> dict[Spot, float]:
    """Cells from the landing to each walkable cell, by straight and diagonal steps."""
    free = {cell for cell, letter in dry_cells(0, 0, land.terrain) if letter in WALKABLE}
    walk: dict[Spot, float] = {}
    frontier = [(0.0, _landing(land))]
    while frontier:
        distance, (x, y) = heapq.heappop(frontier)
        if (x, y) not in walk:
            walk[x, y] = distance
            for dx, dy in product((-1, 0, 1), repeat=2):
                step = x + dx, y + dy
                if step not in walk and {step, (x + dx, y), (x, y + dy)} <= free:
                    heapq.heappush(frontier, (distance + math.hypot(dx, dy), step))
    return walk


def lands_section(content: Content, seeds: int) -> str:
    frame = content.frames[content.player.default_frame]
    return f"""<h2 id=lands>Lands</h2>
<p>Each is drawn from {seeds} of its seeds, with its landing on the left. Dots are nodes, and
diamonds enemies and hazards. The large ring is the lair, and the small one the shrine.
The ground changes shade with each {RING_CELLS} cells of the walk from the
landing. The numbers mark its two ends. A walk's seconds are those of the
{text(frame.title)}, with no dash.</p>
{"".join(_land(content, name, seeds, frame.speed) for name in content.lands)}"""


def _land(content: Content, name: str, seeds: int, speed: float) -> str:
    land = content.lands[name]
    layouts = [layout(content, name, seed) for seed in range(seeds)]
    samples = [Sample(each, walking_distances(each)) for each in layouts]
    pool = "" if name in content.tide.pool else " It is not in the pool, so it never docks."
    return f"""<section class=land><h3>{text(land.title)} ({name})</h3>
<p>{text(land.description)} Shape: {land.shape}, {land.length} by {land.width}.{pool}</p>
<div class=maps>{"".join(_map(content, land.palette, each) for each in samples)}</div>
<div class=table><table><tr>{"".join(f"<th>{each}" for each in _HEADINGS)}
{"".join(_rows(content, name, samples, speed))}</table></div></section>"""


def _rows(content: Content, name: str, samples: list[Sample], speed: float) -> Iterator[str]:
    def row(marker: str, title: str, count: int, gives: str, walks: list[float]) -> str:
        spread = (min(walks), median(walks), max(walks)) if walks else ()
        far = [
            f"{w:.0f} cells" + (f", {number(round(w / speed, 1))} s" if speed else "")
            for w in spread
        ]
        key = f'<svg class=key viewBox="-0.6 -0.6 2.2 2.2">{marker}</svg>'
        return f"<tr><td>{key}{text(title)}" + "".join(
            f"<td>{text(x)}" for x in (count, gives, *far)
        )

    for kind, count in content.lands[name].nodes.items():
        node = content.nodes[kind]
        gives = f"{count * node.swings * node.amount} {content.items[node.item].title}"
        walks = [s.walk[spot] for s in samples for each, spot in s.layout.nodes if each == kind]
        yield row(_dot(node.colour, (0, 0)), node.title, count, gives, walks)
    land = content.lands[name]
    spawned = Counter(land.enemies) + Counter(land.roamers) + Counter(land.hazards)
    for kind, count in spawned.items():
        enemy = content.enemies[kind]
        walks = [
            s.walk[spot] for s in samples for each, spot in s.layout.all_spawns if each == kind
        ]
        gives = "a hazard" if kind in land.hazards else f"a fight, {enemy.hp} HP"
        yield row(_diamond(enemy.colour, (0, 0), 1), enemy.title, count, gives, walks)
    for site, (title, colour, _) in _SITES.items():
        walks = [s.walk[spot] for s in samples if (spot := getattr(s.layout, site))]
        yield row(_ring(colour, (0, 0), 0.9), title, 1, "", walks)


def _map(content: Content, palette: Palette, sample: Sample) -> str:
    land, walk = sample
    cells = dict(dry_cells(0, 0, land.terrain))
    parts = [
        _filled([cell for cell in cells if cells[cell] == letter], colour)
        for letter, colour in (
            (GROUND, palette.ground),
            (SHORE, palette.shore),
            (ROCK, palette.rock),
        )
    ]
    parts.append(_filled([cell for cell in cells if walk.get(cell, 0) // RING_CELLS % 2], "#0003"))

    def labelled(marker: str, title: str, spot: Spot) -> str:
        return f"<g><title>{text(title)}, {walk[spot]:.0f} cells</title>{marker}</g>"

    for kind, spot in land.nodes:
        node = content.nodes[kind]
        parts.append(labelled(_dot(node.colour, spot), node.title, spot))
    for kind, spot in land.all_spawns:
        enemy = content.enemies[kind]
        parts.append(labelled(_diamond(enemy.colour, spot, 0.7 + enemy.radius), enemy.title, spot))
    for site, (title, colour, radius) in _SITES.items():
        if at := getattr(land, site):
            parts.append(labelled(_ring(colour, at, radius), title, at))
    furthest = max(walk, key=walk.__getitem__)
    for x, y in (_landing(land), furthest):
        parts.append(f'<text x="{x + 0.5}" y="{y + 1.2}">{walk[x, y]:.0f}</text>')
    box = f"-2 -1 {len(land.terrain[0]) + 4} {len(land.terrain) + 2}"
    return f'<svg viewBox="{box}" role=img>{"".join(parts)}</svg>'


def _landing(land: Layout) -> Spot:
    return 0, len(land.terrain) // 2


def _filled(cells: list[Spot], colour: str) -> str:
    """`cells` are in reading order, so that each run of them can be one rectangle."""
    runs = groupby(enumerate(cells), lambda each: (each[1][0] - each[0], each[1][1]))
    path = ""
    for _, run in runs:
        (_, (x, y)), *rest = run
        path += f"M{x} {y}h{len(rest) + 1}v1H{x}z"
    return f'<path d="{path}" fill="{colour}" shape-rendering=crispEdges />'


def _dot(colour: str, spot: Spot) -> str:
    place = f'cx="{spot[0] + 0.5}" cy="{spot[1] + 0.5}"'
    return f'<circle {place} r="0.65" fill="{colour}" stroke="#10202a" stroke-width="0.18" />'


def _ring(colour: str, spot: Spot, radius: float) -> str:
    place = f'cx="{spot[0] + 0.5}" cy="{spot[1] + 0.5}" r="{radius}"'
    return f'<circle {place} fill="#fff4" stroke="{colour}" stroke-width="0.35" />'


def _diamond(colour: str, spot: Spot, size: float) -> str:
    s = round(size, 2)
    path = f"M{spot[0] + 0.5} {spot[1] + 0.5}m0 -{s}l{s} {s}l-{s} {s}l-{s} -{s}z"
    return f'<path d="{path}" fill="{colour}" stroke="#ff4040" stroke-width="0.25" />'
