"""Whatever has a cost must be within reach of players who start with nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from driftlands.content.definitions import MAX_LENSES, Cost, Land, Recipe
from driftlands.content.files import Files
from driftlands.content.problems import KeyPath, Problem

_MAX_REFINING_STEPS = 4


def obtainable(files: Files) -> Iterator[Problem]:
    items, tiers = _within_reach(files, files.lands.values())
    costs: dict[KeyPath, Cost] = {
        **{("recipes", name, "inputs"): each.inputs for name, each in files.recipes.items()},
        **{("structures", name, "cost"): each.cost for name, each in files.structures.items()},
        **{("gear", "tiers", n, "hone_cost"): t.hone_cost for n, t in enumerate(files.gear.tiers)},
    }
    if files.gear.third_tier:
        costs["gear", "third_tier", "hone_cost"] = files.gear.third_tier.hone_cost
    for number, lens in enumerate(files.lighthouse.lenses):
        path: KeyPath = ("lighthouse", "lenses", number, "cost")
        costs[path] = lens.cost
        until_then, _ = _within_reach(files, files.lands.values(), lenses=number)
        for item in sorted(items.intersection(lens.cost) - until_then):
            yield Problem((*path, item), "can be had only once this lens is set")
    outputs = {recipe.output for recipe in files.recipes.values()}
    for path, cost in costs.items():
        for item in cost:
            if files.items[item].gear:
                yield Problem((*path, item), "is gear, and a cost is paid only in materials")
            elif item not in items:
                why = (
                    "every recipe for it needs something out of reach, perhaps in a circle"
                    if item in outputs
                    else "no land has a node or enemy for it, and no recipe makes it"
                )
                yield Problem((*path, item), f"can never be had: {why}")
    for name, recipe in files.recipes.items():
        if not _has_station(recipe, tiers):
            match = recipe.station_match.replace("_", " ").replace("exact", "exactly")
            message = f"no station of {match} tier {recipe.station_tier} can ever be built"
            yield Problem(("recipes", name, "station_tier"), message)
        if files.items[recipe.output].gear and recipe.count != 1:
            yield Problem(("recipes", name, "count"), "must be 1, because gear is made singly")


def first_evening(files: Files) -> Iterator[Problem]:
    """Any one land of the pool may be all that a new group sees."""
    bills = _first_bills(files)
    for goal in (goal for goal, options in bills.items() if not options):
        message = f"has no {goal} that can be made by hand from gathered materials"
        yield Problem(("recipes" if goal == "tool" else "structures",), message, is_warning=True)
    for name in files.tide.pool:
        yield from _shortfalls(files, name, bills)
    everywhere, _ = _within_reach(files, files.lands.values())
    in_pool, _ = _within_reach(files, [files.lands[name] for name in files.tide.pool])
    if absent := sorted(everywhere - in_pool):
        message = f"has no land that leads to {', '.join(absent)}"
        yield Problem(("tide", "pool"), message, is_warning=True)


def _within_reach(
    files: Files, lands: Iterable[Land], lenses: int = MAX_LENSES
) -> tuple[set[str], set[int]]:
    """The items that these lands' nodes and any loot lead to, and the station tiers."""
    items = {files.nodes[kind].item for land in lands for kind in land.nodes} | _looted(files)
    while True:  # each round adds an item, or is the last
        tiers = {
            each.tier
            for each in files.structures.values()
            if each.kind == "station" and each.lenses <= lenses and items.issuperset(each.cost)
        }
        made = {
            recipe.output
            for recipe in files.recipes.values()
            if recipe.lenses <= lenses
            and items.issuperset(recipe.inputs)
            and _has_station(recipe, tiers)
        }
        if made <= items:
            return items, tiers
        items |= made


def _looted(files: Files) -> set[str]:
    return {
        item
        for land in files.lands.values()
        for kind in filter(None, (*land.enemies, *land.roamers, land.warden))
        for item, drop in (*files.enemies[kind].loot.items(), *files.enemies[kind].cache.items())
        if drop.chance and not files.items[item].heals
    }


def _has_station(recipe: Recipe, tiers: set[int]) -> bool:
    if recipe.station_match == "exact" or not recipe.station_tier:
        return recipe.station_tier in (0, *tiers)
    return any(tier >= recipe.station_tier for tier in tiers)


def _first_bills(files: Files) -> dict[str, list[Counter[str]]]:
    """For each first goal, the gathered materials of each way to it that needs no station."""
    by_hand = [
        recipe for recipe in files.recipes.values() if not (recipe.station_tier or recipe.lenses)
    ]
    costs = {
        "tool": [
            recipe.inputs
            for recipe in by_hand
            if (gear := files.items[recipe.output].gear) and gear.slot == "tool"
        ],
        **{
            kind: [
                each.cost
                for each in files.structures.values()
                if each.kind == kind and not each.lenses
            ]
            for kind in ("chest", "station")
        },
    }
    gathered = {node.item for node in files.nodes.values()}
    refining = {recipe.output: recipe for recipe in by_hand if recipe.output not in gathered}
    return {
        goal: [bill for cost in options if gathered.issuperset(bill := _unrefined(cost, refining))]
        for goal, options in costs.items()
    }


def _unrefined(cost: Cost, refining: Mapping[str, Recipe]) -> Counter[str]:
    bill = Counter(cost)
    for _ in range(_MAX_REFINING_STEPS):
        for item in [item for item in bill if item in refining]:
            batches = -(-bill.pop(item) // refining[item].count)
            bill.update({part: batches * count for part, count in refining[item].inputs.items()})
    return bill


def _shortfalls(
    files: Files, name: str, bills: Mapping[str, list[Counter[str]]]
) -> Iterator[Problem]:
    stock: Counter[str] = Counter()
    regrows = set()
    for kind, count in files.lands[name].nodes.items():
        node = files.nodes[kind]
        stock[node.item] += count * node.swings * node.amount
        if node.regrow_s is not None:
            regrows.add(node.item)
    needed: Counter[str] = Counter()
    for options in filter(None, bills.values()):
        needed += min(options, key=lambda bill: ((bill - stock).total(), bill.total()))
    for item in needed - stock:
        message = (
            f"yield {stock[item]} {item}, and a first tool, chest and station need {needed[item]}"
        )
        waits = ", so players must wait for it to regrow" if item in regrows else ""
        yield Problem(("lands", name, "nodes"), message + waits, is_warning=item in regrows)
