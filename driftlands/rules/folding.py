"""What a socket reads as: its Spark, with mutations, frame, gear and frenzy folded in."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from driftlands.content.definitions import Spark
from driftlands.content.mutations import MAX_FORKS, Mutation, Remnant
from driftlands.rules.stats import EffectiveSpark, fold, half_up, modifier_band
from driftlands.world.entries import Effect, Player
from driftlands.world.fields import quantised
from driftlands.world.mutations import Collection, Frenzied, MutatedEffect
from driftlands.world.view import WorldView

# However many are fitted, a mutated Spark stays within the bounds of sparks.json.
_MOST_UNITS, _MOST_POINTS, _MOST_COOLDOWN_S = 64.0, 5000, 100.0


class FoldedSpark(NamedTuple):
    """`spark` is the definition as its `mutations` have changed it. `stats` has the band too."""

    name: str
    spark: Spark
    stats: EffectiveSpark
    mutations: tuple[str, ...] = ()
    forks: int = 1
    spread_deg: float = 0.0

    def weakened(self, share: float) -> "FoldedSpark":
        damage = self.stats.damage and max(1, self.stats.damage * share)
        return self._replace(stats=self.stats._replace(damage=damage))


def collection_of(world: WorldView, player: str) -> Collection:
    return world.table(Collection).get(player) or Collection(player)


def defined(world: WorldView, mutations: tuple[str, ...]) -> list[Mutation]:
    return [world.content.mutations[name] for name in mutations]


def read_socket(world: WorldView, player: Player, socket: int) -> FoldedSpark | None:
    """None if it is empty. A mutation that does not suit its Spark stays fitted, and idle."""
    name, suits = player.sockets[socket].spark, world.content.mutation_suits
    if name is None or name not in world.content.sparks:
        return None
    spark, band = world.content.sparks[name], modifier_band(world, player)
    if frenzy := world.table(Frenzied).get(player.id):
        band = replace(band, cooldown=band.cooldown * frenzy.cooldown)
    fitted = collection_of(world, player.id).fitted[socket]
    names = tuple(each for each in fitted if name in suits.get(each, ()))
    if not names:
        return FoldedSpark(name, spark, fold(spark, band))

    mutations = defined(world, names)
    spark = _mutated(spark, mutations)
    damage = min(math.prod(each.damage for each in mutations), _MOST_POINTS / max(1, spark.damage))
    forks = min(MAX_FORKS, math.prod(each.forks for each in mutations))
    spread_deg = min(360 / forks, *(each.spread_deg or 360 for each in mutations))
    stats = fold(spark, replace(band, damage=band.damage * damage))
    return FoldedSpark(name, spark, stats, names, forks, quantised(spread_deg) if forks > 1 else 0)


def _mutated(spark: Spark, mutations: list[Mutation]) -> Spark:
    def scale(key: str) -> float:
        return float(math.prod(getattr(each, key) for each in mutations))

    return replace(
        spark,
        stagger=min(_MOST_POINTS, half_up(spark.stagger * scale("stagger"))),
        range=min(_MOST_UNITS, spark.range * scale("range")),
        cooldown_s=min(_MOST_COOLDOWN_S, spark.cooldown_s * scale("cooldown")),
        radius=min(_MOST_UNITS, spark.radius * scale("size")),
        arc_deg=min(360.0, spark.arc_deg * scale("size")),
        knockback=-max(each.draws for each in mutations) or spark.knockback,
    )


def read_remnant(world: WorldView, player: Player, remnant: Remnant) -> FoldedSpark:
    whole = world.content.sparks[remnant.spark]
    radius = min(_MOST_UNITS, whole.radius * remnant.size)
    spark = replace(whole, radius=radius, duration_s=whole.duration_s * remnant.duration)
    folded = FoldedSpark(remnant.spark, spark, fold(spark, modifier_band(world, player)))
    return folded.weakened(remnant.damage)


def spark_of(world: WorldView, effect: Effect) -> Spark:
    mutated = world.table(MutatedEffect).get(effect.id)
    return mutated.spark if mutated else world.content.sparks[effect.spark]


def mutations_of(world: WorldView, effect: Effect) -> list[Mutation]:
    mutated = world.table(MutatedEffect).get(effect.id)
    return defined(world, mutated.mutations) if mutated else []
