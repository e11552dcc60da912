"""The tide's vectors, each with the config and state that a client would be sent."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from driftlands.conformance.sources import TIDE_VECTORS
from driftlands.tide import Tide, TideConfig, TideState, as_vector, new_state, restore

_CONFIG = TideConfig(440, 280, 2, 30, 10, 0.15, 0.25, tuple("abcdefg"))
_SEED, _LATER_POOL, _DOCKINGS = 0xD81F7A5D00C0FFEE, tuple("gfexyz"), 24


def pinned_inputs(row: dict[str, Any]) -> tuple[TideConfig, TideState]:
    """Those of a row of `clients/tide-vectors.json`."""
    shape = {key: row[key] for key in ("window_s", "gap_s", "sockets")}
    config = replace(_CONFIG, pool=tuple(row["pool"]), **shape)
    state = replace(new_state(config, 0), epoch=row["epoch"], activation_t=row["activation_t"])
    return config, state


def tide_vectors() -> list[dict[str, Any]]:
    pinned = (
        _vector(row["seed"], *pinned_inputs(row), row["t"], row["expect"]) for row in TIDE_VECTORS
    )
    return [*pinned, *_across_a_change_of_pool()]


def _across_a_change_of_pool() -> Iterator[dict[str, Any]]:
    config = replace(_CONFIG, pool=_LATER_POOL)
    state, _ = restore(new_state(_CONFIG, 0), config, _SEED, _CONFIG.pool + _LATER_POOL, 0)
    tide = Tide(_SEED, config, state)
    for t in map(tide.docks_at, range(_DOCKINGS)):
        yield _vector(f"{_SEED:016x}", config, state, t, as_vector(tide.evaluate(t)))


def _vector(
    seed: str, config: TideConfig, state: TideState, t: int, expect: object
) -> dict[str, Any]:
    inputs = msgspec.to_builtins({"config": config, "state": state})
    return {"seed": seed, **inputs, "t": t, "expect": expect}
