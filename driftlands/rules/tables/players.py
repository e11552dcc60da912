"""Players. A bag is saved, and is in no row: only its owner is told of it."""

from typing import Annotated

from msgspec import Meta as Bounds
from msgspec import Struct

from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.folding import FoldedSpark, read_socket
from driftlands.rules.stats import frame_of, half_up, shown_stack
from driftlands.rules.tables.absentees import is_absentee
from driftlands.rules.tables.declaration import (
    AsRows,
    HexId,
    Lazily,
    Never,
    Promptly,
    Rows,
    Section,
    Serial,
    Stored,
    Table,
    UnixTime,
)
from driftlands.rules.tables.home import StoredStack
from driftlands.rules.tables.mutations import MUTATION_ROWS, mutation_rows
from driftlands.world import entries as e
from driftlands.world import rows as r
from driftlands.world.fields import NOBODY, quantised
from driftlands.world.tables import World
from driftlands.world.view import WorldView

_Coordinate = Annotated[float, Bounds(ge=-511, le=511)]
_MOST_SHOWN = (1 << 25) - 1  # that a WideFixed holds


class Socket(Struct, frozen=True):
    spark: str | None
    fire_count: int
    cooldown_s: float


class SavedPlayer(Struct, frozen=True):
    """All that lasts of a player. `docking` is that of the land at (x, y), or None at home."""

    id: str
    name: str
    x: float
    y: float
    docking: e.DockingKey | None
    frame: str
    sockets: tuple[Socket, ...]
    equipment: tuple[e.Stack | None, ...]
    bag: tuple[e.Stack, ...]
    seen_t: int = 0


class StoredSocket(Stored):
    spark: str | None
    fire_count: Annotated[int, Bounds(ge=0, lt=4096)]
    cooldown_s: Annotated[float, Bounds(ge=0, le=10**7)]


class StoredPlayer(Stored):
    id: HexId
    name: str
    x: _Coordinate
    y: _Coordinate
    docking: tuple[int, Serial, int] | None
    frame: str
    sockets: Annotated[tuple[StoredSocket, ...], Bounds(min_length=4, max_length=4)]
    equipment: Annotated[tuple[StoredStack | None, ...], Bounds(min_length=3, max_length=3)]
    bag: tuple[StoredStack, ...]
    seen_t: UnixTime

    def __post_init__(self) -> None:
        if len(self.name.encode()) > r.MAX_NAME_BYTES:
            raise ValueError(f"a name is over {r.MAX_NAME_BYTES} bytes")


def _take(world: WorldView, player: e.Player) -> SavedPlayer:
    place = world.places[player.id]
    return SavedPlayer(
        player.id,
        player.name,
        place.x,
        place.y,
        place.docking,
        player.frame,
        tuple(
            Socket(socket.spark, socket.fire_count, world.seconds_until(socket.ready_tick))
            for socket in player.sockets
        ),
        player.equipment,
        player.bag,
        world.last_seen[player.id].seen_t if player.slot == NOBODY else world.t,
    )


def _restore(world: World, saved: SavedPlayer) -> None:
    sockets = tuple(
        e.SparkSocket(socket.spark, socket.fire_count, world.ticks(socket.cooldown_s))
        for socket in saved.sockets
    )
    world.put(e.Player(saved.id, saved.name, saved.frame, sockets, saved.equipment, saved.bag))
    world.put(e.Place(saved.id, saved.x, saved.y, saved.docking))
    world.put(e.Vitals(saved.id, frame_of(world.content, saved.frame).hp))
    world.put(e.Timers(saved.id))
    world.put(e.LastSeen(saved.id, saved.seen_t))


def _belongings(player: e.Player) -> object:
    """Nobody misses a cooldown or a little wear. They would miss a honing."""
    sparks = [socket.spark for socket in player.sockets]
    worn = [piece and (piece.item, piece.gear, piece.uses == 0) for piece in player.equipment]
    return player.name, player.frame, sparks, worn, player.bag


def _show_player(world: WorldView, player: e.Player) -> Rows:
    if is_absentee(world, player.id):
        return ()
    content, player_id = world.content, bytes.fromhex(player.id)
    frame = player.frame if player.frame in content.frames else content.player.default_frame
    frame_index = index_of(content.index.frames, frame)
    timers = tuple(r.SparkTimer(socket.fire_count, socket.ready_tick) for socket in player.sockets)
    sockets = [read_socket(world, player, socket) for socket in range(len(player.sockets))]
    return (
        r.PlayerRow(player_id, player.slot, player.body, frame_index, player.name),
        r.EquipmentRow(player_id, tuple(shown_stack(world, piece) for piece in player.equipment)),
        r.LoadoutRow(player_id, tuple(_stats(world, folded) for folded in sockets)),
        r.CooldownRow(player_id, timers),
        r.SparkDamageRow(player_id, tuple(_damage(world, folded) for folded in sockets)),
        *mutation_rows(world, player, sockets),
    )


def _stats(world: WorldView, folded: FoldedSpark | None) -> r.SparkStats:
    if folded is None:
        return r.SparkStats(UNKNOWN, 0, 0, 0.0, 0.0, 0.0)
    stats = folded.stats
    return r.SparkStats(
        index_of(world.content.index.sparks, folded.name),
        half_up(stats.damage),
        max(1, world.ticks(stats.cooldown_s)),
        *map(quantised, (stats.speed, stats.range, stats.assist_deg)),
    )


def _damage(world: WorldView, folded: FoldedSpark | None) -> r.SparkDamage:
    total = folded.stats.damage * archetype_of(folded.spark).hits(world) if folded else 0
    return r.SparkDamage(quantised(min(total, _MOST_SHOWN)))


def _show_vitals(world: WorldView, vitals: e.Vitals) -> Rows:
    if is_absentee(world, vitals.player):
        return ()
    player_id = bytes.fromhex(vitals.player)
    reviver = world.players[vitals.reviver].body if vitals.reviver else 0
    row = r.VitalsRow(
        player_id, vitals.hp, vitals.life, vitals.until_tick, reviver, vitals.revived_tick
    )
    return (row,)


_PLAYERS = Section("players", StoredPlayer, each=e.Player, take=_take, restore=_restore)

TABLES = (
    Table(
        e.Player,
        key="id",
        saved=Promptly(_PLAYERS, without=("slot", "body"), matters=_belongings),
        shown=AsRows(
            _show_player,
            r.PlayerRow,
            r.EquipmentRow,
            r.LoadoutRow,
            r.CooldownRow,
            r.SparkDamageRow,
            *MUTATION_ROWS,
        ),
    ),
    Table(
        e.Place,
        key="player",
        saved=Lazily(_PLAYERS, without=("aim_x", "aim_y")),
        shown=Never("clients see the body"),
    ),
    Table(e.LastSeen, key="player", saved=Lazily(_PLAYERS), shown=Never("only the host asks")),
    Table(
        e.Vitals,
        key="player",
        saved=Never("everyone starts in full health"),
        shown=AsRows(_show_vitals, r.VitalsRow),
    ),
    Table(
        e.Timers,
        key="player",
        saved=Never("they last seconds"),
        shown=Never("a client keeps its own"),
    ),
    Table(
        e.Seat,
        key="connection",
        saved=Never("a restart ends every connection"),
        shown=Never("a player's row has their slot"),
    ),
)
