import msgspec
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.tide import Tide, TideState, clock_ahead_warning, new_state, reset, restore
from tests.support.tides import CONFIG, LANDS, SEED, configs, histories, seeds, times

# Docking n begins at 360 * n, so the second round begins at 2520 and is preloaded at 2490.
STATE = reset(new_state(CONFIG, 0), CONFIG, SEED, 0, next_dock=0)
POOL_B, POOL_C = LANDS[7:12], LANDS[12:18]


def restart(state, t, pool=CONFIG.pool, without=None):
    templates = set(LANDS) - {without}
    return restore(state, replace(CONFIG, pool=pool), SEED, templates, t)


def dealt(state, numbers):
    return [Tide(SEED, CONFIG, state).docking(number).template for number in numbers]


def test_a_plain_restart_only_moves_time_and_only_forwards():
    later, notes = restart(STATE, 10**9)
    assert (later, notes) == (replace(STATE, last_good_t=10**9), ())
    assert restart(later, 5) == (later, ())


def test_a_new_pool_waits_for_the_round_to_end():
    state, [note] = restart(STATE, 400, POOL_B)
    assert dealt(state, range(7)) == dealt(STATE, range(7))
    assert set(dealt(state, range(7, 12))) == set(dealt(state, range(12, 17))) == set(POOL_B)
    assert "about 35 minutes" in note


def test_further_restarts_neither_postpone_a_change_nor_announce_it_again():
    changed, _ = restart(STATE, 400, POOL_B)
    state = changed
    for t in range(500, 4000, 50):
        state, notes = restart(state, t, POOL_B)
        assert notes == ()
        assert dealt(state, range(t // 360 - 1, 20)) == dealt(changed, range(t // 360 - 1, 20))
    assert (state.pool, state.pending) == (POOL_B, ())


def test_a_change_reverted_while_pending_leaves_no_trace():
    state, [note] = restart(restart(STATE, 400, POOL_B)[0], 500)
    assert state == replace(STATE, last_good_t=500)
    assert "dropped" in note


def test_a_second_change_replaces_a_pending_one():
    state, _ = restart(restart(STATE, 400, POOL_B)[0], 500, POOL_C)
    assert state == restart(STATE, 500, POOL_C)[0]


@pytest.mark.parametrize(("t", "first_new"), [(2489, 7), (2490, 14)])
def test_a_land_that_is_already_drifting_in_is_kept(t, first_new):
    state, _ = restart(STATE, t, POOL_B)
    assert dealt(state, range(5, first_new)) == dealt(STATE, range(5, first_new))
    assert set(dealt(state, range(first_new, first_new + 5))) == set(POOL_B)


def test_a_change_reverted_after_its_first_land_appeared_runs_for_one_round():
    changed, _ = restart(STATE, 400, POOL_B)
    state, _ = restart(changed, 2500)
    assert dealt(state, range(5, 12)) == dealt(changed, range(5, 12))
    assert set(dealt(state, range(12, 19))) == set(CONFIG.pool)


@settings(max_examples=150)
@given(histories())
def test_through_any_pool_changes_lands_in_view_stay_and_recurrence_holds(history):
    seed, runs = history
    config, last = runs[-1]
    largest = max(len(each.pool) for each, _ in runs)
    ends = [state.last_good_t + config.preload_lead_s for _, state in runs[1:]]
    ends.append(ends[-1] + 6 * 4 * largest)
    seen = {}
    for (_, state), end_t in zip(runs, ends, strict=True):
        assert state.epoch == 0
        assert len(state.pending) <= 2
        tide = Tide(seed, config, msgspec.json.decode(msgspec.json.encode(state), type=TideState))
        oldest = tide.latest_number(state.last_good_t) - config.sockets + 1
        for number in range(oldest, tide.latest_number(end_t) + 1):
            assert seen.setdefault(number, tide.docking(number)) == tide.docking(number)

    templates = [seen[number].template for number in sorted(seen)]
    in_every_pool = set.intersection(*(set(each.pool) for each, _ in runs))
    for at, template in enumerate(templates[: -2 * largest]):
        assert template not in templates[at + 1 : at + 1 + last.sockets]
        assert template not in in_every_pool or template in templates[at + 1 : at + 2 * largest]
    assert set(templates[-2 * len(config.pool) :]) == set(config.pool)


@pytest.mark.parametrize("change", [{"window_s": 500}, {"gap_s": 300}, {"sockets": 3}])
def test_new_timings_start_a_new_epoch(change):
    config = replace(CONFIG, **change)
    state, [note] = restore(restart(STATE, 400, POOL_B)[0], config, SEED, LANDS, 900)
    assert state == replace(new_state(config, 900), epoch=2, activation_t=900)
    assert next(iter(change)) in note


@pytest.mark.parametrize("lost", CONFIG.pool)
def test_losing_a_land_of_the_pool_in_force_starts_a_new_epoch(lost):
    state, [note] = restart(STATE, 400, POOL_B, without=lost)
    assert (state.epoch, state.pool) == (2, POOL_B)
    assert lost in note


def test_losing_a_land_that_only_a_pending_pool_names_keeps_the_epoch():
    state, _ = restart(restart(STATE, 400, POOL_B)[0], 500, POOL_C, without=POOL_B[0])
    assert state.epoch == 1


def test_a_land_of_the_former_pool_is_needed_only_while_it_is_in_view():
    changed, _ = restart(STATE, 400, POOL_B)
    departed, in_view = dealt(changed, (5, 6))
    assert restart(changed, 2530, POOL_B, without=departed)[0].epoch == 1
    assert restart(changed, 2530, POOL_B, without=in_view)[0].epoch == 2


def test_a_tide_stuck_in_the_future_is_reported_and_a_reset_cures_it():
    assert clock_ahead_warning(replace(STATE, last_good_t=400), 100) is None
    assert "reset-tide" in clock_ahead_warning(replace(STATE, last_good_t=401), 100)
    stuck = replace(STATE, last_good_t=400 * 86_400)
    assert "about 400 days" in clock_ahead_warning(stuck, 100)
    cured = reset(stuck, CONFIG, SEED, 100)
    assert (cured.last_good_t, cured.activation_t, cured.epoch) == (100, 100, 2)


@given(seeds, configs(), times)
def test_a_reset_can_time_a_docking_to_the_second(seed, config, t):
    state = reset(STATE, config, seed, t, next_dock=t + 1000)
    assert Tide(seed, config, state).evaluate(t + 1000).sockets[0].progress == 0


def test_a_docking_cannot_be_booked_in_the_past():
    with pytest.raises(UserError, match="has passed"):
        reset(STATE, CONFIG, SEED, 100, next_dock=99)
