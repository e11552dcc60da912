"""What enemies leave: how it is rolled, who reaches it, and how it gets into a bag.

It lies in `pickups`, or in a warden's cache (`caches`).
"""

import math
from typing import Literal

from driftlands.content.definitions import Loot
from driftlands.content.fnv import fnv1a_32
from driftlands.content.model import index_of
from driftlands.rules.crafting import learn_origin
from driftlands.rules.geometry import Point
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.rules.omens import omen_at
from driftlands.rules.scaling import spoils_factor
from driftlands.rules.stacks import room_for
from driftlands.tide import hash64
from driftlands.world.entries import Enemy, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import LootTaken
from driftlands.world.rows import Life
from driftlands.world.tables import World
from driftlands.world.view import WorldView

_LOOT_SALT = 40
_PARTS = 1 << 16
_MAX_COUNT = 0xFFFF  # what a stack holds, on the wire and in a save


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
            count = math.floor(count * max(1, chance) + rounding / _PARTS)
            fallen.append(Stack(item, min(count, _MAX_COUNT)))
    return fallen


def seekers(world: WorldView) -> list[tuple[str, Point]]:
    """The players who are on their feet on a land, and where."""
    return [
        (seat.player, place.point)
        for seat in world.seats.values()
        if seat.ready
        and (place := world.places[seat.player]).docking
        and world.vitals[seat.player].life is Life.ALIVE
    ]


def in_reach(world: WorldView, players: list[tuple[str, Point]], at: Point) -> list[str]:
    """Nearest first: each takes what they can of what the one before has left."""
    reach = world.content.combat.pickups.reach
    near = [(gap, player) for player, point in players if (gap := math.dist(point, at)) <= reach]
    return [player for _, player in sorted(near)] if near else []


def put_in_bag(world: World, player_id: str, found: Stack, source: str, at: Point) -> int:
    """Give a seeker as much as fits of what the enemy `source` left. Returns how many."""
    content, player = world.content, world.players[player_id]
    docking = world.places[player_id].docking
    assert docking
    room = room_for(content, player.bag, found.item) if found.item in content.items else 0
    if count := min(found.count, room):
        land = world.lands[docking[1]].layout.template
        learn_origin(world, found.item, land)
        world.tell(LootTaken(index_of(content.index.items, found.item), count, *at), player.slot)
        set_bag(world, player, bag_with(world, player.bag, Stack(found.item, count)))
        world.note(Economy("loot", player_id, found.item, count, land, cause=source))
    return count


def note(
    world: World,
    kind: Literal["drop", "heal", "fade"],
    player: str,
    stack: Stack,
    socket: int,
    source: str,
) -> None:
    land = world.lands[socket].layout.template if socket in world.lands else ""
    world.note(Economy(kind, player, stack.item, stack.count, land, land, source))
