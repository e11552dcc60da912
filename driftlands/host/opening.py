"""From a locked store to a world that is reconciled, archived and saved."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from actors.session.admission import with_join_code
from actors.storage.store import Loaded, WorldStore
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host.error_messages import describe_config, saving_in
from driftlands.save.envelope import SAVE_FORMAT_VERSION
from driftlands.save.reader import from_document
from driftlands.save.reconcile import new_world, reconcile
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.tide import clock_ahead_warning
from driftlands.world.entries import Meta
from transport.join_code import new_code

_STARTS_IN_THE_FUTURE = (
    "--start-at is in the future. The tide runs now, but once this host stops it will stand "
    "still until that time. For a world that you will host again, give a time in the past."
)
_SANDBOX = "This world is a sandbox, for good: anyone in it can give, spawn, heal and dock lands."


class WorldChoices(NamedTuple):
    """What the operator asked for."""

    profile: str | None = None
    has_overlay: bool = False
    accept_config_change: bool = False
    seed: int | None = None
    join_code: str | None = None
    start_at: int | None = None
    sandbox: bool = False
    adopts_plain_worlds: bool = False
    """In a fleet, where a world is made or imported before any host's config is known."""

    def after_start(self) -> "WorldChoices":
        """What still holds for a world that is opened later. The rest was meant for the first."""
        return self._replace(seed=None, join_code=None, start_at=None, sandbox=False)


class Opened(NamedTuple):
    """`notes` are sentences for the operator."""

    saved: SavedWorld
    notes: tuple[str, ...]


def open_world(store: WorldStore, content: Content, choices: WorldChoices, utc: int) -> Opened:
    loaded = store.load()
    opened = (
        _resume(store, loaded, content, choices, utc)
        if loaded
        else found_world(content, choices, utc)
    )
    with saving_in(store.where):
        store.write(to_document(opened.saved, content.config_version))
        if loaded is None:
            store.archive(utc, "start")
    return opened._replace(notes=(*opened.notes, _SANDBOX)) if opened.saved.meta.sandbox else opened


def found_world(content: Content, choices: WorldChoices, utc: int) -> Opened:
    seed = secrets.randbits(64) if choices.seed is None else choices.seed
    meta = Meta(f"{seed:016x}", choices.profile, choices.has_overlay, choices.sandbox)
    t = utc if choices.start_at is None else choices.start_at
    saved = new_world(content, meta, choices.join_code or new_code(), t)
    if clock_ahead_warning(saved.tide, utc):
        return Opened(saved, (_STARTS_IN_THE_FUTURE,))
    return Opened(saved, ())


def _resume(
    store: WorldStore, loaded: Loaded, content: Content, choices: WorldChoices, utc: int
) -> Opened:
    # A forgotten --config is the cause to name, even if it makes the config_version too old.
    meta = meta_under(choices, store.where, from_document(loaded.document).meta)
    saved, changes = reconcile(loaded.document, content, utc)
    if meta != saved.meta:
        changes = (
            f"It was hosted {describe_config(saved.meta)}, and now is {describe_config(meta)}.",
            *changes,
        )
    reason = "reconcile" if changes else "start"
    if (older := loaded.document.format) < SAVE_FORMAT_VERSION:
        reason = "migrate"
        changes = (
            f"The save goes from format {older} to {SAVE_FORMAT_VERSION}, "
            "which an older Driftlands cannot open.",
            *changes,
        )
    with saving_in(store.where):
        archive = store.archive(utc, reason)
    notes = [*loaded.notes, *changes]
    if changes:
        notes.append(f"The save as it was is kept as {archive}.")
    if warning := clock_ahead_warning(saved.tide, utc):
        notes.append(warning)
    access = with_join_code(saved.access, choices.join_code or saved.access.join_code)
    if access != saved.access:
        notes.append("--join-code replaces the code that it had, so earlier links no longer work.")
    return Opened(replace(saved, meta=meta, access=access), tuple(notes))


def meta_under(choices: WorldChoices, where: str, saved: Meta) -> Meta:
    """What the save in `where` would record. Raises UserError if the choices do not fit it."""
    if choices.sandbox and not saved.sandbox:
        raise UserError(
            f"The world in {where} is an ordinary one, and --sandbox would mark it for good. "
            "Leave out --sandbox, or give --world a new folder."
        )
    wanted = replace(saved, profile=choices.profile, has_overlay=choices.has_overlay)
    is_adopted = choices.adopts_plain_worlds and not (saved.profile or saved.has_overlay)
    if wanted != saved and not (choices.accept_config_change or is_adopted):
        raise UserError(
            f"The world in {where} was last hosted {describe_config(saved)}, "
            f"not {describe_config(wanted)}. "
            "Give the same again, or add --accept-config-change to change it for good."
        )
    if choices.seed is not None and choices.seed != int(saved.seed, 16):
        raise UserError(
            f"The world in {where} already has the seed {saved.seed}. "
            "Leave out --seed, or give --world a new folder."
        )
    if choices.start_at is not None:
        raise UserError(
            f"--start-at is for a new world, and there is already one in {where}. "
            "Leave it out, or give --world a new folder."
        )
    return wanted
