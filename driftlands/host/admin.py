"""What an operator may do to a running world. Each answer is the object that `--json` prints."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import trio
from msgspec.structs import replace

from actors.hosted import HostedWorld
from actors.messages import Roster
from actors.observe.events import AdminActed
from actors.session.admission import with_join_code
from driftlands.content.problems import printable
from driftlands.errors import UserError
from driftlands.rules import forgetting, stacks
from driftlands.save.reader import from_document
from driftlands.save.snapshots import reason_for
from driftlands.world.entries import Access
from driftlands.world.journal import Loggable
from transport.join_code import new_code

ACTIONS = (
    "status",
    "kick",
    "ban",
    "unban",
    "rotate-code",
    "save",
    "recover",
    "forget",
    "snapshot",
    "rollback",
)
_CHANGE_ACCESS = ("ban", "unban", "rotate-code", "recover", "forget")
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


def _with_ban(access: Access, player: str, banned: bool) -> Access:
    others = [each for each in access.banned if each != player]
    return replace(access, banned=tuple(sorted([*others, player] if banned else others)))


def _with_recovery(access: Access, player: str, code: str) -> Access:
    """A player has one unused link at most: a new one voids the last."""
    others = _without_recovery(access, player).recoveries
    return replace(access, recoveries={**others, code: player})


def _without_recovery(access: Access, player: str) -> Access:
    others = {code: row for code, row in access.recoveries.items() if row != player}
    return replace(access, recoveries=others)


def state_of(world: HostedWorld) -> str:
    return "failed" if world.failed else "not_saving" if world.save_error else "ok"


class Admin:
    """`link` makes the join link for a code."""

    def __init__(
        self, world: HostedWorld, link: Callable[[str], str], log: Callable[[Loggable], None]
    ) -> None:
        self._world, self._link, self._log = world, link, log
        self._rolled_away: dict[str, str] = {}
        """The names, by id, of those whose characters a rollback removed. They can be banned."""

    async def act(self, action: str, typed: str) -> Answer:
        """Do one of ACTIONS, and wait for it to be saved. A UserError means nothing was done."""
        if action == "status":
            return await self._status()
        if not self._world.admitting:
            raise UserError("The world has stopped. The host's log says why.")
        if action == "snapshot":
            return await self._snapshot(typed)
        if action == "rollback":
            return await self._rollback(typed)
        answer: Answer = {}
        if action == "rotate-code":
            code = new_code()
            await self._world.change_access(lambda access: with_join_code(access, code))
            answer = self._invitation(code)
        elif action != "save":
            answer = await getattr(self, f"_{action}")(typed)
        self._log(AdminActed(action, answer.get("player", "")))
        is_saved = False
        with trio.move_on_after(SAVE_PATIENCE_S):
            await self._world.save_now()
            is_saved = True
            if action in _CHANGE_ACCESS:  # A host that falls back on a backup must not undo it.
                await self._world.save_now()
        return {**answer, "saved": is_saved}

    async def _status(self) -> Answer:
        roster = await self._world.roster()
        return {
            "state": state_of(self._world),
            "save_error": self._world.save_error,
            "restarts": self._world.restarts,
            **self._invitation(roster.access.join_code),
            "players": [player._asdict() for player in self._players(roster)],
        }

    async def _snapshot(self, name: str) -> Answer:
        kept = await self._keep(reason_for(name))
        self._log(AdminActed("snapshot", ""))
        return {"snapshot": kept, "name": name, "saved": True}

    async def _keep(self, reason: str) -> str:
        with trio.move_on_after(SAVE_PATIENCE_S):
            return await self._world.keep_snapshot(reason)
        raise UserError("The host cannot write a snapshot now. `driftlands admin status` says why.")

    async def _rollback(self, choice: str) -> Answer:
        past = kept = None
        with trio.move_on_after(SAVE_PATIENCE_S):
            if not self._world.save_error:
                past = await self._world.find_snapshot(choice)
        if past is None:
            raise UserError(
                "Nothing was rolled back, since the disk cannot keep the present first. "
                "`driftlands admin status` says why."
            )
        present = {row.id: row.name for row in self._world.view.players.values()}
        with trio.move_on_after(SAVE_PATIENCE_S) as waiting:
            kept = await self._world.roll_back(past)
            await self._world.save_now()
        self._log(AdminActed("rollback", ""))
        earlier = {row.id for row in from_document(past.document).players}
        removed = {player: name for player, name in present.items() if player not in earlier}
        self._rolled_away |= removed
        return {
            "snapshot": past.name,
            "utc": past.utc,
            "present": kept,
            "removed": removed,
            "saved": not waiting.cancelled_caught,
        }

    async def _kick(self, typed: str) -> Answer:
        player = await self._find(typed, lambda each: each.connected, "is not connected")
        await self._world.kick(player.id)
        return _about(player)

    async def _ban(self, typed: str) -> Answer:
        player = await self._find(typed)
        await self._world.change_access(partial(_with_ban, player=player.id, banned=True))
        await self._world.kick(player.id)
        return _about(player)

    async def _unban(self, typed: str) -> Answer:
        player = await self._find(typed, lambda each: each.banned, "is not banned")
        await self._world.change_access(partial(_with_ban, player=player.id, banned=False))
        return _about(player)

    async def _forget(self, typed: str) -> Answer:
        player, world = await self._find(typed), self._world
        name = printable(player.name or typed)
        try:
            goods = forgetting.plan(world.view, player.id).goods
        except UserError as error:
            raise UserError(f"{name} {error}.") from None
        kept = await self._keep("forget")
        await world.forget(player.id)
        with trio.move_on_after(SAVE_PATIENCE_S):
            await world.save_now()
        if player.id in world.view.players:
            raise UserError(f"{name} or the chests changed just then. Try again.")
        await world.change_access(partial(_without_recovery, player=player.id))
        self._rolled_away.pop(player.id, None)
        items = stacks.totals(stack for stack, _ in goods)
        return {**_about(player), "items": items, "snapshot": kept}

    async def _recover(self, typed: str) -> Answer:
        player = await self._find(
            typed, lambda each: not each.banned, "is banned: unban them first"
        )
        code = new_code()
        await self._world.change_access(partial(_with_recovery, player=player.id, code=code))
        # Marked, so that the page does not offer a one-use code as an invitation.
        return {**_about(player), "link": self._link(code).replace("#", "?recovery#")}

    def _invitation(self, code: str) -> Answer:
        return {"join_code": code, "link": self._link(code)}

    def _players(self, roster: Roster) -> list[_Player]:
        """Everyone with a row, a seat or a ban. Going back can leave them with no row."""
        rows, banned, seated = self._world.view.players, roster.access.banned, roster.seated
        names = dict.fromkeys(banned, "") | self._rolled_away
        names |= {row.id: row.name for row in rows.values()} | {**seated}
        items = {row.id: sum(stack.count for stack in row.bag) for row in rows.values()}
        return [
            _Player(each, name, each in seated, each in banned, items.get(each, 0))
            for each, name in names.items()
        ]

    async def _find(
        self, typed: str, fits: Callable[[_Player], bool] = lambda _: True, unfit: str = ""
    ) -> _Player:
        wanted, players = _folded(typed), self._players(await self._world.roster())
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
