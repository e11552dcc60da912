"""Visiting shrines, fitting what they gave, and buying what a friend has."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from driftlands.client.bots import chores
from driftlands.client.bots.actions import Actions, Task, TaskFailed
from driftlands.client.bots.goals import towers
from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.content.model import SharedContent
from driftlands.content.mutations import Mutation
from driftlands.rules.geometry import Point

_SPARE_PRICES = 3  # so that shopping never takes what a lens or a recipe is waiting for


def worth(mutation: Mutation) -> float:
    """A bot's guess at how much better it makes a Spark."""
    echo = mutation.echo.damage if mutation.echo else 0
    rate = mutation.damage * min(mutation.forks, 3) * (1 + echo) / mutation.cooldown
    extras = (mutation.chain, mutation.leaves, mutation.burst, mutation.frenzy, mutation.heal)
    return rate + 0.2 * sum(map(bool, extras)) + 0.5 * mutation.ward_s


def best_fits(
    content: SharedContent, owned: Iterable[str], sparks: Sequence[str | None], slots: int
) -> list[list[str]]:
    """By socket. The best mutation goes to the hardest-hitting Spark that has room for it."""
    fits: list[list[str]] = [[] for _ in sparks]
    damage = {at: content.sparks[name].damage for at, name in enumerate(sparks) if name}
    for name in sorted(owned, key=lambda name: (-worth(content.mutations[name]), name)):
        suited = content.mutation_suits[name]
        free = [at for at in damage if sparks[at] in suited and len(fits[at]) < slots]
        if free:
            fits[max(free, key=damage.__getitem__)].append(name)
    return fits


def errand(actions: Actions) -> tuple[Hashable, Task] | None:
    """Shrines are inland, so it waits until it is armed, and on their land anyway."""
    mirror, me = actions.mirror, actions.client.player_id
    owned = mirror.mutations(me)
    if actions.at_home:
        wanted = _fits(actions, owned)
        is_fitted = all(set(mirror.fitted(me, at)) == set(it) for at, it in enumerate(wanted))
        if not is_fitted and not actions.shuns("fit"):
            return "fit", _fit(actions, wanted)
        if not actions.shuns("buy") and (ware := _bargain(actions, owned)):
            return "buy", _buy(actions, ware)
        return None
    suits = actions.content.mutation_suits
    lacks_one = any(sparks and name not in owned for name, sparks in suits.items())
    if lacks_one and "weapon" in actions.me.worn and not actions.shuns("shrine"):
        for shrine in mirror.shrines(me):
            if mirror.ground.region_at(*shrine) == actions.region:
                return "shrine", _visit(actions, shrine)
    return None


def _fits(actions: Actions, owned: Iterable[str]) -> list[list[str]]:
    sparks = [actions.client.sparks.name(socket) for socket in range(SPARK_SOCKETS)]
    slots = actions.content.lighthouse.mutation_slots(len(actions.mirror.lighthouse().lenses))
    return best_fits(actions.content, owned, sparks, slots)


def _fit(actions: Actions, wanted: list[list[str]]) -> Task:
    client = actions.client
    for socket, names in enumerate(wanted):
        fitted = actions.mirror.fitted(client.player_id, socket)
        for name in (name for name in fitted if name not in names):
            yield from actions.ask(client.fit(socket, None, replaces=name))
        for name in (name for name in names if name not in fitted):
            yield from actions.ask(client.fit(socket, name))


def _visit(actions: Actions, shrine: Point) -> Task:
    yield from actions.go(shrine, actions.content.player.use_range / 2)
    yield from actions.ask(actions.client.consult_shrine())
    if not (offers := actions.mirror.shrine_offers()):
        raise TaskFailed
    best = max(offers, key=lambda name: worth(actions.content.mutations[name]))
    yield from actions.ask(actions.client.take_mutation(best))


def _bargain(actions: Actions, owned: list[str]) -> str | None:
    """One that it would fit, and can easily spare the price of."""
    wares = [name for name in actions.mirror.known_mutations() if name not in owned]
    if not (wares and towers(actions.mirror)):
        return None
    stock = chores.stored(actions) + actions.mirror.carried_counts()
    for name in sorted(wares, key=lambda name: -worth(actions.content.mutations[name])):
        price = actions.content.mutations[name].price
        is_cheap = not Counter({item: _SPARE_PRICES * n for item, n in price.items()}) - stock
        if is_cheap and any(name in fits for fits in _fits(actions, [*owned, name])):
            return name
    return None


def _buy(actions: Actions, name: str) -> Task:
    yield from chores.set_to_work(
        actions, actions.content.mutations[name].price, towers(actions.mirror)
    )
    yield from actions.ask(actions.client.buy_mutation(name))
