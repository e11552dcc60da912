"""Whole amounts that add up to the exact ones, so that every point of a percentage counts.

Each player has a tally of damage dealt, of damage taken, and of each item harvested, so that a
fraction saved up on driftwood cannot be drawn in pearls.
"""

from driftlands.rules.stats import half_up
from driftlands.world.entries import Remainder
from driftlands.world.tables import World
from driftlands.world.view import WorldView

DEALT, TAKEN = "dealt", "taken"
_DIGITS = 6  # beyond these is only the dust of floats


def harvested(item: str) -> str:
    return f"harvested {item}"


def next_whole(world: WorldView, player: str, tally: str, exact: float) -> int:
    """What `settle` would give."""
    return half_up(_due(world, player, tally, exact))


def settle(world: World, player: str, tally: str, exact: float) -> int:
    """Round an amount of at least 1, and carry the difference to the next."""
    due = _due(world, player, tally, exact)
    whole = half_up(due)
    left = round(due - whole, _DIGITS)
    if left != _due(world, player, tally, 0):
        world.put(Remainder((player, tally), left))
    return whole


def _due(world: WorldView, player: str, tally: str, exact: float) -> float:
    carried: Remainder | None = world.table(Remainder).get((player, tally))
    return round(exact + (carried.fraction if carried else 0), _DIGITS)
