"""The cost of the tide with eight sockets, in microseconds. Run it to print JSON."""

import json
import statistics
import time
from collections.abc import Callable

from driftlands.tide import AuthorityClock, Tide, TideConfig, new_state

SEED = 0xD81F7A5D00C0FFEE
CONFIG = TideConfig(158_400, 100_800, 8, 30, 10, 0.15, 0.25, tuple(f"land{n}" for n in range(17)))
TODAY = 1_800_000_000
STATE = new_state(CONFIG, TODAY)
ROUND_S = (CONFIG.window_s + CONFIG.gap_s) // CONFIG.sockets * len(CONFIG.pool)
# Whole rounds apart, so that both cold cases need the same number of decks.
TEN_YEARS_ON = TODAY + 3653 * 86_400 // ROUND_S * ROUND_S
WARM_TARGET_US = 50
ROUNDS = 15
CALLS_PER_ROUND = 200


def measure() -> dict[str, float]:
    """The median of several rounds. The cases take turns, so a drifting machine favours none."""
    warm = Tide(SEED, CONFIG, STATE)
    clock = AuthorityClock(SEED, CONFIG, STATE)
    cases: dict[str, Callable[[int], object]] = {
        "warm_us": lambda second: warm.evaluate(TODAY + second),
        "cold_today_us": lambda second: Tide(SEED, CONFIG, STATE).evaluate(TODAY + second),
        "cold_ten_years_us": lambda second: Tide(SEED, CONFIG, STATE).evaluate(
            TEN_YEARS_ON + second
        ),
        "quiet_advance_us": lambda _: clock.advance(TODAY),
    }
    rounds = [{name: _mean_us(case) for name, case in cases.items()} for _ in range(ROUNDS)]
    medians = {name: round(statistics.median(each[name] for each in rounds), 2) for name in cases}
    return medians | {"warm_target_us": WARM_TARGET_US}


def _mean_us(case: Callable[[int], object]) -> float:
    started_s = time.perf_counter()
    for second in range(CALLS_PER_ROUND):
        case(second)
    return (time.perf_counter() - started_s) / CALLS_PER_ROUND * 1e6


if __name__ == "__main__":
    print(json.dumps(measure()))
