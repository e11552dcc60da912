"""The page's "can I, and what will it cost" is the host's answer."""

import math
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from driftlands.rules import inventory, stacks
from driftlands.rules.building import erect
from driftlands.rules.presence import snap
from driftlands.rules.stats import shown_stack
from driftlands.world import entries as e
from driftlands.world.ground import footprint
from driftlands.world.outcomes import Snap
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned
from tests.support.stepped_browser import BrowserClient

ASK = """async ([name, args]) => {
  const quotes = await import("/js/play/quotes.js");
  if (name === "demolish") args = [session.mirror.rows.StructureRow.get(args[0])];
  const quote = quotes[`${name}Quote`](session, ...args);
  session.submit(quote.command);
  return JSON.parse(JSON.stringify(quote));
}"""
MATERIALS = ["driftwood", "stone", "fibre", "shell", "copper_ore"]
RECIPES = ["rope", "plank", "driftwood_spear", "copper_ingot", "copper_ingot_forged", "glass"]
BUILDINGS = ["wall", "floor", "shell_floor", "door", "chest", "workbench", "forge"]
PIECES = [e.Stack("stone_pick", 1, 1), e.Stack("iron_pick", 1, 2), e.Stack("stone_pick", 1, 3)]
MYSTERY = 3
BAG_SLOTS, CHEST_SLOTS, CASES = 4, 3, 250


def small_world(slack):
    """Small stacks and few slots, so that bags and chests are often full."""
    return pinned(
        netcode={"range_slack_units": slack},
        player={"bag_slots": BAG_SLOTS, "demolish_refund": 0.75},
        items={name: {"stack": 20} for name in MATERIALS},
        structures={"chest": {"slots": CHEST_SLOTS}},
    )


class Home:
    """Ada's browser, at a home that each case lays out afresh."""

    def __init__(self, run_js, slack, seed):
        self.run_js, self.dice = run_js, random.Random(seed)
        self.scene = scene = Scene(small_world(slack))
        first = scene.join()
        scene.give_gear(first, "stone_pick")
        scene.give_gear(first, "iron_pick")
        with scene.arranging() as world:
            world.set(replace(world.counters, next_gear=MYSTERY + 1))
            for recipe in RECIPES[:-1]:
                world.put(e.LearnedRecipe(recipe))
        scene.drop(first)
        scene.step()
        self.ada = BrowserClient(run_js, scene)

    def goods(self, slots):
        dice, names = self.dice, [*MATERIALS[:3] * 3, *MATERIALS[3:], "moon_dust"]
        count = dice.choice([0, slots - 1, slots, slots])
        return [
            e.Stack(dice.choice(names), dice.choice([20, dice.randint(1, 20)]))
            for _ in range(count)
        ]

    def near(self, reach):
        return self.dice.randint(-reach, reach), self.dice.randint(-reach, reach)

    def shuffle(self):
        scene, dice = self.scene, self.dice
        at = [dice.randint(-192, 192) / 64 for _ in "xy"]
        with scene.arranging() as world:
            for old in list(world.structures.values()):
                world.edit_ground().uncover(footprint(old.x, old.y, old.width, old.height))
                world.drop(old)
            for chest in list(world.chests.values()):
                world.drop(chest)
            self._furnish(world, at)
            worn, carried = (
                replace(it, uses=dice.choice([0, 9, 9])) for it in dice.sample(PIECES, 2)
            )
            bag = self.goods(BAG_SLOTS)
            if dice.random() < 0.3:
                bag[:1] = [carried]
            player = world.update(scene.player(self.ada), equipment=(None, None, worn))
            inventory.set_bag(world, player, tuple(bag))
            snap(world, player.id, tuple(at), Snap.RESPAWN)
        scene.step()

    def _furnish(self, world, at):
        kinds, last = (
            ["floor", *self.dice.sample(BUILDINGS, 2), "workbench", *["chest"] * 4],
            (0, 0),
        )
        for number, kind in enumerate(kinds):
            it, instance = world.content.structures[kind], world.counters.next_structure
            corner = last = last if number == 1 else self.near(3 if kind == "workbench" else 5)
            cells = footprint(*corner, it.width, it.height)
            taken = [world.ground.structure_at(cell) for cell in cells]
            crowded = any(taken) and (number != 1 or it.kind == "floor")
            if crowded or any(math.dist((x + 0.5, y + 0.5), at) < 1.3 for x, y in cells):
                continue
            world.set(replace(world.counters, next_structure=instance + 1))
            erect(world, e.Structure(instance, kind, *corner, it.width, it.height))
            if it.kind == "chest":
                world.put(e.Chest(instance, tuple(self.goods(CHEST_SLOTS))))

    def question(self):
        """The name of a quote and its arguments."""
        scene, dice, view = self.scene, self.dice, self.scene.view
        player = scene.player(self.ada)
        standing = list(view.structures.values())
        sites = [self.near(7), self.near(4), *[(it.x, it.y) for it in standing[:1]]]
        x, y = dice.choice(sites)
        pieces = [each for each in (*player.bag, player.equipment[2]) if each.gear]
        moves = [
            [chest.instance, to_chest, self.shown(stack)]
            for chest in view.chests.values()
            for to_chest, held in [(True, player.bag), (False, chest.stacks)]
            for stack in held
        ]
        asked = [
            *[("craft", [scene.content.index.recipes.index(dice.choice(RECIPES))])] * 3,
            *[("place", [dice.choice(BUILDINGS), {"x": x, "y": y}])] * 3,
            *[("hone", [self.shown(dice.choice(pieces))])] * 2,
            ("unequip", [2]),
            *([("demolish", [dice.choice(standing).instance])] * 2 if standing else []),
            *([("transfer", dice.choice(moves))] * 2 if moves else []),
        ]
        return dice.choice(asked)

    def shown(self, stack):
        shown = shown_stack(self.scene.view, stack)
        return {field: getattr(shown, field) for field in shown.__struct_fields__}

    def ask(self, name, args):
        """The page's quote, and the host's reason for the command in it."""
        quote = self.run_js(ASK, [name, args])
        self.scene.step()
        assert self.scene.flush.inputs.session.arrivals
        return quote, next((each.reason.name for each in self.scene.flush.rejections), None)


