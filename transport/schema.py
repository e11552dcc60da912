"""Every wire layout and enum as plain data: for `driftlands schema` and the browser's codec."""

from typing import Any

from driftlands.world import rows
from driftlands.world.commands import Target
from driftlands.world.outcomes import Snap
from driftlands.world.reasons import Reason
from driftlands.world.rows import Happening, Life, Phase, Stage
from transport import codec
from transport.layout import Layout
from transport.records import PROTOCOL, RETRIED_CLOSES, Answer, Close, DocumentKind

FAMILIES = {
    "client_records": codec.CLIENT_RECORDS,
    "host_records": codec.HOST_RECORDS,
    "commands": codec.COMMANDS,
    "outcomes": codec.OUTCOMES,
    "rows": codec.ROWS,
}
_ENUMS = (Answer, Close, DocumentKind, Happening, Life, Phase, Reason, Snap, Stage, Target)


def wire_schema() -> dict[str, Any]:
    return {
        "protocol": PROTOCOL,
        **{name: _describe(layouts) for name, layouts in FAMILIES.items()},
        "enums": {enum.__name__: {each.name: each.value for each in enum} for enum in _ENUMS},
        "reason_words": {str(reason.value): reason.words for reason in Reason},
        "close_words": {str(close.value): close.words for close in Close},
        "retried_closes": [close.value for close in RETRIED_CLOSES],
    }


def summary_of(cls: type) -> str:
    """Its docstring, on one line."""
    return " ".join((cls.__doc__ or "").split())


def _describe(layouts: dict[int, Layout[Any]]) -> list[dict[str, Any]]:
    return [
        {
            "kind": kind,
            "name": layout.cls.__name__,
            "doc": summary_of(layout.cls),
            "max_size": layout.max_size,
            "fields": layout.describe(),
            **({"feature": layout.cls.feature} if layout.cls.feature else {}),
            **({"table": _table(layout.cls)} if layouts is codec.ROWS else {}),
        }
        for kind, layout in layouts.items()
    ]


def _table(row: type[rows.Row]) -> str | None:
    """How a client keeps a kind of row."""
    if row in (rows.Removed, rows.Step):
        return None
    if row in (rows.Clock, rows.Saving):
        return "single"
    return "body" if row in rows.BODY_ROWS else "keyed"
