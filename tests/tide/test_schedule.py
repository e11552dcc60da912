import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from driftlands.conformance.sources import TIDE_VECTORS
from driftlands.conformance.tides import pinned_inputs
from driftlands.tide import Tide, as_vector, coarse_hint, deck, hash64, mix, new_state, reset
from tests.support.tides import CONFIG, SEED, configs, seeds, times


@pytest.mark.parametrize("row", TIDE_VECTORS, ids=lambda row: f"{row['seed']}-{row['t']}")
def test_the_pinned_vectors_are_reproduced(row):
    tide = Tide(int(row["seed"], 16), *pinned_inputs(row))
    assert as_vector(tide.evaluate(row["t"])) == row["expect"]


def test_the_hash_is_splitmix64_over_twos_complement():
    assert mix(0) == hash64(0) == 0xE220A8397B1DCDAF
    assert hash64(7, -1) == hash64(7, 2**64 - 1) == mix(mix(7) ^ (2**64 - 1))


def test_a_land_arrives_amber_and_leaves_violet_until_its_grace_ends():
    tide = Tide(SEED, CONFIG, reset(new_state(CONFIG, 0), CONFIG, SEED, 0, next_dock=0))
    seen = {t: tide.evaluate(t).sockets[0] for t in (0, 33, 220, 385, 440, 449, 450)}
    assert [s.amber for s in seen.values()] == pytest.approx([1, 0.5, 0, 0, 0, 0, 0])
    assert [s.violet for s in seen.values()] == pytest.approx([0, 0, 0, 0.5, 1, 1, 0])
    assert [s.progress for s in seen.values()] == [0, 0.075, 0.5, 0.875, None, None, None]


@given(seeds, configs(), times)
def test_the_next_boundary_is_the_first_instant_at_which_a_socket_changes(seed, config, t):
    tide = Tide(seed, config, new_state(config, t))

    def docked(at):
        return [socket.docked for socket in tide.evaluate(at).sockets]

    later = range(t + 1, t + config.window_s + config.gap_s + 1)
    assert tide.evaluate(t).next_boundary == next(at for at in later if docked(at) != docked(t))


@given(seeds, configs(), times)
def test_a_template_returns_neither_too_soon_nor_too_late(seed, config, t):
    size = len(config.pool)
    visits = Tide(seed, config, new_state(config, t)).forecast(t, 8 * size)
    dealt = [visit.docking.template for visit in visits]
    for at, template in enumerate(dealt[: -2 * size]):
        assert config.sockets + 1 <= dealt.index(template, at + 1) - at <= 2 * size - 1


@given(seeds, configs(), st.lists(times, min_size=2, max_size=8))
def test_what_was_asked_before_never_changes_an_answer(seed, config, instants):
    state = new_state(config, 0)
    used = Tide(seed, config, state)
    for t in instants:
        assert used.evaluate(t) == Tide(seed, config, state).evaluate(t)


@given(seeds, configs(), times)
def test_the_forecast_begins_with_what_is_docked_and_comes_true(seed, config, t):
    tide = Tide(seed, config, new_state(config, t))
    visits = tide.forecast(t, 12)
    current = {visit.docking.template for visit in visits if visit.docks_at <= t}
    assert current == {socket.template for socket in tide.evaluate(t).sockets if socket.docked}
    for visit in visits:
        land = visit.docking
        socket = tide.evaluate(visit.docks_at).sockets[land.socket]
        assert socket.progress == 0
        assert (socket.template, socket.variation_seed) == (land.template, land.variation_seed)
        assert socket.changes_at == visit.closes_at


def test_a_docking_is_live_only_in_its_own_window_and_epoch():
    tide = Tide(SEED, CONFIG, reset(new_state(CONFIG, 0), CONFIG, SEED, 0, next_dock=100))
    assert [t for t in range(2000) if tide.is_docking_live(1, 0, 0, t)] == list(range(100, 540))
    assert not tide.is_docking_live(0, 0, 0, 100)
    assert not tide.is_docking_live(1, 2, -1, 100), "a socket that no longer exists"


def test_ten_years_away_costs_no_more_hashing_than_today(monkeypatch):
    hashed = []
    monkeypatch.setattr(deck, "hash64", lambda *values: hashed.append(values) or hash64(*values))
    round_s = 7 * 360
    costs = []
    for t in (0, 10 * 365 * 86_400 // round_s * round_s):
        hashed.clear()
        Tide(SEED, CONFIG, new_state(CONFIG, 0)).evaluate(t)
        costs.append(len(hashed))
    assert costs[0] == costs[1] > 0


def test_evaluating_round_after_round_retains_no_memory():
    tide = Tide(SEED, CONFIG, new_state(CONFIG, 0))
    tracemalloc.start()
    for round_ in range(300):
        tide.evaluate(round_ * 7 * 360)
    snapshot = tracemalloc.take_snapshot()
    tracemalloc.stop()
    held = snapshot.filter_traces([tracemalloc.Filter(True, "*driftlands?tide*")]).traces
    assert 0 < sum(trace.size for trace in held) < 10_000


@pytest.mark.parametrize(
    ("docked", "left_s", "hint"),
    [
        (True, 1, "leaves any moment now"),
        (False, 61, "arrives in a few minutes"),
        (True, 86_400, "leaves within a day"),
        (False, 10**6, "arrives days from now"),
    ],
)
def test_the_hint_is_words_and_not_a_countdown(docked, left_s, hint):
    socket = Tide(SEED, CONFIG, new_state(CONFIG, 0)).evaluate(0).sockets[0]
    assert coarse_hint(replace(socket, docked=docked, changes_at=500 + left_s), 500) == hint
