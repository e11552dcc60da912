"""Actions that change the config that worlds are played with. Each checks all before any change."""

from contextlib import AsyncExitStack
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from driftlands.content import overlays
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host import settings as own
from driftlands.host.admin.call import (
    THE_HOST,
    Answer,
    Body,
    Call,
    Nothing,
    blocking,
    keep_snapshot,
    saved,
)
from driftlands.host.presets import presets
from driftlands.host.registry import OpenWorld
from driftlands.save.reconcile import reconcile
from driftlands.world.entries import Joining

USUAL_JOINING: Joining = "anyone"

_WORDS = "The host has changed this world's settings."
_THE_HOSTS_OWN = ("netcode.server.", "netcode.room.", "fleet.")


class Reloading(Body):
    check: bool = False
    only_certificate: bool = False


class Choices(Body):
    """A key that is left out stays as it is. A gameplay key that is null goes back to the usual."""

    name: str | UnsetType = UNSET
    motd: str | UnsetType = UNSET
    joining: str | UnsetType = UNSET
    difficulty: str | UnsetType = UNSET
    pace: str | UnsetType = UNSET
    gameplay: dict[str, float | None] = msgspec.field(default_factory=dict)

    def applied_to(self, settings: own.Settings) -> own.Settings:
        given = {key: getattr(self, key) for key in ("name", "motd", "difficulty", "pace")}
        gameplay = {**settings.gameplay} | {
            own.one_of(presets().gameplay, key, "gameplay key"): value
            for key, value in self.gameplay.items()
        }
        return replace(
            settings,
            **{key: value for key, value in given.items() if value is not UNSET},
            gameplay={key: value for key, value in gameplay.items() if value is not None},
        ).checked()

    def who_may_join(self, so_far: Joining) -> Joining:
        if self.joining is UNSET:
            return so_far
        typed = own.one_of(get_args(Joining), self.joining, "choice of who may join")
        joining: Joining = msgspec.convert(typed, Joining)
        return joining


class Configuring(Choices):
    check: bool = False


class NewOverlay(Body):
    text: str
    check: bool = False


class _Plan(NamedTuple):
    """`notes` are what the save would have to give way on, such as the tide's epoch."""

    settings: own.Settings
    content: Content
    changes: list[Answer]
    notes: tuple[str, ...]

    def described(self) -> Answer:
        return {"changes": self.changes, "notes": self.notes, "snapshot": None}


async def settings(call: Call, _: Nothing) -> Answer:
    world, known = call.world, presets()
    overlay = await blocking(own.read_overlay, world.store)
    usual = await blocking(own.content_for, call.registry.content, overlay, own.Settings())
    tree, by_difficulty = _tree(usual), known.difficulties[world.settings.difficulty].gameplay
    keys = {
        name: {"title": key.title, "min": key.min, "max": key.max}
        | {"usual": by_difficulty.get(name, key.usual_in(tree))}
        for name, key in known.gameplay.items()
    }
    return {"settings": _shown(world.settings, world), **_presets_offered(), "gameplay_keys": keys}


async def defaults(call: Call, _: Nothing) -> Answer:
    usual = _chosen_fields(own.Settings()) | {"joining": USUAL_JOINING}
    most_bytes = call.registry.content.console.max_import_bytes
    return {"settings": usual, **_presets_offered(), "max_import_bytes": most_bytes}


async def configure(call: Call, asked: Configuring) -> Answer:
    async with call.registry.turn(call.name):
        world = call.world
        # As stored, so that an edit by hand is not lost for want of a reload.
        chosen = asked.applied_to(await blocking(own.read_settings, world.store))
        joining = asked.who_may_join(world.hosted.view.access.joining)
        overlay = await blocking(own.read_overlay, world.store)
        plan = await _plan(world, call.registry.content, overlay, chosen, call)
        answer = plan.described() | {"settings": _shown(chosen, world) | {"joining": joining}}
        if asked.check:
            return answer
        hosted = call.hosted if asked.joining is not UNSET else None
        kept = await _keep(world, plan, "settings")
        await blocking(own.write_settings, world.store, chosen)
        if hosted:
            await hosted.change_access(lambda access: replace(access, joining=joining))
            answer |= await saved(hosted, 2)
        call.log()
        await _apply(call, world, plan)
    return answer | {"snapshot": kept}


async def overlay(call: Call, _: Nothing) -> Answer:
    data = await blocking((await call.store()).read_part, "overlay")
    return {"text": (data or b"{}\n").decode("utf-8-sig", errors="replace")}


