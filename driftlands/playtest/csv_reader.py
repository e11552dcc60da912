"""A playtest folder read back: its config, and the measures of each world in it."""

import csv
import heapq
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from actors.observe import events
from driftlands.errors import UserError
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.folder import RUN_FILE
from driftlands.playtest.measures import Measures
from driftlands.playtest.runs import PlayedWorld, with_overlay
from driftlands.world.journal import Combat, Economy, TideTurn

_FIELDS = {"amount_hp": "amount", "x_units": "x", "y_units": "y", "t_s": "t"}
_EVENTS: dict[str, Any] = {"tide": TideTurn, "combat": Combat, "economy": Economy}
_SESSION_EVENTS = {"join": events.SessionJoined, "leave": events.SessionLeft}


class _Run(msgspec.Struct):
    worlds: list[PlayedWorld] = []


class _Description(msgspec.Struct):
    config: dict[str, Any] | None = None
    runs: list[_Run] = []

    def overlays_of(self, name: str) -> list[dict[str, Any]]:
        worlds = (world for run in self.runs[:1] for world in run.worlds)
        return next((world.overlays for world in worlds if world.name == name), None) or [{}]

    def config_of(self, name: str) -> dict[str, Any] | None:
        return self.config and with_overlay(self.config, self.overlays_of(name)[-1])


class Playtest(NamedTuple):
    """`config` is that of the world played longest, or None if the log began in mid-run."""

    path: Path
    config: dict[str, Any] | None
    worlds: dict[str, Measures]
    has_several_configs: bool


def read_playtest(path: Path) -> Playtest:
    """Only the worlds in which somebody played."""
    try:
        text = (path / RUN_FILE).read_text(encoding="utf-8-sig")
        described = msgspec.json.decode(text, type=_Description)
        worlds: dict[str, Measures] = {}
        tables = [_rows(path / f"{table}.csv") for table in ("sessions", *_EVENTS)]
        for run, elapsed_s, world, event in heapq.merge(*tables, key=itemgetter(0, 1)):
            if world not in worlds:
                worlds[world] = Measures(Catalogue.of(described.config_of(world)))
            worlds[world].add(event, run, elapsed_s)
    except OSError as error:
        raise UserError(
            f"Cannot read {error.filename}: {error.strerror}. "
            "Name a folder that `playtest --out` or `balance --out` wrote."
        ) from None
    except ValueError as error:
        raise UserError(f"{path / RUN_FILE} is damaged: {error}.") from None
    played = {name: world for name, world in worlds.items() if world.played_s}
    if not played:
        raise UserError(f"Nobody played in {path}: its sessions.csv has no stay to measure.")
    config = described.config_of(max(played, key=lambda name: played[name].played_s))
    first, *others = (overlay for name in played for overlay in described.overlays_of(name))
    return Playtest(path, config, played, any(overlay != first for overlay in others))


def _rows(path: Path) -> Iterator[tuple[int, float, str, events.LogEvent]]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file, restval="")
        try:
            for row in reader:
                if any(row.values()):
                    event = _event(path.stem, row)
                    yield int(row["run"]), float(row["elapsed_s"]), row["world"], event
        except (KeyError, ValueError, csv.Error) as error:
            fault = f"it has no {error}" if isinstance(error, KeyError) else error
            raise UserError(
                f"Line {reader.line_num} of {path} is not as Driftlands wrote it: {fault}. "
                "If a spreadsheet has saved over the file, convert the log again."
            ) from None


def _event(table: str, row: dict[str, str]) -> events.LogEvent:
    shape: Any = _EVENTS.get(table) or _SESSION_EVENTS[row["kind"]]
    blanks = {field.name: "" for field in msgspec.structs.fields(shape) if field.type is str}
    cells = {
        _FIELDS.get(column, column): cell.removeprefix("'")
        for column, cell in row.items()
        if column and cell
    }
    event: events.LogEvent = msgspec.convert(blanks | cells, shape, strict=False)
    return event
