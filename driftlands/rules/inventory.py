"""The bag, and moving its stacks to and from chests."""

from driftlands.rules import stacks
from driftlands.rules.preconditions import Intent, found, require_reach
from driftlands.rules.stacks import Stacks
from driftlands.rules.stats import shown_stack
from driftlands.world.commands import Discard, InventoryTransfer
from driftlands.world.entries import Chest, Player, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import CarrySync, ItemsLost
from driftlands.world.reasons import Reason, require
from driftlands.world.rows import MAX_BAG_SLOTS
from driftlands.world.tables import World
from driftlands.world.view import WorldView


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
    require_reach(world, player.id, structure.point, world.content.player.use_range)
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
