"""Swings at nodes, and regrowth."""

from driftlands.content.model import index_of
from driftlands.content.terrain import node_socket
from driftlands.rules import fractions
from driftlands.rules.crafting import learn_origin
from driftlands.rules.gear import dull
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.rules.omens import omen_at
from driftlands.rules.preconditions import Intent, found, require_reach
from driftlands.rules.stats import power
from driftlands.world.entries import Diff, Node, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import HarvestResolved
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def swings_left(world: WorldView, node: Node) -> int:
    definition, diff = world.content.nodes[node.kind], world.diffs.get(node.diff_key)
    if diff is None or _regrown(world, node, diff):
        return definition.swings
    return min(diff.swings, definition.swings)


def _regrown(world: WorldView, node: Node, diff: Diff) -> bool:
    regrow_s = world.content.nodes[node.kind].regrow_s
    factor = omen_at(world, node.docking[1]).regrowth
    return regrow_s is not None and world.t >= diff.swung_t + regrow_s * factor


def forget_regrown(world: World) -> None:
    """Drop the diffs that `t` has made void, so that clients hear of it."""
    for diff in list(world.diffs.values()):
        node = world.nodes.get(diff.key[3])
        if node and _regrown(world, node, diff):
            world.drop(diff)


def harvest(world: World, intent: Intent, node_id: int) -> None:
    player = world.players[intent.player]
    land = found(world.docked(node_socket(node_id)), Reason.LandGone)
    node = found(world.nodes.get(node_id), Reason.LandGone)
    definition, swings = world.content.nodes[node.kind], swings_left(world, node)
    require(swings, Reason.NodeSpent)
    require_reach(world, player.id, node.point, world.content.player.strike.range)
    item, template = definition.item, land.layout.template
    exact = max(1, definition.amount * (1 + power(world, player, "tool")))
    exact = max(1, exact * omen_at(world, land.socket).harvest)
    count = fractions.next_whole(world, player.id, fractions.harvested(item), exact)
    bag = bag_with(world, player.bag, Stack(item, count))

    fractions.settle(world, player.id, fractions.harvested(item), exact)
    world.put(Diff(node.diff_key, swings - 1, world.t))
    learn_origin(world, item, template)
    dull(world, player.id, "tool")
    resolved = HarvestResolved(node.id, index_of(world.content.index.items, item), count)
    world.tell(resolved, intent.slot)
    set_bag(world, player, bag)
    world.note(Economy("harvest", player.id, item, count, template, cause=node.kind))
