"""Costs, paid from the bag and the chests nearby."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from driftlands.rules import stacks
from driftlands.rules.geometry import Point
from driftlands.rules.inventory import set_bag
from driftlands.rules.stacks import Stacks
from driftlands.rules.structures import in_use_range
from driftlands.world.entries import Chest, Player
from driftlands.world.journal import Economy
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Payment(NamedTuple):
    """A cost that can be met, and what it would leave. Nothing has changed yet."""

    cost: Mapping[str, int]
    bag: Stacks
    chests: tuple[Chest, ...]


def plan_payment(
    world: WorldView, player: Player, cost: Mapping[str, int], *spots: Point
) -> Payment:
    """The bag pays first, then the chests in range of any of the spots."""
    chests = _chests_near(world, spots)
    holdings = [player.bag, *(chest.stacks for chest in chests)]
    for item, owed in cost.items():
        for index, held in enumerate(holdings):
            holdings[index], owed = stacks.without(held, item, owed)
        require(not owed, Reason.MissingItems)
    changed = [
        Chest(chest.instance, left)
        for chest, left in zip(chests, holdings[1:], strict=True)
        if left != chest.stacks
    ]
    return Payment(cost, holdings[0], tuple(changed))


def _chests_near(world: WorldView, spots: tuple[Point, ...]) -> list[Chest]:
    """Nearest first, so one that only the slack brings in range pays only what the rest cannot."""
    reached = sorted(
        (math.dist(spot, structure.point), instance)
        for instance in world.chests
        if (structure := world.structures.get(instance))
        for spot in spots
        if in_use_range(world, spot, structure.point)
    )
    return list({instance: world.chests[instance] for _, instance in reached}.values())


def pay(world: World, player: Player, payment: Payment, act: str, spent_on: str) -> None:
    for chest in payment.chests:
        world.put(chest)
    set_bag(world, player, payment.bag)
    for item, count in payment.cost.items():
        world.note(Economy("spend", player.id, item, count, spent_on, cause=act))
