"""Drops what was shipped after the first release, where an overlay has taken away what it needs.

Such an overlay passed its checks when it was written, so it must pass them still. No list says what
needs what: whatever error a check finds in a later value that no overlay wrote, that value goes.
`released-keys.json` has every key of that release's config, and never changes.
"""

import json
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

from msgspec import inspect

from driftlands.content.files import Files
from driftlands.content.overlays import depth_reached
from driftlands.content.problems import KeyPath, Problem

Overlays = Sequence[tuple[str, Any]]
"""Each file that is not shipped, as its stem and its value."""

RELEASED_KEYS = json.loads(pkgutil.get_data(__name__, "released-keys.json") or b"")

_SHAPE = cast("inspect.StructType", inspect.type_info(Files))
_PIECEMEAL = {"cache", "loot"}
"""An entry of a table goes whole, unless its fault is under one of these keys."""


class _Part(NamedTuple):
    """A value that the config can do without."""

    path: KeyPath
    is_entry: bool


def make_way(stem: str, below: Any, overlay: Any) -> tuple[Any, list[Problem]]:
    """`below` without each later entry whose name, free at the release, the overlay has taken.

    It has if its entry is whole, and has only keys of that time. A merge would make of its own
    `barrel` a hazard.
    """
    table = next((field.type for field in _SHAPE.fields if field.name == stem), None)
    if not (overlay and below and stem in RELEASED_KEYS and isinstance(table, inspect.DictType)):
        return below, []
    assert isinstance(table.value_type, inspect.StructType)
    needed = {field.name for field in table.value_type.fields if field.required}
    known = needed.union(*RELEASED_KEYS[stem].values())
    taken = [
        name
        for name, entry in overlay.items()
        if name not in RELEASED_KEYS[stem]
        and below.get(name, entry) != entry
        and isinstance(entry, Mapping)
        and needed <= entry.keys() <= known
    ]
    message = "is given whole, so it replaces the shipped entry of that name"
    warnings = [Problem((stem, name), message, is_warning=True) for name in taken]
    return _without(below, [(name,) for name in taken]), warnings


def drop_undercut(
    tree: Mapping[str, Any], problems: Sequence[Problem], overlays: Overlays
) -> tuple[Mapping[str, Any], list[Problem]]:
    """The tree without what these problems doom, and a warning for each such value."""
    causes: dict[KeyPath, Problem] = {}
    for error in problems if overlays else ():
        for path in () if error.is_warning else _doomed(tree, error.path, overlays):
            causes.setdefault(path, error)
    warnings = []
    for path, error in causes.items():
        where = f"{error.key}: " if error.path != path else ""
        message = f"is left out, since the overlay has no place for it ({where}{error.message})"
        warnings.append(Problem(path, message, is_warning=True))
    return _without(tree, list(causes)), warnings


def _doomed(tree: Mapping[str, Any], fault: KeyPath, overlays: Overlays) -> list[KeyPath]:
    def written(path: KeyPath) -> bool:
        depths = (depth_reached(value, path[1:]) for stem, value in overlays if stem == path[0])
        return len(path) - 1 in depths

    later = [part for part in _optional_parts(tree, fault) if not _is_released(part.path)]
    if not later:
        return []
    part = later[0] if later[0].is_entry and _PIECEMEAL.isdisjoint(fault[2:]) else later[-1]
    return [] if written(part.path) else [part.path]


def _optional_parts(tree: Mapping[str, Any], path: KeyPath) -> Iterator[_Part]:
    """Those along a path, outermost first."""
    value: Any = tree
    shape: inspect.Type = _SHAPE
    for depth, key in enumerate(path, 1):
        if isinstance(shape, inspect.UnionType):
            shape = shape.types[0]
        is_entry = depth == 2 and isinstance(shape, inspect.DictType)
        match shape, value:
            case inspect.StructType(fields=fields), Mapping() if key in value:
                field = next((each for each in fields if each.name == key), None)
                if field is None:
                    return
                shape, optional = field.type, not field.required
            case inspect.DictType(value_type=entry), Mapping() if key in value:
                shape, optional = entry, True
            case inspect.VarTupleType(item_type=item), list() if key in range(len(value)):
                shape, optional = item, True
            case _:
                return
        value = value[key]
        if optional:
            yield _Part(path[:depth], is_entry)


def _is_released(path: KeyPath) -> bool:
    keys = RELEASED_KEYS
    for key in path:
        if not isinstance(keys, dict):
            return True  # it is within a released list
        if key not in keys:
            return False
        keys = keys[key]
    return True


def _without(value: Any, paths: Sequence[KeyPath]) -> Any:
    if not paths:
        return value
    kept = {
        key: _without(each, [path[1:] for path in paths if path[0] == key])
        for key, each in (enumerate(value) if isinstance(value, list) else value.items())
        if (key,) not in paths
    }
    return list(kept.values()) if isinstance(value, list) else kept
