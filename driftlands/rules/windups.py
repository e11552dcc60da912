"""A command that waits before it runs."""

from typing import NamedTuple

from driftlands.rules.geometry import Point
from driftlands.rules.preconditions import Intent
from driftlands.world.commands import FireSpark, StrikeResolve


class Windup(NamedTuple):
    """A player has at most one in each lane: one for the strike, and one for each Spark socket."""

    intent: Intent
    command: StrikeResolve | FireSpark
    lane: int
    due_tick: int
    spark: str | None
    aim: Point
