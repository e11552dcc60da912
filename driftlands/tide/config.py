"""The keys of tide.json, and the rules that tie them together."""

from collections import Counter
from collections.abc import Collection, Iterator

import msgspec

MAX_SOCKETS = 8
# Keeps every sum of times exact in a browser's doubles, and every forecast a printable date.
MAX_SPAN_S = 366 * 86_400


class TideConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """When lands dock, for how long, and which ones."""

    window_s: int
    """How long a land stays."""
    gap_s: int
    """How long its socket is then empty."""
    sockets: int
    """How many of home's sockets are used, from 1 to 8. Must divide window + gap."""
    preload_lead_s: int
    """How long before docking a land is built and drifts in."""
    eviction_grace_s: int
    """How long after closing a land is torn down."""
    arrival_frac: float
    """The share of the window with amber light."""
    drift_out_frac: float
    """The share of the window with violet light."""
    pool: tuple[str, ...]
    """The lands that take turns: at least twice `sockets`, plus one."""


class TideProblem(msgspec.Struct, frozen=True):
    """A fault in one key of tide.json. A warning does not stop the host."""

    key: str
    message: str
    is_warning: bool = False


def check_config(config: TideConfig, templates: Collection[str]) -> list[TideProblem]:
    """Every problem in `config`, given the names of the land templates that exist."""
    # Relations between the timings mean nothing until each is in range.
    timing = list(_range_problems(config)) or _cycle_problems(config)
    return [*timing, *_fraction_problems(config), *_pool_problems(config, templates)]


def _range_problems(config: TideConfig) -> Iterator[TideProblem]:
    for key, value, least, most in (
        ("window_s", config.window_s, 1, MAX_SPAN_S),
        ("gap_s", config.gap_s, 1, MAX_SPAN_S),
        ("sockets", config.sockets, 1, MAX_SOCKETS),
        ("preload_lead_s", config.preload_lead_s, 0, MAX_SPAN_S),
        ("eviction_grace_s", config.eviction_grace_s, 0, MAX_SPAN_S),
    ):
        if not least <= value <= most:
            yield TideProblem(key, f"must be from {least} to {most}, not {value}")


def _cycle_problems(config: TideConfig) -> Iterator[TideProblem]:
    cycle_s = config.window_s + config.gap_s
    stride_s, remainder_s = divmod(cycle_s, config.sockets)
    if remainder_s:
        yield TideProblem(
            "sockets", f"must divide window_s + gap_s ({cycle_s}), and {config.sockets} does not"
        )
    elif config.sockets > 1 and config.window_s < stride_s:
        yield TideProblem(
            "window_s",
            f"is shorter than the {stride_s} s between dockings, so at times no land is docked",
            is_warning=True,
        )
    turnaround_s = config.eviction_grace_s + config.preload_lead_s
    if turnaround_s > config.gap_s:
        yield TideProblem(
            "gap_s",
            f"must be at least eviction_grace_s + preload_lead_s ({turnaround_s}), "
            f"not {config.gap_s}",
        )


def _fraction_problems(config: TideConfig) -> Iterator[TideProblem]:
    fractions = {"arrival_frac": config.arrival_frac, "drift_out_frac": config.drift_out_frac}
    out_of_range = [key for key, value in fractions.items() if not 0 < value <= 1]
    for key in out_of_range:
        yield TideProblem(key, f"must be above 0 and at most 1, not {fractions[key]}")
    total = sum(fractions.values())
    if not out_of_range and total > 1:
        yield TideProblem("drift_out_frac", f"plus arrival_frac must be at most 1, not {total:g}")


def _pool_problems(config: TideConfig, templates: Collection[str]) -> Iterator[TideProblem]:
    least = 2 * config.sockets + 1
    if config.sockets <= MAX_SOCKETS and len(config.pool) < least:
        yield TideProblem(
            "pool",
            f"needs at least {least} lands (2 * sockets + 1) so that none comes straight back, "
            f"and has {len(config.pool)}",
        )
    for name, count in Counter(config.pool).items():
        if count > 1:
            yield TideProblem("pool", f"names {name!r} {count} times; name each land once")
        if name not in templates:
            yield TideProblem("pool", f"names {name!r}, which is not a land template")
