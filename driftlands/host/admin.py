"""What an operator may do to a running world. Each answer is the object that `--json` prints."""

import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

import trio
from msgspec.structs import replace

from actors.observe.events import AdminActed
from actors.session.seats import Seats
from actors.supervisor import Supervisor
from driftlands.content.problems import printable
from driftlands.errors import UserError
from driftlands.world.entries import Access
from driftlands.world.journal import Event
from transport.join_code import new_code
from transport.records import Close

ACTIONS = ("status", "kick", "ban", "unban", "rotate-code", "save", "recover")
SAVE_PATIENCE_S = 5.0
# Anything shorter is more likely a mistyped name.
_LEAST_ID_DIGITS = 4

Answer = dict[str, Any]


class _Player(NamedTuple):
    id: str
    name: str
    connected: bool
    banned: bool
    items: int

    def __str__(self) -> str:
        state = "connected" if self.connected else "away"
        return f"{printable(self.name)} (id {self.id[:8]}, {state}, {self.items} items)"


def with_join_code(access: Access, code: str) -> Access:
    """Recovery links open the world too, so they go when the code does."""
    if code == access.join_code:
        return access
    return replace(access, join_code=code, recoveries={}, redeemed={})


def state_of(world: Supervisor) -> str:
    return "failed" if world.failed else "not_saving" if world.flusher.error else "ok"


class Admin:
    """`link` makes the join link for a code."""

    def __init__(
        self, world: Supervisor, link: Callable[[str], str], log: Callable[[Event], None]
    ) -> None:
        self._world, self._link, self._log = world, link, log

    @property
    def _seats(self) -> Seats:
        return self._world.session.seats  # A restart replaces them.

    async def act(self, action: str, player: str) -> Answer:
        """Do one of ACTIONS, and wait for it to be saved. A UserError means nothing was done."""
        if action == "status":
            return self._status()
        if not self._world.admitting:
            raise UserError("The world has stopped. The host's log says why.")
        answer: Answer = {}
        if action == "rotate-code":
            self._seats.change_access(with_join_code(self._seats.access, new_code()))
            answer = self._invitation(self._seats.access.join_code)
        elif action != "save":
            answer = getattr(self, f"_{action}")(player)
        self._log(AdminActed(action, answer.get("player", "")))
        with trio.move_on_after(SAVE_PATIENCE_S) as waiting:
            await self._world.save_now()
        return {**answer, "saved": not waiting.cancelled_caught}

    def _status(self) -> Answer:
        return {
            "state": state_of(self._world),
            "save_error": self._world.flusher.error,
            "restarts": self._world.restarts,
            **self._invitation(self._seats.access.join_code),
            "players": [player._asdict() for player in self._players()],
        }

    def _kick(self, typed: str) -> Answer:
        player = self._find(typed, lambda each: each.connected, "is not connected")
        self._remove(player)
        return _about(player)

    def _ban(self, typed: str) -> Answer:
        player = self._find(typed)
        self._set_banned({*self._seats.access.banned, player.id})
        self._remove(player)
        return _about(player)

    def _unban(self, typed: str) -> Answer:
        player = self._find(typed, lambda each: each.banned, "is not banned")
        self._set_banned({*self._seats.access.banned} - {player.id})
        return _about(player)

    def _recover(self, typed: str) -> Answer:
        """A player has one unused link at most: a new one voids the last."""
        player = self._find(typed, lambda each: not each.banned, "is banned: unban them first")
        access, code = self._seats.access, new_code()
        others = {other: row for other, row in access.recoveries.items() if row != player.id}
        self._seats.change_access(replace(access, recoveries={**others, code: player.id}))
        # Marked, so that the page does not offer a one-use code as an invitation.
        return {**_about(player), "link": self._link(code).replace("#", "?recovery#")}

    def _invitation(self, code: str) -> Answer:
        return {"join_code": code, "link": self._link(code)}

    def _set_banned(self, banned: set[str]) -> None:
        self._seats.change_access(replace(self._seats.access, banned=tuple(sorted(banned))))

    def _remove(self, player: _Player) -> None:
        if holder := self._seats.holder_of(player.id):
            self._seats.hang_up(holder, Close.KICKED)

    def _players(self) -> list[_Player]:
        """Everyone with a row, a seat or a ban. A restore can leave a ban with no row."""
        rows, banned = self._world.view.players, self._seats.access.banned
        connections = self._seats.connections.values()
        seated = {each.player: each.name for each in connections if each.slot is not None}
        names = dict.fromkeys(banned, "") | {row.id: row.name for row in rows.values()} | seated
        items = {row.id: sum(stack.count for stack in row.bag) for row in rows.values()}
        return [
            _Player(each, name, each in seated, each in banned, items.get(each, 0))
            for each, name in names.items()
        ]

    def _find(
        self, typed: str, fits: Callable[[_Player], bool] = lambda _: True, unfit: str = ""
    ) -> _Player:
        wanted, players = _folded(typed), self._players()
        # A whole id wins, even over someone who has taken it as their name.
        found = [each for each in players if each.id == wanted] or [
            each
            for each in players
            if (wanted and _folded(each.name) == wanted)
            or (len(wanted) >= _LEAST_ID_DIGITS and each.id.startswith(wanted))
        ]
        if not found:
            raise UserError(
                f"No player has the name or id {typed!r}. `driftlands admin status` lists them."
            )
        fitting = [each for each in found if fits(each)]
        if not fitting:
            raise UserError(f"{printable(found[0].name or typed)} {unfit}.")
        if len(fitting) > 1:
            choices = " or ".join(map(str, fitting))
            raise UserError(f"{typed!r} could be {choices}. Name one by id.")
        return fitting[0]


def _about(player: _Player) -> Answer:
    return {"player": player.id, "name": player.name}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(text.split())).casefold()
