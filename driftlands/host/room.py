"""Whether the host has room to wake another world, and whether it keeps up with those awake.

All worlds tick together, so the time that any one takes from its tick's start to its last message
covers the work of all, and whatever else the machine was busy with. That is the load.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import trio

from actors.observe.events import HostOverloaded, HostRecovered, TickStats
from driftlands.content.settings import Netcode
from driftlands.world.journal import Event

NO_ROOM_WORDS = "The host is too busy with other worlds to open this one just now."


@dataclass
class _Awake:
    woken_s: float
    guests: int = 0
    load: float = 0.0
    late_since_s: float | None = None


class Room:
    """Worlds go by name. One counts as awake for as long as it has a guest."""

    def __init__(self, netcode: Netcode, log: Callable[[Event], None]) -> None:
        self._limits, self._log = netcode.room, log
        self._period_ms = 1000 / netcode.tick_rate
        # Half way to skipping ticks, and well clear of a coarse timer's lateness.
        self._late_ms = self._period_ms * max(1, netcode.max_catch_up_ticks / 2)
        self._awake: dict[str, _Awake] = {}
        self._left_s: dict[str, float] = {}
        self._emptied = trio.Event()
        self.is_overloaded = False

    @property
    def is_full(self) -> bool:
        return not self._has_room_for(1)

    async def enter(self, world: str) -> bool:
        """Whether a guest may come in. One who may must `leave`.

        The load of a world that has just woken is not yet known. If only such worlds stand in the
        way, the guest waits for them to settle, so that a host with room refuses nobody.
        """
        give_up_s = trio.current_time() + self._limits.wait_s
        while not self._has_a_place(world):
            now_s = trio.current_time()
            settling = (each.woken_s + self._limits.settle_s for each in self._awake.values())
            settled_s = [at_s for at_s in settling if at_s > now_s]
            if self._has_room_for(1 + len(settled_s)):
                break
            if self.is_full or now_s >= give_up_s:
                return False
            await trio.sleep_until(min(give_up_s, *settled_s))
        self._awake.setdefault(world, _Awake(trio.current_time())).guests += 1
        return True

    def leave(self, world: str) -> None:
        self._awake[world].guests -= 1
        if self._awake[world].guests:
            return
        del self._awake[world]
        self._left_s[world] = trio.current_time()
        self._report()
        if not self._awake:
            self._emptied.set()
            self._emptied = trio.Event()

    async def until_empty(self) -> None:
        if self._awake:
            await self._emptied.wait()

    def note(self, world: str, second: TickStats) -> None:
        if awake := self._awake.get(world):
            awake.load = second.work_p50_ms / self._period_ms
            if second.late_p50_ms < self._late_ms:
                awake.late_since_s = None
            elif awake.late_since_s is None:
                awake.late_since_s = trio.current_time()
            self._report()

    def _has_a_place(self, world: str) -> bool:
        """A restart, a rollback or a reloaded page must not cost a world its place."""
        away_s = trio.current_time() - self._left_s.get(world, -math.inf)
        return world in self._awake or away_s <= self._limits.keep_place_s

    def _has_room_for(self, worlds: int) -> bool:
        limits, awake = self._limits, self._awake.values()
        if len(awake) < limits.worlds_always_woken:
            return True
        load = max(each.load for each in awake)
        each_more = max(limits.least_world_load, load / len(awake))
        return self._late_since_s() is None and load + worlds * each_more <= limits.max_load

    def _late_since_s(self) -> float | None:
        since_s = (each.late_since_s for each in self._awake.values())
        return min((at_s for at_s in since_s if at_s is not None), default=None)

    def _report(self) -> None:
        since_s = self._late_since_s()
        if since_s is None and self.is_overloaded:
            self.is_overloaded = False
            self._log(HostRecovered())
        elif since_s is not None and not self.is_overloaded:
            self.is_overloaded = trio.current_time() - since_s >= self._limits.overloaded_after_s
            if self.is_overloaded:
                self._log(HostOverloaded(len(self._awake)))
