"""Reads the config from disk: the shipped files, then a profile, then the user's overlay."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from driftlands.content import overlays
from driftlands.content.build import build_content, content_from_resolved
from driftlands.content.document import read_document
from driftlands.content.files import FILE_SHAPES, Files
from driftlands.content.model import Content, SharedContent
from driftlands.content.problems import ConfigError, Problem, suggestion
from driftlands.content.undercut import make_way
from driftlands.content.words import with_words
from driftlands.errors import UserError
from driftlands.rules.kinds import KINDS

MAX_FILE_BYTES = 4 << 20

_SHAPE = inspect.type_info(Files)
_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "shipped-config"
SHIPPED_DIR = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "config"


class _Source(Struct, frozen=True):
    """One file of one layer. `value` is None if it could not be read."""

    file: str
    stem: str
    value: dict[str, Any] | None
    problems: list[Problem]


def load_content(
    profile: str | None = None,
    config_dir: Path | None = None,
    *,
    overrides: Mapping[str, Any] | None = None,
) -> Content:
    """Checked content, or a `UserError` that lists every error with its file and key.

    `overrides` is one last layer, by file stem: `{"tide": {"window_s": 60}}`.
    """
    content, problems = check_content(profile, config_dir, overrides=overrides)
    if content is None:
        raise ConfigError(problems)
    return content


def check_content(
    profile: str | None = None,
    config_dir: Path | None = None,
    *,
    overrides: Mapping[str, Any] | None = None,
    seeds: int = 1,
) -> tuple[Content | None, list[Problem]]:
    """The content, unless it has an error, and all errors and warnings."""
    sources = _read_folder(SHIPPED_DIR)
    if profile is not None:
        sources += _read_folder(_profile_dir(profile))
    own = [] if config_dir is None else _read_folder(config_dir)
    return _resolve(sources, own + _layer(overrides or {}, "overrides"), seeds)


def amended(content: Content, overlay: Mapping[str, Any], origin: str) -> Content:
    """With one more layer, by file stem. `origin` names that in errors. Raises UserError."""
    return _amended(content.resolved, msgspec.json.encode(overlay), origin) if overlay else content


@functools.lru_cache(maxsize=32)  # Worlds that choose alike share one, and open at once.
def _amended(resolved: bytes, overlay: bytes, origin: str) -> Content:
    below = _layer(msgspec.json.decode(resolved), "the host's config")
    content, problems = _resolve(below, _layer(msgspec.json.decode(overlay), origin), seeds=1)
    if content is None:
        raise ConfigError(problems)
    return content


def _layer(files: Mapping[str, Any], origin: str) -> list[_Source]:
    def source(typed: str, value: object) -> _Source:
        stem = overlays.in_proper_case(typed, FILE_SHAPES)
        file = f"{stem}.json ({origin})"
        known = stem in FILE_SHAPES
        return _Source(file, stem, *overlays.tidy(stem, value)) if known else _stray(file, stem)

    return [source(typed.removesuffix(".json"), value) for typed, value in files.items()]


def _resolve(
    below: list[_Source], own: list[_Source], seeds: int
) -> tuple[Content | None, list[Problem]]:
    sources = below + own
    tree: dict[str, Any] = {}
    replaced: list[Problem] = []
    for source in sources:
        stem = source.stem
        kept, warnings = make_way(stem, tree.get(stem), source.value)
        tree[stem] = overlays.merge(kept, source.value, (stem,), source.problems)
        replaced += warnings
    unreadable = {source.stem for source in sources if source.value is None}
    readable = {stem: value for stem, value in tree.items() if stem not in unreadable}
    proper = with_words(readable, _SHAPE, KINDS, overlays.in_proper_case)
    layers = [(source.stem, source.value) for source in own]
    content, found = build_content(proper, KINDS, layers, seeds)
    unread = [replace(each, file=source.file) for source in sources for each in source.problems]
    blamed = [_blame(each, sources) for each in replaced + found]
    return None if unread else content, unread + blamed


def recorded_content(resolved: bytes) -> Content:
    """What `Content.resolved` was taken from, by this version or an earlier one."""
    return content_from_resolved(resolved, KINDS, _shipped_files())


def received_content(document: bytes) -> SharedContent:
    """A content document, from a host of any version. Raises `msgspec.DecodeError` if corrupt."""
    return read_document(document, KINDS, _shipped_files())


def _shipped_files() -> dict[str, Any]:
    return {source.stem: source.value for source in _read_folder(SHIPPED_DIR)}


def _profile_dir(profile: str) -> Path:
    folders = {path.name: path for path in (SHIPPED_DIR / "profiles").iterdir() if path.is_dir()}
    if profile not in folders:
        raise UserError(f"There is no profile {profile!r}. Choose {' or '.join(sorted(folders))}.")
    return folders[profile]


def _read_folder(folder: Path) -> list[_Source]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise UserError(f"Cannot read the config folder {folder}: {error.strerror}.") from None
    # Editors and file managers leave hidden files and backups about; Notepad adds ".txt".
    return [
        _read_file(path)
        for path in paths
        if path.name.lower().endswith((".json", ".json.txt")) and not path.name.startswith(".")
    ]


def _read_file(path: Path) -> _Source:
    file, stem = str(path), path.name.removesuffix(".json")
    if stem not in FILE_SHAPES:
        return _stray(file, stem)
    try:
        if path.stat().st_size <= MAX_FILE_BYTES:
            return _Source(file, stem, *overlays.parse(stem, path.read_bytes()))
        fault = f"is larger than {MAX_FILE_BYTES >> 20} MiB"
    except OSError as error:
        fault = f"cannot be read: {error.strerror}"
    return _Source(file, stem, None, [Problem((stem,), fault)])


def _stray(file: str, stem: str) -> _Source:
    near = suggestion(stem.split(".")[0], FILE_SHAPES)
    hint = near.replace("'?", ".json'?") or f"; those are {', '.join(FILE_SHAPES)}"
    return _Source(file, stem, None, [Problem((stem,), f"is not a config file's name{hint}")])


def _blame(problem: Problem, sources: list[_Source]) -> Problem:
    """Name the last layer that set the key at fault, or else came nearest to it."""
    stem, keys = problem.path[0], problem.path[1:]
    layers = [source for source in reversed(sources) if source.stem == stem]
    nearest = max(layers, key=lambda source: overlays.depth_reached(source.value, keys))
    return replace(problem, file=nearest.file)
