"""Pieces of gear: making, wearing, dulling and honing them."""

from msgspec.structs import replace

from driftlands.content.definitions import GEAR_SLOTS, GearSlot, GearStats
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.rules.payment import pay, plan_payment
from driftlands.rules.preconditions import Intent, found
from driftlands.rules.stats import wear
from driftlands.rules.structures import require_station
from driftlands.tide import hash64
from driftlands.world.commands import Equip, Hone
from driftlands.world.entries import Player, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import EquipmentChanged, GearHoned
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

_TRAIT_SALT = 4  # the tide uses 1 to 3


def roll_traits(world: WorldView, gear: int, stats: GearStats) -> tuple[str, ...]:
    rules = world.content.gear
    fitting = sorted(name for name, trait in rules.traits.items() if stats.slot in trait.slots)
    rolls = min(rules.tiers[stats.tier - 1].traits, len(fitting))
    return tuple(
        fitting.pop(hash64(world.seed, _TRAIT_SALT, gear, roll) % len(fitting))
        for roll in range(rolls)
    )


def dull(world: World, player_id: str, slot: GearSlot) -> None:
    player, index = world.players[player_id], GEAR_SLOTS.index(slot)
    piece = player.equipment[index]
    if piece and piece.item in world.content.items and wear(world, piece) < 100:
        world.update(player, equipment=_wearing(player, index, replace(piece, uses=piece.uses + 1)))


def _wearing(player: Player, index: int, piece: Stack | None) -> tuple[Stack | None, ...]:
    return (*player.equipment[:index], piece, *player.equipment[index + 1 :])


def _find(stacks: tuple[Stack | None, ...], gear: int) -> Stack:
    pieces = (stack for stack in stacks if stack and gear and stack.gear == gear)
    return found(next(pieces, None), Reason.NoSuchGear)


def _stats(world: WorldView, piece: Stack) -> GearStats:
    item = world.content.items.get(piece.item)
    return found(item.gear if item else None, Reason.Invalid)


def equip(world: World, intent: Intent, command: Equip) -> None:
    player = world.players[intent.player]
    require(command.slot < len(GEAR_SLOTS), Reason.Invalid)
    worn = player.equipment[command.slot]
    if command.gear:
        piece = _find(player.bag, command.gear)
        require(_stats(world, piece).slot == GEAR_SLOTS[command.slot], Reason.WrongSlot)
        # The old piece takes the new one's place, so a swap needs no room.
        bag = tuple(filter(None, (worn if stack is piece else stack for stack in player.bag)))
    else:
        piece, bag = None, bag_with(world, player.bag, found(worn, Reason.NoSuchGear))
    world.update(player, equipment=_wearing(player, command.slot, piece))
    set_bag(world, player, bag)
    world.tell(EquipmentChanged(bytes.fromhex(player.id), command.slot, command.gear), intent.slot)


def hone(world: World, intent: Intent, command: Hone) -> None:
    player = world.players[intent.player]
    piece = _find((*player.equipment, *player.bag), command.gear)
    tier = _stats(world, piece).tier
    require(piece.gear in world.gear, Reason.Invalid)  # mystery gear would stay dull
    require(piece.uses, Reason.AlreadySharp)
    require_station(world, player.id, command.station, tier, "at_least")
    cost = world.content.gear.tiers[tier - 1].hone_cost
    payment = plan_payment(world, player, cost, world.places[player.id].point)
    sharp = replace(piece, uses=0)
    bag = tuple(sharp if stack == piece else stack for stack in payment.bag)
    world.update(player, equipment=tuple(sharp if s == piece else s for s in player.equipment))
    pay(world, player, payment._replace(bag=bag), "hone", piece.item)
    world.tell(GearHoned(piece.gear), intent.slot)
    world.note(Economy("hone", player.id, piece.item, 1))
