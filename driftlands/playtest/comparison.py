"""Two playtests on one page: what differed in config, and then each measure side by side."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from driftlands.playtest import page
from driftlands.playtest.csv_reader import Playtest
from driftlands.playtest.inference import FEWEST_PAIRS, Estimate, changes, estimates, measures_in
from driftlands.playtest.measures import FAMILIES, family_of

_ABSENT = object()


def render(a: Playtest, b: Playtest) -> tuple[str, bytes]:
    """The finding in a sentence, and the page."""
    before, after = ([each.figures() for _, each in sorted(p.worlds.items())] for p in (a, b))
    is_paired = a.worlds.keys() == b.worlds.keys() and len(before) >= FEWEST_PAIRS
    changed = {change.measure for change in changes(before, after)} if is_paired else set()
    names = measures_in(before, after)
    sides = estimates(before, names), estimates(after, names)
    finding = (
        f"{len(changed) or 'None'} of {len(names)} measures changed beyond noise"
        if is_paired
        else f"{len(names)} measures, side by side"
    )
    noise = (
        "Any difference here may be chance. To tell, compare two `driftlands balance --out` "
        f"folders of the same {FEWEST_PAIRS} or more seeds."
    )
    families = "".join(
        _family(FAMILIES[family].title, list(members), sides, changed)
        for family, members in groupby(names, family_of)
    )
    body = f"""<div class="checks lead">{_side("A", a)}{_side("B", b)}</div>
{page.caveats([] if is_paired else [noise])}
<h2>What differed in config</h2>{_config(a, b)}
<h2>Measures</h2><div class=plots>{families}</div>
<footer>Each figure is the median over a folder's worlds, with its 95% interval if it has several.
Hours and minutes count only the time when somebody was playing.</footer>"""
    return finding, page.document("Driftlands playtests compared", finding, "", body)


def config_differences(a: Any, b: Any, key: str = "") -> Iterator[tuple[str, str, str]]:
    """Each key that differs, with both its values as JSON."""
    if isinstance(a, dict) and isinstance(b, dict):
        for name in sorted(a | b):
            inner = f"{key}.{name}" if key else name
            yield from config_differences(a.get(name, _ABSENT), b.get(name, _ABSENT), inner)
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b, strict=True)):
            yield from config_differences(pair[0], pair[1], f"{key}[{index}]")
    elif a != b:
        yield key, _shown(a), _shown(b)


def _shown(value: object) -> str:
    return "(absent)" if value is _ABSENT else msgspec.json.encode(value).decode()


def _side(letter: str, playtest: Playtest) -> str:
    minutes = sum(world.played_s for world in playtest.worlds.values()) / 60
    return (
        f"<section class={letter}><h2>{letter}: {page.text(playtest.path)}</h2>"
        f"<p><b>{page.number(minutes)}</b> minutes of play · "
        f"worlds: {len(playtest.worlds)}</section>"
    )


def _config(a: Playtest, b: Playtest) -> str:
    if a.config is None or b.config is None:
        return "<p>It is not known, since a log began in mid-run.</p>"
    rows = list(config_differences(a.config, b.config))
    return page.table(("Key", "A", "B"), rows, "words") if rows else "<p>Nothing.</p>"


def _family(
    title: str, names: list[str], sides: tuple[dict[str, Estimate], ...], changed: set[str]
) -> str:
    medians = [side[name].median for side in sides for name in names if name in side]
    longest = max(filter(math.isfinite, medians), default=0) or 1
    rows = "".join(
        f"<tr{' class=changed' * (name in changed)}>"
        f"<td>{page.text(name.partition('.')[2] or 'all')}"
        f"{' <mark>changed</mark>' * (name in changed)}"
        f"{''.join(_cell(side.get(name), longest) for side in sides)}"
        for name in names
    )
    return f"<figure><h3>{title}</h3><table class=sides><tr><th><th>A<th>B{rows}</table></figure>"


def _cell(estimate: Estimate | None, longest: float) -> str:
    if estimate is None:
        return "<td>no data"
    length = estimate.median / longest if math.isfinite(estimate.median) else 0
    interval = f" <small>{page.number(estimate.low)} to {page.number(estimate.high)}</small>"
    shown = page.number(estimate.median) + interval * (estimate.worlds > 1)
    return f'<td style="--length:{length:.1%}">{shown}'
