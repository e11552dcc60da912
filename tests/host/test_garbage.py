"""A world that has been replaced does not wait for Python's next full collection."""

import gc
import weakref

import pytest
import trio

from driftlands.host.garbage import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def no_automatic_collection():
    gc.disable()
    yield
    gc.enable()


async def test_it_collects_each_time_that_it_is_asked_and_only_then(
    autojump_clock, no_automatic_collection
):
    collector = Collector()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(collector.run)
        for _ in range(2):
            knot = weakref.ref(Knot())
            await trio.sleep(3600)
            assert knot() is not None

            collector.collect_soon()
            await trio.sleep(60)
            assert knot() is None
        nursery.cancel_scope.cancel()
