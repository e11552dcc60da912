"""What death takes from a bag, and telling its owner.

A host cannot know that a client heard, since a link may be long dead before it is closed. So a
loss is told at each join until the player dismisses it.
"""

import math

from driftlands.rules import stacks
from driftlands.rules.inventory import set_bag, tell_stacks
from driftlands.rules.preconditions import Intent
from driftlands.world.commands import DismissLoss
from driftlands.world.entries import Loss, Player, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import ItemsLost
from driftlands.world.tables import World


def forfeit(world: World, player: Player, cause: str) -> int:
    """Take a share of each raw material. Returns how many items that was."""
    content, bag = world.content, player.bag
    lost: stacks.Stacks = ()
    for name, carried in stacks.totals(bag).items():
        item, due = content.items.get(name), math.floor(carried * content.player.death_loss)
        if item and item.raw and due:
            bag, lacking = stacks.without(bag, name, due, gear=0)
            lost = stacks.added(content, lost, Stack(name, due - lacking), len(lost) + due) or lost
            world.note(Economy("loss", player.id, name, due - lacking, cause=cause))
    set_bag(world, player, bag)
    if lost:
        world.put(Loss(player.id, lost))
        remind(world, player.id)
    return sum(stack.count for stack in lost)


def remind(world: World, player: str) -> None:
    if loss := world.table(Loss).get(player):
        tell_stacks(world, player, ItemsLost, loss.stacks)


def dismiss(world: World, intent: Intent, _: DismissLoss) -> None:
    if loss := world.table(Loss).get(intent.player):
        world.drop(loss)
        tell_stacks(world, intent.player, ItemsLost, ())
