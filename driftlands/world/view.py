"""The world as everyone but the commit channel gets it: live, and with no way to write."""

from collections.abc import Mapping
from types import MappingProxyType, SimpleNamespace
from typing import Any, TypeVar, cast

from driftlands.content.model import Content
from driftlands.tide import TideState
from driftlands.world import entries as e
from driftlands.world.ground import Ground, GroundView
from driftlands.world.rows import Stage

E = TypeVar("E")

_GROUND_QUESTIONS = [name for name in vars(GroundView) if not name.startswith("_")]


class WorldView:
    """Read-only tables of frozen entries. They iterate in the order of insertion."""

    def __init__(
        self, content: Content, tables: Mapping[type, dict[Any, Any]], ground: Ground
    ) -> None:
        def table(entry: type[E]) -> Mapping[Any, E]:
            return MappingProxyType(tables[entry])

        self.content = content
        self.table = table
        self.ground = cast(
            GroundView, SimpleNamespace(**{ask: getattr(ground, ask) for ask in _GROUND_QUESTIONS})
        )
        self.seats: Mapping[int, e.Seat] = table(e.Seat)
        self.players: Mapping[str, e.Player] = table(e.Player)
        self.places: Mapping[str, e.Place] = table(e.Place)
        self.last_seen: Mapping[str, e.LastSeen] = table(e.LastSeen)
        self.vitals: Mapping[str, e.Vitals] = table(e.Vitals)
        self.timers: Mapping[str, e.Timers] = table(e.Timers)
        self.bodies: Mapping[int, e.Body] = table(e.Body)
        self.enemies: Mapping[int, e.Enemy] = table(e.Enemy)
        self.effects: Mapping[int, e.Effect] = table(e.Effect)
        self.pickups: Mapping[int, e.Pickup] = table(e.Pickup)
        self.lands: Mapping[int, e.Land] = table(e.Land)
        self.nodes: Mapping[int, e.Node] = table(e.Node)
        self.diffs: Mapping[tuple[int, int, int, int], e.Diff] = table(e.Diff)
        self.structures: Mapping[int, e.Structure] = table(e.Structure)
        self.chests: Mapping[int, e.Chest] = table(e.Chest)
        self.gear: Mapping[int, e.Gear] = table(e.Gear)
        self.recipes: Mapping[str, e.LearnedRecipe] = table(e.LearnedRecipe)
        self.templates: Mapping[str, e.SeenTemplate] = table(e.SeenTemplate)
        self.origins: Mapping[str, e.Origin] = table(e.Origin)
        self._singles: Mapping[type, Any] = table(object)

    def single(self, kind: type[E]) -> E:
        return cast(E, self._singles[kind])

    @property
    def tick(self) -> int:
        """The drain under way, or else the last. It starts from 0 each time a world is opened."""
        tick: int = self._singles[int]
        return tick

    @property
    def t(self) -> int:
        t: int = self._singles[TideState].last_good_t
        return t

    @property
    def tide(self) -> TideState:
        return cast(TideState, self._singles[TideState])

    @property
    def meta(self) -> e.Meta:
        return cast(e.Meta, self._singles[e.Meta])

    @property
    def seed(self) -> int:
        return int(self.meta.seed, 16)

    @property
    def access(self) -> e.Access:
        return cast(e.Access, self._singles[e.Access])

    @property
    def counters(self) -> e.Counters:
        return cast(e.Counters, self._singles[e.Counters])

    def ticks(self, seconds: float) -> int:
        return self.content.netcode.ticks(seconds)

    def seconds_until(self, tick: int) -> float:
        return max(0, tick - self.tick) / self.content.netcode.tick_rate

    def docked(self, socket: int) -> e.Land | None:
        land = self.lands.get(socket)
        return land if land and land.stage is Stage.DOCKED else None

    def is_live(self, docking: e.DockingKey) -> bool:
        land = self.docked(docking[1])
        return land is not None and land.docking == docking
