import itertools
import statistics

import pytest
import trio
import trio.testing

from driftlands.client.slow_link import Delay, SlowLink


@pytest.mark.parametrize("jitter_ms", [0, 30, 180])
def test_jitter_keeps_both_the_order_and_the_mean(jitter_ms):
    delay, sent_s = Delay(180, jitter_ms, seed=1), [n * 0.007 for n in range(50_000)]
    arrivals_s = [delay.arrival_s(at_s) for at_s in sent_s]
    delays_ms = [(arrived - sent) * 1000 for sent, arrived in zip(sent_s, arrivals_s, strict=True)]
    assert all(first <= second for first, second in itertools.pairwise(arrivals_s))
    assert statistics.mean(delays_ms) == pytest.approx(90, rel=0.03)
    assert max(delays_ms) - min(delays_ms) == pytest.approx(jitter_ms, rel=0.1, abs=1e-6)


async def test_bytes_and_the_close_each_take_half_the_round_trip(autojump_clock, nursery):
    inner, far = trio.testing.memory_stream_pair()
    near = SlowLink(inner, nursery, Delay(200, 0, 1), Delay(200, 0, 2))
    await near.send_all(b"ping")
    assert (await far.receive_some(), trio.current_time()) == (b"ping", pytest.approx(0.1))
    await far.send_all(b"pong")
    assert [await near.receive_some(3), await near.receive_some()] == [b"pon", b"g"]
    assert trio.current_time() == pytest.approx(0.2)

    await near.send_all(b"bye")
    await near.aclose()
    assert [data async for data in far] == [b"bye"]
    assert await near.receive_some() == b""
