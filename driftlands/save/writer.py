"""From the world's tables to the save's, and to the snapshot."""

from collections.abc import Callable, Iterable

import msgspec

from driftlands.save.envelope import Document
from driftlands.save.tables import CombatRow, Known, SavedPlayer, SavedWorld, Snapshot, Socket
from driftlands.tide import TideState
from driftlands.world import entries as e
from driftlands.world.fields import NOBODY
from driftlands.world.rows import Life
from driftlands.world.view import WorldView

_encode = msgspec.json.Encoder().encode


def _seconds_until(world: WorldView, tick: int) -> float:
    return max(0, tick - world.tick) / world.content.netcode.tick_rate


def _sockets(world: WorldView, player: e.Player) -> tuple[Socket, ...]:
    return tuple(
        Socket(socket.spark, socket.fire_count, _seconds_until(world, socket.ready_tick))
        for socket in player.sockets
    )


def _known(world: WorldView) -> Known:
    origins = {origin.item: origin.land for origin in world.origins.values()}
    return Known(tuple(world.templates), tuple(world.recipes), origins)


def _players(world: WorldView) -> list[SavedPlayer]:
    return [
        SavedPlayer(
            player.id,
            player.name,
            *world.places[player.id].point,
            world.places[player.id].docking,
            player.frame,
            _sockets(world, player),
            player.equipment,
            player.bag,
        )
        for player in world.players.values()
    ]


# Each saved table, the kinds of entry that it is made from, and how.
_TABLES: dict[str, tuple[tuple[type, ...], Callable[[WorldView], object]]] = {
    "meta": ((e.Meta,), lambda world: world.meta),
    "access": ((e.Access,), lambda world: world.access),
    "tide": ((TideState,), lambda world: world.tide),
    "known": ((e.SeenTemplate, e.LearnedRecipe, e.Origin), _known),
    "harvest": ((e.Diff,), lambda world: list(world.diffs.values())),
    "counters": ((e.Counters,), lambda world: world.counters),
    "structures": ((e.Structure,), lambda world: list(world.structures.values())),
    "gear": ((e.Gear,), lambda world: list(world.gear.values())),
    "chests": ((e.Chest,), lambda world: list(world.chests.values())),
    "players": ((e.Player, e.Place), _players),
}
_TABLE_OF = {kind: name for name, (kinds, _) in _TABLES.items() for kind in kinds}
_MAY_WAIT = (TideState, e.Place)


class DocumentWriter:
    """Encodes only the tables that changed since the last document, and reuses the rest."""

    def __init__(self, world: WorldView) -> None:
        self._world = world
        self._encoded: dict[str, bytes] = {}
        self.dirty = set(_TABLES)

    def mark(self, touched: Iterable[type]) -> bool:
        """Note what a drain touched. Returns whether any of it must be saved promptly."""
        urgent = False
        for kind in touched:
            if kind in _TABLE_OF:
                self.dirty.add(_TABLE_OF[kind])
                urgent = urgent or kind not in _MAY_WAIT
        return urgent

    def document(self) -> Document:
        for name, (_, read) in _TABLES.items():
            if name in self.dirty:
                self._encoded[name] = _encode(read(self._world))
        self.dirty.clear()
        return Document(self._world.content.config_version, dict(self._encoded))


def to_document(saved: SavedWorld, config_version: int) -> Document:
    return Document(config_version, {name: _encode(getattr(saved, name)) for name in _TABLES})


def snapshot(world: WorldView) -> bytes:
    known = _known(world)
    return _encode(
        Snapshot(
            seed=world.meta.seed,
            config_version=world.content.config_version,
            tick=world.tick,
            t=world.t,
            tide=world.tide,
            known_templates=known.templates,
            known_recipes=known.recipes,
            gear=tuple(world.gear.values()),
            players=tuple(_combat_row(world, player) for player in world.players.values()),
        )
    )


def _combat_row(world: WorldView, player: e.Player) -> CombatRow:
    vitals = world.vitals[player.id]
    return CombatRow(
        id=player.id,
        name=player.name,
        connected=player.slot != NOBODY,
        hp=vitals.hp,
        life=vitals.life.name.lower(),
        bleed_out_s=_seconds_until(world, vitals.until_tick if vitals.life is Life.DOWNED else 0),
        frame=player.frame,
        sockets=_sockets(world, player),
        equipment=player.equipment,
    )
