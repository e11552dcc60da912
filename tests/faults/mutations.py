"""Strategies that spoil a real input, so that fuzzing gets past the first check."""

import json

from hypothesis import strategies as st

_AWKWARD_BYTES = [b"\xff", b"\0", b"\xef\xbb\xbf", b'"', b"\\ud800", b"[" * 5000, b"9" * 5000, b"-"]
_AWKWARD_VALUES = [
    *(None, True, -1, 0, 0.5, 3, 400, 1 << 32, 1 << 70, 1e300),
    *("", "zz", "stone", "\0", [], [[]], [0, 0, 0], {}, {"a": 1}),
]


@st.composite
def spoiled_bytes(draw, data):
    """With up to three spans cut out or replaced."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randrange(len(data) + 1)
        cut = draw(st.sampled_from([0, 1, 1, 4, len(data)]))
        noise = draw(st.binary(max_size=4) | st.sampled_from(_AWKWARD_BYTES))
        data = data[:at] + noise + data[at + cut :]
    return data


@st.composite
def spoiled_json(draw, data):
    """Still JSON, with one value at any depth replaced or removed."""
    tree = json.loads(data)
    node, key = draw(st.randoms(use_true_random=True)).choice(list(_places(tree)))
    if draw(st.integers(0, 7)) == 7:
        del node[key]
    else:
        node[key] = draw(st.sampled_from(_AWKWARD_VALUES))
    return json.dumps(tree, separators=(",", ":")).encode()


def spoiled(data):
    return spoiled_json(data) | spoiled_bytes(data)


def _places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from _places(value)
