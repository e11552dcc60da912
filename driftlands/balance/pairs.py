"""The damage a minute of each Spark with each mutation that suits it, on targets that stand."""

from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from driftlands.balance.bot_world import BotWorld, bot_clients, empty_world
from driftlands.balance.plan import Plan
from driftlands.client import ClientCore, Ticket
from driftlands.content.definitions import Enemy
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.world.journal import Combat
from driftlands.world.rows import EffectRow

_MOST_SETUP_S = 10


class Targets(NamedTuple):
    """`cells` are counted from the shooter's, who aims at the first. One that dies is replaced."""

    radius: float
    hp: int
    cells: tuple[tuple[int, int], ...]


ONE_LARGE = Targets(1.1, 60_000, ((3, 0),))
THREE_SMALL = Targets(0.4, 40, ((2, 0), (3, 1), (4, 0)))


class Pair(Struct, frozen=True):
    """Damage a minute. A `mutation` of None is the Spark alone."""

    spark: str
    mutation: str | None
    one_large: float
    three_small: float
    mean: float


class Pairs(Struct, frozen=True):
    """The best first. `best_over_median` is by column, and leaves out the Sparks alone."""

    pairs: list[Pair]
    best_over_median: dict[str, float]


def measure_pairs(content: Content, plan: Plan) -> Pairs:
    pairs = []
    for spark in (name for name, each in content.sparks.items() if each.damage):
        suited = [name for name, sparks in content.mutation_suits.items() if spark in sparks]
        for mutation in (None, *suited):
            rates = [_rate(content, plan, spark, mutation, at) for at in (ONE_LARGE, THREE_SMALL)]
            pairs.append(Pair(spark, mutation, rates[0], rates[1], mean(rates)))
    mutated = [pair for pair in pairs if pair.mutation]
    if not mutated:
        raise UserError("No mutation in this config suits a Spark that deals damage.")
    columns = {key: [getattr(p, key) for p in mutated] for key in Pair.__struct_fields__[2:]}
    ratios = {key: max(rates) / max(1, median(rates)) for key, rates in columns.items()}
    return Pairs(sorted(pairs, key=lambda pair: -pair.mean), ratios)


def _rate(content: Content, plan: Plan, spark: str, mutation: str | None, at: Targets) -> float:
    content, (client,) = _with_only(content, at), bot_clients(content, 1)
    saved = empty_world(content, seed=1)
    world = BotWorld(replace(saved, meta=replace(saved.meta, sandbox=True)), content, plan)
    shooter = _Shooter(client, spark, mutation, at, 60 * plan.minutes)
    world.seat(client, shooter)
    while not shooter.is_done:
        if world.now_s > _MOST_SETUP_S and not shooter.began_s:
            raise UserError("Measuring pairs needs a land with a lair to be docked at the start.")
        world.play(1, lambda: None)
    hits = (event for event, _, _ in world.log if isinstance(event, Combat) and event.kind == "hit")
    return 60 * sum(hit.amount for hit in hits) / (shooter.ended_s - shooter.began_s)


def _with_only(content: Content, targets: Targets) -> Content:
    """Bare lands, on which the first enemy in the index is a target."""
    name = content.index.enemies[0]
    like = content.enemies[name]
    target = Enemy(
        title=like.title,
        look=like.look,
        colour=like.colour,
        prefab=like.prefab,
        radius=targets.radius,
        attacks=(),
        hp=targets.hp,
        stagger_meter=targets.hp,
        speed=0,
        sight=0,
        immovable=True,
    )
    lands = {
        key: replace(land, rock=0, enemies={}, warden=None, roamers={}, hazards={})
        for key, land in content.lands.items()
    }
    return replace(content, enemies={**content.enemies, name: target}, lands=lands)


class _Shooter:
    """Fires whenever it can. It is timed over whole cooldowns, and lets the last shot end."""

    def __init__(
        self, client: ClientCore, spark: str, mutation: str | None, at: Targets, seconds: float
    ) -> None:
        self.is_done, self.began_s, self.ended_s, self._now_s = False, 0.0, 0.0, 0.0
        self._client, self._targets = client, at
        self._spawning: list[Ticket] = []
        self._task = self._shoot(spark, mutation, seconds)

    def step(self, now_s: float) -> None:
        self._now_s = now_s
        next(self._task, None)

    def _shoot(self, spark: str, mutation: str | None, seconds: float) -> Iterator[None]:
        client, mirror = self._client, self._client.mirror
        while not (lairs := [land.lair for land in mirror.docked.values() if land.lair]):
            yield
        while not client.ready:
            yield
        ticket = client.socket(0, spark)
        if mutation:
            client.grant_mutation(mutation)
            ticket = client.fit(0, mutation)
        while not ticket.answered:
            yield
        x, y = lairs[0][0] - 1.5, lairs[0][1] + 0.5
        spots = [(x + dx, y + dy) for dx, dy in self._targets.cells]
        client.body.place(x, y)
        client.body.aim_at(*spots[0])
        yield
        while len(mirror.enemies()) < len(spots):
            yield from self._replace_the_dead(spots)
        self.began_s = self._now_s
        while self._now_s < self.began_s + seconds:
            client.fire(0)
            while client.sparks.cooldown_s(0):
                yield from self._replace_the_dead(spots)
        self.ended_s = self._now_s
        while client.unanswered or mirror.rows[EffectRow]:
            yield from self._replace_the_dead(spots)
        self.is_done = True

    def _replace_the_dead(self, spots: list[tuple[float, float]]) -> Iterator[None]:
        mirror = self._client.mirror
        if all(ticket.answered for ticket in self._spawning):
            kind = mirror.content.index.enemies[0]
            empty = (spot for spot in spots if not mirror.enemies(spot, 0.5))
            self._spawning = [self._client.spawn(kind, spot) for spot in empty]
        yield
