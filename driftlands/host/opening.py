"""From a locked folder to a world that is reconciled, archived and saved."""

import secrets
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from actors.storage.folder import Loaded, WorldFolder
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.save.reconcile import new_world, reconcile
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.tide import clock_ahead_warning
from driftlands.world.entries import Meta
from transport.join_code import new_code


class WorldChoices(NamedTuple):
    """What the operator asked for."""

    profile: str | None = None
    has_overlay: bool = False
    accept_config_change: bool = False
    seed: int | None = None
    join_code: str | None = None
    start_at: int | None = None


class Opened(NamedTuple):
    """`notes` are sentences for the operator."""

    saved: SavedWorld
    notes: tuple[str, ...]


def open_world(folder: WorldFolder, content: Content, choices: WorldChoices, utc: int) -> Opened:
    loaded = folder.load()
    opened = (
        _resume(folder, loaded, content, choices, utc) if loaded else _found(content, choices, utc)
    )
    try:
        folder.write(to_document(opened.saved, content.config_version))
    except OSError as error:
        raise _cannot_save(folder.path, error) from None
    return opened


def _cannot_save(path: Path, error: OSError) -> UserError:
    return UserError(
        f"Cannot save in {path}: {error.strerror}. Free some space, or let me write there."
    )


def _found(content: Content, choices: WorldChoices, utc: int) -> Opened:
    seed = secrets.randbits(64) if choices.seed is None else choices.seed
    meta = Meta(f"{seed:016x}", choices.profile, choices.has_overlay)
    t = utc if choices.start_at is None else choices.start_at
    return Opened(new_world(content, meta, choices.join_code or new_code(), t), ())


def _resume(
    folder: WorldFolder, loaded: Loaded, content: Content, choices: WorldChoices, utc: int
) -> Opened:
    saved, changes = reconcile(loaded.document, content, utc)
    meta = replace(saved.meta, profile=choices.profile, has_overlay=choices.has_overlay)
    _check_choices(folder.path, saved.meta, meta, choices)
    if meta != saved.meta:
        changes = (
            f"It was hosted {_describe(saved.meta)}, and now is {_describe(meta)}.",
            *changes,
        )
    try:
        archive = folder.archive(utc, "reconcile" if changes else "start")
    except OSError as error:
        raise _cannot_save(folder.path, error) from None
    notes = [*loaded.notes, *changes]
    if changes:
        notes.append(f"The save as it was is kept as {archive}.")
    if warning := clock_ahead_warning(saved.tide, utc):
        notes.append(warning)
    access = replace(saved.access, join_code=choices.join_code or saved.access.join_code)
    return Opened(replace(saved, meta=meta, access=access), tuple(notes))


def _check_choices(path: Path, saved: Meta, wanted: Meta, choices: WorldChoices) -> None:
    if wanted != saved and not choices.accept_config_change:
        raise UserError(
            f"The world in {path} was last hosted {_describe(saved)}, not {_describe(wanted)}. "
            "Host it the same way, or add --accept-config-change to change it for good."
        )
    if choices.seed is not None and choices.seed != int(saved.seed, 16):
        raise UserError(
            f"The world in {path} already has the seed {saved.seed}. "
            "Leave out --seed, or give --world a new folder."
        )
    if choices.start_at is not None:
        raise UserError(
            f"--start-at is for a new world, and there is already one in {path}. "
            "Leave it out, or give --world a new folder."
        )


def _describe(meta: Meta) -> str:
    profile = f"--profile {meta.profile}" if meta.profile else "no --profile"
    return f"with {profile} and {'a' if meta.has_overlay else 'no'} --config overlay"
