"""Each docking's shrine gives each player one mutation, from a few that they lack."""

from driftlands.content.fnv import fnv1a_32
from driftlands.content.model import index_of
from driftlands.rules.folding import collection_of
from driftlands.rules.mutations import gain, lacked
from driftlands.rules.preconditions import Intent, found
from driftlands.rules.structures import in_use_range
from driftlands.tide import hash64
from driftlands.world.commands import ConsultShrine, TakeMutation
from driftlands.world.entries import DockingKey
from driftlands.world.ground import middle
from driftlands.world.outcomes import ShrineOffered
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

SHRINE_SALT = 56


def offers(world: WorldView, player: str, docking: DockingKey) -> list[str]:
    """Each mutation draws its own lot, so gaining or adding one leaves the others in place."""
    owned, suits = collection_of(world, player).owned, world.content.mutation_suits
    dice = hash64(world.seed, SHRINE_SALT, *docking, int(player[:16], 16))
    lacking = [name for name, sparks in suits.items() if sparks and name not in owned]
    lacking.sort(key=lambda name: hash64(dice, fnv1a_32(name.encode())))
    return lacking[: world.content.player.shrine_offers]


def _unspent_shrine(world: WorldView, player: str) -> DockingKey:
    place = world.places[player]
    docking = found(place.docking, Reason.NotAtShrine)
    land = found(world.docked(docking[1]), Reason.LandGone)
    at = middle(*found(land.layout.shrine, Reason.NotAtShrine))
    require(in_use_range(world, place.point, at), Reason.NotAtShrine)
    require(docking not in collection_of(world, player).shrines, Reason.ShrineSpent)
    return docking


def consult(world: World, intent: Intent, _: ConsultShrine) -> None:
    names = offers(world, intent.player, _unspent_shrine(world, intent.player))
    offered = tuple(index_of(world.content.index.mutations, name) for name in names)
    world.tell(ShrineOffered(offered), intent.slot, only=intent.connection)


def take(world: World, intent: Intent, command: TakeMutation) -> None:
    docking = _unspent_shrine(world, intent.player)
    name = lacked(world, intent.player, command.mutation)
    require(name in offers(world, intent.player, docking), Reason.NotOffered)
    collection = gain(world, intent, name, "shrine")
    elsewhere = (each for each in collection.shrines if each[1] != docking[1])
    world.update(collection, shrines=(*elsewhere, docking))
