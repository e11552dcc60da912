from collections import defaultdict
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from driftlands.tide import (
    AuthorityClock,
    ClientClock,
    DockStarted,
    GraceExpired,
    PreloadDue,
    SoftClose,
    Tide,
    new_state,
    reset,
)
from tests.support.tides import CONFIG, SEED, configs, histories, seeds, times

LIFE = [PreloadDue, DockStarted, SoftClose, GraceExpired]


def clock_at(t):
    """One socket, whose cycle 0 is preloaded at 70, docks at 100, closes at 540 and goes at 550."""
    config = replace(CONFIG, sockets=1)
    state = reset(new_state(config, 0), config, SEED, 0, next_dock=100)
    return AuthorityClock(SEED, config, replace(state, last_good_t=t))


def told(edges):
    return [(type(edge), edge.docking.cycle) for edge in edges]


@given(histories())
def test_second_by_second_each_edge_comes_once_and_on_time(history):
    seed, runs = history
    config, state = runs[-1]
    seconds = range(state.last_good_t + 1, state.last_good_t + 150)
    offsets = [
        -config.preload_lead_s,
        0,
        config.window_s,
        config.window_s + config.eviction_grace_s,
    ]
    due = defaultdict(list)
    for visit in Tide(seed, config, state).forecast(seconds[0] - 50, 150):
        for edge, offset_s in zip(LIFE, offsets, strict=True):
            due[visit.docks_at + offset_s].append(edge(visit.docking))
    clock = AuthorityClock(seed, config, state)
    for t in seconds:
        assert list(clock.advance(t)) == due[t]
        assert clock.advance(t) == ()


@settings(max_examples=150)
@given(seeds, configs(), times, st.lists(st.integers(-9, 60) | st.just(10**9), max_size=25))
def test_through_any_jumps_a_listener_holds_exactly_the_lands_that_are_there(
    seed, config, t, steps
):
    state = new_state(config, t)
    clock, tide = AuthorityClock(seed, config, state), Tide(seed, config, state)
    held, heard = {}, set()
    may_follow = {
        PreloadDue: [None],
        DockStarted: [PreloadDue],
        SoftClose: [DockStarted],
        GraceExpired: [SoftClose, PreloadDue, None],
    }

    def hear(edges):
        for edge in edges:
            assert edge not in heard
            heard.add(edge)
            previous = held.pop(edge.docking.socket, None)
            assert (previous and type(previous)) in may_follow[type(edge)]
            assert previous is None or previous.docking == edge.docking
            if not isinstance(edge, GraceExpired):
                held[edge.docking.socket] = edge
        for visit in tide.forecast(clock.t, 2 * config.sockets):
            if visit.docks_at - config.preload_lead_s <= clock.t:
                expected = DockStarted if visit.docks_at <= clock.t else PreloadDue
                assert held[visit.docking.socket] == expected(visit.docking)
        for socket in tide.evaluate(clock.t).sockets:
            assert isinstance(held.get(socket.socket), DockStarted) == socket.docked

    hear(clock.opening_edges())
    for utc in accumulate(steps, initial=t):
        t = max(t, utc)
        hear(clock.advance(utc))
        assert clock.state == replace(state, last_good_t=t)


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        (
            200,
            200 + 720 * 9,
            [(SoftClose, 0), (GraceExpired, 0), (PreloadDue, 9), (DockStarted, 9)],
        ),
        (80, 600, [(GraceExpired, 0)]),
        (80, 545, []),
        (80, 800, [(GraceExpired, 0), (PreloadDue, 1)]),
        (0, 600, []),
        (0, 545, []),
        (545, 550, [(GraceExpired, 0)]),
        (600, 0, []),
    ],
)
def test_a_jump_reports_only_windows_that_were_seen(start, end, expected):
    assert told(clock_at(start).advance(end)) == expected


@pytest.mark.parametrize(("t", "count"), [(69, 0), (70, 1), (100, 2), (539, 2), (540, 0)])
def test_a_world_opens_with_what_is_arriving_or_docked(t, count):
    assert told(clock_at(t).opening_edges()) == [(edge, 0) for edge in LIFE[:count]]


def test_a_client_runs_at_most_five_seconds_past_a_silent_host():
    clock = ClientClock(1000, 50.0)
    assert [clock.now(at) for at in (49.0, 50.9, 52.0, 500.0)] == [1000, 1000, 1002, 1005]


def test_a_late_time_does_not_turn_a_client_back_but_an_earlier_one_does():
    clock = ClientClock(1000, 0.0)
    clock.sync(1001, 3.0)
    assert [clock.now(at) for at in (3.0, 6.0, 99.0)] == [1003, 1004, 1006]
    clock.sync(10, 100.0)
    assert clock.now(100.0) == 10
