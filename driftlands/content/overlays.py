"""From the bytes of config files to one tree of plain JSON values."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import jsonyx
import jsonyx.allow

from driftlands.content.problems import KeyPath, Problem, suggestion

MAX_DEPTH = 32
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep"

_REPEATED = "is given more than once; keep one"
# The last two are let through only so that decoding can refuse them by their key.
_ALLOWED = (
    jsonyx.allow.COMMENTS
    | jsonyx.allow.TRAILING_COMMA
    | jsonyx.allow.NAN_AND_INFINITY
    | jsonyx.allow.SURROGATES
)


class _Object(dict[str, Any]):
    """A JSON object that remembers the keys which it was given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(pairs) > len(self) else {}
        self.repeated = [key for key, count in counts.items() if count > 1]


def parse(stem: str, data: bytes) -> tuple[dict[str, Any] | None, list[Problem]]:
    """A file's object, or None if there is no telling what it holds, and what is wrong with it."""
    try:
        text = data.decode("utf-8-sig")
        value = jsonyx.loads(text, allow=_ALLOWED, hooks={"object": _Object, "int": float})
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        fault = f"line {line}: is not UTF-8 (UTF-16, perhaps); save the file as UTF-8"
    except jsonyx.JSONSyntaxError as error:
        fault = f"line {error.lineno}, column {error.colno}: {_syntax_fault(text, error.msg)}"
    except RecursionError:
        fault = _TOO_DEEP
    else:
        return tidy(stem, value)
    return None, [Problem((stem,), fault)]


def tidy(stem: str, value: object) -> tuple[dict[str, Any] | None, list[Problem]]:
    """Like `parse`, for a value: whole numbers become integers, and "$schema" keys go."""
    if not isinstance(value, Mapping):
        return None, [Problem((stem,), "must hold one object, in { }")]
    problems: list[Problem] = []
    try:
        return _tidy(value, (stem,), problems), problems
    except RecursionError:
        return None, [*problems, Problem((stem,), _TOO_DEEP)]


def merge(base: Any, overlay: Any, path: KeyPath, problems: list[Problem]) -> Any:
    """Objects merge by key, null deletes, an object edits a list, and all else replaces.

    A null with nothing to delete stays, so that a misspelt deletion is reported and not ignored.
    """
    if isinstance(base, list) and isinstance(overlay, dict):
        return _edit_list(base, overlay, path, problems)
    if not (isinstance(base, dict) and isinstance(overlay, dict)):
        return overlay
    merged, seen = dict(base), set()
    for typed, value in overlay.items():
        # Two prefabs' addresses may differ only in case. No other keys can.
        key = typed if path[0] == "prefabs" else in_proper_case(typed, base)
        if key in seen:
            problems.append(Problem((*path, key), _REPEATED))
        elif value is None and key in base:
            del merged[key]
        else:
            merged[key] = merge(base.get(key), value, (*path, key), problems)
        seen.add(key)
    return merged


def difference(base: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """The overlay that `merge` would lay on `base` to get `wanted`."""
    overlay: dict[str, Any] = dict.fromkeys(key for key in base if key not in wanted)
    for key, value in wanted.items():
        if key not in base or base[key] != value:
            nested = isinstance(value, dict) and isinstance(base.get(key), dict)
            overlay[key] = difference(base[key], value) if nested else value
    return overlay


def changes(
    before: Any, after: Any, absent: object = None, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Any, Any]]:
    """Each innermost value that differs, for a person to read. A key not there is `absent`."""
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            old, new = before.get(key, absent), after.get(key, absent)
            yield from changes(old, new, absent, (*path, key))
    elif before != after:
        yield path, before, after


def in_proper_case(typed: Any, choices: Collection[Any]) -> Any:
    """The choice that was meant, if only its letter case or the space around it is wrong."""
    meant = typed.strip().lower() if isinstance(typed, str) else typed
    return meant if typed not in choices and meant in choices else typed


def _edit_list(
    base: list[Any], edit: dict[str, Any], path: KeyPath, problems: list[Problem]
) -> list[Any]:
    """Places are those of the list below, whatever else this edit removes."""
    kept, added = {str(place): each for place, each in enumerate(base)}, []
    for key, value in edit.items():
        values = value if isinstance(value, list) else [value]
        if key.lower() == "add":
            added += values
        elif key.lower() == "remove":
            for unwanted in (in_proper_case(each, base) for each in values):
                kept = {place: each for place, each in kept.items() if each != unwanted}
                if unwanted not in base:
                    hint = suggestion(str(unwanted), [x for x in base if isinstance(x, str)])
                    problems.append(Problem(path, f"has no {unwanted!r:.60} to remove{hint}"))
        elif key in kept and value is None:
            del kept[key]
        elif key in kept:
            kept[key] = merge(kept[key], value, (*path, int(key)), problems)
        else:
            places = f", or a place from 0 to {len(base) - 1} that is still there" if base else ""
            message = f"is a list, so it takes add, remove{places}, not {key!r:.60}"
            problems.append(Problem(path, message))
    return [*kept.values(), *added]


def depth_reached(tree: Any, path: KeyPath) -> int:
    """How many of a path's leading keys a layer sets. Replacing a value sets all below it."""
    for depth, key in enumerate(path):
        if not isinstance(tree, dict) or isinstance(key, int):  # it replaces, or edits a list
            break
        typed = next((each for each in tree if in_proper_case(each, [key]) == key), None)
        if typed is None:
            return depth
        tree = tree[typed]
    return len(path)


def _syntax_fault(text: str, complaint: str) -> str:
    if "\0" in text:
        return "is not UTF-8 (UTF-16, perhaps); save the file as UTF-8"
    if not text.strip():
        return "is empty; a file that changes nothing holds {}"
    return f"is not valid JSON ({complaint})"


def _tidy(value: Any, path: KeyPath, problems: list[Problem]) -> Any:
    if len(path) > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, list | tuple):
        return [_tidy(each, (*path, at), problems) for at, each in enumerate(value)]
    if isinstance(value, Mapping):
        problems.extend(_repeats(value, path))
        return {
            key: _tidy(each, (*path, key), problems)
            for key, each in value.items()
            if key != "$schema"
        }
    return value


def _repeats(value: Mapping[str, Any], path: KeyPath) -> Iterator[Problem]:
    for key in value.repeated if isinstance(value, _Object) else ():
        yield Problem((*path, key), _REPEATED)
