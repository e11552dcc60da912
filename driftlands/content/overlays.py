"""From the bytes of config files to one tree of plain JSON values."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from driftlands.content.problems import KeyPath, Problem

MAX_DEPTH = 32
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep"


class _Object(dict[str, Any]):
    """A JSON object that remembers the keys which it was given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(pairs) > len(self) else {}
        self.repeated = [key for key, count in counts.items() if count > 1]


def parse(stem: str, data: bytes) -> tuple[dict[str, Any] | None, list[Problem]]:
    """A file's object, or None if there is no telling what it holds, and what is wrong with it."""
    try:
        # Only the standard parser can report a repeated key, or give a line and column.
        value = json.loads(data.decode("utf-8-sig"), object_pairs_hook=_Object, parse_int=float)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        fault = f"line {line}: is not UTF-8 (UTF-16, perhaps); save the file as UTF-8"
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}, column {error.colno}: {_syntax_fault(error)}"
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


def merge(base: Any, overlay: Any) -> Any:
    """Objects merge by key, null deletes, and all else replaces.

    A null with nothing to delete stays, so that a misspelt deletion is reported and not ignored.
    """
    if not (isinstance(base, dict) and isinstance(overlay, dict)):
        return overlay
    merged = dict(base)
    for key, value in overlay.items():
        if value is None and key in base:
            del merged[key]
        else:
            merged[key] = merge(base.get(key), value)
    return merged


def depth_reached(tree: Any, path: KeyPath) -> int:
    """How many of a path's leading keys a layer sets. Replacing a value sets all below it."""
    for depth, key in enumerate(path):
        if not isinstance(tree, dict):
            break
        if key not in tree:
            return depth
        tree = tree[key]
    return len(path)


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if "\0" in error.doc:
        return "is not UTF-8 (UTF-16, perhaps); save the file as UTF-8"
    if not error.doc.strip():
        return "is empty; a file that changes nothing holds {}"
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    if re.match(r".?,\s*[]}]", before[-1:] + after):
        return "a trailing comma is not allowed in JSON"
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed in JSON"
    return f"is not valid JSON ({error.msg})"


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
        yield Problem((*path, key), "is given more than once; keep one")
