"""Every table that a module of `rules.tables` declares. Importing this checks them as a whole."""

import importlib
import pkgutil
from collections import Counter
from collections.abc import Iterable
from typing import Any, get_args

from driftlands.rules import tables
from driftlands.rules.tables.declaration import AsRows, Table, Undecided
from driftlands.world import rows
from driftlands.world.entries import Entry

_REPLICATORS_OWN = (rows.Clock, rows.Saving, rows.Removed, rows.Step)


def catalogue(declared: Iterable[Table]) -> dict[type, Table]:
    """By kind of entry. Each kind needs one table, and each kind of wire row one that shows it."""
    declared = list(declared)
    uses = Counter[type](table.entry for table in declared)
    for table in declared:
        uses.update(table.shown.kinds if isinstance(table.shown, AsRows) else ())
    for kind in (*Entry.__subclasses__(), *get_args(rows.Row)):
        if uses[kind] != 1 and kind not in _REPLICATORS_OWN:
            raise Undecided(f"{kind.__name__} must be in one Table, and is in {uses[kind]}")
    return {table.entry: table for table in declared}


def _declared() -> list[Table]:
    modules = pkgutil.iter_modules(tables.__path__, f"{tables.__name__}.")
    return [
        table
        for module in modules
        for table in getattr(importlib.import_module(module.name), "TABLES", ())
    ]


TABLES: dict[type[Any], Table] = catalogue(_declared())
