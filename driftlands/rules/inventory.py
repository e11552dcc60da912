"""The bag, shared storage, and costs paid from both."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from driftlands.rules import stacks
from driftlands.rules.geometry import Point
from driftlands.rules.placement import middle
from driftlands.rules.preconditions import Intent, found, require_reach, within
from driftlands.rules.stacks import Stacks
from driftlands.rules.stats import shown_stack
from driftlands.world.commands import Discard, InventoryTransfer
from driftlands.world.entries import Chest, Player, Stack, Structure
from driftlands.world.journal import Economy
from driftlands.world.outcomes import CarrySync, ItemsLost
from driftlands.world.reasons import Reason, require
from driftlands.world.rows import MAX_BAG_SLOTS
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Payment(NamedTuple):
    """A cost that can be met, and what it would leave. Nothing has changed yet."""

    cost: Mapping[str, int]
    bag: Stacks
    chests: tuple[Chest, ...]


def middle_of(structure: Structure) -> Point:
    return middle(structure.x, structure.y, structure.width, structure.height)


def kind_of(world: WorldView, structure: Structure) -> str | None:
    """None for a relic."""
    definition = world.content.structures.get(structure.kind)
    return definition.kind if definition else None


def usable(world: WorldView, player: str, instance: int, kind: str) -> Structure:
    structure = found(world.structures.get(instance), Reason.NoSuchStructure)
    require(kind_of(world, structure) == kind, Reason.NoSuchStructure)
    require_reach(world, player, middle_of(structure), world.content.player.use_range)
    return structure


def bag_with(world: WorldView, bag: Stacks, stack: Stack) -> Stacks:
    slots = world.content.player.bag_slots
    return found(stacks.added(world.content, bag, stack, slots), Reason.BagFull)


def set_bag(world: World, player: Player, bag: Stacks) -> None:
    sync_bag(world, world.update(player, bag=bag))


def sync_bag(world: World, player: Player) -> None:
    tell_stacks(world, player.id, CarrySync, player.bag)


def tell_stacks(world: World, player: str, kind: type[CarrySync | ItemsLost], held: Stacks) -> None:
    """To that player alone, if they are here."""
    for seat in world.seats.values():
        if seat.player == player and seat.ready:
            shown = tuple(shown_stack(world, stack) for stack in held[:MAX_BAG_SLOTS])
            world.tell(kind(shown), seat.slot, only=seat.connection)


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
        (math.dist(spot, middle_of(structure)), instance)
        for instance in world.chests
        if (structure := world.structures.get(instance))
        for spot in spots
        if within(world, spot, middle_of(structure), world.content.player.use_range)
    )
    return list({instance: world.chests[instance] for _, instance in reached}.values())


def pay(world: World, player: Player, payment: Payment, act: str, spent_on: str) -> None:
    for chest in payment.chests:
        world.put(chest)
    set_bag(world, player, payment.bag)
    for item, count in payment.cost.items():
        world.note(Economy("spend", player.id, item, count, spent_on, cause=act))


def _pick(
    world: WorldView, held: Stacks, what: InventoryTransfer | Discard
) -> tuple[Stacks, Stack]:
    require(what.count, Reason.Invalid)
    picked = stacks.picked(world.content, held, what.item, what.gear, what.count)
    return found(picked, Reason.MissingItems)


def transfer(world: World, intent: Intent, command: InventoryTransfer) -> None:
    """What the config no longer makes a chest has no slots, so it can only be emptied."""
    player = world.players[intent.player]
    structure = found(world.structures.get(command.chest), Reason.NoSuchStructure)
    held = found(world.chests.get(command.chest), Reason.NoSuchStructure).stacks
    require_reach(world, player.id, middle_of(structure), world.content.player.use_range)
    if command.to_chest:
        bag, moved = _pick(world, player.bag, command)
        definition = world.content.structures.get(structure.kind)
        slots = definition.slots if definition else 0
        require(slots, Reason.ChestFull)
        held = found(stacks.added(world.content, held, moved, slots), Reason.ChestFull)
    else:
        held, moved = _pick(world, held, command)
        bag = bag_with(world, player.bag, moved)
    world.put(Chest(command.chest, held))
    set_bag(world, player, bag)
    chest = f"{structure.kind} {command.chest}"
    world.note(
        Economy("store" if command.to_chest else "take", player.id, moved.item, moved.count, chest)
    )


def discard(world: World, intent: Intent, command: Discard) -> None:
    player = world.players[intent.player]
    bag, dropped = _pick(world, player.bag, command)
    set_bag(world, player, bag)
    if story := world.gear.get(dropped.gear):
        world.drop(story)
    world.note(Economy("discard", player.id, dropped.item, dropped.count))
