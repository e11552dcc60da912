"""What is worth making next, and what is missing for it. All of it is read from the content."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from driftlands.client import Player, Stack, Structure
from driftlands.client.bots.sites import Sites, cheapest
from driftlands.client.mirror import Mirror, totals
from driftlands.content.definitions import GearSlot, Recipe
from driftlands.content.model import SharedContent
from driftlands.world.ground import Cell

_GEAR_ORDER: tuple[GearSlot, ...] = ("tool", "weapon", "armour")
_DULL_WEAR = 50
_MAX_CHESTS = 6
_SPARE_CHEST_SLOTS = 3
_MAX_RECIPE_DEPTH = 8
_HUT_PIECES_AT_ONCE = 4


@dataclass
class Goal:
    """To craft `recipe`, build `structure` (at `corner`, if it matters where), `hone` a piece,
    or `supply` an item for the next lens.
    """

    cost: Mapping[str, int]
    recipe: str | None = None
    structure: str | None = None
    corner: Cell | None = None
    hone: Stack | None = None
    supply: str | None = None
    lacking: Counter[str] = field(default_factory=Counter)
    """The raw materials that are still to be harvested or looted."""
    parts: list[str] = field(default_factory=list)
    """The recipes to craft first, in order."""

    @property
    def label(self) -> tuple[object, ...]:
        return self.recipe, self.structure, self.corner, self.hone, self.supply


def tier_of(content: SharedContent, piece: Stack | None) -> int:
    item = content.items.get(piece.item or "") if piece else None
    return item.gear.tier if item and item.gear else 0


def stations_for(mirror: Mirror, tier: int, *, exact: bool = False) -> list[Structure]:
    kinds = mirror.content.structures
    return [
        each
        for each in mirror.structures()
        if each.kind
        and kinds[each.kind].kind == "station"
        and (kinds[each.kind].tier == tier if exact else kinds[each.kind].tier >= tier)
    ]


def stations_of(mirror: Mirror, recipe: Recipe) -> list[Structure]:
    return stations_for(mirror, recipe.station_tier, exact=recipe.station_match == "exact")


def towers(mirror: Mirror) -> list[Structure]:
    kinds = mirror.content.structures
    return [
        each for each in mirror.structures() if each.kind and kinds[each.kind].kind == "lighthouse"
    ]


def free_slots(content: SharedContent, chest: Structure) -> int:
    return content.structures[chest.kind].slots - len(chest.contents) if chest.kind else 0


class Goals:
    """One bot's list. `taste` settles its choice among equally good pieces of gear."""

    def __init__(self, mirror: Mirror, sites: Sites, taste: int) -> None:
        self._mirror, self._content, self._sites = mirror, mirror.content, sites
        self._taste = taste
        self._raw = {node.item for node in self._content.nodes.values()}
        self._recipe_for = {
            recipe.output: name for name, recipe in reversed(list(self._content.recipes.items()))
        }

    def in_order(self, me: Player) -> list[Goal]:
        """Each goal has first call on the bag and the chests, ahead of those after it."""
        chests = self._mirror.chests()
        stock = totals([*self._mirror.carried(), *(s for chest in chests for s in chest.contents)])
        goals = list(self._wanted(me, chests))
        for goal in goals:
            self._reserve(goal, goal.cost, stock, _MAX_RECIPE_DEPTH)
        return goals

    def can_start(self, goal: Goal) -> bool:
        if goal.lacking:
            return False
        if goal.hone and not stations_for(self._mirror, tier_of(self._content, goal.hone)):
            return False
        known = self._mirror.known_recipes()
        return all(
            name in known and (not recipe.station_tier or stations_of(self._mirror, recipe))
            for name in [*goal.parts, *filter(None, [goal.recipe])]
            for recipe in [self._content.recipes[name]]
        )

    def _wanted(self, me: Player, chests: list[Structure]) -> Iterator[Goal]:
        content = self._content
        hut = [self._building(name, corner) for name, corner in self._sites.hut_to_build()]
        lighthouse = self._mirror.lighthouse()
        lenses = len(lighthouse.lenses)
        for tier in range(1, len(content.gear.tiers) + 1):
            gear = [w for slot in _GEAR_ORDER for w in self._gear(me, slot, tier, lenses)]
            by_hand = [w for w in gear if not content.recipes[w.recipe or ""].station_tier]
            yield from by_hand[:1]
            if tier == 1:
                yield from self._chest(chests)
            station = cheapest(content, "station", tier, lenses)
            if station and not stations_for(self._mirror, tier, exact=True):
                yield self._building(station)
            yield from (goal for goal in gear if goal not in by_hand[:1])
            if tier == 1:
                yield from self._honing(me)
                yield from hut[:_HUT_PIECES_AT_ONCE]
        if towers(self._mirror):
            for item, count in lighthouse.owed.items():
                yield Goal({item: min(count, content.items[item].stack)}, supply=item)
        elif tower := cheapest(content, "lighthouse"):
            yield self._building(tower)

    def _gear(self, me: Player, slot: GearSlot, tier: int, lenses: int) -> Iterator[Goal]:
        content = self._content
        worn_tier = tier_of(content, me.worn.get(slot))
        choices = [
            name
            for name, recipe in content.recipes.items()
            if (gear := content.items[recipe.output].gear)
            and (gear.slot, gear.tier) == (slot, tier)
            and recipe.lenses <= lenses
        ]
        if worn_tier < tier and choices:
            name = min(choices, key=lambda name: self._effort(name, choices))
            yield Goal(content.recipes[name].inputs, recipe=name)

    def _effort(self, name: str, choices: list[str]) -> tuple[int, bool, int]:
        recipe = self._content.recipes[name]
        is_unknown = not recipe.starting and name not in self._mirror.known_recipes()
        return recipe.station_tier, is_unknown, (choices.index(name) + self._taste) % len(choices)

    def _chest(self, chests: list[Structure]) -> Iterator[Goal]:
        room = sum(free_slots(self._content, chest) for chest in chests)
        name = cheapest(self._content, "chest")
        if name and room < _SPARE_CHEST_SLOTS and len(chests) < _MAX_CHESTS:
            yield self._building(name)

    def _honing(self, me: Player) -> Iterator[Goal]:
        for piece in me.worn.values():
            if piece.wear >= _DULL_WEAR and (tier := tier_of(self._content, piece)):
                yield Goal(self._content.gear.tiers[tier - 1].hone_cost, hone=piece)

    def _building(self, name: str, corner: Cell | None = None) -> Goal:
        return Goal(self._content.structures[name].cost, structure=name, corner=corner)

    def _reserve(
        self, goal: Goal, cost: Mapping[str, int], stock: Counter[str], depth: int
    ) -> None:
        for item, count in cost.items():
            name = None if item in self._raw or not depth else self._recipe_for.get(item)
            while name and stock[item] < count:
                recipe = self._content.recipes[name]
                self._reserve(goal, recipe.inputs, stock, depth - 1)
                goal.parts.append(name)
                stock[item] += recipe.count
            if stock[item] < count:
                goal.lacking[item] += count - stock[item]
            stock[item] = max(0, stock[item] - count)
