"""Harvesting, hauling, crafting and building."""

import math
from collections import Counter
from collections.abc import Generator, Mapping

from driftlands.client import Node, Stack, Structure
from driftlands.client.bots.hands import GiveUp, Hands, Task
from driftlands.client.bots.sites import Sites
from driftlands.client.bots.wishes import Wish, free_slots, stations_for, stations_of, tier_of
from driftlands.client.mirror import totals
from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.rules.geometry import Point
from driftlands.rules.movement import overlaps
from driftlands.rules.placement import middle
from driftlands.world.ground import Cell, footprint
from driftlands.world.rows import NodeRow

_HOARD_STACKS = 3
_REACH_SHARE = 0.8  # of each range, since the host sees the body a little late


def harvest(hands: Hands, node: Node, enough: int) -> Task:
    """Swing until the node is spent, or the bag has `enough` more."""
    client, mirror = hands.client, hands.mirror

    def has_swings() -> bool:
        row = mirror.rows[NodeRow].get(node.id)
        return node.socket in mirror.docked and row is not None and row.swings > 0

    yield from hands.go(node.position, _REACH_SHARE * hands.content.player.strike.range, has_swings)
    goal = mirror.carried_counts()[node.item] + enough
    while has_swings() and mirror.carried_counts()[node.item] < goal and spare_slots(hands):
        yield from hands.until(lambda: not client.strike_cooldown_s, 10)
        yield from hands.ask(client.harvest(node))


def spare_slots(hands: Hands) -> int:
    return hands.content.player.bag_slots - len(hands.mirror.bag)


def stored(hands: Hands) -> Counter[str]:
    return totals(stack for chest in hands.mirror.chests() for stack in chest.contents)


def better_gear(hands: Hands) -> Stack | None:
    """A piece in the bag that beats the one worn."""
    content, worn = hands.content, hands.me.worn
    for piece in hands.mirror.carried():
        gear = content.items[piece.item].gear if piece.item else None
        if gear and gear.tier > tier_of(content, worn.get(gear.slot)):
            return piece
    return None


def unload(hands: Hands) -> Task:
    """Go home and share the bag out among the chests. If it is still too full, throw some away."""
    content, mirror = hands.content, hands.mirror
    if not hands.at_home:
        yield from hands.go(content.home.respawn, 3)
    for stack in mirror.carried():
        if stack.item is None:
            continue
        chests = [chest for chest in mirror.chests() if free_slots(content, chest)]
        hoard = 1 if stack.gear else _HOARD_STACKS * content.items[stack.item].stack
        if stored(hands)[stack.item] >= hoard:
            yield from hands.ask(hands.client.discard(stack))
        elif chests:
            chest = yield from _visit(hands, chests)
            yield from hands.ask(hands.client.store(chest.id, stack))
    if spare_slots(hands) < min(2, content.player.bag_slots):
        yield from make_room(hands, {})


def make_room(hands: Hands, keep: Mapping[str, int]) -> Task:
    """Discard the stack that will be missed least."""
    counts = hands.mirror.carried_counts()

    def surplus(stack: Stack) -> float:
        return counts[stack.item or ""] - keep.get(stack.item or "", 0) * 2 - stack.count / 2

    yield from hands.ask(hands.client.discard(max(hands.mirror.carried(), key=surplus)))


def fulfil(hands: Hands, wish: Wish, sites: Sites, built: list[int]) -> Task:
    """Take the wish's next step. What it builds for the hut is added to `built`."""
    if wish.parts or wish.recipe:
        yield from _craft(hands, wish.parts[0] if wish.parts else wish.recipe or "")
    elif wish.hone:
        stations = stations_for(hands.mirror, tier_of(hands.content, wish.hone))
        yield from _set_to_work(hands, wish.cost, stations)
        yield from hands.ask(hands.client.hone(wish.hone))
    elif wish.structure:
        yield from _build(hands, wish.structure, wish.corner, sites)
        if wish.corner and (instance := hands.mirror.ground.structure_at(wish.corner)):
            built.append(instance)


def _craft(hands: Hands, name: str) -> Task:
    recipe = hands.content.recipes[name]
    stations = stations_of(hands.mirror, recipe) if recipe.station_tier else []
    yield from _set_to_work(hands, recipe.inputs, stations)
    if not spare_slots(hands):
        yield from make_room(hands, recipe.inputs)
    yield from hands.ask(hands.client.craft(name))


