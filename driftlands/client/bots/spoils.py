"""Collecting what enemies leave."""

from driftlands.client import Cache, Pickup
from driftlands.client.bots.actions import Actions, Task
from driftlands.client.bots.chores import spare_slots

_WORTH_A_WALK_UNITS = 12
_WORTH_HEALING_HP = 0.85
_REACH_SHARE = 0.6
_MAX_WAIT_S = 2


def nearest_wanted(actions: Actions) -> Pickup | None:
    near = actions.mirror.pickups(actions.client.body.position, _WORTH_A_WALK_UNITS)
    wanted = [each for each in near if _has_use_for(actions, each.item) and not actions.shuns(each)]
    return min(wanted, key=lambda each: actions.distance(each.position), default=None)


def _has_use_for(actions: Actions, name: str) -> bool:
    item = actions.content.items[name]
    if item.heals:
        return actions.me.hp < _WORTH_HEALING_HP * actions.client.body.frame.hp
    begun = (s for s in actions.mirror.carried() if s.item == name and s.count < item.stack)
    return spare_slots(actions) > 0 or any(begun)


def collect(actions: Actions, pickup: Pickup) -> Task:
    def is_there() -> bool:
        return pickup in actions.mirror.pickups(pickup.position, 0)

    reach = _REACH_SHARE * actions.content.combat.pickups.reach
    yield from actions.go(pickup.position, reach, is_there)
    yield from actions.until(lambda: not is_there(), _MAX_WAIT_S)


def wanted_cache(actions: Actions) -> Cache | None:
    """One on this land is worth any walk."""
    for cache in actions.mirror.caches():
        wanted = (stack.item and _has_use_for(actions, stack.item) for stack in cache.contents)
        if cache.socket == actions.region and any(wanted) and not actions.shuns(cache):
            return cache
    return None


def empty(actions: Actions, cache: Cache) -> Task:
    def is_untouched() -> bool:
        return cache in actions.mirror.caches()

    reach = _REACH_SHARE * actions.content.combat.pickups.reach
    yield from actions.go(cache.position, reach, is_untouched)
    yield from actions.until(lambda: not is_untouched(), _MAX_WAIT_S)
