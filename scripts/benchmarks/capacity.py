"""How many busy worlds one core holds: a short search, with a fresh host for each probe."""

import math
from collections.abc import Callable

import click
from hosts import Figures

PROBES = 4
CLOSE_ENOUGH = 1.07  # the machine's speed drifts by more
MOST_SKIPPED_PERCENT = 1
FULL_PERCENT = 97
LEAST_ANSWERS_PER_S = 4  # of five: some are on their way at either end
DRIVER_FULL_PERCENT, LEAST_POSES_PER_S = 90, 49


def is_held(probe: Figures) -> bool:
    is_answered = probe["fewest_answers_per_s"] >= LEAST_ANSWERS_PER_S
    return is_answered and probe["skipped_percent"] < MOST_SKIPPED_PERCENT


def is_driver_full(probe: Figures) -> bool:
    is_behind = probe["poses_per_s"] < LEAST_POSES_PER_S
    return is_behind or probe["driver_cpu_percent"] > DRIVER_FULL_PERCENT


def estimate(worlds: int, probe: Figures) -> int:
    """How many would fill the core, if each cost what these did."""
    ticked = 1 - probe["skipped_percent"] / 100
    return max(1, round(worlds * ticked * FULL_PERCENT / probe["cpu_percent"]))


def search(run: Callable[[int], Figures], worlds: int) -> Figures:
    """The most `worlds` that were held, with that probe's figures, beginning at so many.

    `too_many` is the fewest that were not held, and `driver_full_at` the fewest that were too much
    for the driver, and so say nothing of the host. Each is 0 if no probe found it.
    """
    best: Figures = {"worlds": 0}
    limits, probes = {"too_many": 0, "driver_full_at": 0}, 0
    while True:
        probe, probes = run(worlds), probes + 1
        click.echo(
            f"  {worlds} worlds: {probe['skipped_percent']:.1f}% skipped, CPU "
            f"{probe['cpu_percent']:.0f}%, the driver's {probe['driver_cpu_percent']:.0f}%",
            err=True,
        )
        if is_driver_full(probe):
            limits["driver_full_at"] = worlds
        elif is_held(probe):
            best = probe | {"worlds": worlds}
        else:
            limits["too_many"] = worlds
        held, ceiling = int(best["worlds"]), min(filter(None, limits.values()), default=0)
        step = max(held + 1, math.floor(held * CLOSE_ENOUGH))
        if 0 < ceiling <= step or (held and probes >= PROBES):
            return best | limits
        if not ceiling:
            worlds = max(estimate(worlds, probe), step)
        elif not held:
            worlds = min(estimate(worlds, probe), math.floor(ceiling / CLOSE_ENOUGH**probes)) or 1
        else:
            worlds = (held + ceiling) // 2
