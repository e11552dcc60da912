"""What an archetype can decide. The defaults make a Spark that does nothing."""

import math
from typing import ClassVar, NamedTuple

from driftlands.content.definitions import Spark
from driftlands.content.suiting import SparkKind
from driftlands.rules import bodies
from driftlands.rules.enemies import Hit
from driftlands.rules.folding import FoldedSpark
from driftlands.rules.geometry import Point, facing_of
from driftlands.rules.stats import EffectiveSpark
from driftlands.world.entries import Effect, Enemy
from driftlands.world.mutations import MutatedEffect
from driftlands.world.proposals import CombatProposal
from driftlands.world.tables import World
from driftlands.world.view import WorldView

HIT_KEYS = ("damage", "stagger", "knockback")


class Cast(NamedTuple):
    """One shot: from `origin` along `aim`, as far as `end`. One fork of a fan `leads` it."""

    player: str
    slot: int
    folded: FoldedSpark
    origin: Point
    aim: Point
    end: Point
    leads: bool = True

    @property
    def stats(self) -> EffectiveSpark:
        return self.folded.stats

    @property
    def length(self) -> float:
        return math.dist(self.origin, self.end)


class Pull(NamedTuple):
    """This tick's movement from Sparks. A reel also holds its victim, so that it cannot walk."""

    dx: float
    dy: float
    holds: bool


class Archetype(SparkKind):
    flies: ClassVar[bool] = False
    """Its effect travels from the caster, whose client predicts it."""
    carries_caster: ClassVar[bool] = False
    """The caster's client moves them along the aim."""
    lures: ClassVar[bool] = False
    """Enemies within `radius` of its effect go for that, before any player."""

    def __init__(self, spark: Spark) -> None:
        self.spark = spark

    @property
    def assisted(self) -> bool:
        """Whether aim assist may turn it toward an enemy."""
        return not (self.placed or self.carries_caster)

    def hits(self, world: WorldView) -> int:
        """How many times one firing can hit one enemy."""
        return 1

    def struck_at_once(self, world: WorldView, cast: Cast) -> list[Enemy]:
        return []

    def leave_effect(self, world: World, cast: Cast) -> int:
        """Returns the network id of what it spawns, or 0."""
        return 0

    def step(
        self, world: WorldView, effect: Effect, tick: int, pulls: dict[int, Pull]
    ) -> list[CombatProposal]:
        """What its effect does in a tick. It adds to the `pulls` on each enemy."""
        return []

    def land(self, world: World, effect: Effect, victim: int) -> bool:
        """In the drain: carry out an `EffectLands` that `step` proposed. True if that ends it."""
        return False

    def hit(self, effect: Effect, origin: Point) -> Hit:
        stagger, knockback = self.spark.stagger, self.spark.knockback
        return Hit(effect.caster, effect.spark, origin, effect.damage, stagger, knockback)


def spawn_effect(world: World, cast: Cast, prefab: str, at: Point, life_ticks: int) -> int:
    body = bodies.spawn(world, prefab, at, facing_of(*cast.aim), cast.slot)
    docking = world.places[cast.player].docking
    effect = Effect(
        id=body,
        spark=cast.folded.name,
        caster=cast.player,
        caster_body=world.players[cast.player].body,
        region=docking[1] if docking else world.ground.region_at(*at),
        damage=cast.stats.damage,
        speed=cast.stats.speed,
        direction=cast.aim,
        range=cast.length,
        born_tick=world.tick,
        until_tick=world.tick + life_ticks,
    )
    folded = cast.folded
    if folded.mutations or folded.spark != world.content.sparks[folded.name]:
        world.put(MutatedEffect(body, folded.spark, folded.mutations, cast.leads))
    return world.put(effect).id


class Placed(Archetype):
    """Leaves its `prefab` at the reticle, for `duration_s`."""

    placed = True

    def leave_effect(self, world: World, cast: Cast) -> int:
        life_ticks = world.ticks(self.spark.duration_s)
        return spawn_effect(world, cast, self.spark.prefab or "", cast.end, life_ticks)
