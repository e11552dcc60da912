"""The omen that a land is under. `content.omens` says which a docking gets."""

from driftlands.content.omens import NO_OMEN, Omen
from driftlands.world.view import WorldView


def omen_at(world: WorldView, socket: int) -> Omen:
    land = world.lands.get(socket)
    return world.content.omens[land.layout.omen] if land and land.layout.omen else NO_OMEN
