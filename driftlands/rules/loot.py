"""Rolling a loot table."""

import math

from driftlands.content.definitions import Loot
from driftlands.content.prefabs import fnv1a_32
from driftlands.rules.omens import omen_at
from driftlands.rules.scaling import spoils_factor
from driftlands.tide import hash64
from driftlands.world.entries import Enemy, Stack
from driftlands.world.view import WorldView

_LOOT_SALT = 40
_PARTS = 1 << 16


def left_by(world: WorldView, enemy: Enemy, table: Loot) -> list[Stack]:
    """What it leaves if it dies now, with the lenses that it felt and its land's omen."""
    richness = spoils_factor(world, enemy) * omen_at(world, enemy.socket).spoils
    return roll(world, table, enemy.id, richness)


def roll(world: WorldView, table: Loot, source: int, richness: float = 1.0) -> list[Stack]:
    """What falls now from the body `source`. `richness` multiplies what falls on average.

    Ticks and network ids start again with the host, so the tide's time is in the roll too.
    """
    fallen = []
    for item, drop in table.items():
        name = fnv1a_32(item.encode())
        luck = hash64(world.seed, _LOOT_SALT, world.t, world.tick, source, name)
        falls, rounding, size = luck % _PARTS, (luck >> 16) % _PARTS, luck >> 32
        chance = drop.chance * richness
        if falls < chance * _PARTS:
            count = drop.count + size % (drop.extra + 1)
            # Once it is certain to fall, more richness makes more of it.
            fallen.append(Stack(item, math.floor(count * max(1, chance) + rounding / _PARTS)))
    return fallen
