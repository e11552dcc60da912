"""Every client gives a balancer the same hint for a world."""

import random
from collections import Counter

from tests.support.scripted_host import VECTORS
from transport.join_code import ALPHABET, LENGTH, routing_hint

HINTS = VECTORS["hints"]


def test_python_follows_the_vectors():
    assert {code: routing_hint(code) for code in HINTS} == HINTS


def test_the_browser_follows_the_vectors(run_js):
    hints = "async (codes) => codes.map((await import('/js/net/hint.js')).routingHint)"
    assert run_js(hints, list(HINTS)) == list(HINTS.values())


def test_codes_spread_evenly_over_ten_bits():
    dice = random.Random(1)
    codes = ("".join(dice.choices(ALPHABET, k=LENGTH)) for _ in range(40 * 1024))
    counts = Counter(map(routing_hint, codes))
    assert sorted(counts) == list(range(1024))
    assert max(counts.values()) < 80
