"""Carrying a tide over a restart, during which the config or the system clock may have changed."""

from collections.abc import Collection

from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.tide.config import TideConfig
from driftlands.tide.deck import Dealer
from driftlands.tide.schedule import Tide
from driftlands.tide.state import Era, TideState

CLOCK_AHEAD_LIMIT_S = 300


def new_state(config: TideConfig, t: int) -> TideState:
    """A new world's tide."""
    return TideState(t, 0, 0, config.window_s, config.gap_s, config.sockets, config.pool)


def reset(
    state: TideState, config: TideConfig, seed: int, t: int, next_dock: int | None = None
) -> TideState:
    """A new epoch from `t`, even an earlier `t`. If given, a land docks at exactly `next_dock`."""
    fresh = replace(new_state(config, t), epoch=state.epoch + 1, activation_t=t)
    if next_dock is None:
        return fresh
    if next_dock < t:
        raise UserError("The time given for the next docking has passed. Give one in the future.")
    offset_s = Tide(seed, config, fresh).docks_at(0) - t
    return replace(fresh, activation_t=next_dock - offset_s)


def restore(
    saved: TideState, config: TideConfig, seed: int, templates: Collection[str], utc: int
) -> tuple[TideState, tuple[str, ...]]:
    """The state to resume with under `config`, and sentences that say what had to change.

    Lands that are docked or already drifting in are kept, unless a new epoch cannot be avoided.
    """
    t = max(saved.last_good_t, utc)
    tide = Tide(seed, config, saved)
    latest = tide.latest_number(t)
    in_view = range(latest - saved.sockets + 1, tide.latest_number(t + config.preload_lead_s) + 1)
    settled = _eras_from(saved, in_view[0], in_view[-1])

    needed = [tide.docking(number).template for number in in_view]
    needed += [name for era in _eras_from(saved, latest, in_view[-1]) for name in era.pool]
    causes = _timing_changes(saved, config)
    causes += [f"the land {name!r} is gone" for name in sorted(set(needed) - set(templates))]
    if causes:
        note = f"The tide starts afresh, with other lands docked, because {' and '.join(causes)}."
        return reset(saved, config, seed, t), (note,)

    first, *pending = settled
    if config.pool != settled[-1].pool:
        pending.append(Era(config.pool, Dealer(seed, saved).round_after(in_view[-1])))
    state = replace(
        saved, last_good_t=t, pool=first.pool, pool_start=first.start, pending=tuple(pending)
    )
    if config.pool == saved.eras[-1].pool:
        return state, ()
    if config.pool == settled[-1].pool:
        return state, ("The pool of lands is back as it was, so its pending change is dropped.",)
    wait = _rough_span(tide.docks_at(pending[-1].start.docking) - t)
    return state, (f"The new pool of lands takes over in {wait}, when the present round ends.",)


def clock_ahead_warning(state: TideState, utc: int) -> str | None:
    """What to tell the host's owner if the tide is stuck waiting for the system clock."""
    lead_s = state.last_good_t - utc
    if lead_s <= CLOCK_AHEAD_LIMIT_S:
        return None
    return (
        f"This world's tide is {_rough_span(lead_s)} ahead of the system clock, and stands still "
        "until the clock catches up. If the clock is right, stop the host and run "
        "`driftlands world reset-tide` on the world's folder."
    )


def _eras_from(state: TideState, first_number: int, last_number: int) -> tuple[Era, ...]:
    """The eras that deal the dockings from `first_number` to `last_number`."""
    ended = sum(era.start.docking <= first_number for era in state.pending)
    begun = sum(era.start.docking <= last_number for era in state.pending)
    return state.eras[ended : begun + 1]


def _timing_changes(saved: TideState, config: TideConfig) -> list[str]:
    timings = (
        ("a land's stay (window_s)", _exact_span(saved.window_s), _exact_span(config.window_s)),
        ("the gap between lands (gap_s)", _exact_span(saved.gap_s), _exact_span(config.gap_s)),
        ("sockets", saved.sockets, config.sockets),
    )
    return [f"{what} went from {old} to {new}" for what, old, new in timings if old != new]


def _exact_span(span_s: int) -> str:
    parts = ((span_s // 3600, "h"), (span_s // 60 % 60, "min"), (span_s % 60, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def _rough_span(span_s: int) -> str:
    for unit_s, unit in ((86_400, "days"), (3600, "hours"), (60, "minutes")):
        if span_s >= 2 * unit_s:
            return f"about {round(span_s / unit_s)} {unit}"
    return "a minute or two"
