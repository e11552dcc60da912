"""What `driftlands balance` prints for a person."""

import click

from driftlands.balance.batch import Side
from driftlands.balance.findings import Findings
from driftlands.balance.pairs import Pairs
from driftlands.balance.plan import Plan
from driftlands.cli.terminal import say
from driftlands.playtest.comparison import FEW_FIGURES, config_differences, spread
from driftlands.playtest.inference import Change, Estimate
from driftlands.playtest.measures import FAMILIES, Figures, family_of
from driftlands.playtest.page import number

_MAX_DIFFERENCES = 12
_COLUMNS = 96


def describe(found: Findings, plan: Plan, sides: list[Side]) -> None:
    columns = ": before, and after" if found.against else ""
    if plan.seeds == 1:
        say(f"The figures of one seed{columns}.")
    else:
        say(f"Medians of {plan.seeds} seeds, with 95% intervals{columns}.")
        say(FEW_FIGURES)
    _measures(found)
    if not plan.fight:
        _unused(found)
    if found.changes is not None:
        _differences(*sides)
        _changes(found.changes, len(found.names))


def voyage_line(seed: str, figures: Figures) -> str:
    lenses = [f"{each:g}" for name, each in figures.items() if name.startswith("evening_of.lens_")]
    victory = figures.get("evening_of.victory")
    return (
        f"{seed}: {f'victory on evening {victory:g}' if victory else 'no victory'}; "
        f"{'lenses on ' + ', '.join(lenses) if lenses else 'no lens'}; "
        f"{figures['eventful_evenings']:.0%} of evenings eventful; "
        f"{figures.get('time_on.harvesting', 0):.0%} of time harvesting"
    )


def describe_pairs(found: Pairs) -> None:
    names = [" + ".join(filter(None, (pair.spark, pair.mutation))) for pair in found.pairs]
    width = max(len("best over median"), *map(len, names))
    say(f"{'Damage a minute':{width}}    one large  three small         mean")
    for name, pair in zip(names, found.pairs, strict=True):
        say(f"{name:{width}}{pair.one_large:13.0f}{pair.three_small:13.0f}{pair.mean:13.0f}")
    ratios = "".join(f"{ratio:13.2f}" for ratio in found.best_over_median.values())
    say(f"{'best over median':{width}}{ratios}")


def _measures(found: Findings) -> None:
    sides = [found, *filter(None, [found.against])]
    changed = {change.measure for change in found.changes or ()}
    rows = {
        name: [
            name.partition(".")[2] or "all",
            *(_estimate(side.measures, name) for side in sides),
            "changed" * (name in changed),
        ]
        for name in found.names
    }
    widths = [max(map(len, column)) for column in zip(*rows.values(), strict=True)]
    for family, (title, _) in FAMILIES.items():
        if members := [row for name, row in rows.items() if family_of(name) == family]:
            say("")
            say(title)
            for row in members:
                say("  " + "   ".join(map(str.ljust, row, widths)).rstrip())


def _estimate(side: dict[str, Estimate], name: str) -> str:
    if name not in side:
        return "no data"
    interval = spread(side, name)
    return number(side[name].median) + (interval and f" ({interval})")


def _unused(found: Findings) -> None:
    say("")
    say("Never used, in any seed" + (" of --against" if found.against else ""))
    for file, names in (found.against or found).never_used.items():
        listed = f"{file}: {', '.join(names) or 'none'}"
        for line in click.wrap_text(listed, _COLUMNS, "  ", "    ").split("\n"):
            say(line)


def _differences(before: Side, after: Side) -> None:
    """They show an edit that was never saved, and all of --config that --against left out."""
    differences = list(config_differences(before.config, after.config))
    say("")
    say("What differed in config" if differences else "The two configs are the same.")
    for key, old, new in differences[:_MAX_DIFFERENCES]:
        say(f"  {key}: {old:.{_COLUMNS}} to {new:.{_COLUMNS}}")
    if rest := differences[_MAX_DIFFERENCES:]:
        say(f"  and {len(rest)} more")


def _changes(changes: list[Change], measures: int) -> None:
    say("")
    say(f"{len(changes) or 'None'} of {measures} measures changed beyond noise.")
    for change in changes:
        say(f"  {change.measure}: {number(change.before)} to {number(change.after)}")
