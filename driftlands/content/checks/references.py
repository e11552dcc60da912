"""Every name that one file takes from another must be there."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from driftlands.content.model import UNKNOWN, IndexTables
from driftlands.content.prefabs import Catalog, PrefabError, PrefabRegistry
from driftlands.content.problems import KeyPath, Problem, suggestion
from driftlands.tide import check_config

# Where names are used, and the file that defines them. * is each entry; ? is each entry's name.
_REFERENCES = {
    "player.prefab": "prefabs",
    "player.default_frame": "frames",
    "combat.projectile_prefab": "prefabs",
    "gear.tiers.*.hone_cost.?": "items",
    "gear.third_tier.hone_cost.?": "items",
    "recipes.*.output": "items",
    "recipes.*.inputs.?": "items",
    "structures.*.cost.?": "items",
    "lighthouse.lenses.*.cost.?": "items",
    "lighthouse.calls": "enemies",
    "nodes.*.item": "items",
    "enemies.*.prefab": "prefabs",
    "enemies.*.attacks.*.summons": "enemies",
    "lands.*.warden": "enemies",
    "enemies.*.loot.?": "items",
    "enemies.*.cache.?": "items",
    "lands.*.nodes.?": "nodes",
    "lands.*.enemies.?": "enemies",
    "lands.*.roamers.?": "enemies",
    "lands.*.hazards.?": "enemies",
    "sparks.*.prefab": "prefabs",
    "frames.*.sparks.*": "sparks",
    "mutations.*.price.?": "items",
    "mutations.*.leaves.spark": "sparks",
}


def check(decoded: Mapping[str, Any], tree: Mapping[str, Any]) -> Iterator[Problem]:
    """Works on the plain JSON, so that a faulty entry still defines and uses its names."""
    defined = {stem: keys for stem, keys in tree.items() if stem != "prefabs"}
    if "prefabs" in decoded:
        addresses, problems = _load_catalog(decoded["prefabs"])
        yield from problems
        if addresses is not None:
            defined["prefabs"] = addresses
    for pattern, table in _REFERENCES.items():
        if table in defined:
            for path, name in _uses(tree, pattern.split("."), ()):
                if name not in defined[table]:
                    yield Problem(path, _dangling(name, table, defined[table]))
    if "tide" in decoded:
        tide = decoded["tide"]
        for each in check_config(tide, defined.get("lands", tide.pool)):
            yield Problem(("tide", each.key), each.message, each.is_warning)
    yield from _index_sizes(decoded)


def _load_catalog(catalog: Catalog) -> tuple[list[str] | None, list[Problem]]:
    registry = PrefabRegistry()
    try:
        report = registry.load(catalog)
    except PrefabError as error:
        return None, [Problem(("prefabs",), str(error))]
    return [prefab.address for prefab in registry], [
        Problem(("prefabs", "entries", each.address), f"{each.message}; skipped", is_warning=True)
        for each in report
    ]


def _uses(value: Any, steps: list[str], path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if not steps:
        if isinstance(value, str):
            yield path, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if each is not None and steps[0] in ("?", "*", key):
                yield from _uses(key if steps[0] == "?" else each, steps[1:], (*path, key))


def _dangling(name: str, table: str, known: Collection[str]) -> str:
    what = "a spawnable prefab in" if table == "prefabs" else "in"
    return f"{name!r} is not {what} {table}.json{suggestion(name, known)}"


def _index_sizes(decoded: Mapping[str, Any]) -> Iterator[Problem]:
    sizes: dict[KeyPath, int] = {
        (stem,): len(decoded[stem]) for stem in IndexTables.__struct_fields__ if stem in decoded
    }
    if "gear" in decoded:
        sizes["gear", "traits"] = len(decoded["gear"].traits)
    for path, size in sizes.items():
        if size > UNKNOWN:
            yield Problem(path, f"has {size} entries, and the wire can number only {UNKNOWN}")
