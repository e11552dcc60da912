"""Putting spoils in a bag."""

from driftlands.content.model import index_of
from driftlands.rules import stacks
from driftlands.rules.crafting import learn_origin
from driftlands.rules.geometry import Point
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.world.entries import Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import LootTaken
from driftlands.world.tables import World


def gain_found(world: World, player_id: str, found: Stack, source: str, at: Point) -> int:
    """Give a player on a land as much as fits of what the enemy `source` left. Returns how many."""
    content, player = world.content, world.players[player_id]
    docking = world.places[player_id].docking
    count = min(found.count, stacks.room_for(content, player.bag, found.item))
    if not (count and docking):
        return 0
    land = world.lands[docking[1]].layout.template
    learn_origin(world, found.item, land)
    world.tell(LootTaken(index_of(content.index.items, found.item), count, *at), player.slot)
    set_bag(world, player, bag_with(world, player.bag, Stack(found.item, count)))
    world.note(Economy("loot", player_id, found.item, count, land, cause=source))
    return count
