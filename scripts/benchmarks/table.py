"""`scripts/bench`: the hosts in turn, round after round, and the medians against the targets."""

import json
import statistics
import sys
from collections.abc import Collection
from functools import partial

import capacity
import click
import fight
import hosts
import load
import pythons
import targets
from hosts import Figures
from pythons import Python
from targets import Rounds

COMPARED = {"one_world": 1, "eight_worlds": 8}
EACH_ROUND = (*COMPARED, "fight", "scaling", "tide")
ONCE = ("empty", "capacity")


def run(case: str, python: Python, seconds: int, so_far: Rounds) -> tuple[str, Figures]:
    """The figures, and their name in the JSON."""
    busy = partial(load.driftlands, seconds=seconds, python=python.program)
    match case:
        case "one_world" | "eight_worlds":
            return f"driftlands_{COMPARED[case]}", busy(COMPARED[case])
        case "fight":
            return "twenty_enemies", fight.measure(seconds, python.program)
        case "empty":
            return "empty_100", load.empty_worlds(100, seconds, python.program)
        case "capacity":
            eight = medians_of(so_far).get("driftlands_8") or busy(8)
            return case, capacity.search(busy, capacity.estimate(8, eight))
        case _:
            return case, python.figures_of(f"{case}.py")


def run_all(
    cases: Collection[str], measured: list[Python], rounds: int, seconds: int
) -> list[Rounds]:
    """Colyseus runs between the first two Pythons, so that the machine drifts least for both."""
    results: list[Rounds] = [{} for _ in measured]
    turns = [(f"Round {n + 1} of {rounds}", case) for n in range(rounds) for case in EACH_ROUND]
    for when, case in [*turns, *(("Once", case) for case in ONCE)]:
        for python, own in zip(measured, results, strict=True) if case in cases else ():
            click.echo(f"{when}: {case}, on {python.name}", err=True)
            name, figures = run(case, python, seconds, own)
            own.setdefault(name, []).append(figures)
            if case in COMPARED and own is results[0]:
                click.echo(f"{when}: {case}, on Colyseus", err=True)
                theirs = load.colyseus(COMPARED[case], seconds)
                for each in results:
                    each.setdefault(f"colyseus_{COMPARED[case]}", []).append(theirs)
    return results


def medians_of(results: Rounds) -> dict[str, Figures]:
    return {
        name: {key: statistics.median(run[key] for run in runs) for key in runs[0]}
        for name, runs in results.items()
    }


def as_json(measured: list[Python], results: list[Rounds]) -> str:
    """The first Python's figures are at the top, and every one's under `pythons`."""
    columns = [
        {
            "python": python.version,
            "pgo": python.pgo,
            "lto": python.lto,
            "rows": [row._asdict() for row in targets.rows(own)],
            "medians": medians_of(own),
            "rounds": own,
        }
        for python, own in zip(measured, results, strict=True)
    ]
    return json.dumps(columns[0] | {"pythons": columns})


def as_markdown(measured: list[Python], results: list[Rounds]) -> str:
    heads = ["measure", *(python.name for python in measured), "Colyseus", "target", "met"]
    table = [heads, ["---"] * len(heads)]
    for rows in zip(*map(targets.rows, results), strict=True):
        first, ours = rows[0], [row.driftlands for row in rows]
        met = "yes" if first.met else "NO"
        table.append([first.measure, *ours, first.colyseus, first.target, met])
    note = f"Medians, with the range over the rounds. Targets are judged on {measured[0].name}."
    return "\n".join([note, "", *(f"| {' | '.join(cells)} |" for cells in table)])


@click.command(epilog="Example: scripts/bench --only fight --python python3 --json")
@click.option("--rounds", type=click.IntRange(1, 50), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(2, 300), default=15, show_default=True)
@click.option(
    "--python",
    "programs",
    metavar="PATH",
    multiple=True,
    help="Measure on this Python, in place of conda-forge's newest and oldest supported. "
    "Repeat it for more columns. Targets are judged on the first.",
)
@click.option(
    "--only",
    type=click.Choice([*EACH_ROUND, *ONCE]),
    multiple=True,
    help="Run just this case. May be repeated.",
)
@click.option("--json", "wants_json", is_flag=True, help="Print the rows and every figure as JSON.")
def main(
    rounds: int, seconds: int, programs: tuple[str, ...], only: tuple[str, ...], wants_json: bool
) -> None:
    """Measure Driftlands against a minimal Colyseus room. Run nothing else meanwhile."""
    if hosts.HOST_CORE == hosts.PLAYERS_CORE:
        sys.exit("The benchmark needs two cores: one for the host, and one for its players.")
    programs = programs or tuple(map(pythons.from_conda_forge, pythons.USUAL))
    measured = [pythons.prepare(program) for program in programs]
    load.install_colyseus()
    results = run_all(only or (*EACH_ROUND, *ONCE), measured, rounds, seconds)
    click.echo((as_json if wants_json else as_markdown)(measured, results))


if __name__ == "__main__":
    main()
