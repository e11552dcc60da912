"""Whether the host has room to wake another world, and whether it keeps up with those awake.

The load is the larger of two shares. One is of a processor, which the process uses for everything.
The other is of a tick's period: all ticks begin at one alarm, so the longest of them covers the
work of all, and whatever else the machine was busy with.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import trio

from actors.observe.events import HostOverloaded, HostRecovered, TickStats
from driftlands.content.settings import Netcode
from driftlands.world.journal import Loggable

NO_ROOM_WORDS = "The host is too busy with other worlds to open this one just now."
_LOOK_AGAIN_S = 1.0


@dataclass
class _Awake:
    joined_s: float = 0.0
    guests: int = 0
    load: float = 0.0
    late_since_s: float | None = None


class Room:
    """Worlds go by name. One counts as awake for as long as it has a guest.

    Those who wait to come in may take half of the host's `connections`.
    """

    def __init__(
        self,
        netcode: Netcode,
        connections: int,
        log: Callable[[Loggable], None],
        read_cpu_s: Callable[[], float] = time.process_time,
    ) -> None:
        self._limits, self._log, self._read_cpu_s = netcode.room, log, read_cpu_s
        self._sampled_s, self._cpu_s, self._cpu_share = -math.inf, 0.0, 0.0
        self._period_ms = 1000 / netcode.tick_rate
        # Half way to skipping ticks, and well clear of a coarse timer's lateness.
        self._late_ms = self._period_ms * max(1, netcode.max_catch_up_ticks / 2)
        self._awake: dict[str, _Awake] = {}
        self._left_s: dict[str, float] = {}
        self._refused_s: dict[str, float] = {}
        self._waiting, self._most_waiting = 0, connections // 2
        self._emptied = trio.Event()
        self.is_overloaded = False

    @property
    def is_full(self) -> bool:
        return not self._has_room(settling=0)

    async def enter(self, world: str) -> bool:
        """Whether a guest may come in. One who may must `leave`.

        The load of a world whose players are still arriving is not yet known. If only such worlds
        stand in the way, the guest waits for them to settle. So does a guest whose world was lately
        refused: a knock costs as much as a few ticks, and a crowd answered at once is back at once.
        """
        limits, began_s = self._limits, trio.current_time()
        has_been_told = began_s - self._refused_s.get(world, -math.inf) <= limits.keep_place_s
        while not (self._has_a_place(world) or self._has_room(self._settling())):
            patience_s = began_s + limits.wait_s - trio.current_time()
            may_wait = self._waiting < self._most_waiting and (has_been_told or not self.is_full)
            if patience_s <= 0 or not may_wait:
                self._refused_s[world] = trio.current_time()
                return False
            self._waiting += 1
            try:
                await trio.sleep(min(patience_s, _LOOK_AGAIN_S))
            finally:
                self._waiting -= 1
        awake = self._awake.setdefault(world, _Awake())
        awake.guests, awake.joined_s = awake.guests + 1, trio.current_time()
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
            self._sample_cpu()
            self._report()

    def _sample_cpu(self) -> None:
        now_s, cpu_s = trio.current_time(), self._read_cpu_s()
        if now_s - self._sampled_s >= _LOOK_AGAIN_S:
            # Knocks come in waves, and a lull between two is no room: a peak only fades.
            passed_s = now_s - self._sampled_s
            faded = self._cpu_share * 0.5 ** (passed_s / self._limits.keep_place_s)
            self._cpu_share = max(faded, (cpu_s - self._cpu_s) / passed_s)
            self._sampled_s, self._cpu_s = now_s, cpu_s

    def _has_a_place(self, world: str) -> bool:
        """A restart, a rollback or a reloaded page must not cost a world its place."""
        away_s = trio.current_time() - self._left_s.get(world, -math.inf)
        return world in self._awake or away_s <= self._limits.keep_place_s

    def _settling(self) -> int:
        since_s = trio.current_time() - self._limits.settle_s
        return sum(each.joined_s > since_s for each in self._awake.values())

    def _has_room(self, settling: int) -> bool:
        limits, awake = self._limits, self._awake.values()
        if len(awake) < limits.worlds_always_woken:
            return True
        load = max(self._cpu_share, *(each.load for each in awake))
        mean = load / len(awake)
        expected = load + settling * max(mean, limits.waking_world_load) + mean
        return expected < limits.max_load and self._late_since_s() is None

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
