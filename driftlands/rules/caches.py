"""A fallen warden's rare spoils, which wait in its lair for whoever walks up to them."""

from driftlands.rules import spoils
from driftlands.world.entries import Cache, DockingKey, Enemy, Land, Stack
from driftlands.world.ground import middle
from driftlands.world.tables import World


def drop(world: World, land: Land, warden: Enemy) -> None:
    """The last warden's join whatever still lies there of the land's own."""
    assert land.layout.lair
    fallen = spoils.left_by(world, warden, world.content.enemies[warden.kind].cache)
    before = world.table(Cache).get(land.docking)
    stacks = (*(before.stacks if before else ()), *fallen)
    world.put(Cache(land.docking, warden.kind, *land.layout.lair, stacks))
    for stack in fallen:
        spoils.note(world, "drop", "", stack, land.socket, warden.kind)


def hand_out(world: World) -> None:
    for cache in [cache for cache in world.table(Cache).values() if cache.stacks]:
        at = middle(cache.x, cache.y)
        for player in spoils.in_reach(world, spoils.seekers(world), at):
            left = []
            for stack in cache.stacks:
                taken = spoils.put_in_bag(world, player, stack, cache.warden, at)
                if taken < stack.count:
                    left.append(Stack(stack.item, stack.count - taken))
            if tuple(left) != cache.stacks:
                cache = world.update(cache, stacks=tuple(left))


def clear(world: World, docking: DockingKey) -> None:
    if cache := world.table(Cache).get(docking):
        world.drop(cache)
        for stack in cache.stacks:
            spoils.note(world, "fade", "", stack, docking[1], cache.warden)
