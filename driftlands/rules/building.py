"""Placing structures, demolishing them, and doors."""

import math

from msgspec.structs import replace

from driftlands.content.model import SharedContent
from driftlands.rules.geometry import Point
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.rules.payment import pay, plan_payment
from driftlands.rules.placement import anyone_on, blocks, is_floor, site_problem
from driftlands.rules.preconditions import Intent, found, named, require_reach
from driftlands.rules.progress import require_unlocked
from driftlands.rules.structures import of_kind, usable
from driftlands.world.commands import Demolish, PlaceStructure, UseDoor
from driftlands.world.entries import Chest, Stack, Structure
from driftlands.world.journal import Economy
from driftlands.world.outcomes import StructureDemolished, StructurePlaced
from driftlands.world.reasons import Reason, Refused, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def _standing(world: WorldView) -> list[Point]:
    return [world.places[player.id].point for player in world.players.values() if player.body]


def erect(world: World, structure: Structure) -> None:
    """Put a structure in the tables and on the ground."""
    definition = world.content.structures.get(structure.kind)
    world.put(structure)
    blocking = blocks(definition, structure.open)
    world.edit_ground().cover(
        structure.instance, structure.cells, blocking=blocking, floor=is_floor(definition)
    )
    if definition and definition.kind == "chest" and structure.instance not in world.chests:
        world.put(Chest(structure.instance))


def place(world: World, intent: Intent, command: PlaceStructure) -> None:
    content, player = world.content, world.players[intent.player]
    name = named(content.index.structures, command.structure)
    definition, corner = content.structures[name], (command.x, command.y)
    require_unlocked(world, definition)
    require(
        definition.kind != "lighthouse" or not of_kind(world, "lighthouse"), Reason.HasLighthouse
    )
    instance = world.counters.next_structure
    structure = Structure(instance, name, *corner, definition.width, definition.height)
    require_reach(world, player.id, structure.point, content.player.build_range)
    if problem := site_problem(content, world.ground, definition, corner, _standing(world)):
        raise Refused(problem)
    spots = world.places[player.id].point, structure.point
    payment = plan_payment(world, player, definition.cost, *spots)

    world.set(replace(world.counters, next_structure=instance + 1))
    erect(world, structure)
    pay(world, player, payment, "build", name)
    placed = StructurePlaced(bytes.fromhex(player.id), instance, command.structure, *corner)
    world.tell(placed, intent.slot)
    world.note(Economy("build", player.id, name, 1))


def refund_of(content: SharedContent, structure: Structure) -> list[Stack]:
    definition, share = content.structures.get(structure.kind), content.player.demolish_refund
    cost = definition.cost if definition else {}
    shares = (Stack(item, math.floor(paid * share)) for item, paid in cost.items())
    return [stack for stack in shares if stack.count]


def demolish(world: World, intent: Intent, command: Demolish) -> None:
    rules, player = world.content.player, world.players[intent.player]
    structure = found(world.structures.get(command.instance), Reason.NoSuchStructure)
    require_reach(world, player.id, structure.point, rules.build_range)
    on_top = all(world.ground.structure_at(cell) == structure.instance for cell in structure.cells)
    require(on_top, Reason.BuiltOn)
    chest = world.chests.get(structure.instance)
    require(chest is None or not chest.stacks, Reason.ChestNotEmpty)
    refund = refund_of(world.content, structure)
    bag = player.bag
    for stack in refund:
        bag = bag_with(world, bag, stack)

    if chest:
        world.drop(chest)
    world.drop(structure)
    world.edit_ground().uncover(structure.cells)
    set_bag(world, player, bag)
    who = bytes.fromhex(player.id)
    gone = StructureDemolished(who, structure.instance, structure.x, structure.y, bool(refund))
    world.tell(gone, intent.slot)
    world.note(Economy("demolish", player.id, structure.kind, 1))
    for stack in refund:
        world.note(Economy("refund", player.id, stack.item, stack.count, structure.kind))


def use_door(world: World, intent: Intent, command: UseDoor) -> None:
    door = usable(world, intent.player, command.instance, "door")
    in_the_way = anyone_on(world.content, door.cells, _standing(world))
    require(command.open or not in_the_way, Reason.PlayerInTheWay)
    erect(world, replace(door, open=command.open))
