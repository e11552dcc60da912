"""A client's picture of the world, read by name."""

import math
from collections import Counter
from collections.abc import Iterable

from driftlands.client.replica import Replica
from driftlands.client.views import (
    Cache,
    Enemy,
    Lighthouse,
    LogEntry,
    Node,
    Pickup,
    Player,
    Stack,
    Structure,
)
from driftlands.content.definitions import GEAR_SLOTS
from driftlands.content.model import name_at
from driftlands.rules.defences import is_underground
from driftlands.rules.geometry import Point
from driftlands.rules.tables.logbook import SUBJECTS
from driftlands.world import rows
from driftlands.world.fields import NOBODY
from driftlands.world.ground import middle
from driftlands.world.rows import Life, Phase

# A value from a later host reads as IDLE, or as ALIVE.
_PHASES = {phase.value: phase for phase in Phase}
_HAPPENINGS = {each.value: each.name.lower() for each in rows.Happening}
_LIVES = {life.value: life for life in Life}
_UNBEGUN = rows.LighthouseRow(0, (), (), rows.NO_SOCKET, False, 0)


class Mirror(Replica):
    """The raw tables of `Replica`, with accessors that build a fresh answer on each call."""

    @property
    def t(self) -> int:
        """Tide time, in Unix seconds. `tide.evaluate(t)` reads every socket."""
        clock: rows.Clock = self.rows[rows.Clock][None]
        return clock.t

    def position_of(self, network_id: int) -> Point | None:
        at = self.rows[rows.Transform].get(network_id)
        return (at.x, at.y) if at else None

    def player(self, player_id: bytes) -> Player:
        row, vitals = self.rows[rows.PlayerRow][player_id], self.rows[rows.VitalsRow][player_id]
        worn = zip(GEAR_SLOTS, self.rows[rows.EquipmentRow][player_id].slots, strict=False)
        return Player(
            id=player_id,
            name=row.name,
            connected=row.slot != NOBODY,
            frame=name_at(self.content.index.frames, row.frame)
            or self.content.player.default_frame,
            hp=vitals.hp,
            life=_LIVES.get(vitals.life, Life.ALIVE),
            being_revived=vitals.reviver != 0,
            position=self.position_of(row.body),
            worn={slot: self._stack(stack) for slot, stack in worn if stack.count},
        )

    def players(self) -> list[Player]:
        """Those who are here, and the past players that the host has told of."""
        return [self.player(player_id) for player_id in self.rows[rows.PlayerRow]]

    def enemy(self, network_id: int) -> Enemy | None:
        """None once it is dead or gone."""
        row = self.rows[rows.EnemyRow].get(network_id)
        if row is None or row.phase == Phase.DEAD:
            return None
        kind, phase = self.content.index.enemies[row.enemy], _PHASES.get(row.phase, Phase.IDLE)
        attacks = self.content.enemies[kind].attacks
        is_attacking = phase in (Phase.TELEGRAPH, Phase.ATTACK) and row.attack < len(attacks)
        attack = attacks[row.attack] if is_attacking else None
        at = self.rows[rows.Transform][network_id]
        warden = self.rows[rows.WardenRow].get(network_id)
        mark, form = (row.mark_x, row.mark_y), warden.form if warden else 0
        exposed = self.missed.get(network_id) is row
        return Enemy(network_id, kind, (at.x, at.y), phase, attack, mark, at.facing, form, exposed)

    def enemies(self, near: Point = (0, 0), within: float = math.inf) -> list[Enemy]:
        """The living enemies: all, or those at most `within` units from `near`."""
        transforms, (x, y) = self.rows[rows.Transform], near
        return [
            enemy
            for network_id in self.rows[rows.EnemyRow]
            if math.hypot((at := transforms[network_id]).x - x, at.y - y) <= within
            and (enemy := self.enemy(network_id))
        ]

    def targets(self) -> list[Enemy]:
        """The enemies that can be aimed at, which are those above ground."""
        kinds = self.content.enemies
        return [each for each in self.enemies() if not is_underground(kinds[each.kind], each.phase)]

    def nodes(self) -> list[Node]:
        """The nodes of every docked land that have swings left."""
        left, kinds = self.rows[rows.NodeRow], self.content.nodes
        return [
            Node(
                spot.id,
                spot.kind,
                kinds[spot.kind].item,
                socket,
                middle(spot.x, spot.y),
                row.swings,
            )
            for socket, layout in self.docked.items()
            for spot in layout.nodes
            if (row := left.get(spot.id)) and row.swings
        ]

    def pickups(self, near: Point = (0, 0), within: float = math.inf) -> list[Pickup]:
        """The spoils on the ground: all, or those at most `within` units from `near`."""
        items = self.content.index.items
        return [
            Pickup(row.id, items[row.item], row.count, (row.x, row.y), row.fades_t)
            for row in self.rows[rows.PickupRow].values()
            if math.dist((row.x, row.y), near) <= within
        ]

    def shards(self) -> list[str | None]:
        """The wardens that have given this world their shards, spent or not."""
        return [name_at(self.content.index.enemies, each) for each in self.rows[rows.ShardRow]]

    def caches(self) -> list[Cache]:
        """One, though it be empty, for each land whose warden has fallen."""
        return [
            Cache(
                row.socket,
                name_at(self.content.index.enemies, row.warden),
                middle(row.x, row.y),
                self._stacks(row.stacks),
            )
            for row in self.rows[rows.CacheRow].values()
        ]

    def structures(self) -> list[Structure]:
        chests = self.rows[rows.ChestRow]
        return [
            Structure(
                id=row.instance,
                kind=name_at(self.content.index.structures, row.structure),
                position=middle(row.x, row.y, row.width, row.height),
                corner=(row.x, row.y),
                open=row.open,
                contents=self._stacks(
                    chests[row.instance].stacks if row.instance in chests else ()
                ),
            )
            for row in self.rows[rows.StructureRow].values()
        ]

    def chests(self) -> list[Structure]:
        return [each for each in self.structures() if each.id in self.rows[rows.ChestRow]]

    def carried(self) -> tuple[Stack, ...]:
        """The player's own bag, slot by slot. Worn gear is not in it."""
        return self._stacks(self.bag)

    def carried_counts(self) -> Counter[str]:
        """How many of each item the bag holds."""
        return totals(self.carried())

    def lost_counts(self) -> Counter[str]:
        """What the player's last death took, even while they were away, until it is dismissed."""
        return totals(self._stacks(self.lost))

    def omen(self, socket: int) -> str | None:
        """That of the land which is docked there, from `content.omens`."""
        return self.docked[socket].omen if socket in self.docked else None

    def logbook(self) -> list[LogEntry]:
        """Oldest first. What only a later host knows of is left out."""
        entries = []
        for row in sorted(self.rows[rows.LogRow].values(), key=lambda row: (row.t, row.number)):
            if happening := _HAPPENINGS.get(row.happening):
                table = getattr(self.content.index, SUBJECTS.get(happening, ""), ())
                names = tuple(each.name for each in row.names)
                entries.append(
                    LogEntry(row.t, happening, name_at(table, row.subject), row.count, names)
                )
        return entries

    def known_recipes(self) -> list[str]:
        return [self.content.index.recipes[recipe] for recipe in self.rows[rows.KnownRecipe]]

    def mutations(self, player_id: bytes) -> list[str]:
        """Those that a player owns, oldest first."""
        row = self.rows[rows.MutationsRow].get(player_id)
        return self._mutations(row.owned if row else ())

    def fitted(self, player_id: bytes, socket: int) -> list[str]:
        row = self.rows[rows.SparkShapeRow].get(player_id)
        return self._mutations(row.sockets[socket].fitted if row else ())

    def known_mutations(self) -> list[str]:
        """Those that the lighthouse sells."""
        return self._mutations(self.rows[rows.KnownMutation])

    def shrines(self, player_id: bytes) -> list[Point]:
        """Those on docked lands that the player has taken nothing from."""
        row = self.rows[rows.MutationsRow].get(player_id)
        return [
            middle(*land.shrine)
            for land in self.docked.values()
            if land.shrine
            and not (row and rows.DockingId(land.epoch, land.socket, land.cycle) in row.shrines)
        ]

    def shrine_offers(self) -> list[str]:
        """What the shrine that was last consulted offered."""
        return self._mutations(self.offered)

    def _mutations(self, indexes: Iterable[int]) -> list[str]:
        return [self.content.index.mutations[index] for index in indexes]

    def lighthouse(self) -> Lighthouse:
        """How far the voyage has come, whether or not the tower is built."""
        row = self.rows[rows.LighthouseRow].get(0, _UNBEGUN)
        to_come = self.content.lighthouse.lenses[len(row.lenses) :]
        return Lighthouse(
            lenses=tuple(name_at(self.content.index.enemies, each) for each in row.lenses),
            owed=Counter(to_come[0].cost if to_come else {}) - totals(self._stacks(row.supplied)),
            spare_shards=len(self.rows[rows.ShardRow].keys() - row.lenses),
            called=row.called if row.called in self.docked else None,
            beaten=row.beaten,
            victories=row.victories,
        )

    def _stacks(self, stacks: Iterable[rows.ItemStack]) -> tuple[Stack, ...]:
        return tuple(map(self._stack, stacks))

    def _stack(self, stack: rows.ItemStack) -> Stack:
        name = name_at(self.content.index.items, stack.item)
        return Stack(name, stack.count, stack.gear, stack.wear)


def totals(stacks: Iterable[Stack]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in stacks:
        if stack.item:
            counts[stack.item] += stack.count
    return counts
