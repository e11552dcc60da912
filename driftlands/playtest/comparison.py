"""Two playtests on one page: what differed in config, and then each measure side by side."""

import math
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec

from driftlands.content import overlays
from driftlands.content.problems import dotted
from driftlands.playtest import page
from driftlands.playtest.csv_reader import Playtest
from driftlands.playtest.inference import (
    FEWEST_FOR_AN_INTERVAL,
    Estimate,
    changes,
    estimates,
    fewest_pairs,
    measures_in,
)
from driftlands.playtest.measures import FAMILIES, family_of
from driftlands.playtest.runs import SEVERAL_CONFIGS

FEW_FIGURES = f'"Of N" marks the plain range of fewer than {FEWEST_FOR_AN_INTERVAL} figures.'
_ABSENT = object()


def render(a: Playtest, b: Playtest) -> tuple[str, bytes]:
    """The finding in a sentence, and the page."""
    before, after = ([each.figures() for _, each in sorted(p.worlds.items())] for p in (a, b))
    names = measures_in(before, after)
    needed = fewest_pairs(len(names))
    is_paired = a.worlds.keys() == b.worlds.keys() and len(before) >= needed
    changed = {change.measure for change in changes(before, after)} if is_paired else set()
    sides = estimates(before, names), estimates(after, names)
    finding = (
        f"{len(changed) or 'None'} of {len(names)} measures changed beyond noise"
        if is_paired
        else f"{len(names)} measures, side by side"
    )
    noise = (
        "Any difference here may be chance. To tell, compare two `driftlands balance --out` "
        f"folders of the same {needed} or more seeds."
    )
    families = "".join(
        _family(FAMILIES[family].title, list(members), sides, changed)
        for family, members in groupby(names, family_of)
    )
    body = f"""<div class="checks lead">{_side("A", a)}{_side("B", b)}</div>
{page.caveats([*[noise] * (not is_paired), *_caveats("A", a), *_caveats("B", b)])}
<h2>What differed in config</h2>{_config(a, b)}
<h2>Measures</h2><div class=plots>{families}</div>
<footer>Each figure is the median over a folder's worlds, with its 95% interval. {FEW_FIGURES}
Hours and minutes count only the time when somebody was playing.</footer>"""
    return finding, page.document("Driftlands playtests compared", finding, "", body)


def config_differences(a: Any, b: Any) -> Iterator[tuple[str, str, str]]:
    """Each key that differs, with both its values as JSON."""
    for path, old, new in sorted(overlays.changes(a, b, _ABSENT), key=itemgetter(0)):
        yield dotted(path), _shown(old), _shown(new)


def spread(side: dict[str, Estimate], name: str) -> str:
    """A measure's interval in words, or nothing if only one world was played."""
    estimate = side[name]
    if estimate.worlds == 1:
        return "of 1" * any(each.worlds > 1 for each in side.values())
    few = f", of {estimate.worlds}" * (estimate.worlds < FEWEST_FOR_AN_INTERVAL)
    return f"{page.number(estimate.low)} to {page.number(estimate.high)}{few}"


def _caveats(letter: str, playtest: Playtest) -> list[str]:
    found = {caveat for world in playtest.worlds.values() for caveat in world.caveats()}
    if playtest.has_several_configs:
        found.add(SEVERAL_CONFIGS)
    return [f"{letter}: {caveat}" for caveat in sorted(found)]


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
        f"{''.join(_cell(side, name, longest) for side in sides)}"
        for name in names
    )
    return f"<figure><h3>{title}</h3><table class=sides><tr><th><th>A<th>B{rows}</table></figure>"


def _cell(side: dict[str, Estimate], name: str, longest: float) -> str:
    if (estimate := side.get(name)) is None:
        return "<td>no data"
    length = estimate.median / longest if math.isfinite(estimate.median) else 0
    interval = spread(side, name)
    shown = page.number(estimate.median) + (interval and f" <small>({interval})</small>")
    return f'<td style="--length:{length:.1%}">{shown}'
