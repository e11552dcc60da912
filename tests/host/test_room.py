"""Who is let in, by the load that worlds report. The clock is fake, and so is the load."""

import trio

from actors.observe.events import HostOverloaded, HostRecovered, TickStats
from driftlands.host.room import Room
from tests.support.stage import content_with

NETCODE = content_with().netcode
LIMITS, PERIOD_MS = NETCODE.room, 1000 / NETCODE.tick_rate


def second(load, late_ms=0.5):
    return TickStats(50, *[load * PERIOD_MS] * 3, *[late_ms] * 3, 0, 0, 0)


def a_room(connections=1000, log=lambda event: None, cpu_share=0):
    return Room(NETCODE, connections, log, lambda: cpu_share * trio.current_time())


async def knock_all_at_once(worlds, load_each, tries=1):
    """The room, and the worlds that got in. Each is as heavy as `load_each` from the start."""
    room, admitted = a_room(), []

    async def knock(world):
        for _ in range(tries):
            if await room.enter(world):
                admitted.append(world)
                return

    async with trio.open_nursery() as nursery:
        for world in range(worlds):
            nursery.start_soon(knock, str(world))
        for _ in range(tries * int(LIMITS.wait_s + 1)):
            await trio.sleep(0.99)
            for world in admitted:
                room.note(world, second(load_each * len(admitted)))
    return room, admitted


async def test_of_160_busy_worlds_as_many_are_woken_as_fit(autojump_clock):
    room, admitted = await knock_all_at_once(160, load_each=0.04, tries=4)
    assert 15 <= len(admitted) <= LIMITS.max_load / 0.04
    assert room.is_full and not room.is_overloaded


async def test_a_lull_between_waves_of_knocks_is_no_room(autojump_clock):
    cpu_s = 0
    room = Room(NETCODE, 1000, lambda event: None, lambda: cpu_s)
    for world in range(LIMITS.worlds_always_woken):
        await room.enter(str(world))
    fullness = []
    for share in (0, 1, *[0.1] * 60):
        await trio.sleep(1)
        cpu_s += share
        room.note("0", second(0.01))
        fullness.append(room.is_full)
    assert fullness[:5] == [False, True, True, True, True] and not fullness[-1]


async def test_twenty_light_worlds_that_knock_at_once_all_get_in(autojump_clock):
    room, admitted = await knock_all_at_once(20, load_each=0.005)
    assert (len(admitted), room.is_full) == (20, False)


async def test_worlds_whose_players_trickle_in_are_not_taken_for_light_ones(autojump_clock):
    room, worlds = a_room(), list(map(str, range(9)))
    for _ in range(NETCODE.max_players):
        for world in worlds:
            assert await room.enter(world)
            room.note(world, second(load=0.05))
        await trio.sleep(LIMITS.settle_s / 2)
    began_s = trio.current_time()
    assert await room.enter("one more")
    assert trio.current_time() - began_s >= LIMITS.settle_s / 2


async def test_quick_ticks_leave_no_room_if_the_processor_is_spent_on_other_work(autojump_clock):
    room = a_room(cpu_share=0.95)
    for world in map(str, range(LIMITS.worlds_always_woken)):
        await room.enter(world)
        await trio.sleep(LIMITS.settle_s)
        room.note(world, second(load=0.1))
    assert not await room.enter("one more")


async def test_however_slow_the_machine_the_first_worlds_and_their_players_get_in(autojump_clock):
    room = a_room()
    for world in [*map(str, range(LIMITS.worlds_always_woken)), "0", "0"]:
        assert await room.enter(world)
        room.note(world, second(load=50, late_ms=5000))
    assert not await room.enter("one more")
    assert trio.current_time() == 0


async def test_a_first_knock_is_refused_at_once_and_later_ones_wait_within_a_bound(autojump_clock):
    room, waited_s = a_room(connections=6), []
    for world in map(str, range(LIMITS.worlds_always_woken)):
        await room.enter(world)
        room.note(world, second(load=0.95))

    async def knock():
        assert not await room.enter("late")
        waited_s.append(trio.current_time())

    await knock()
    async with trio.open_nursery() as nursery:
        for _ in range(5):
            nursery.start_soon(knock)
    assert waited_s == [0] * 3 + [LIMITS.wait_s] * 3


async def test_a_world_keeps_its_place_for_a_while_after_its_last_player_goes(autojump_clock):
    room, (first, second_in, *_) = await knock_all_at_once(160, load_each=0.2)
    for world, away_s, is_let_back in (
        (first, 1, True),
        (second_in, LIMITS.keep_place_s + 1, False),
    ):
        room.leave(world)
        await trio.sleep(away_s)
        assert await room.enter(world) == is_let_back


async def test_overload_is_logged_once_when_it_lasts_and_once_when_it_ends(autojump_clock):
    log = []
    room = a_room(log=log.append)
    await room.enter("bay")
    for late_ms in [200, 200, 1, 16] * 5:  # stalls that pass, and a coarse timer
        room.note("bay", second(0.1, late_ms))
        await trio.sleep(1)
    assert log == []
    for _ in range(60):
        room.note("bay", second(1.5, late_ms=200))
        await trio.sleep(1)
    assert (log, room.is_overloaded) == ([HostOverloaded(1)], True)
    room.leave("bay")
    assert (log[1:], room.is_overloaded) == ([HostRecovered()], False)
