"""A fault in the config, and where it is."""

import difflib
from collections.abc import Iterable, Iterator

from msgspec import Struct

from driftlands.errors import UserError

KeyPath = tuple[str | int, ...]
"""A file's stem, then the keys and list positions that lead to a value."""


def dotted(path: KeyPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


class Problem(Struct, frozen=True):
    """A warning does not stop the host. `file` is set once the layer at fault is known."""

    path: KeyPath
    message: str
    is_warning: bool = False
    file: str = ""

    @property
    def key(self) -> str:
        return dotted(self.path[1:])

    def __str__(self) -> str:
        file = self.file or f"{self.path[0]}.json"
        return printable(": ".join(part for part in (file, self.key, self.message) if part))


class ConfigError(UserError):
    """Every error in the config, one to a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        errors = [f"  {problem}" for problem in problems if not problem.is_warning]
        count = "an error" if len(errors) == 1 else f"{len(errors)} errors"
        super().__init__("\n".join([f"The config has {count}:", *errors]))


def unset(entry: Struct, path: KeyPath, kind: str, *keys: str) -> Iterator[Problem]:
    """Those of `keys` that an entry of this kind leaves out, or at 0."""
    for key in keys:
        if not getattr(entry, key):
            yield Problem((*path, key), f"is needed for {kind}, and cannot be 0")


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about a name that is not among `known`."""
    near = difflib.get_close_matches(wrong.lower(), known, n=1)
    return f"; did you mean {near[0]!r}?" if near else ""


def printable(text: str) -> str:
    """A user's text with its control characters spelt out, so that a terminal cannot obey them."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
