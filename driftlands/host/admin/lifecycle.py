"""Actions by which worlds come and go."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.host import settings as own
from driftlands.host.admin.call import THE_HOST, Answer, Call, Nothing, blocking, saved
from driftlands.host.admin.configuring import USUAL_JOINING, Choices
from driftlands.host.collection import checked
from driftlands.host.opening import found_world
from driftlands.host.packing import NEW_CODE_NOTE, Packed, pack, unpack
from driftlands.host.registry import CLOSED_WORDS, Registry


class Founding(Choices):
    world: str = ""


class Upload(NamedTuple):
    """The body as it came, and the query's `world`."""

    data: bytes
    world: str


class Download(NamedTuple):
    data: bytes


async def create(call: Call, asked: Founding) -> Answer:
    registry, settings = call.registry, asked.applied_to(own.Settings())
    name = checked(asked.world or _slug("" if asked.name is UNSET else asked.name))
    content = await blocking(own.content_for, registry.content, {}, settings)
    world = found_world(content, registry.choices.after_start(), registry.read_utc()).saved
    access = replace(world.access, joining=asked.who_may_join(USUAL_JOINING))
    packed = Packed(replace(world, access=access), content.config_version, settings, {}, [])
    await _add(registry, name, packed, "start")
    return await _open(Call(call.host, call.action, name))


async def import_world(call: Call, upload: Upload) -> Answer:
    registry, choices = call.registry, call.registry.choices
    if len(upload.data) > (limits := registry.content.console).max_import_bytes:
        raise UserError(
            f"An export may be {limits.max_import_mib} MiB at most, and that is larger."
        )
    packed = await blocking(unpack, upload.data)
    name = checked(upload.world or _slug(packed.settings.name))
    await blocking(packed.check, registry.content, registry.read_utc())
    meta = replace(packed.saved.meta, profile=choices.profile, has_overlay=choices.has_overlay)
    packed, notes = packed._replace(saved=replace(packed.saved, meta=meta)), []
    async with registry.turn(THE_HOST):  # Two imports of one file must not both keep its code.
        if await blocking(registry.collection.find, packed.saved.access.join_code):
            packed, notes = packed.with_new_code(), [NEW_CODE_NOTE]
        await _add(registry, name, packed, "import")
    return await _open(Call(call.host, call.action, name)) | {"notes": notes}


async def export(call: Call, _: Nothing) -> Download:
    world = call.registry.worlds.get(call.name)
    if world and world.hosted.admitting and not (await saved(world.hosted))["saved"]:
        raise UserError("The world cannot be saved now, so an export would be out of date.")
    data = await blocking(pack, await call.store(), call.registry.content)
    call.log()
    return Download(data)


async def close(call: Call, _: Nothing) -> Answer:
    registry = call.registry
    async with registry.turn(call.name):
        world = registry.worlds.get(call.name)
        if world and registry.is_recording:
            raise UserError("A host that is recording cannot open a world again. Stop the host.")
        if world and world.hosted.admitting and not (await saved(world.hosted))["saved"]:
            raise UserError("The world stays open, since it cannot be saved now.")
        await _mark(call, closed=True)
        call.log()
        registry.failures.pop(call.name, None)
        if world:
            registry.closed[call.name] = world.hosted.view.access
    return {"state": "closed", "saved": await registry.close(call.name, words=CLOSED_WORDS)}


async def reopen(call: Call, _: Nothing) -> Answer:
    async with call.registry.turn(call.name):
        await _mark(call, closed=False)
    return await _open(call)


async def retry(call: Call, _: Nothing) -> Answer:
    registry = call.registry
    async with registry.turn(call.name):
        if world := registry.worlds.get(call.name):
            if not world.hosted.failed:
                raise UserError("The world is running, so there is nothing to retry.")
            if world.hosted.save_error:
                raise UserError(f"Its last changes are not yet saved: {world.hosted.save_error}.")
            await registry.restart(world, world.hosted.view.content)
    return await _open(call)


async def _mark(call: Call, *, closed: bool) -> None:
    store = await call.store()
    settings = await blocking(own.read_settings, store)
    if settings.closed != closed:
        await blocking(own.write_settings, store, replace(settings, closed=closed))


async def _add(registry: Registry, name: str, packed: Packed, reason: str) -> None:
    registry.require_room()
    async with registry.turn(name):
        store = await blocking(registry.collection.create, name)
        try:
            await blocking(packed.write_to, store, registry.read_utc(), reason)
        except UserError:
            await blocking(registry.collection.discard, name)
            raise


async def _open(call: Call) -> Answer:
    async with call.registry.turn(THE_HOST):  # or a reload that is under way would miss it
        world = await call.registry.open(call.name, is_wanted=True)
    call.log()
    code = world.hosted.view.access.join_code
    return {"world": call.name, "state": world.state, **call.invitation(code)}


def _slug(shown: str) -> str:
    plain = unicodedata.normalize("NFKD", shown).encode("ascii", "ignore").decode()
    with suppress(UserError):
        return checked("-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", ""))))
    raise UserError("Give the world a short name of small letters, such as our-island.")
