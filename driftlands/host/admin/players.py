"""Actions on a world's players, and on who may be one."""

from collections.abc import Callable, Mapping

import msgspec
from msgspec.structs import replace

from actors.session.admission import handed_over, with_join_code
from actors.session.intake import plain_text, visible_name
from driftlands.content.problems import printable
from driftlands.errors import UserError
from driftlands.host.admin.call import Answer, Body, Call, Nothing, keep_snapshot, saved
from driftlands.host.admin.known_players import Player, pick, players_of, waiting_in
from driftlands.rules import forgetting, stacks
from driftlands.world.entries import Access
from driftlands.world.rows import MAX_NAME_BYTES
from transport.join_code import new_code
from transport.records import MAX_CHAT_BYTES


class Who(msgspec.Struct):
    player: str = ""


class Renaming(Body):
    player: str
    name: str


class ShortCode(Body):
    short_code: str


class Granting(ShortCode):
    player: str = ""


class Words(Body):
    text: str


async def kick(call: Call, who: Who) -> Answer:
    player = pick(await _players(call), who.player, lambda it: it.connected, "is not connected")
    await call.hosted.kick(player.id)
    call.log(player.id)
    return _about(player) | await saved(call.hosted)


async def ban(call: Call, who: Who) -> Answer:
    waiting = waiting_in(await call.hosted.roster())
    player = pick([*await _players(call), *waiting], who.player)
    # A newcomer has no row to keep the name by which the host will look for them.
    name = {player.id: player.name} if player in waiting else {}

    def banned(access: Access) -> Access:
        everyone = tuple(sorted({*access.banned, player.id}))
        return replace(access, banned=everyone, names={**access.names, **name})

    await call.hosted.change_access(banned)
    await call.hosted.kick(player.id)
    call.log(player.id)
    return _about(player) | await saved(call.hosted, 2)


async def unban(call: Call, who: Who) -> Answer:
    player = pick(await _players(call), who.player, lambda it: it.banned, "is not banned")
    has_row = player.id in call.hosted.view.players

    def unbanned(access: Access) -> Access:
        names = {row: name for row, name in access.names.items() if has_row or row != player.id}
        return replace(access, banned=_without(access.banned, player.id), names=names)

    return await _change(call, player, unbanned)


async def approve(call: Call, who: Who) -> Answer:
    waiting = waiting_in(await call.hosted.roster())
    everyone = [*await _players(call), *waiting]
    player = pick(everyone, who.player, waiting.__contains__, "is not waiting")
    return await _change(
        call, player, lambda access: replace(access, approved=(*access.approved, player.id))
    )


async def rename(call: Call, renaming: Renaming) -> Answer:
    player, name = pick(await _players(call), renaming.player), visible_name(renaming.name)
    if len(name.encode()) > MAX_NAME_BYTES:
        raise UserError(f"A name may take {MAX_NAME_BYTES} bytes at most. Choose a shorter one.")

    def renamed(access: Access) -> Access:
        others = {row: given for row, given in access.names.items() if row != player.id}
        return replace(access, names={**others, player.id: name} if name else others)

    return await _change(call, player, renamed) | {"new_name": name}


async def forget(call: Call, who: Who) -> Answer:
    player, hosted = pick(await _players(call), who.player), call.hosted
    name = printable(player.name or who.player)
    try:
        goods = forgetting.plan(hosted.view, player.id).goods
    except UserError as error:
        raise UserError(f"{name} {error}.") from None
    kept = await keep_snapshot(hosted, "forget")
    await hosted.forget(player.id)
    await saved(hosted)
    if player.id in hosted.view.players:
        raise UserError(f"{name} or the chests changed just then. Try again.")
    call.world.rowless.pop(player.id, None)

    def forgotten(access: Access) -> Access:
        return replace(
            access,
            recoveries={code: row for code, row in access.recoveries.items() if row != player.id},
            approved=_without(access.approved, player.id),
            names={row: given for row, given in access.names.items() if row != player.id},
        )

    items = stacks.totals(stack for stack, _ in goods)
    return await _change(call, player, forgotten) | {"items": items, "snapshot": kept}


async def recover(call: Call, who: Who) -> Answer:
    player, code = _unbanned(await _players(call), who.player), new_code()
    answer = await _change(call, player, lambda it: _with_recoveries(it, {code: player.id}))
    return answer | {"link": call.host.links.recovery_link(code)}


async def recover_all(call: Call, _: Nothing) -> Answer:
    rows, link = call.hosted.view.players, call.host.links.recovery_link
    players = {new_code(): it for it in await _players(call) if it.id in rows and not it.banned}
    recoveries = {code: player.id for code, player in players.items()}
    links = [_about(player) | {"link": link(code)} for code, player in players.items()]
    return await _change(call, None, lambda it: _with_recoveries(it, recoveries)) | {"links": links}


async def grant(call: Call, granting: Granting) -> Answer:
    reclaim = call.world.reclaims.find(granting.short_code)
    namesakes = [each for each in await _players(call) if each.id in reclaim.players]
    only = reclaim.players[0] if len(reclaim.players) == 1 else reclaim.name
    player, salt = _unbanned(namesakes, granting.player or only), new_code()
    call.world.reclaims.settle(reclaim)
    return await _change(call, player, lambda it: handed_over(it, player.id, reclaim.key_id, salt))


async def refuse(call: Call, asked: ShortCode) -> Answer:
    reclaim = call.world.reclaims.find(asked.short_code)
    reclaim.is_refused = True
    call.log()
    return {"name": reclaim.name}


async def rotate_code(call: Call, _: Nothing) -> Answer:
    code = new_code()
    return call.invitation(code) | await _change(call, None, lambda it: with_join_code(it, code))


async def announce(call: Call, words: Words) -> Answer:
    text = plain_text(words.text)
    if not 0 < len(text.encode()) <= MAX_CHAT_BYTES:
        raise UserError(f"An announcement needs some words, of {MAX_CHAT_BYTES} bytes at most.")
    told = await call.hosted.announce(text)
    call.log()
    return {"told": told}


async def _players(call: Call) -> list[Player]:
    return players_of(call.world, await call.hosted.roster())


async def _change(call: Call, player: Player | None, change: Callable[[Access], Access]) -> Answer:
    await (hosted := call.hosted).change_access(change)
    call.log(player.id if player else "")
    return (_about(player) if player else {}) | await saved(hosted, 2)


def _unbanned(players: list[Player], typed: str) -> Player:
    return pick(players, typed, lambda each: not each.banned, "is banned: unban them first")


def _with_recoveries(access: Access, fresh: Mapping[str, str]) -> Access:
    """A player has one unused link at most: a new one voids the last."""
    rows = set(fresh.values())
    others = {code: row for code, row in access.recoveries.items() if row not in rows}
    return replace(access, recoveries={**others, **fresh})


def _without(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(each for each in players if each != player)


def _about(player: Player) -> Answer:
    return {"player": player.id, "name": player.name}