def _set_to_work(hands: Hands, cost: Mapping[str, int], stations: list[Structure]) -> Task:
    """End up at one of the stations, if any, with the cost in the bag or a chest at hand."""
    if stations:
        yield from _visit(hands, stations)
    reach = _REACH_SHARE * hands.content.player.use_range
    near = [chest for chest in hands.mirror.chests() if hands.distance(chest.position) <= reach]
    if Counter(cost) - totals([*hands.mirror.carried(), *(s for c in near for s in c.contents)]):
        yield from _fetch(hands, cost)
        if stations:
            yield from _visit(hands, stations)


def _fetch(hands: Hands, cost: Mapping[str, int]) -> Task:
    """Fill the bag up to `cost` from the chests."""
    mirror = hands.mirror
    for item, count in cost.items():
        while (lacking := count - mirror.carried_counts()[item]) > 0:
            chests = [chest for chest in mirror.chests() if totals(chest.contents)[item]]
            chest = yield from _visit(hands, chests)
            if not spare_slots(hands):
                yield from make_room(hands, cost)
            taken = min(lacking, totals(chest.contents)[item], hands.content.items[item].stack)
            yield from hands.ask(hands.client.take(chest.id, item, taken))


def _visit(hands: Hands, structures: list[Structure]) -> Generator[None, None, Structure]:
    if not structures:
        raise GiveUp
    nearest = min(structures, key=lambda each: hands.distance(each.position))
    yield from hands.go(nearest.position, _REACH_SHARE * hands.content.player.use_range)
    return nearest


def _build(hands: Hands, name: str, corner: Cell | None, sites: Sites) -> Task:
    content, mirror, structure = hands.content, hands.mirror, hands.content.structures[name]

    def standing() -> int:
        return sum(each.kind == name for each in mirror.structures())

    before, anywhere = standing(), corner is None
    yield from _fetch(hands, structure.cost)
    if not hands.at_home:
        yield from hands.go(content.home.respawn, content.player.build_range)
    others = [p.position for p in mirror.players() if p.position and p.id != hands.client.player_id]
    if (corner := corner or sites.free_site(structure, others)) is None:
        raise GiveUp
    spot = middle(*corner, structure.width, structure.height)
    yield from hands.go(spot, _REACH_SHARE * content.player.build_range)
    yield from _step_off(hands, footprint(*corner, structure.width, structure.height))
    a_friend_was_first = standing() > before if anywhere else mirror.ground.structure_at(corner)
    if not a_friend_was_first:
        yield from hands.ask(hands.client.place(name, *corner))


def _step_off(hands: Hands, cells: list[Cell]) -> Task:
    here, radius = hands.client.body.position, hands.content.player.radius
    if any(overlaps(*here, 2 * radius, cell) for cell in cells):
        around = footprint(math.floor(here[0]) - 4, math.floor(here[1]) - 4, 9, 9)
        free: list[Point] = [
            middle(*cell, 1, 1)
            for cell in around
            if cell not in cells and hands.mirror.ground.walkable(cell)
        ]
        yield from hands.go(min(free, key=hands.distance, default=here), 0.1)


def remodel(hands: Hands, instance: int) -> Task:
    """Shut it if it is an open door, and otherwise take it down; the wish list puts it back."""
    structure = yield from _visit(hands, [s for s in hands.mirror.structures() if s.id == instance])
    if structure.open:
        yield from hands.ask(hands.client.use_door(instance, open=False))
    else:
        yield from hands.ask(hands.client.demolish(instance))


def refit(hands: Hands, turn: int) -> Task:
    """Try another frame and four other Sparks. Neighbouring turns get different ones."""
    client, index = hands.client, hands.content.index
    yield from hands.ask(client.choose_frame(index.frames[turn % len(index.frames)]))
    tickets = [
        client.socket(socket, index.sparks[(turn * SPARK_SOCKETS + socket) % len(index.sparks)])
        for socket in range(min(SPARK_SOCKETS, len(index.sparks)))
    ]
    for ticket in tickets:
        yield from hands.ask(ticket)
