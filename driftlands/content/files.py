"""The files of a config, each decoded as far as it can be."""

from collections.abc import Mapping
from typing import Annotated, Any, get_origin

import msgspec
from msgspec import Meta, Struct

from driftlands.content import definitions as d
from driftlands.content.decoding import faults, frozen
from driftlands.content.prefabs import Catalog
from driftlands.content.problems import Problem
from driftlands.tide import TideConfig


class Manifest(d.Definition, frozen=True):
    """manifest.json: a host refuses a world that was saved under a later `config_version`."""

    config_version: Annotated[int, Meta(ge=1, le=65535)]


class Files(Struct, frozen=True):
    """One field for each file, named after it."""

    manifest: Manifest
    netcode: d.Netcode
    tide: TideConfig
    save: d.Saving
    client: d.ClientTuning
    playtest: d.PlaytestThresholds
    player: d.PlayerRules
    combat: d.CombatRules
    home: d.Home
    gear: d.GearRules
    items: Mapping[d.Name, d.Item]
    recipes: Mapping[d.Name, d.Recipe]
    structures: Mapping[d.Name, d.Structure]
    nodes: Mapping[d.Name, d.Node]
    enemies: Mapping[d.Name, d.Enemy]
    lands: Mapping[d.Name, d.Land]
    sparks: Mapping[d.Name, d.Spark]
    frames: Mapping[d.Name, d.Frame]
    prefabs: Catalog


FILE_SHAPES: Mapping[str, Any] = {each.name: each.type for each in msgspec.structs.fields(Files)}


def decode_files(tree: Mapping[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """Each file that decodes, by stem. A table of entries decodes without its faulty ones."""
    decoded, problems = {}, []
    for stem, shape in FILE_SHAPES.items():
        if stem not in tree:
            continue
        value = tree[stem]
        found = faults(value, shape, (stem,))
        problems += found
        if get_origin(shape) is Mapping:
            faulty = {problem.path[1] for problem in found}
            value = {name: entry for name, entry in value.items() if name not in faulty}
        elif found:
            continue
        decoded[stem] = frozen(msgspec.convert(value, shape))
    return decoded, problems
