"""How people name, choose and tell apart the snapshots of a world. On disk they are archives."""

import re
from collections.abc import Mapping

import msgspec

from driftlands.errors import UserError
from driftlands.save.reconcile import item_totals
from driftlands.save.retention import Archive
from driftlands.save.tables import SavedWorld

_NAMED = "named-"
_MAX_NAME_LENGTH = 40
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_AGE_PART = r"([0-9]{1,9}) ?((?:second|sec|minute|min|hour|hr|day)s?|[smhd]) ?"


class Summary(msgspec.Struct, frozen=True, omit_defaults=True):
    """Enough to see what going back to a snapshot would cost."""

    players: int
    structures: int
    items: int
    shards: int = 0
    lenses: int = 0

    def __str__(self) -> str:
        counts = msgspec.to_builtins(self).items()
        return ", ".join(f"{n} {_singular(what) if n == 1 else what}" for what, n in counts)


def _singular(plural: str) -> str:
    return "lens" if plural == "lenses" else plural.removesuffix("s")


def summarise(saved: SavedWorld) -> Summary:
    items, lenses = item_totals(saved).total(), sum(len(it.lenses) for it in saved.lighthouse)
    return Summary(len(saved.players), len(saved.structures), items, len(saved.shards), lenses)


def age_s(typed: str) -> int | None:
    """The seconds in the likes of `1h30m` or `10 minutes ago`, or None if it is no age."""
    text = typed.strip().lower()
    if not re.fullmatch(f"(?:{_AGE_PART})+(?:ago)?", text):
        return None
    return sum(int(count) * _SECONDS_IN[unit[0]] for count, unit in re.findall(_AGE_PART, text))


def reason_for(name: str) -> str:
    """The reason under which a snapshot that someone has named is kept."""
    if not re.fullmatch(f"[a-z0-9-]{{1,{_MAX_NAME_LENGTH}}}", _folded(name)):
        raise UserError(
            f"{name!r} cannot be part of a file's name on every system. "
            f"Use up to {_MAX_NAME_LENGTH} of the letters a to z, digits, spaces and hyphens."
        )
    if age_s(_folded(name).replace("-", " ")) is not None:
        raise UserError(f"A rollback would take {name!r} for an age. Choose another name.")
    return _NAMED + _folded(name)


def choose(archives: Mapping[str, Archive], typed: str, now_utc: int) -> str:
    """The file that is meant: by its name, or the newest with that name, reason or age."""
    if (file := re.split(r"[/\\]", typed)[-1].removesuffix(".json") + ".json") in archives:
        return file
    newest_first = sorted(archives, key=archives.__getitem__, reverse=True)
    if (age := age_s(typed)) is not None:
        fitting = [name for name in newest_first if archives[name].utc <= now_utc - age]
        if archives and not fitting:
            asked = typed.strip().removesuffix("ago").rstrip()
            raise UserError(f"No snapshot is {asked} old. The oldest is {newest_first[-1]}.")
    else:
        reasons = (_NAMED + _folded(typed), _folded(typed))
        fitting = [name for why in reasons for name in newest_first if archives[name].reason == why]
    if not fitting:
        raise UserError(
            f"The world has no snapshot named {typed!r}. Give a name, a reason or an age such as "
            "10m: `driftlands world restore DIR` lists them."
        )
    return fitting[0]


def _folded(name: str) -> str:
    unquoted = re.sub("['\u2019\"]", "", name.lower())
    return re.sub(r"[\s_.,:;!?()#-]+", "-", unquoted).strip("-")
