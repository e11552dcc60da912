"""Removing a past player from a world. All that they had goes into its chests."""

from typing import NamedTuple

from driftlands.errors import UserError
from driftlands.rules import logbook, stacks
from driftlands.rules.catalogue import TABLES
from driftlands.rules.structures import kind_of
from driftlands.world.entries import Chest, Stack
from driftlands.world.journal import Economy
from driftlands.world.rows import Life
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Bequest(NamedTuple):
    """Each stack with the chest that takes it, and those chests as they would then be."""

    goods: list[tuple[Stack, int]]
    chests: dict[int, Chest]


def plan(world: WorldView, player_id: str) -> Bequest:
    """UserError, which completes the player's name, if they cannot be forgotten now."""
    player = world.players.get(player_id)
    if player is None:
        raise UserError("has no character in this world")
    if any(seat.player == player_id for seat in world.seats.values()):
        raise UserError("is connected: kick or ban them first")
    if world.vitals[player_id].life is not Life.ALIVE or any(
        effect.caster == player_id for effect in world.effects.values()
    ):
        raise UserError("left in the middle of a fight: try again in a minute")
    bequest = Bequest([], {})
    goods = [stack for stack in (*player.equipment, *player.bag) if stack]
    if homeless := [stack for stack in goods if not _stow(world, bequest, stack)]:
        raise UserError(
            f"has goods that the chests have no room for (stacks: {len(homeless)}): "
            "build another chest first"
        )
    return bequest


def _stow(world: WorldView, bequest: Bequest, stack: Stack) -> bool:
    for instance, chest in world.chests.items():
        structure = world.structures.get(instance)
        if structure and kind_of(world, structure) == "chest":
            held = bequest.chests.get(instance, chest).stacks
            slots = world.content.structures[structure.kind].slots
            if fuller := stacks.added(world.content, held, stack, slots):
                bequest.chests[instance] = Chest(instance, fuller)
                bequest.goods.append((stack, instance))
                return True
    return False


def forget(world: World, player_id: str) -> None:
    """Does nothing if it can no longer be done. Whoever asked sees that the player is there."""
    try:
        bequest = plan(world, player_id)
    except UserError:
        return
    for chest in bequest.chests.values():
        world.put(chest)
    for stack, instance in bequest.goods:
        chest_name = f"{world.structures[instance].kind} {instance}"
        world.note(Economy("store", player_id, stack.item, stack.count, chest_name))
    logbook.rename(world, player_id, None)
    for kind in TABLES:  # whichever is keyed by the player, alone or with something else
        for key, entry in list(world.table(kind).items()):
            if player_id in (key if isinstance(key, tuple) else (key,)):
                world.drop(entry)
