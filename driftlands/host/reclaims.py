"""POST /reclaim: someone with no key asks to be a named player again, and waits for the host.

Anyone with the link may ask to be anyone. The short code is how the host knows which asker is the
friend on the telephone.
"""

import secrets
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Literal

import trio
from msgspec import Meta, Struct

from actors.session.admission import row_of
from driftlands.errors import UserError
from driftlands.host.characters import Character, Code, character_of
from driftlands.host.keyring import Key
from driftlands.world.view import WorldView
from transport.address_limits import household
from transport.records import player_id

_MOST = 16
_MOST_PER_ADDRESS = 3
_LAPSES_AFTER_S = 600
_DIGITS = 6


class Asking(Struct):
    code: Code
    key: Key
    name: Annotated[str, Meta(max_length=64)]


class Standing(Struct):
    state: Literal["waiting", "granted", "refused"]
    short_code: str = ""
    character: Character | None = None


@dataclass
class Reclaim:
    """`players` are the ids of those who have the name."""

    key_id: str
    name: str
    players: tuple[str, ...]
    short_code: str
    address: str
    asked_s: float = 0.0
    is_refused: bool = False


class Reclaims:
    """One world's. They are not saved: a page asks again and again, and would show a new code."""

    def __init__(self) -> None:
        self._by_key: dict[str, Reclaim] = {}

    def waiting(self) -> list[Reclaim]:
        return [each for each in self._fresh() if not each.is_refused]

    def ask(self, view: WorldView, asking: Asking, address: str) -> Standing:
        key_id = player_id(bytes.fromhex(asking.key)).hex()
        if character := character_of(view, row_of(view.access, key_id)):
            return Standing("granted", character=character)
        reclaim = next((each for each in self._fresh() if each.key_id == key_id), None)
        if reclaim is None or folded(reclaim.name) != folded(asking.name):
            reclaim = self._add(view, key_id, asking.name, household(address))
        if reclaim.is_refused:
            return Standing("refused")
        reclaim.asked_s = trio.current_time()
        return Standing("waiting", reclaim.short_code)

    def find(self, typed: str) -> Reclaim:
        digits = "".join(filter(str.isdecimal, typed))
        for each in self.waiting():
            if each.short_code == digits:
                return each
        raise UserError(f"Nobody is asking with the code {typed!r:.20}. Check their screen.")

    def settle(self, reclaim: Reclaim) -> None:
        self._by_key.pop(reclaim.key_id, None)

    def _fresh(self) -> list[Reclaim]:
        since_s = trio.current_time() - _LAPSES_AFTER_S
        self._by_key = {key: each for key, each in self._by_key.items() if each.asked_s > since_s}
        return list(self._by_key.values())

    def _add(self, view: WorldView, key_id: str, name: str, address: str) -> Reclaim:
        rows = [row for row in view.players.values() if folded(row.name) == folded(name)]
        if not (rows := [row for row in rows if row.id not in view.access.banned]):
            raise UserError("Nobody in this world has that name. Type it as your friends saw it.")
        others = [each for each in self._fresh() if each.key_id != key_id]
        neighbours = sum(each.address == address for each in others)
        if len(others) >= _MOST or neighbours >= _MOST_PER_ADDRESS:
            raise UserError("Too many are asking already. Ask the host for a recovery link.")
        taken = {each.short_code for each in others}
        while (code := f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}") in taken:
            pass
        players = tuple(row.id for row in rows)
        reclaim = self._by_key[key_id] = Reclaim(key_id, rows[0].name, players, code, address)
        return reclaim


def folded(name: str) -> str:
    """As names are compared."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
