"""What each world chooses for itself, in two of its parts, and the content that follows."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from actors.session.intake import plain_text
from actors.storage.parts import MAX_PART_BYTES
from actors.storage.store import WorldStore
from driftlands.config_files import amended
from driftlands.content import overlays
from driftlands.content.model import Content
from driftlands.content.problems import suggestion
from driftlands.errors import UserError
from driftlands.host.error_messages import saving_in
from driftlands.host.presets import presets

MAX_NAME_LETTERS = 40
MAX_MOTD_LETTERS = 300

Overlay = Mapping[str, Any]
"""Config files by stem, as one object."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Who may join is not here, but in the save, so that no lost file can let strangers in."""

    name: str = ""
    motd: str = ""
    difficulty: str = "normal"
    pace: str = "weeks"
    gameplay: Mapping[str, float] = {}
    closed: bool = False

    def checked(self) -> "Settings":
        """With its text made plain. Raises UserError."""
        known, gameplay = presets(), {}
        for typed, value in self.gameplay.items():
            name = one_of(known.gameplay, typed, "gameplay key")
            if not known.gameplay[name].min <= value <= known.gameplay[name].max:
                bounds = f"{known.gameplay[name].min:g} to {known.gameplay[name].max:g}"
                raise UserError(f"{name} must be from {bounds}, not {value:g}.")
            gameplay[name] = value
        return replace(
            self,
            name=_short(self.name, MAX_NAME_LETTERS, "A world's name"),
            motd=_short(self.motd, MAX_MOTD_LETTERS, "The message of the day"),
            difficulty=one_of(known.difficulties, self.difficulty, "difficulty"),
            pace=one_of(known.paces, self.pace, "pace"),
            gameplay=gameplay,
        )


def one_of(choices: Collection[str], typed: str, what: str) -> str:
    meant: str = overlays.in_proper_case(typed, choices)
    if meant not in choices:
        hint = suggestion(typed, choices) or f". Choose from {', '.join(choices)}."
        raise UserError(f"There is no {what} {typed!r:.60}{hint}")
    return meant


def content_for(base: Content, overlay: Overlay, settings: Settings) -> Content:
    """The host's config, the world's overlay, then its presets and keys. Raises UserError."""
    content = amended(base, overlay, "overlay.json")
    known, gameplay = presets(), dict[str, float]()
    for preset in (known.difficulties[settings.difficulty], known.paces[settings.pace]):
        content = amended(content, preset.overlay, f"the preset {preset.title!r}")
        gameplay |= preset.gameplay
    if gameplay := {**gameplay, **settings.gameplay}:
        keys = known.overlay_for(msgspec.json.decode(content.resolved), gameplay)
        content = amended(content, keys, "the world's gameplay keys")
    return content


def read_settings(store: WorldStore) -> Settings:
    return parse_settings(store.read_part("settings"), f"settings.json in {store.where}")


def read_overlay(store: WorldStore) -> Overlay:
    return parse_overlay(store.read_part("overlay"), f"overlay.json in {store.where}")


def write_settings(store: WorldStore, settings: Settings) -> None:
    with saving_in(store.where):
        store.write_part("settings", encoded(settings))


def write_overlay(store: WorldStore, text: bytes | None) -> None:
    with saving_in(store.where):
        store.write_part("overlay", text)


def parse_settings(data: bytes | None, file: str) -> Settings:
    fields = parse_overlay(data, file)
    gameplay = fields.get("gameplay")
    for key, value in gameplay.items() if isinstance(gameplay, dict) else ():
        if type(value) not in (int, float):  # which msgspec would refuse without its key
            raise UserError(f"{file}: gameplay.{key:.60} must be a number, not {value!r:.60}.")
    try:
        return msgspec.convert(fields, Settings).checked()
    except (msgspec.ValidationError, UserError) as error:
        raise UserError(f"{file}: {error}") from None


def parse_overlay(data: bytes | None, file: str) -> Overlay:
    """People edit these, so they are read as config files are."""
    if data is None:
        return {}
    if len(data) > MAX_PART_BYTES:  # It could be written, but never read again.
        raise UserError(f"{file} is larger than {MAX_PART_BYTES >> 20} MiB.")
    value, problems = overlays.parse("", data)
    if value is None or problems:
        raise UserError("\n".join(str(replace(each, file=file)) for each in problems))
    try:
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:  # or a NaN would be passed on as null, which deletes its key
        raise UserError(f"{file}: has a NaN, an Infinity or half a surrogate pair") from None
    return value


def encoded(value: Settings | Overlay) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def _short(typed: str, most: int, what: str) -> str:
    if len(text := plain_text(typed)) > most:
        raise UserError(f"{what} may have {most} letters at most, and that has {len(text)}.")
    return text
