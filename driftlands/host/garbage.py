"""Frees the worlds that a reload, a rollback or a restart has replaced.

Their actors refer to each other, so only a full collection frees them. A steady host makes so
little other garbage that Python would wait for many megabytes of them.
"""

import gc

import trio

_GATHER_S = 20  # a collection can cost a busy host a tick, so many worlds share one


class Collector:
    def __init__(self) -> None:
        self._wanted = trio.Event()

    def collect_soon(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            await trio.sleep(_GATHER_S)
            self._wanted = trio.Event()
            gc.collect()
