"""Small tides, and histories of pool changes, for the tests of both implementations."""

from hypothesis import strategies as st
from msgspec.structs import replace

from driftlands.tide import TideConfig, new_state, restore

SEED = 0xD81F7A5D00C0FFEE
LANDS = tuple(f"land{number}" for number in range(20))
CONFIG = TideConfig(440, 280, 2, 30, 10, 0.15, 0.25, LANDS[:7])

seeds = st.integers(0, 2**64 - 1)
times = st.integers(-500, 500) | st.integers(0, 2**32)


@st.composite
def pools(draw, sockets):
    """Barely large enough, and much alike, so that every seam needs repair."""
    size = 2 * sockets + draw(st.integers(1, 3))
    return tuple(draw(st.permutations(LANDS[: 2 * sockets + 3]))[:size])


@st.composite
def configs(draw):
    """Any valid config with a cycle of a few seconds, so that edges often coincide."""
    sockets = draw(st.integers(1, 8))
    cycle_s = sockets * draw(st.integers(2, 6))
    gap_s = draw(st.integers(1, cycle_s - 1))
    lead_s = draw(st.integers(0, gap_s))
    grace_s = draw(st.integers(0, gap_s - lead_s))
    pool = draw(pools(sockets))
    return TideConfig(cycle_s - gap_s, gap_s, sockets, lead_s, grace_s, 0.15, 0.25, pool)


@st.composite
def histories(draw):
    """A seed, and the config and state of each run of a world whose pool keeps changing."""
    seed, config, t = draw(seeds), draw(configs()), draw(times)
    choices = [config.pool, draw(pools(config.sockets)), draw(pools(config.sockets))]
    runs = [(config, new_state(config, t))]
    for _ in range(draw(st.integers(1, 8))):
        t += draw(st.integers(0, 2 * (config.window_s + config.gap_s)))
        config = replace(config, pool=draw(st.sampled_from(choices)))
        runs.append((config, restore(runs[-1][1], config, seed, LANDS, t)[0]))
    return seed, runs
