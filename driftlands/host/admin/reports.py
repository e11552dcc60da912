"""Actions that only look at how things stand."""

import time
from typing import Annotated

import msgspec
from msgspec.structs import asdict

from driftlands.errors import UserError
from driftlands.host.admin.call import Answer, Body, Call, Nothing, blocking
from driftlands.host.admin.known_players import players_of, waiting_in
from driftlands.host.registry import Registry
from driftlands.host.settings import read_settings
from driftlands.tide import Tide


class Count(Body):
    count: Annotated[int, msgspec.Meta(ge=1, le=100)] = 8


class Page(Body):
    after: str = ""
    limit: Annotated[int, msgspec.Meta(ge=1, le=200)] = 50


async def worlds(call: Call, page: Page) -> Answer:
    registry = call.registry
    later = [name for name in await blocking(registry.collection.names) if name > page.after]
    listed = []
    for name in later[: page.limit]:
        summary = await _summary(registry, name)
        if world := registry.worlds.get(name):
            roster = await world.hosted.roster()
            asking = len(roster.waiting) + len(world.reclaims.waiting())
            summary |= {"connected": len(world.hosted.view.seats), "asking": asking}
            summary |= call.invitation(roster.access.join_code)
        listed.append(summary)
    return {"worlds": listed, "next": listed[-1]["world"] if len(later) > page.limit else None}


async def status(call: Call, _: Nothing) -> Answer:
    summary = await _summary(call.registry, call.name)
    if (world := call.registry.worlds.get(call.name)) is None:
        return summary
    roster = await world.hosted.roster()
    return {
        **summary,
        "save_error": world.hosted.save_error,
        "restarts": world.hosted.restarts,
        **call.invitation(roster.access.join_code),
        "joining": roster.access.joining,
        "players": [each._asdict() for each in players_of(world, roster)],
        "waiting": [{"id": each.id, "name": each.name} for each in waiting_in(roster)],
        "reclaims": [
            {"short_code": each.short_code, "name": each.name, "players": each.players}
            for each in world.reclaims.waiting()
        ],
    }


async def invitation(call: Call, _: Nothing) -> Answer:
    answer = call.invitation(call.world.hosted.view.access.join_code)
    return answer | {"qr": await blocking(_qr_rows, answer["link"])}


def _qr_rows(link: str) -> list[str]:
    import segno  # Most hosts never need it, and it costs memory.

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


async def forecast(call: Call, asked: Count) -> Answer:
    view = call.world.hosted.view
    t = max(call.registry.read_utc(), view.t)
    visits = Tide(view.seed, view.content.tide, view.tide).forecast(t, asked.count)
    local = time.localtime()
    return {
        "utc": t,
        "host_time_zone": {"name": local.tm_zone, "utc_offset_s": local.tm_gmtoff},
        "visits": [
            {
                "land": visit.docking.template,
                "title": view.content.lands[visit.docking.template].title,
                "socket": visit.docking.socket,
                "docks_utc": visit.docks_at,
                "leaves_utc": visit.closes_at,
            }
            for visit in visits
        ],
    }


async def ticks(call: Call, _: Nothing) -> Answer:
    content = call.world.hosted.view.content
    return {
        "utc": call.registry.read_utc(),
        "tick_budget_ms": 1000 / content.netcode.tick_rate,
        "save_deadline_ms": content.saving.flush_deadline_ms,
        "seconds": [{"utc": utc, **asdict(stats)} for utc, stats in call.world.recent_ticks],
    }


async def _summary(registry: Registry, name: str) -> Answer:
    if world := registry.worlds.get(name):
        return {"world": name, "name": world.settings.name, "state": world.state, "error": None}
    error = registry.failures.get(name)
    try:
        settings = await blocking(lambda: read_settings(registry.collection.world(name)))
    except UserError as unread:
        return {"world": name, "name": "", "state": "failed", "error": str(unread)}
    state = "closed" if settings.closed else "failed" if error else "stored"
    return {"world": name, "name": settings.name, "state": state, "error": error}
