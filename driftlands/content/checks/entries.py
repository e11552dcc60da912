"""Keys that depend on what kind of thing an entry is."""

from collections.abc import Iterator

from msgspec import Struct

from driftlands.content.files import Files
from driftlands.content.problems import KeyPath, Problem

DODGEABLE_S = 0.6
"""Time to see a telegraph, react, and be heard by the host, at a round trip of 180 ms."""

_STRUCTURE_KEYS = {"chest": "slots", "station": "tier", "lantern": "light_radius"}
_HIT = ("damage", "stagger", "knockback")
# For each archetype: the keys that it needs, and the others that it reads.
_SPARK_KEYS = {
    "projectile": (("speed", "radius"), (*_HIT, "prefab", "reel_speed", "leash", "duration_s")),
    "cone": (("arc_deg",), _HIT),
    "hitscan": ((), (*_HIT, "radius")),
    "spawn": (("radius", "duration_s", "prefab"), ()),
    "zone": (("radius", "duration_s", "period_s", "prefab"), (*_HIT, "pull_speed")),
    "movement": (("speed",), ()),
}
_ARCHETYPE_KEYS = sorted({key for needed, read in _SPARK_KEYS.values() for key in needed + read})


def items(files: Files) -> Iterator[Problem]:
    tiers = files.gear.tiers
    for name, item in files.items.items():
        gear, path = item.gear, ("items", name)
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
                yield from _needs(structure, ("structures", name), f"a {kind}", key)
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


def enemies(files: Files) -> Iterator[Problem]:
    for name, enemy in files.enemies.items():
        for number, attack in enumerate(enemy.attacks):
            if attack.telegraph_s < DODGEABLE_S:
                yield Problem(
                    ("enemies", name, "attacks", number, "telegraph_s"),
                    f"is under {DODGEABLE_S} s, too short to dodge on a slow connection",
                    is_warning=True,
                )


def sparks(files: Files) -> Iterator[Problem]:
    for name, spark in files.sparks.items():
        path, kind = ("sparks", name), f"a {spark.archetype} Spark"
        needed, read = _SPARK_KEYS[spark.archetype]
        yield from _needs(spark, path, kind, "range", *needed)
        if spark.reel_speed and spark.archetype == "projectile":
            yield from _needs(spark, path, "a Spark that reels", "leash", "duration_s")
        for key in _ARCHETYPE_KEYS:
            if getattr(spark, key) and key not in needed + read:
                yield Problem((*path, key), f"does nothing for {kind}", is_warning=True)


def projectiles(files: Files) -> Iterator[Problem]:
    shared = files.combat.projectile_prefab
    for name, spark in files.sparks.items():
        if spark.archetype == "projectile" and spark.prefab not in (None, shared):
            message = f"must be {shared!r}: all projectiles share combat.json's projectile_prefab"
            yield Problem(("sparks", name, "prefab"), message)


def _needs(entry: Struct, path: KeyPath, kind: str, *keys: str) -> Iterator[Problem]:
    for key in keys:
        if not getattr(entry, key):
            yield Problem((*path, key), f"is needed for {kind}, and cannot be 0")
