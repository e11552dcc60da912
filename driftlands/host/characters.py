"""POST /characters: whose character each key opens, asked before a Hello can change anything."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from actors.session.admission import admits, row_of
from driftlands.host.keyring import MAX_KEYS, Key
from driftlands.world.view import WorldView
from transport import join_code
from transport.records import player_id


class Question(Struct):
    code: Annotated[str, Meta(max_length=join_code.LENGTH)]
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


class Characters(Struct):
    code: Literal["invitation", "recovery", "used", "unknown"]
    keys: list[Opening] = []
    offers: Character | None = None


def look_up(view: WorldView, code: str, question: Question) -> Characters:
    """In the world that has the code."""
    access, keys = view.access, [_opening(view, code, key) for key in question.keys]
    if code in access.recoveries:
        return Characters("recovery", keys, _character(view, access.recoveries[code]))
    return Characters("invitation" if code == access.join_code else "used", keys)


def _opening(view: WorldView, code: str, key: str) -> Opening:
    key_id = player_id(bytes.fromhex(key)).hex()
    if not admits(view.access, code, key_id):
        return Opening(admitted=False)
    character = _character(view, row_of(view.access, key_id))
    return Opening(True, character, moved=character is None and key_id in view.access.seats)


def _character(view: WorldView, player: str) -> Character | None:
    row = view.players.get(player)
    return Character(row.id, row.name, sum(stack.count for stack in row.bag)) if row else None
