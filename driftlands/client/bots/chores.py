"""Harvesting, hauling, crafting and building."""

import math
from collections import Counter
from collections.abc import Generator, Mapping

from driftlands.client import Node, Stack, Structure
from driftlands.client.bots.actions import REACH_SHARE, Actions, Task, TaskFailed
from driftlands.client.bots.goals import (
    Goal,
    free_slots,
    stations_for,
    stations_of,
    tier_of,
    towers,
)
from driftlands.client.bots.sites import Sites
from driftlands.client.mirror import totals
from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.rules.geometry import Point
from driftlands.rules.movement import overlaps
from driftlands.world.ground import Cell, footprint, middle
from driftlands.world.rows import NodeRow

_HOARD_STACKS = 3


def harvest(actions: Actions, node: Node, enough: int) -> Task:
    """Swing until the node is spent, or the bag has `enough` more."""
    client, mirror = actions.client, actions.mirror

    def has_swings() -> bool:
        row = mirror.rows[NodeRow].get(node.id)
        return node.socket in mirror.docked and row is not None and row.swings > 0

    yield from actions.go(
        node.position, REACH_SHARE * actions.content.player.strike.range, has_swings
    )
    goal = mirror.carried_counts()[node.item] + enough
    while has_swings() and mirror.carried_counts()[node.item] < goal and spare_slots(actions):
        yield from actions.until(lambda: not client.strike_cooldown_s, 10)
        yield from actions.ask(client.harvest(node))


def spare_slots(actions: Actions) -> int:
    return actions.content.player.bag_slots - len(actions.mirror.bag)


def stored(actions: Actions) -> Counter[str]:
    return totals(stack for chest in actions.mirror.chests() for stack in chest.contents)


def better_gear(actions: Actions) -> Stack | None:
    """A piece in the bag that beats the one worn."""
    content, worn = actions.content, actions.me.worn
    for piece in actions.mirror.carried():
        gear = content.items[piece.item].gear if piece.item else None
        if gear and gear.tier > tier_of(content, worn.get(gear.slot)):
            return piece
    return None


def unload(actions: Actions) -> Task:
    """Go home and share the bag out among the chests. If it is still too full, throw some away."""
    content, mirror = actions.content, actions.mirror
    if not actions.at_home:
        yield from actions.go(content.home.respawn, 3)
    for stack in mirror.carried():
        if stack.item is None:
            continue
        chests = [chest for chest in mirror.chests() if free_slots(content, chest)]
        hoard = 1 if stack.gear else _HOARD_STACKS * content.items[stack.item].stack
        if stored(actions)[stack.item] >= hoard:
            yield from actions.ask(actions.client.discard(stack))
        elif chests:
            chest = yield from _visit(actions, chests)
            yield from actions.ask(actions.client.store(chest.id, stack))
    if spare_slots(actions) < min(2, content.player.bag_slots):
        yield from make_room(actions, {})


def make_room(actions: Actions, keep: Mapping[str, int]) -> Task:
    """Discard the stack that will be missed least."""
    counts = actions.mirror.carried_counts()

    def surplus(stack: Stack) -> float:
        return counts[stack.item or ""] - keep.get(stack.item or "", 0) * 2 - stack.count / 2

    yield from actions.ask(actions.client.discard(max(actions.mirror.carried(), key=surplus)))


def fulfil(actions: Actions, goal: Goal, sites: Sites, built: list[int]) -> Task:
    """Take the goal's next step. What it builds for the hut is added to `built`."""
    if goal.parts or goal.recipe:
        yield from _craft(actions, goal.parts[0] if goal.parts else goal.recipe or "")
    elif goal.hone:
        stations = stations_for(actions.mirror, tier_of(actions.content, goal.hone))
        yield from set_to_work(actions, goal.cost, stations)
        yield from actions.ask(actions.client.hone(goal.hone))
    elif goal.supply:
        yield from set_to_work(actions, goal.cost, towers(actions.mirror))
        if count := min(goal.cost[goal.supply], actions.mirror.lighthouse().owed[goal.supply]):
            yield from actions.ask(actions.client.supply_lens(goal.supply, count))
    elif goal.structure:
        yield from _build(actions, goal.structure, goal.corner, sites)
        if goal.corner and (instance := actions.mirror.ground.structure_at(goal.corner)):
            built.append(instance)


