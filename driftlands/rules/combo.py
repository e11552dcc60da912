"""The chain of strikes. The host counts it from when strikes arrive, so any client has one.

Every hit covers at least the plain strike's arc and reach, in the same time. So a client that
knows nothing of the chain hits all that it shows itself hitting.
"""

from driftlands.content.definitions import ComboHit
from driftlands.rules.preconditions import Intent
from driftlands.world.view import WorldView


def place_in_chain(world: WorldView, intent: Intent) -> int:
    """0 for the plain strike, and from 1 for the hits of `player.combo`."""
    timers = world.timers[intent.player]
    pause_ticks = world.ticks(world.content.player.combo_pause_s)
    return timers.chained if intent.tick <= timers.strike + pause_ticks else 0


def hit_at(world: WorldView, place: int) -> ComboHit:
    return world.content.player.combo[place - 1] if place else ComboHit()


def place_after(world: WorldView, place: int) -> int:
    return (place + 1) % (len(world.content.player.combo) + 1)
