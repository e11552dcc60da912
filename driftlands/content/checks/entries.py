"""Keys that depend on what kind of thing an entry is."""

from collections.abc import Iterator

from msgspec import Struct, structs

from driftlands.content.files import Files
from driftlands.content.kinds import Kinds
from driftlands.content.problems import KeyPath, Problem, unset

DODGEABLE_S = 0.6
"""Time to see a telegraph, react, and be heard by the host, at a round trip of 180 ms."""

_STRUCTURE_KEYS = {"chest": "slots", "station": "tier", "lantern": "light_radius"}


def items(files: Files) -> Iterator[Problem]:
    tiers = files.gear.all_tiers
    for name, item in files.items.items():
        gear, path = item.gear, ("items", name)
        if item.heals and (gear or item.raw):
            yield Problem((*path, "heals"), "is only for an item that is neither gear nor raw")
        if gear is None:
            continue
        if item.stack != 1:
            yield Problem((*path, "stack"), "must be 1, because gear does not stack")
        if item.raw:
            yield Problem((*path, "raw"), "must be false, because gear is not a raw material")
        if gear.tier > len(tiers):
            yield Problem((*path, "gear", "tier"), f"is past the {len(tiers)} tiers in gear.json")
        elif (baseline := tiers[gear.tier - 1].baseline.get(gear.slot)) is None:
            message = f"tier {gear.tier} in gear.json has no baseline for a {gear.slot}"
            yield Problem((*path, "gear", "slot"), message)
        elif gear.power < baseline:
            message = f"is below its tier's baseline of {baseline:g}, so wear would improve it"
            yield Problem((*path, "gear", "power"), message, is_warning=True)


def structures(files: Files) -> Iterator[Problem]:
    for name, structure in files.structures.items():
        for kind, key in _STRUCTURE_KEYS.items():
            if structure.kind == kind:
                yield from unset(structure, ("structures", name), f"a {kind}", key)
            elif getattr(structure, key) and key != "light_radius":  # anything may glow
                yield Problem(("structures", name, key), f"is only for a {kind}")


def nodes(files: Files) -> Iterator[Problem]:
    for name, node in files.nodes.items():
        item = files.items.get(node.item)
        if item and item.gear:
            yield Problem(("nodes", name, "item"), f"{node.item!r} is gear, which is only crafted")
        elif item and not item.raw:
            message = f'{node.item!r} is gathered, so items.json should give it "raw": true'
            yield Problem(("nodes", name, "item"), message, is_warning=True)


def loot(files: Files) -> Iterator[Problem]:
    for name, enemy in files.enemies.items():
        for dropped in enemy.loot:
            if (item := files.items.get(dropped)) and item.gear:
                yield Problem(("enemies", name, "loot", dropped), "is gear, which is only crafted")


def hazards(files: Files) -> Iterator[Problem]:
    for name, land in files.lands.items():
        for kind in land.hazards:
            if (enemy := files.enemies.get(kind)) and not enemy.hazard:
                yield Problem(("lands", name, "hazards", kind), "is no hazard in enemies.json")


def enemies(files: Files, kinds: Kinds) -> Iterator[Problem]:
    for name, enemy in files.enemies.items():
        if enemy.mind is None and enemy.hazard:
            yield from unset(enemy, ("enemies", name), "a hazard", "mind")
        if enemy.mind is not None:
            yield from _of_its_kind(enemy, ("enemies", name), "mind", "mind", files, kinds)
        for number, attack in enumerate(enemy.attacks):
            path = ("enemies", name, "attacks", number)
            yield from _of_its_kind(attack, path, "style", "attack", files, kinds)
            if attack.telegraph_s < DODGEABLE_S:
                yield Problem(
                    (*path, "telegraph_s"),
                    f"is under {DODGEABLE_S} s, too short to dodge on a slow connection",
                    is_warning=True,
                )


def sparks(files: Files, kinds: Kinds) -> Iterator[Problem]:
    for name, spark in files.sparks.items():
        yield from _of_its_kind(spark, ("sparks", name), "archetype", "Spark", files, kinds)


def _of_its_kind(
    entry: Struct, path: KeyPath, key: str, noun: str, files: Files, kinds: Kinds
) -> Iterator[Problem]:
    table, name = kinds[key], getattr(entry, key)
    if name not in table:
        yield Problem((*path, key), f"must be one of {', '.join(table)}, not {name!r:.60}")
        return
    kind, words = table[name], f"a {name} {noun}"
    yield from unset(entry, path, words, *kind.needs)
    of_any_kind = {each for other in table.values() for each in other.needs + other.reads}
    for unread in sorted(of_any_kind.difference(kind.needs, kind.reads)):
        if getattr(entry, unread):
            yield Problem((*path, unread), f"does nothing for {words}", is_warning=True)
    if None not in structs.astuple(files):  # a kind may look at any file
        for problem in kind.problems(entry, files):
            yield structs.replace(problem, path=(*path, *problem.path))
