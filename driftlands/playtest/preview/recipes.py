"""The recipe tree, and what each thing costs in raw materials, all told."""

from collections import defaultdict
from collections.abc import Mapping

from driftlands.content.definitions import Cost, Recipe
from driftlands.content.model import Content
from driftlands.playtest.page import number, text

_DEEPEST = 5  # a tree can double at each level; the raw cost beside it is always whole


class RecipeTree:
    """An item that a node or enemy gives is raw. Any other is made in the first way possible."""

    def __init__(self, content: Content) -> None:
        self.made_by: dict[str, Recipe] = {}
        found = [node.item for node in content.nodes.values()]
        found += [
            item for enemy in content.enemies.values() for item in (*enemy.loot, *enemy.cache)
        ]
        self._raw = {item: {item: 1.0} for item in found}
        while ready := [
            recipe
            for recipe in content.recipes.values()
            if recipe.output not in self._raw and all(item in self._raw for item in recipe.inputs)
        ]:
            for recipe in sorted(
                ready, key=lambda r: (r.station_tier, sum(self.of_one(r).values()))
            ):
                if self.made_by.setdefault(recipe.output, recipe) is recipe:
                    self._raw[recipe.output] = self.of_one(recipe)

    def of_one(self, recipe: Recipe) -> dict[str, float]:
        return {item: n / recipe.count for item, n in self.raw_cost(recipe.inputs).items()}

    def raw_cost(self, cost: Cost) -> dict[str, float]:
        total: dict[str, float] = defaultdict(float)
        for item, count in cost.items():
            for raw, each in self._raw[item].items():
                total[raw] += count * each
        return dict(total)


def recipes_section(content: Content) -> str:
    tree = RecipeTree(content)

    def amount(item: str, count: float) -> str:
        return f"{number(count)} {text(content.items[item].title)}"

    def branches(cost: Mapping[str, float], share: float, depth: int) -> str:
        lines = ""
        for item, count in cost.items():
            lines += f"<li>{amount(item, count * share)}"
            if (recipe := tree.made_by.get(item)) and depth < _DEEPEST:
                lines += branches(recipe.inputs, count * share / recipe.count, depth + 1)
        return f"<ul>{lines}</ul>"

    def card(title: str, how: str, cost: Cost, count: int) -> tuple[float, str]:
        raw = {item: each / count for item, each in tree.raw_cost(cost).items()}
        whole = ", ".join(amount(item, raw[item]) for item in sorted(raw, key=lambda x: -raw[x]))
        return sum(raw.values()), (
            f"<section><h3>{text(title)}</h3><p>{how}</p>{branches(cost, 1 / count, 1)}"
            f"<p><strong>Raw cost {number(sum(raw.values()))}:</strong> {whole}</p></section>"
        )

    def cheapest_first(cards: list[tuple[float, str]]) -> str:
        return f"<div class=recipes>{''.join(markup for _, markup in sorted(cards))}</div>"

    recipes = [
        card(content.items[each.output].title, _how(each), each.inputs, each.count)
        for each in content.recipes.values()
    ]
    structures = [card(each.title, "Built", each.cost, 1) for each in content.structures.values()]
    return f"""<h2 id=recipes>Recipes</h2>
<p>Amounts are for one, so a share of a batch shows as a fraction. The cheapest come first.
An ingredient with several recipes is costed by the one that needs the lowest station.</p>
{cheapest_first(recipes)}<h2>Structures</h2>{cheapest_first(structures)}"""


def _how(recipe: Recipe) -> str:
    better = " or better" if recipe.station_match == "at_least" else ""
    where = (
        f"At a station of tier {recipe.station_tier}{better}" if recipe.station_tier else "By hand"
    )
    return where + (f", {recipe.count} at a time" if recipe.count > 1 else "")
