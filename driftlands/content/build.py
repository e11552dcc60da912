"""From one merged tree of JSON values to `Content`."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect, structs

from driftlands.content.checks import limits, run_checks
from driftlands.content.decoding import completed, frozen
from driftlands.content.document import write_document
from driftlands.content.features import Feature
from driftlands.content.files import FILE_SHAPES, WITHOUT_LATER_FILES, Files, decode_files
from driftlands.content.kinds import Kinds
from driftlands.content.model import Content, IndexTables, SharedContent
from driftlands.content.prefabs import PrefabRegistry
from driftlands.content.problems import ConfigError, Problem
from driftlands.content.suiting import suited_sparks
from driftlands.content.undercut import Overlays, drop_undercut


def build_content(
    tree: Mapping[str, Any], kinds: Kinds, overlays: Overlays, seeds: int = 1
) -> tuple[Content | None, list[Problem]]:
    """The content, unless it has an error, and every problem. Each land is tried `seeds` times.

    `tree` maps a file's stem to its value. A file that could not be read is left out by the
    caller, who reports it; the others are still checked.
    """
    dropped: list[Problem] = []
    while True:  # each round drops something, or is the last
        decoded, problems = decode_files(tree)
        faulty = {problem.path[0] for problem in problems}
        problems += run_checks(decoded, tree, faulty, kinds, seeds)
        tree, warnings = drop_undercut(tree, problems, overlays)
        if not warnings:
            break
        dropped += warnings
    problems += dropped
    if len(decoded) < len(FILE_SHAPES) or not all(problem.is_warning for problem in problems):
        return None, problems
    content = _assemble(Files(**decoded), msgspec.json.encode(tree, order="sorted"), kinds)
    oversize = list(limits.document(content.netcode, len(content.document)))
    return None if oversize else content, problems + oversize


def content_from_resolved(resolved: bytes, kinds: Kinds, shipped: Mapping[str, Any]) -> Content:
    """Build again what `Content.resolved` was taken from. Keys added since come from `shipped`."""
    try:
        tree = msgspec.json.decode(resolved, type=dict[str, dict[str, Any]])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ConfigError([Problem((), str(error), file="the resolved config")]) from None
    recorded = list(tree.items())
    tree = completed(WITHOUT_LATER_FILES | tree, inspect.type_info(Files), shipped)
    content, problems = build_content(tree, kinds, recorded)
    if content is None:
        missing = [Problem((stem,), "is missing") for stem in FILE_SHAPES if stem not in tree]
        raise ConfigError(missing + problems)
    return content


def _assemble(files: Files, resolved: bytes, kinds: Kinds) -> Content:
    prefabs = PrefabRegistry()
    prefabs.load(files.prefabs)
    # From here on, and for clients of any version, `tiers` has them all.
    gear = structs.replace(files.gear, tiers=files.gear.all_tiers, third_tier=None)
    by_stem = structs.asdict(structs.replace(files, gear=gear))
    tables = {**by_stem, "traits": files.gear.traits}
    shared = SharedContent(
        config_version=files.manifest.config_version,
        features=tuple(each.value for each in Feature),
        index=IndexTables(*(tuple(tables[name]) for name in IndexTables.__struct_fields__)),
        mutation_suits=frozen(dict(suited_sparks(files, kinds))),
        prefab_nodes=frozen({prefab.address: prefab.network_nodes for prefab in prefabs}),
        **{stem: by_stem[stem] for stem in SharedContent.__struct_fields__ if stem in by_stem},
    )
    document, data_hash = write_document(shared, kinds)
    return Content(
        **structs.asdict(shared),
        saving=files.save,
        fleet=files.fleet,
        console=files.console,
        playtest=files.playtest,
        prefabs=prefabs,
        document=document,
        data_hash=data_hash,
        resolved=resolved,
    )
