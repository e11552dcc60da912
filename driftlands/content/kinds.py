"""What the config knows of an archetype, attack style or mind. Their modules are in `rules`."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from driftlands.content.files import Files
from driftlands.content.problems import Problem


class Kind:
    needs: ClassVar[tuple[str, ...]] = ()
    """The keys that its entries must set."""
    reads: ClassVar[tuple[str, ...]] = ()
    """The keys that they may set. One that only other kinds read draws a warning."""
    nearest: ClassVar[str] = ""
    """For a kind that the first release lacks, the one that its clients are told instead."""

    @classmethod
    def problems(cls, entry: Any, files: Files) -> Iterator[Problem]:
        """Whatever else is wrong with an entry. Paths start from that entry."""
        yield from ()


Kinds = Mapping[str, Mapping[str, type[Kind]]]
"""Each table of kinds, under the config key that chooses from it."""

K = TypeVar("K", bound=Kind)


def kinds_in(package: str, base: type[K]) -> Mapping[str, type[K]]:
    """A package's table: the one heir of `base` that each module defines, by the module's name."""
    table = {}
    for _, name, _ in pkgutil.iter_modules(importlib.import_module(package).__path__):
        module = importlib.import_module(f"{package}.{name}")
        if module.__name__ != base.__module__:
            heirs = [
                cls
                for _, cls in inspect.getmembers(module, inspect.isclass)
                if cls.__module__ == module.__name__ and issubclass(cls, base)
            ]
            if len(heirs) != 1:
                raise TypeError(f"{module.__name__} must define one {base.__name__}")
            table[name] = heirs[0]
    return table
