"""Learning recipes, and crafting them."""

from msgspec.structs import replace

from driftlands.content.definitions import Recipe
from driftlands.content.model import index_of
from driftlands.rules.gear import roll_traits
from driftlands.rules.inventory import bag_with
from driftlands.rules.payment import pay, plan_payment
from driftlands.rules.preconditions import Intent, named
from driftlands.rules.progress import is_unlocked
from driftlands.rules.stats import shown_gear
from driftlands.rules.structures import require_station
from driftlands.world.commands import CraftCommit
from driftlands.world.entries import Gear, LearnedRecipe, Origin, Stack
from driftlands.world.journal import Economy
from driftlands.world.outcomes import CraftCommitted
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def learn_recipes(world: World) -> None:
    """Learn the starting recipes, and each whose inputs were gathered or can be made from such."""
    recipes = {n: each for n, each in world.content.recipes.items() if is_unlocked(world, each)}
    at_hand = set(world.origins)
    while more := {
        recipe.output
        for recipe in recipes.values()
        if recipe.output not in at_hand and at_hand.issuperset(recipe.inputs)
    }:
        at_hand |= more
    for name, recipe in recipes.items():
        if name not in world.recipes and (recipe.starting or at_hand.issuperset(recipe.inputs)):
            world.put(LearnedRecipe(name))


def learn_origin(world: World, item: str, land: str) -> None:
    """A material has just been gathered there."""
    if world.origins.get(item) != Origin(item, land):
        world.put(Origin(item, land))
        learn_recipes(world)


def craft(world: World, intent: Intent, command: CraftCommit) -> None:
    player = world.players[intent.player]
    name = named(world.content.index.recipes, command.recipe)
    recipe = world.content.recipes[name]
    require(name in world.recipes, Reason.RecipeUnknown)
    require_station(world, player.id, command.station, recipe.station_tier, recipe.station_match)
    payment = plan_payment(world, player, recipe.inputs, world.places[player.id].point)
    made = new_stack(world, recipe)
    bag = bag_with(world, payment.bag, made)

    record_made(world, intent, name, made)
    pay(world, player, payment._replace(bag=bag), "craft", name)
    world.note(Economy("craft", player.id, made.item, made.count, name))


def new_stack(world: WorldView, recipe: Recipe) -> Stack:
    if world.content.items[recipe.output].gear:
        return Stack(recipe.output, 1, world.counters.next_gear)
    return Stack(recipe.output, recipe.count)


def record_made(world: World, intent: Intent, recipe: str, made: Stack) -> None:
    """Call it before the bag changes, so that no client takes a new piece for mystery gear."""
    content, rows = world.content, []
    if stats := content.items[made.item].gear:
        world.set(replace(world.counters, next_gear=made.gear + 1))
        land, traits = _origin(world, content.recipes[recipe]), roll_traits(world, made.gear, stats)
        row = world.put(Gear(made.gear, recipe, intent.player, land, traits))
        rows.append(shown_gear(content, row))
    world.tell(CraftCommitted(index_of(content.index.recipes, recipe), tuple(rows)), intent.slot)


def _origin(world: WorldView, recipe: Recipe) -> str | None:
    """Where the main material was last harvested. A refined one is traced to its own."""
    recipes = world.content.recipes.values()
    for _ in recipes:
        main = max(sorted(recipe.inputs), key=recipe.inputs.__getitem__)
        if main in world.origins:
            return world.origins[main].land
        recipe = next((maker for maker in recipes if maker.output == main), recipe)
    return None
