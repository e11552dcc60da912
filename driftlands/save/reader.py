"""From a save's tables to the world's."""

import msgspec

from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.rules.building import erect
from driftlands.rules.crafting import learn_recipes
from driftlands.rules.stats import frame_of
from driftlands.save.envelope import Document
from driftlands.save.tables import SavedPlayer, SavedWorld
from driftlands.world import entries as e
from driftlands.world.tables import World


def from_document(document: Document) -> SavedWorld:
    tables = {name: msgspec.Raw(table) for name, table in document.tables.items()}
    try:
        return msgspec.json.decode(msgspec.json.encode(tables), type=SavedWorld)
    except msgspec.ValidationError as error:
        raise UserError(
            f"The save's tables cannot be read: {error}. "
            "`driftlands world restore` lists the older saves that you can go back to."
        ) from None


def build_world(saved: SavedWorld, content: Content) -> World:
    """The world of a reconciled save, before its first tick. That tick docks the lands."""
    world = World(content)
    world.begin(tick=0)
    for single in (saved.meta, saved.access, saved.tide, saved.counters):
        world.set(single)
    for entry in (
        *map(e.SeenTemplate, saved.known.templates),
        *map(e.LearnedRecipe, saved.known.recipes),
        *(e.Origin(item, land) for item, land in saved.known.origins.items()),
        *saved.harvest,
        *saved.gear,
        *saved.chests,
    ):
        world.put(entry)
    learn_recipes(world)
    for structure in saved.structures:
        erect(world, structure)
    for player in saved.players:
        _restore_player(world, player)
    world.end()
    return world


def _restore_player(world: World, saved: SavedPlayer) -> None:
    sockets = tuple(
        e.SparkSocket(socket.spark, socket.fire_count, world.ticks(socket.cooldown_s))
        for socket in saved.sockets
    )
    world.put(e.Player(saved.id, saved.name, saved.frame, sockets, saved.equipment, saved.bag))
    world.put(e.Place(saved.id, saved.x, saved.y, saved.docking))
    world.put(e.Vitals(saved.id, frame_of(world.content, saved.frame).hp))
    world.put(e.Timers(saved.id))
