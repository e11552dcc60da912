"""How much of the host one world's console may have, so that no group slows the others."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from actors.session.connection import Allowance
from driftlands.content.settings import ConsoleLimits


class Spent(Exception):
    """The console must wait."""


class Ration:
    """Calls are timed as well as counted, since a large world makes any of them dear."""

    def __init__(
        self, limits: ConsoleLimits, read_cpu_s: Callable[[], float] = time.process_time
    ) -> None:
        self.limits, self._read_cpu_s, now_s = limits, read_cpu_s, trio.current_time()
        self._calls = Allowance(limits.calls_per_s, limits.call_burst, now_s)
        self._costly_calls = Allowance(limits.costly_calls_per_s, limits.costly_call_burst, now_s)
        self._cpu_s = Allowance(limits.cpu_share, limits.cpu_burst_s, now_s)
        self._turn = trio.Lock()

    @asynccontextmanager
    async def one_call(self, *, costly: bool) -> AsyncIterator[None]:
        """Raises Spent."""
        calls = self._costly_calls if costly else self._calls
        is_crowded = self._turn.statistics().tasks_waiting >= self.limits.max_waiting_calls
        if is_crowded or not calls.spend(1, trio.current_time()):
            raise Spent
        async with self._turn:
            if not self._cpu_s.spend(0, trio.current_time()):
                raise Spent
            began_s = self._read_cpu_s()
            try:
                yield
            finally:
                self._cpu_s.owe(self._read_cpu_s() - began_s)
