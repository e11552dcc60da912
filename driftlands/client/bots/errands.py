"""What a bot does when nothing is pressing."""

import math
from collections import Counter
from collections.abc import Callable, Hashable

from driftlands.client import Enemy, Node
from driftlands.client.bots import chores, fighting, mutating, spoils, voyage
from driftlands.client.bots.actions import Actions, Task
from driftlands.client.bots.goals import Goal, Goals
from driftlands.client.bots.sites import Sites
from driftlands.rules.geometry import Point

Errand = tuple[Hashable, Task]
"""A task, and the thing to leave alone for a while if it fails."""

_TRIP_S = 40  # the least that is worth a walk there and back
_HAUL_EVERY_S = 300
_GOALS_PER_TRIP = 3
_HUNT_EVERY_S = (20, 90)
_PRACTICE_S = 12
_REST_S = (3, 12)
_REFIT_EVERY_S = 180
_REMODEL_EVERY_S = 300
_LEAVING_SOON_S = 20
_BOSS_BERTH_UNITS = 10
_WARDEN_BERTH_UNITS = 9
_ELBOW_UNITS = 2.5
_DETOUR_UNITS = 8
_FAR_UNITS = 100


class Errands:
    """Picks the next errand from what the bot can see, so any errand may be dropped halfway."""

    def __init__(self, actions: Actions) -> None:
        self._actions, slot, now_s = actions, actions.client.slot, actions.now_s
        self._sites = Sites(actions.mirror)
        self._goals = Goals(actions.mirror, self._sites, actions.dice.randrange(1 << 16))
        self._built: list[int] = []
        self._refits = 0
        self._left_home_s = self._refit_s = now_s
        self._remodel_s = now_s + _REMODEL_EVERY_S
        # Every other bot starts with a fight, so that a crew does some of everything at once.
        self._hunt_s = now_s if slot % 2 else now_s + _HUNT_EVERY_S[0]

    def choose(self) -> Errand:
        actions = self._actions
        if actions.at_home:
            self._left_home_s = actions.now_s
        if (piece := chores.better_gear(actions)) and not actions.shuns(piece):
            return piece, actions.ask(actions.client.equip(piece))
        if cache := spoils.wanted_cache(actions):
            return cache, spoils.empty(actions, cache)
        if pickup := spoils.nearest_wanted(actions):
            return pickup, spoils.collect(actions, pickup)
        if warden := voyage.warden_to_raid(actions):
            return ("enemy", warden.id), voyage.raid(actions, warden)
        if not actions.shuns("lighthouse") and (task := voyage.tend_lighthouse(actions)):
            return "lighthouse", task
        goals = [goal for goal in self._goals.in_order(actions.me) if not actions.shuns(goal.label)]
        return (
            self._make(goals)
            or self._keep_house()
            or mutating.errand(actions)
            or self._hunt(only_if_due=True)
            or self._gather([goal.lacking for goal in goals])
            or self._stockpile()
            or self._haul()
            or self._hunt(only_if_due=False)
            or ("stroll", self._stroll())
        )

    def _make(self, goals: list[Goal]) -> Errand | None:
        actions = self._actions
        goal = next(filter(self._goals.can_start, goals), None)
        if goal is None:
            return None
        recipe, carried = (
            actions.content.recipes.get(goal.recipe or ""),
            actions.mirror.carried_counts(),
        )
        is_handy = (
            recipe is not None
            and not recipe.station_tier
            and all(carried[item] >= count for item, count in recipe.inputs.items())
        )
        is_late = actions.now_s - self._left_home_s > _TRIP_S
        if is_handy or actions.at_home or is_late or not self._gather([w.lacking for w in goals]):
            return goal.label, chores.fulfil(actions, goal, self._sites, self._built)
        return None

    def _keep_house(self) -> Errand | None:
        actions = self._actions
        has_load = actions.at_home and actions.mirror.bag and actions.mirror.chests()
        if (has_load or not chores.spare_slots(actions)) and not actions.shuns("unload"):
            actions.shun("unload")  # what no chest had room for is carried on
            return "unload", chores.unload(actions)
        if actions.at_home and actions.now_s >= self._refit_s:
            self._refit_s, self._refits = actions.now_s + _REFIT_EVERY_S, self._refits + 1
            return "refit", chores.refit(actions, actions.client.slot + self._refits - 1)
        if actions.at_home and self._built and actions.now_s >= self._remodel_s:
            self._remodel_s = actions.now_s + _REMODEL_EVERY_S
            instance = self._built.pop(actions.dice.randrange(len(self._built)))
            return "remodel", chores.remodel(actions, instance)
        return None

    def _gather(self, lacks: list[Counter[str]]) -> Errand | None:
        """Harvest for the first few of these that the docked lands can help with."""
        actions = self._actions
        wanted, is_in_lair = set[str]().union(*lacks), self._lair_test()
        nodes = [
            node
            for node in actions.mirror.nodes()
            if node.item in wanted
            and not actions.shuns(("node", node.id))
            and not is_in_lair(node.position)
        ]
        on_offer = {node.item for node in nodes}
        served = [lack for lack in lacks if not on_offer.isdisjoint(lack)][:_GOALS_PER_TRIP]
        if not served or not chores.spare_slots(actions):
            return None
        bosses, leaving = self._bosses(), self._leaving_soon()
        others = [p.position for p in actions.mirror.players() if p.id != actions.client.player_id]

        def trouble(node: Node) -> float:
            rank = next(n for n, lack in enumerate(served) if node.item in lack)
            is_guarded = any(math.dist(node.position, at) < _BOSS_BERTH_UNITS for at in bosses)
            is_taken = any(at and math.dist(node.position, at) < _ELBOW_UNITS for at in others)
            detour = _DETOUR_UNITS * (rank + is_taken + actions.dice.random())
            perils = is_guarded + (node.socket in leaving)
            return actions.distance(node.position) + detour + _FAR_UNITS * perils

        node = min((n for n in nodes if any(n.item in lack for lack in served)), key=trouble)
        enough = sum(lack[node.item] for lack in served)
        return ("node", node.id), chores.harvest(actions, node, enough)

    def _stockpile(self) -> Errand | None:
        """Lay in a stack of each raw material, for whoever needs it later."""
        actions = self._actions
        goal = Counter(
            {name: item.stack for name, item in actions.content.items.items() if item.raw}
        )
        return self._gather([goal - chores.stored(actions) - actions.mirror.carried_counts()])

    def _haul(self) -> Errand | None:
        actions = self._actions
        if actions.at_home or not actions.mirror.bag or actions.shuns("unload"):
            return None
        if actions.now_s - self._left_home_s < _HAUL_EVERY_S and actions.mirror.enemies():
            return None
        return "unload", chores.unload(actions)

    def _hunt(self, *, only_if_due: bool) -> Errand | None:
        actions = self._actions
        if only_if_due and actions.now_s < self._hunt_s:
            return None
        bosses, leaving = self._bosses(), self._leaving_soon()
        has_company = sum(player.connected for player in actions.mirror.players()) > 1
        dares_a_boss = actions.is_reckless and has_company and "weapon" in actions.me.worn

        def trouble(enemy: Enemy) -> float:
            is_leaving = actions.mirror.ground.region_at(*enemy.position) in leaving
            penalties = is_leaving + ((enemy.position in bosses) != dares_a_boss)
            return actions.distance(enemy.position) + _FAR_UNITS * penalties

        is_in_lair = self._lair_test()
        prey = [
            enemy
            for enemy in actions.mirror.enemies()
            if not (
                actions.content.enemies[enemy.kind].hazard or actions.shuns(("enemy", enemy.id))
            )
            and not is_in_lair(enemy.position)
        ]
        if not prey:
            return None
        enemy = min(prey, key=trouble)
        self._hunt_s = actions.now_s + actions.dice.uniform(*_HUNT_EVERY_S)
        return ("enemy", enemy.id), self._stalk(enemy)

    def _stalk(self, enemy: Enemy) -> Task:
        actions = self._actions
        if actions.dice.random() < 0.25:
            actions.client.mark(*enemy.position)
            actions.client.say(f"{actions.content.enemies[enemy.kind].title} over here.")
        yield from actions.go(enemy.position, _BOSS_BERTH_UNITS)
        if actions.content.enemies[enemy.kind].attacks:
            yield from fighting.fight(actions, enemy)
        else:
            yield from fighting.fight(actions, enemy, _PRACTICE_S)

    def _stroll(self) -> Task:
        actions = self._actions
        x, y = actions.content.home.respawn
        yield from actions.go((x + actions.dice.uniform(-4, 4), y + actions.dice.uniform(-4, 4)), 2)
        yield from actions.pause(actions.dice.uniform(*_REST_S))

    def _lair_test(self) -> Callable[[Point], bool]:
        """Whether a place is too near a warden to go to alone."""
        lairs = [warden.position for warden in voyage.wardens(self._actions)]
        return lambda place: any(math.dist(place, lair) < _WARDEN_BERTH_UNITS for lair in lairs)

    def _bosses(self) -> list[Point]:
        kinds = self._actions.content.enemies
        return [e.position for e in self._actions.mirror.enemies() if kinds[e.kind].look == "boss"]

    def _leaving_soon(self) -> list[int]:
        mirror = self._actions.mirror
        sockets = mirror.tide.evaluate(mirror.t).sockets
        return [each.socket for each in sockets if each.changes_at - mirror.t < _LEAVING_SOON_S]
