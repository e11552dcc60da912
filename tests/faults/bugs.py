"""A bug to plant in the rules."""

from driftlands.rules.commands import RULES
from driftlands.world.commands import Discard


def plant_half_discard(monkeypatch):
    """A discard empties the whole bag, and then raises."""

    def half_discard(world, intent, _):
        world.update(world.players[intent.player], bag=())
        raise ZeroDivisionError

    monkeypatch.setitem(RULES, Discard, half_discard)
