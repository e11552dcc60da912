"""A command that waits before it runs."""

from typing import NamedTuple

from driftlands.rules.geometry import Point
from driftlands.rules.preconditions import Intent
from driftlands.world.commands import FireSpark, StrikeResolve
from driftlands.world.outcomes import Outcome


class Windup(NamedTuple):
    """A player has at most one in each lane: one for the strike, and one for each Spark socket."""

    intent: Intent
    command: StrikeResolve | FireSpark
    lane: int
    due_tick: int
    spark: str | None
    aim: Point
    prelude: Outcome | None = None
    """What everyone is told just before its WindupStarted."""
