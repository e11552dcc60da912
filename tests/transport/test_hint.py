"""The hint that a balancer routes by. The conformance kit holds every client to the same one."""

import random
from collections import Counter

from transport.join_code import ALPHABET, LENGTH, routing_hint


def test_codes_spread_evenly_over_ten_bits():
    dice = random.Random(1)
    codes = ("".join(dice.choices(ALPHABET, k=LENGTH)) for _ in range(40 * 1024))
    counts = Counter(map(routing_hint, codes))
    assert sorted(counts) == list(range(1024))
    assert max(counts.values()) < 80
