"""A warden's forms must fit its attacks, and only a warden may keep a lair."""

from collections.abc import Iterator

from driftlands.content.definitions import MAX_CACHE_ITEMS
from driftlands.content.files import Files
from driftlands.content.problems import KeyPath, Problem


def forms(files: Files) -> Iterator[Problem]:
    for name, enemy in files.enemies.items():
        above = None
        for number, form in enumerate(enemy.forms):
            path = ("enemies", name, "forms", number)
            if above is None and form.below != 1:
                yield Problem((*path, "below"), "must be 1, because it is the first form")
            elif above is not None and form.below >= above:
                yield Problem((*path, "below"), f"must be less than the form before's {above:g}")
            above = form.below
            if (last := max(form.attacks)) >= len(enemy.attacks):
                message = f"has {last}, but the {len(enemy.attacks)} attacks are counted from 0"
                yield Problem((*path, "attacks"), message)


def lairs(files: Files) -> Iterator[Problem]:
    keepers: dict[KeyPath, str | None] = {
        ("lighthouse", "calls"): files.lighthouse.calls,
        **{("lands", name, "warden"): land.warden for name, land in files.lands.items()},
    }
    for path, name in keepers.items():
        if (enemy := files.enemies.get(name or "")) and not enemy.forms:
            yield Problem(path, f"{name!r} is no warden, since enemies.json gives it no forms")


def caches(files: Files) -> Iterator[Problem]:
    for name, enemy in files.enemies.items():
        path = ("enemies", name, "cache")
        if len(enemy.cache) > MAX_CACHE_ITEMS:
            yield Problem(path, f"lists {len(enemy.cache)} items, and may list {MAX_CACHE_ITEMS}")
        if enemy.cache and not enemy.forms:
            yield Problem(path, "does nothing for an enemy with no forms", is_warning=True)
        for kept in enemy.cache:
            if (item := files.items.get(kept)) and item.gear:
                yield Problem((*path, kept), "is gear, which is only crafted")
            elif item and item.heals:
                yield Problem((*path, kept), "heals, so it cannot be kept; put it in loot")