def _craft(actions: Actions, name: str) -> Task:
    recipe = actions.content.recipes[name]
    stations = stations_of(actions.mirror, recipe) if recipe.station_tier else []
    yield from set_to_work(actions, recipe.inputs, stations)
    if not spare_slots(actions):
        yield from make_room(actions, recipe.inputs)
    yield from actions.ask(actions.client.craft(name))


def set_to_work(actions: Actions, cost: Mapping[str, int], stations: list[Structure]) -> Task:
    """End up at one of the stations, if any, with the cost in the bag or a chest at hand."""
    if stations:
        yield from _visit(actions, stations)
    reach = REACH_SHARE * actions.content.player.use_range
    near = [chest for chest in actions.mirror.chests() if actions.distance(chest.position) <= reach]
    if Counter(cost) - totals([*actions.mirror.carried(), *(s for c in near for s in c.contents)]):
        yield from _fetch(actions, cost)
        if stations:
            yield from _visit(actions, stations)


def _fetch(actions: Actions, cost: Mapping[str, int]) -> Task:
    """Fill the bag up to `cost` from the chests."""
    mirror = actions.mirror
    for item, count in cost.items():
        while (lacking := count - mirror.carried_counts()[item]) > 0:
            chests = [chest for chest in mirror.chests() if totals(chest.contents)[item]]
            chest = yield from _visit(actions, chests)
            if not spare_slots(actions):
                yield from make_room(actions, cost)
            taken = min(lacking, totals(chest.contents)[item], actions.content.items[item].stack)
            yield from actions.ask(actions.client.take(chest.id, item, taken))


def _visit(actions: Actions, structures: list[Structure]) -> Generator[None, None, Structure]:
    if not structures:
        raise TaskFailed
    nearest = min(structures, key=lambda each: actions.distance(each.position))
    yield from actions.go_to_use(nearest.position)
    return nearest


def _build(actions: Actions, name: str, corner: Cell | None, sites: Sites) -> Task:
    content, mirror, structure = actions.content, actions.mirror, actions.content.structures[name]

    def standing() -> int:
        return sum(each.kind == name for each in mirror.structures())

    before, anywhere = standing(), corner is None
    yield from _fetch(actions, structure.cost)
    if not actions.at_home:
        yield from actions.go(content.home.respawn, content.player.build_range)
    others = [
        p.position for p in mirror.players() if p.position and p.id != actions.client.player_id
    ]
    if (corner := corner or sites.free_site(structure, others)) is None:
        raise TaskFailed
    spot = middle(*corner, structure.width, structure.height)
    yield from actions.go(spot, REACH_SHARE * content.player.build_range)
    yield from _step_off(actions, footprint(*corner, structure.width, structure.height))
    a_friend_was_first = standing() > before if anywhere else mirror.ground.structure_at(corner)
    if not a_friend_was_first:
        yield from actions.ask(actions.client.place(name, *corner))


def _step_off(actions: Actions, cells: list[Cell]) -> Task:
    here, radius = actions.client.body.position, actions.content.player.radius
    if any(overlaps(*here, 2 * radius, cell) for cell in cells):
        around = footprint(math.floor(here[0]) - 4, math.floor(here[1]) - 4, 9, 9)
        free: list[Point] = [
            middle(*cell)
            for cell in around
            if cell not in cells and actions.mirror.ground.walkable(cell)
        ]
        yield from actions.go(min(free, key=actions.distance, default=here), 0.1)


def remodel(actions: Actions, instance: int) -> Task:
    """Shut it if it is an open door, and otherwise take it down; the goal list puts it back."""
    structure = yield from _visit(
        actions, [s for s in actions.mirror.structures() if s.id == instance]
    )
    if structure.open:
        yield from actions.ask(actions.client.use_door(instance, open=False))
    else:
        yield from actions.ask(actions.client.demolish(instance))


def refit(actions: Actions, turn: int) -> Task:
    """Try another frame and four other Sparks. Neighbouring turns get different ones."""
    client, index = actions.client, actions.content.index
    lenses = len(actions.mirror.lighthouse().lenses)
    frames = [name for name, frame in actions.content.frames.items() if frame.lenses <= lenses]
    yield from actions.ask(client.choose_frame(frames[turn % len(frames)]))
    tickets = [
        client.socket(socket, index.sparks[(turn * SPARK_SOCKETS + socket) % len(index.sparks)])
        for socket in range(min(SPARK_SOCKETS, len(index.sparks)))
    ]
    for ticket in tickets:
        yield from actions.ask(ticket)