async def set_overlay(call: Call, asked: NewOverlay) -> Answer:
    """The text is kept as it was typed, comments and all."""
    data = asked.text.encode()
    overlay = await blocking(own.parse_overlay, data, "overlay.json")
    async with call.registry.turn(call.name):
        store, world = await call.store(), call.registry.worlds.get(call.name)
        if world is None:  # A bad overlay may be why.
            chosen = await blocking(own.read_settings, store)
            content = await blocking(own.content_for, call.registry.content, overlay, chosen)
            plan = _Plan(chosen, content, [], ())
        else:
            plan = await _plan(world, call.registry.content, overlay, world.settings, call)
        if asked.check:
            return plan.described()
        kept = await _keep(world, plan, "settings") if world else None
        await blocking(own.write_overlay, store, data)
        call.log()
        if world:
            await _apply(call, world, plan)
    return plan.described() | {"snapshot": kept}


async def reload(call: Call, asked: Reloading) -> Answer:
    registry, host = call.registry, call.host
    if asked.only_certificate:  # A renewal comes unattended, whatever state the config is in.
        if (renewed := host.renew_certificate(not asked.check)) and not asked.check:
            call.log()
        return {"changes": [], "worlds": {}, "certificate": renewed, "at_restart": []}
    async with registry.turn(THE_HOST), AsyncExitStack() as turns:
        for name in (names := sorted(registry.worlds)):
            await turns.enter_async_context(registry.turn(name))
        base = await blocking(host.read_config)
        renewed = host.renew_certificate(False)
        still_open = [registry.worlds[name] for name in names if name in registry.worlds]
        plans = {world: await _replan(world, base, call) for world in still_open}
        changes = _changes(registry.content, base)
        worlds = {world.name: plan.described() for world, plan in plans.items() if plan.changes}
        if not asked.check:
            for world, plan in plans.items():
                if kept := await _keep(world, plan, "reload"):
                    worlds[world.name]["snapshot"] = kept
            host.renew_certificate(True)
            registry.content = base
            call.log()
            for world, plan in plans.items():
                try:
                    await _apply(call, world, plan)
                except UserError as error:  # The others must not be left behind.
                    worlds[world.name]["error"] = str(error)
    late = [each["key"] for each in changes if each["key"].startswith(_THE_HOSTS_OWN)]
    return {"changes": changes, "worlds": worlds, "certificate": renewed, "at_restart": late}


async def _replan(world: OpenWorld, base: Content, call: Call) -> _Plan:
    try:
        overlay = await blocking(own.read_overlay, world.store)
        chosen = await blocking(own.read_settings, world.store)
        return await _plan(world, base, overlay, chosen, call)
    except UserError as error:
        raise UserError(f"Nothing was reloaded, because of {world.name}. {error}") from None


async def _plan(
    world: OpenWorld, base: Content, overlay: own.Overlay, chosen: own.Settings, call: Call
) -> _Plan:
    present, utc = world.hosted.view.content, call.registry.read_utc()

    def work_out() -> _Plan:
        content = own.content_for(base, overlay, chosen)
        if content.resolved == present.resolved:
            return _Plan(chosen, content, [], ())
        loaded = world.store.load(repair=False)
        notes = reconcile(loaded.document, content, utc).notes if loaded else ()
        return _Plan(chosen, content, _changes(present, content), notes)

    plan = await blocking(work_out)
    if plan.changes and call.registry.is_recording:
        raise UserError("A recording holds one config, so this host cannot change it. Restart it.")
    return plan


async def _keep(world: OpenWorld, plan: _Plan, reason: str) -> str | None:
    """A world that has failed makes no snapshot, but gets one as it is opened again."""
    needed = plan.changes and not world.hosted.failed
    return await keep_snapshot(world.hosted, reason) if needed else None


async def _apply(call: Call, world: OpenWorld, plan: _Plan) -> None:
    world.settings = plan.settings
    if plan.changes:
        await call.registry.restart(world, plan.content, _WORDS)


def _shown(settings: own.Settings, world: OpenWorld) -> Answer:
    return _chosen_fields(settings) | {"joining": world.hosted.view.access.joining}


def _chosen_fields(settings: own.Settings) -> Answer:
    return {key: value for key, value in asdict(settings).items() if key != "closed"}


def _presets_offered() -> Answer:
    return {
        kind: {
            name: {"title": it.title, "description": it.description} for name, it in each.items()
        }
        for kind, each in (("difficulties", presets().difficulties), ("paces", presets().paces))
    }


def _tree(content: Content) -> dict[str, Any]:
    return msgspec.json.decode(content.resolved, type=dict[str, Any])


def _changes(before: Content, after: Content) -> list[Answer]:
    return [
        {"key": ".".join(map(str, path)), "from": old, "to": new}
        for path, old, new in overlays.changes(_tree(before), _tree(after))
    ]
