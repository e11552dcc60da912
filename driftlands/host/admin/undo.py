"""Actions on a world's past: its history and snapshots, and going back."""

from typing import Annotated

import msgspec
import trio

from driftlands.errors import UserError
from driftlands.host.admin.call import (
    SAVE_PATIENCE_S,
    Answer,
    Body,
    Call,
    Nothing,
    blocking,
    keep_snapshot,
    saved,
)
from driftlands.host.reclaims import folded
from driftlands.save.history import KINDS, Deed
from driftlands.save.reader import from_document
from driftlands.save.snapshots import reason_for


class Naming(msgspec.Struct):
    """The first scripts gave the name as `player`."""

    name: str = ""
    player: str = ""


class Choice(msgspec.Struct):
    """The first scripts gave the snapshot as `player`."""

    snapshot: str = ""
    player: str = ""


class Mapped(Body):
    snapshot: str = ""


class Filters(Body):
    player: str = ""
    kind: str = ""
    item: str = ""
    since: int | None = None
    until: int | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=100_000)] = 200

    def applied_to(self, deeds: list[Deed]) -> list[Deed]:
        player, item, kind = folded(self.player), folded(self.item), folded(self.kind)
        if kind and kind not in KINDS:
            raise UserError(f"The kinds of deed are {', '.join(KINDS)}.")
        return [
            deed
            for deed in deeds
            if (not player or folded(deed.name) == player or deed.player.startswith(player))
            and kind in ("", deed.kind)
            and item.replace(" ", "_") in deed.item
            and (self.since is None or deed.utc >= self.since)
            and (self.until is None or deed.utc <= self.until)
        ]


async def save(call: Call, _: Nothing) -> Answer:
    hosted = call.hosted
    call.log()
    return await saved(hosted)


async def snapshot(call: Call, naming: Naming) -> Answer:
    name = naming.name or naming.player
    kept = await keep_snapshot(call.hosted, reason_for(name))
    call.log()
    return {"snapshot": kept, "name": name, "saved": True}


async def rollback(call: Call, choice: Choice) -> Answer:
    past = kept = None
    world, hosted = call.world, call.hosted
    with trio.move_on_after(SAVE_PATIENCE_S):
        if not hosted.save_error:
            past = await hosted.find_snapshot(choice.snapshot or choice.player)
    if past is None:
        raise UserError(
            "Nothing was rolled back, since the disk cannot keep the present first. "
            "`driftlands admin status` says why."
        )
    present = {row.id: row.name for row in hosted.view.players.values()}
    with trio.move_on_after(SAVE_PATIENCE_S) as waiting:
        kept = await hosted.roll_back(past)
        await hosted.save_now()
    call.log()
    earlier = {row.id for row in from_document(past.document).players}
    removed = {player: name for player, name in present.items() if player not in earlier}
    world.rowless |= removed
    return {
        "snapshot": past.name,
        "utc": past.utc,
        "present": kept,
        "removed": removed,
        "saved": not waiting.cancelled_caught,
    }


async def history(call: Call, filters: Filters) -> Answer:
    store = await call.store()
    deeds = await blocking(lambda: filters.applied_to(store.history()))
    return {"history": deeds[-filters.limit :], "total": len(deeds), "kinds": KINDS}


async def snapshots(call: Call, _: Nothing) -> Answer:
    files = await blocking((await call.store()).candidates)
    return {"snapshots": [each for each in files if each.reason]}


async def base_map(call: Call, mapped: Mapped) -> Answer:
    view, name = call.world.hosted.view, None
    structures = tuple(view.structures.values())
    if mapped.snapshot:
        found = await call.world.hosted.find_snapshot(mapped.snapshot)
        name, structures = found.name, (await blocking(from_document, found.document)).structures
    kinds = {each.kind for each in structures} & view.content.structures.keys()
    return {
        "snapshot": name,
        "origin": view.content.home.origin,
        "terrain": view.content.home.terrain,
        "structures": structures,
        "legend": {
            name: {"title": each.title, "kind": each.kind, "colour": each.colour}
            for name, each in view.content.structures.items()
            if name in kinds
        },
    }
