"""Arithmetic on bags and chests: tuples of stacks with no gaps. Nothing here touches a world.

A tuple may be longer than its slots, if the config has shrunk them. It then only empties.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from driftlands.content.model import SharedContent, index_of
from driftlands.world.entries import Stack

Stacks = tuple[Stack, ...]


def totals(stacks: Iterable[Stack | None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, stacks):
        counts[stack.item] += stack.count
    return counts


def added(content: SharedContent, stacks: Stacks, new: Stack, slots: int) -> Stacks | None:
    """The stacks with all of `new` in them, or None if it does not fit."""
    item = content.items.get(new.item)
    if new.gear or item is None:
        return (*stacks, new) if len(stacks) < slots else None
    result, left = list(stacks), new.count
    for index, stack in enumerate(stacks):
        if stack.item == new.item and not stack.gear and stack.count < item.stack:
            moved = min(left, item.stack - stack.count)
            result[index] = replace(stack, count=stack.count + moved)
            left -= moved
    while left:
        if len(result) >= slots:
            return None
        result.append(Stack(new.item, min(left, item.stack)))
        left -= result[-1].count
    return tuple(result)


def room_for(content: SharedContent, bag: Stacks, material: str) -> int:
    """How many more of it fit."""
    size, free_slots = content.items[material].stack, content.player.bag_slots - len(bag)
    begun = [stack.count for stack in bag if stack.item == material and not stack.gear]
    return max(0, free_slots) * size + sum(max(0, size - count) for count in begun)


def without(stacks: Stacks, item: str, count: int, gear: int | None = None) -> tuple[Stacks, int]:
    """Take up to `count` of an item, last stacks first. Returns the rest and what was lacking."""
    kept = []
    for stack in reversed(stacks):
        matches = stack.item == item and gear in (None, stack.gear)
        taken = min(count, stack.count) if matches else 0
        count -= taken
        if taken < stack.count:
            kept.append(replace(stack, count=stack.count - taken))
    return tuple(reversed(kept)), count


def picked(
    content: SharedContent, stacks: Stacks, item: int, gear: int, count: int
) -> tuple[Stacks, Stack] | None:
    """Take what a command names. Returns the rest and what was taken, if it was all there."""
    items = content.index.items
    named = [each for each in stacks if each.gear == gear and index_of(items, each.item) == item]
    if not named:
        return None
    # All unknown items share one index, so only a stack's count tells which is meant.
    stack = next((each for each in named if each.count == count), named[0])
    rest, lacking = without(stacks, stack.item, count, gear)
    return None if lacking else (rest, replace(stack, count=count))