def change_promised(home, name, args, quote):
    promised = Counter({line["item"]: -line["need"] for line in quote["cost"]})
    promised.update({line["item"]: line["count"] for line in quote.get("refund", [])})
    if name == "craft":
        content = home.scene.content
        recipe = content.recipes[content.index.recipes[args[0]]]
        promised[recipe.output] += recipe.count
    return promised


def test_over_random_bags_chests_and_places_the_page_gives_the_hosts_answer(run_js):
    home, seen = Home(run_js, slack=0, seed=1), set()
    for case in range(CASES):
        home.shuffle()
        name, args = home.question()
        totals = home.scene.item_totals()
        quote, reason = home.ask(name, args)

        assert quote["reason"] == reason, (case, name, args)
        assert bool(quote["words"]) == bool(reason)
        if not reason:
            totals.update(change_promised(home, name, args, quote))
        assert home.scene.item_totals() == +totals, (case, name, args)
        seen.add((name, reason))

    wanted = {
        "craft": [None, "RecipeUnknown", "NeedsStation", "MissingItems", "BagFull"],
        "place": [None, "OutOfRange", "Occupied", "MissingItems"],
        "hone": [None, "Invalid", "AlreadySharp", "NeedsStation"],
        "unequip": [None, "BagFull"],
        "demolish": [None, "OutOfRange", "BuiltOn", "ChestNotEmpty", "BagFull"],
        "transfer": [None, "OutOfRange", "ChestFull", "BagFull"],
    }
    assert {(name, reason) for name in wanted for reason in wanted[name]} - seen == set()


def test_the_downed_are_offered_nothing(run_js):
    home = Home(run_js, slack=0, seed=3)
    home.shuffle()
    home.scene.wound(home.ada, 0)
    home.scene.step()
    for _ in range(10):
        quote, reason = home.ask(*home.question())
        assert quote["reason"] == reason == "ActorDead"


def test_with_range_slack_what_the_page_allows_is_paid_by_the_chests_that_it_counted(run_js):
    home, paid_by_chests = Home(run_js, slack=2, seed=2), 0
    view = home.scene.view
    for case in range(CASES // 2):
        home.shuffle()
        name, args = home.question()
        before = dict(view.chests)
        quote, reason = home.ask(name, args)
        if quote["reason"] or not quote["cost"]:
            continue
        assert reason is None, (case, name, args)
        spots = [home.scene.place(home.ada).point]
        if name == "place":
            spots.append(view.structures[max(view.structures)].point)
        for instance in (each for each in before if view.chests[each] != before[each]):
            chest = view.structures[instance].point
            assert min(math.dist(chest, spot) for spot in spots) <= 4, (case, name, args)
            paid_by_chests += 1
    assert paid_by_chests >= 10


@pytest.mark.parametrize(
    ("free_slots", "stored", "left", "told"),
    [
        (0, {"stone": 20, "fibre": 20}, {"driftwood": 9, "stone": 4, "fibre": 7}, True),
        (1, {"driftwood": 9, "stone": 20, "fibre": 20}, {"stone": 4, "fibre": 7}, True),
        (3, {"driftwood": 9, "stone": 24, "fibre": 27}, {}, False),
    ],
)
def test_store_all_stores_all_that_fits(run_js, free_slots, stored, left, told):
    items = {name: {"stack": 20} for name in MATERIALS}
    scene = Scene(pinned(items=items, structures={"chest": {"slots": 2 + free_slots}}))
    chest = scene.build("chest", 2, 2, stone=15, fibre=18)
    ada = BrowserClient(run_js, scene)
    scene.give(ada, driftwood=9, stone=9, fibre=9)
    scene.step()

    run_js("async (chest) => (await import('/js/play/quotes.js')).storeAll(session, chest)", chest)
    scene.step(2)

    assert (scene.chest(chest), stacks.totals(scene.player(ada).bag)) == (stored, left)
    assert ada.refusals == [Reason.ChestFull.words] * told
