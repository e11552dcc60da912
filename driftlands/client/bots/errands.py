"""What a bot does when nothing is pressing."""

import math
from collections import Counter
from collections.abc import Hashable

from driftlands.client import Enemy, Node
from driftlands.client.bots import chores, fighting
from driftlands.client.bots.hands import Hands, Task
from driftlands.client.bots.sites import Sites
from driftlands.client.bots.wishes import Wish, Wishes
from driftlands.rules.geometry import Point

Errand = tuple[Hashable, Task]
"""A task, and the thing to leave alone for a while if it fails."""

_TRIP_S = 40  # the least that is worth a walk there and back
_WISHES_PER_TRIP = 3
_HUNT_EVERY_S = (20, 90)
_PRACTICE_S = 12
_REFIT_EVERY_S = 180
_REMODEL_EVERY_S = 300
_LEAVING_SOON_S = 20
_BOSS_BERTH_UNITS = 10
_ELBOW_UNITS = 2.5
_DETOUR_UNITS = 8
_FAR_UNITS = 100


class Errands:
    """Picks the next errand from what the bot can see, so any errand may be dropped halfway."""

    def __init__(self, hands: Hands) -> None:
        self._hands, slot, now_s = hands, hands.client.slot, hands.now_s
        self._sites = Sites(hands.mirror)
        self._wishes = Wishes(hands.mirror, self._sites, hands.dice.randrange(1 << 16))
        self._built: list[int] = []
        self._refits = 0
        self._left_home_s = self._refit_s = now_s
        self._remodel_s = now_s + _REMODEL_EVERY_S
        # Every other bot starts with a fight, so that a crew does some of everything at once.
        self._hunt_s = now_s if slot % 2 else now_s + _HUNT_EVERY_S[0]

    def choose(self) -> Errand:
        hands = self._hands
        if hands.at_home:
            self._left_home_s = hands.now_s
        if (piece := chores.better_gear(hands)) and not hands.shuns(piece):
            return piece, hands.ask(hands.client.equip(piece))
        wishes = [wish for wish in self._wishes.in_order(hands.me) if not hands.shuns(wish.label)]
        return (
            self._make(wishes)
            or self._keep_house()
            or self._hunt(only_if_due=True)
            or self._gather([wish.lacking for wish in wishes])
            or self._stockpile()
            or self._haul()
            or self._hunt(only_if_due=False)
            or ("stroll", self._stroll())
        )

    def _make(self, wishes: list[Wish]) -> Errand | None:
        hands = self._hands
        wish = next(filter(self._wishes.can_start, wishes), None)
        if wish is None:
            return None
        recipe, carried = (
            hands.content.recipes.get(wish.recipe or ""),
            hands.mirror.carried_counts(),
        )
        is_handy = (
            recipe is not None
            and not recipe.station_tier
            and all(carried[item] >= count for item, count in recipe.inputs.items())
        )
        is_late = hands.now_s - self._left_home_s > _TRIP_S
        if is_handy or hands.at_home or is_late or not self._gather([w.lacking for w in wishes]):
            return wish.label, chores.fulfil(hands, wish, self._sites, self._built)
        return None

    def _keep_house(self) -> Errand | None:
        hands = self._hands
        has_load = hands.at_home and hands.mirror.bag and hands.mirror.chests()
        if (has_load or not chores.spare_slots(hands)) and not hands.shuns("unload"):
            hands.shun("unload")  # what no chest had room for is carried on
            return "unload", chores.unload(hands)
        if hands.at_home and hands.now_s >= self._refit_s:
            self._refit_s, self._refits = hands.now_s + _REFIT_EVERY_S, self._refits + 1
            return "refit", chores.refit(hands, hands.client.slot + self._refits - 1)
        if hands.at_home and self._built and hands.now_s >= self._remodel_s:
            self._remodel_s = hands.now_s + _REMODEL_EVERY_S
            instance = self._built.pop(hands.dice.randrange(len(self._built)))
            return "remodel", chores.remodel(hands, instance)
        return None

    def _gather(self, lacks: list[Counter[str]]) -> Errand | None:
        """Harvest for the first few of these that the docked lands can help with."""
        hands = self._hands
        nodes = [node for node in hands.mirror.nodes() if not hands.shuns(("node", node.id))]
        on_offer = {node.item for node in nodes}
        served = [lack for lack in lacks if not on_offer.isdisjoint(lack)][:_WISHES_PER_TRIP]
        if not served or not chores.spare_slots(hands):
            return None
        bosses, leaving = self._bosses(), self._leaving_soon()
        others = [p.position for p in hands.mirror.players() if p.id != hands.client.player_id]

        def trouble(node: Node) -> float:
            rank = next(n for n, lack in enumerate(served) if node.item in lack)
            is_guarded = any(math.dist(node.position, at) < _BOSS_BERTH_UNITS for at in bosses)
            is_taken = any(at and math.dist(node.position, at) < _ELBOW_UNITS for at in others)
            detour = _DETOUR_UNITS * (rank + is_taken + hands.dice.random())
            perils = is_guarded + (node.socket in leaving)
            return hands.distance(node.position) + detour + _FAR_UNITS * perils

        node = min((n for n in nodes if any(n.item in lack for lack in served)), key=trouble)
        enough = sum(lack[node.item] for lack in served)
        return ("node", node.id), chores.harvest(hands, node, enough)

    def _stockpile(self) -> Errand | None:
        """Lay in a stack of each raw material, for whoever needs it later."""
        hands = self._hands
        goal = Counter({name: item.stack for name, item in hands.content.items.items() if item.raw})
        return self._gather([goal - chores.stored(hands) - hands.mirror.carried_counts()])

    def _haul(self) -> Errand | None:
        hands = self._hands
        if hands.at_home or not hands.mirror.bag or hands.shuns("unload"):
            return None
        return "unload", chores.unload(hands)

    def _hunt(self, *, only_if_due: bool) -> Errand | None:
        hands = self._hands
        if only_if_due and hands.now_s < self._hunt_s:
            return None
        bosses, leaving = self._bosses(), self._leaving_soon()
        has_company = sum(player.connected for player in hands.mirror.players()) > 1
        dares_a_boss = hands.is_reckless and has_company and "weapon" in hands.me.worn

        def trouble(enemy: Enemy) -> float:
            is_leaving = hands.mirror.ground.region_at(*enemy.position) in leaving
            penalties = is_leaving + ((enemy.position in bosses) != dares_a_boss)
            return hands.distance(enemy.position) + _FAR_UNITS * penalties

        prey = [enemy for enemy in hands.mirror.enemies() if not hands.shuns(("enemy", enemy.id))]
        if not prey:
            return None
        enemy = min(prey, key=trouble)
        self._hunt_s = hands.now_s + hands.dice.uniform(*_HUNT_EVERY_S)
        return ("enemy", enemy.id), self._stalk(enemy)

    def _stalk(self, enemy: Enemy) -> Task:
        hands = self._hands
        if hands.dice.random() < 0.25:
            hands.client.mark(*enemy.position)
            hands.client.say(f"{hands.content.enemies[enemy.kind].title} over here.")
        yield from hands.go(enemy.position, _BOSS_BERTH_UNITS)
        if hands.content.enemies[enemy.kind].attacks:
            yield from fighting.fight(hands, enemy)
        else:
            yield from fighting.fight(hands, enemy, _PRACTICE_S)

    def _stroll(self) -> Task:
        hands = self._hands
        x, y = hands.content.home.respawn
        yield from hands.go((x + hands.dice.uniform(-4, 4), y + hands.dice.uniform(-4, 4)), 2)
        yield from hands.pause(hands.dice.uniform(1, 3))

    def _bosses(self) -> list[Point]:
        kinds = self._hands.content.enemies
        return [e.position for e in self._hands.mirror.enemies() if kinds[e.kind].look == "boss"]

    def _leaving_soon(self) -> list[int]:
        mirror = self._hands.mirror
        sockets = mirror.tide.evaluate(mirror.t).sockets
        return [each.socket for each in sockets if each.changes_at - mirror.t < _LEAVING_SOON_S]
