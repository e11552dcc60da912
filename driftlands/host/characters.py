"""POST /characters: whose character each key opens, asked before a Hello can change anything."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from actors.session.admission import admits, row_of
from driftlands.host.keyring import MAX_KEYS, Key
from driftlands.host.settings import Settings
from driftlands.world.entries import Joining
from driftlands.world.view import WorldView
from transport import join_code
from transport.records import player_id

Code = Annotated[str, Meta(max_length=join_code.LENGTH)]


class Question(Struct):
    code: Code
    keys: Annotated[list[Key], Meta(max_length=MAX_KEYS + 1)] = []


class Character(Struct):
    id: str
    name: str
    items: int


class Opening(Struct):
    """`moved`: a recovery link gave the key's character to another, and it has made none since."""

    admitted: bool
    character: Character | None = None
    moved: bool = False


class About(Struct):
    name: str
    motd: str
    joining: Joining


class Characters(Struct):
    code: Literal["invitation", "recovery", "used", "unknown"]
    keys: list[Opening] = []
    offers: Character | None = None
    world: About | None = None


def look_up(view: WorldView, settings: Settings, code: str, question: Question) -> Characters:
    """In the world that has the code."""
    access, keys = view.access, [_opening(view, code, key) for key in question.keys]
    about = About(settings.name, settings.motd, access.joining)
    if code in access.recoveries:
        return Characters("recovery", keys, character_of(view, access.recoveries[code]), about)
    return Characters("invitation" if code == access.join_code else "used", keys, None, about)


def _opening(view: WorldView, code: str, key: str) -> Opening:
    key_id = player_id(bytes.fromhex(key)).hex()
    if not admits(view.access, code, key_id):
        return Opening(admitted=False)
    character = character_of(view, row_of(view.access, key_id))
    return Opening(True, character, moved=character is None and key_id in view.access.seats)


def character_of(view: WorldView, player: str) -> Character | None:
    row = view.players.get(player)
    return Character(row.id, row.name, sum(stack.count for stack in row.bag)) if row else None
