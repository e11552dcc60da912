"""What a world has learnt: lands, recipes, and where its materials came from."""

from collections.abc import Mapping

from msgspec import Struct

from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.crafting import learn_recipes
from driftlands.rules.tables.declaration import (
    AsRows,
    Never,
    Promptly,
    Rows,
    Section,
    Stored,
    Table,
)
from driftlands.world.entries import LearnedRecipe, Origin, SeenTemplate
from driftlands.world.rows import KnownLand, KnownRecipe
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Known(Struct, frozen=True):
    """`origins` has the land where each material was last harvested."""

    templates: tuple[str, ...]
    recipes: tuple[str, ...]
    origins: Mapping[str, str]


class StoredKnown(Stored):
    templates: tuple[str, ...]
    recipes: tuple[str, ...]
    origins: Mapping[str, str]


def _take(world: WorldView) -> Known:
    origins = {origin.item: origin.land for origin in world.origins.values()}
    return Known(tuple(world.templates), tuple(world.recipes), origins)


def _restore(world: World, known: Known) -> None:
    for entry in (
        *map(SeenTemplate, known.templates),
        *map(LearnedRecipe, known.recipes),
        *(Origin(item, land) for item, land in known.origins.items()),
    ):
        world.put(entry)
    learn_recipes(world)  # the config may have gained some


def _show_recipe(world: WorldView, recipe: LearnedRecipe) -> Rows:
    index = index_of(world.content.index.recipes, recipe.name)
    return () if index == UNKNOWN else (KnownRecipe(index),)


def _show_template(world: WorldView, template: SeenTemplate) -> Rows:
    index = index_of(world.content.index.lands, template.name)
    return () if index == UNKNOWN else (KnownLand(index),)


_KNOWN = Section("known", StoredKnown, take=_take, restore=_restore)

TABLES = (
    Table(
        LearnedRecipe, key="name", saved=Promptly(_KNOWN), shown=AsRows(_show_recipe, KnownRecipe)
    ),
    Table(
        SeenTemplate, key="name", saved=Promptly(_KNOWN), shown=AsRows(_show_template, KnownLand)
    ),
    Table(
        Origin,
        key="item",
        saved=Promptly(_KNOWN),
        shown=Never("it shows in the story of a piece of gear"),
    ),
)
