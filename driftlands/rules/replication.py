"""Turns the keys that a drain touched into the least that clients must be told."""

from typing import Any, NamedTuple

from driftlands.content.terrain import LandLayout
from driftlands.rules.catalogue import TABLES
from driftlands.rules.projection import PROJECTIONS, key_of, tag_of
from driftlands.rules.tables.declaration import Rows, Through
from driftlands.world import entries as e
from driftlands.world import rows as r
from driftlands.world.fields import QUANTA_PER_UNIT
from driftlands.world.view import WorldView

_SHOWN_THROUGH = {
    kind: table.shown for kind, table in TABLES.items() if isinstance(table.shown, Through)
}


class StateChanges(NamedTuple):
    """In the order in which a client applies them."""

    despawned: list[int]
    spawned: list[e.Body]
    rows: list[r.Row]
    layouts: list[LandLayout]


class Replicator:
    """Remembers the rows that every client has. A joiner starts from those same rows."""

    def __init__(self, world: WorldView) -> None:
        self._world = world
        self._clock, self._saving = r.Clock(world.t), r.Saving(ok=True)
        self._sent: dict[type, dict[Any, Rows]] = {
            kind: {key: project(world, entry) for key, entry in world.table(kind).items()}
            for kind, project in PROJECTIONS.items()
        }

    def baseline(self) -> StateChanges:
        rows = [row for table in self._sent.values() for rows in table.values() for row in rows]
        layouts = [land.layout for land in self._world.lands.values()]
        spawned = list(self._world.bodies.values())
        return StateChanges([], spawned, [self._clock, self._saving, *rows], layouts)

    def changes(self, touched: dict[type, dict[Any, None]], saving_ok: bool) -> StateChanges:
        out = StateChanges([], [], [], [])
        if self._clock.t != self._world.t:
            self._clock = r.Clock(self._world.t)
            out.rows.append(self._clock)
        if self._saving.ok != saving_ok:
            self._saving = r.Saving(saving_ok)
            out.rows.append(self._saving)
        for kind, through in _SHOWN_THROUGH.items():
            if kind in touched:
                keys = dict.fromkeys(map(through.key, touched[kind]))
                touched = touched | {host: touched.get(host, {}) | keys for host in through.kinds}
        for kind in PROJECTIONS:
            if kind is e.Body:
                self._bodies(touched.get(kind, {}), out)
            elif kind in touched:
                for key in touched[kind]:
                    self._entry(kind, key, out)
        return out

    def _bodies(self, ids: dict[int, None], out: StateChanges) -> None:
        bodies = self._world.bodies
        sent: dict[int, Any] = self._sent[e.Body]
        for network_id in ids:
            body, before = bodies.get(network_id), sent.get(network_id)
            if body is None:
                if sent.pop(network_id, None):
                    out.despawned.append(network_id)
                continue
            if before is None:
                out.spawned.append(body)
                out.rows.append(body.shown)
            elif before[0] != body.shown:
                out.rows.append(_shortest(before[0], body.shown))
            sent[network_id] = (body.shown,)

    def _entry(self, kind: type, key: Any, out: StateChanges) -> None:
        entry, sent = self._world.table(kind).get(key), self._sent[kind]
        if entry is None:
            gone = filter(_is_removable, sent.pop(key, ()))
            out.rows.extend(r.Removed(tag_of(type(row)), key_of(row)) for row in gone)
            return
        before, sent[key] = sent.get(key, ()), PROJECTIONS[kind](self._world, entry)
        out.rows.extend(row for row in sent[key] if row not in before)
        if kind is e.Land and not any(_is_of(row, entry) for row in before):
            out.layouts.append(entry.layout)


def _is_removable(row: r.Row) -> bool:
    """A body's rows go with it. A player's id is too long for Removed, so their rows stay."""
    return not isinstance(row, r.BODY_ROWS) and isinstance(key_of(row), int)


def _is_of(row: r.Row, land: e.Land) -> bool:
    return isinstance(row, r.LandRow) and (row.epoch, row.socket, row.cycle) == land.docking


def _shortest(before: r.Transform, now: r.Transform) -> r.Step | r.Transform:
    dx, dy = int((now.x - before.x) * QUANTA_PER_UNIT), int((now.y - before.y) * QUANTA_PER_UNIT)
    if now.id < 256 and -128 <= dx < 128 and -128 <= dy < 128:
        return r.Step(now.id, dx, dy, now.facing)
    return now
