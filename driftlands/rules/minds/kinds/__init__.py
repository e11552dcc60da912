"""One module for each kind of mind, named as enemies.json names it."""

from driftlands.content.kinds import kinds_in
from driftlands.rules.minds.arena import Arena
from driftlands.rules.minds.mind import Mind
from driftlands.world.entries import Enemy
from driftlands.world.view import WorldView

MINDS = kinds_in(__name__, Mind)


def new_mind(world: WorldView, enemy: Enemy, arena: Arena) -> Mind:
    """Of the kind that its entry names or, failing that, the one that its other keys call for."""
    entry = world.content.enemies[enemy.kind]
    defaults = (name for name, kind in MINDS.items() if kind.is_default_for(entry))
    return MINDS[entry.mind or next(defaults)](world, enemy, arena)
