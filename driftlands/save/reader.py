"""From a save's tables to the world's."""

import msgspec

from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.rules.catalogue import TABLES
from driftlands.save.envelope import Document
from driftlands.save.migrations import migrate
from driftlands.save.tables import SECTIONS, SavedWorld, StoredWorld
from driftlands.world.tables import World


def from_document(document: Document) -> SavedWorld:
    """Of any format. A table or field that is not known is refused, since it would be lost."""
    try:
        tables = {name: msgspec.json.decode(table) for name, table in document.tables.items()}
        migrate(tables, document.format)
        stored = msgspec.convert(tables, StoredWorld)
        return msgspec.convert(stored, SavedWorld, from_attributes=True)
    except msgspec.ValidationError as error:
        problem = str(error)
    except (LookupError, TypeError) as error:
        problem = f"they are not those of format {document.format} ({error!r})"
    raise UserError(
        f"The save's tables cannot be read: {problem}. "
        "`driftlands world restore` lists the older saves that you can go back to."
    )


def build_world(saved: SavedWorld, content: Content) -> World:
    """The world of a reconciled save, before its first tick. That tick docks the lands."""
    world = World(content, {kind: table.key for kind, table in TABLES.items()})
    world.begin(tick=0)
    for section in SECTIONS:
        value = getattr(saved, section.name)
        for part in value if section.each else [value]:
            section.restore(world, part)
    world.end()
    return world
