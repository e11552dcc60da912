"""Gaining a mutation, from a shrine or the lighthouse's shop, and fitting it."""

from msgspec.structs import replace

from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.content.model import UNKNOWN, index_of
from driftlands.content.mutations import MAX_FITTED
from driftlands.rules.folding import collection_of
from driftlands.rules.lighthouse import plan_payment_there
from driftlands.rules.payment import pay
from driftlands.rules.preconditions import Intent, named, require_at_home
from driftlands.rules.progress import mutation_slots
from driftlands.world.commands import BuyMutation, FitMutation, GrantMutation
from driftlands.world.journal import Economy
from driftlands.world.mutations import Collection, FoundMutation
from driftlands.world.outcomes import MutationGained
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def lacked(world: WorldView, player: str, index: int) -> str:
    name = named(world.content.index.mutations, index)
    require(name not in collection_of(world, player).owned, Reason.AlreadyOwned)
    return name


def gain(world: World, intent: Intent, name: str, source: str) -> Collection:
    before = collection_of(world, intent.player)
    if name not in world.table(FoundMutation):
        world.put(FoundMutation(name))
    world.tell(MutationGained(index_of(world.content.index.mutations, name)), intent.slot)
    world.note(Economy("mutation", intent.player, name, 1, cause=source))
    return world.put(replace(before, owned=(*before.owned, name)))


def buy(world: World, intent: Intent, command: BuyMutation) -> None:
    player, name = world.players[intent.player], lacked(world, intent.player, command.mutation)
    require(name in world.table(FoundMutation), Reason.NotForSale)
    payment = plan_payment_there(world, player, world.content.mutations[name].price)
    pay(world, player, payment, "buy", name)
    gain(world, intent, name, "buy")


def grant(world: World, intent: Intent, command: GrantMutation) -> None:
    gain(world, intent, lacked(world, intent.player, command.mutation), "give")


def fit(world: World, intent: Intent, command: FitMutation) -> None:
    """One that the content has lost takes no slot, and comes out as its socket is refitted."""
    content, socket = world.content, command.socket
    require(socket < SPARK_SOCKETS, Reason.Invalid)
    new, old = (
        None if index == UNKNOWN else named(content.index.mutations, index)
        for index in (command.mutation, command.replaces)
    )
    player, collection = require_at_home(world, intent), collection_of(world, intent.player)
    fitted = [tuple(name for name in names if name != new) for names in collection.fitted]
    fitted[socket] = tuple(n for n in fitted[socket] if n != old and n in content.mutations)
    if new:
        require(new in collection.owned, Reason.NotOwned)
        require(player.sockets[socket].spark in content.mutation_suits[new], Reason.Unsuited)
        require(len(fitted[socket]) < min(mutation_slots(world), MAX_FITTED), Reason.NoFreeSlot)
        fitted[socket] += (new,)
        world.note(Economy("fit", player.id, new, 1, player.sockets[socket].spark or ""))
    if tuple(fitted) != collection.fitted:
        world.update(collection, fitted=tuple(fitted))
