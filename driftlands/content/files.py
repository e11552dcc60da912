"""The files of a config, each decoded as far as it can be."""

from collections.abc import Mapping
from typing import Annotated, Any, get_origin

import msgspec
from msgspec import Meta, Struct

from driftlands.content import definitions as d
from driftlands.content import settings
from driftlands.content.decoding import declared, faults, frozen
from driftlands.content.lighthouse import LighthouseRules
from driftlands.content.mutations import Mutation
from driftlands.content.omens import Omen
from driftlands.content.prefabs import Catalog
from driftlands.content.problems import Problem
from driftlands.tide import TideConfig


class Manifest(d.Definition, frozen=True):
    """manifest.json: a host refuses a world that was saved under a later `config_version`."""

    config_version: Annotated[int, Meta(ge=1, le=65535)]
    """Raise it when content changes. An older host then refuses the save."""


class Files(Struct, frozen=True):
    """One field for each file, named after it."""

    manifest: Manifest
    netcode: settings.Netcode
    tide: TideConfig
    save: settings.Saving
    fleet: settings.FleetLimits
    console: settings.ConsoleLimits
    client: settings.ClientTuning
    playtest: settings.PlaytestThresholds
    player: d.PlayerRules
    combat: d.CombatRules
    home: d.Home
    gear: d.GearRules
    lighthouse: LighthouseRules
    items: Mapping[d.Name, d.Item]
    recipes: Mapping[d.Name, d.Recipe]
    structures: Mapping[d.Name, d.Structure]
    nodes: Mapping[d.Name, d.Node]
    enemies: Mapping[d.Name, d.Enemy]
    lands: Mapping[d.Name, d.Land]
    omens: Mapping[d.Name, Omen]
    sparks: Mapping[d.Name, d.Spark]
    frames: Mapping[d.Name, d.PlayerFrame]
    mutations: Mapping[d.Name, Mutation]
    prefabs: Catalog


FILE_SHAPES: Mapping[str, Any] = {each.name: each.type for each in msgspec.structs.fields(Files)}
WITHOUT_LATER_FILES: dict[str, Any] = {"omens": {}, "lighthouse": {}, "mutations": {}}
"""An earlier version had none of what these files hold, and must not be given ours."""


def decode_files(tree: Mapping[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """Each file by stem, as far as it makes sense, so that the checks can find more."""
    decoded, problems = {}, []
    for stem, shape in FILE_SHAPES.items():
        if stem not in tree:
            continue
        value = tree[stem]
        if found := faults(value, shape, (stem,)):
            problems += found
            value = _salvaged(value, shape)
        if value is not None:
            decoded[stem] = frozen(msgspec.convert(value, shape))
    return decoded, problems


def _salvaged(value: dict[str, Any], shape: Any) -> dict[str, Any] | None:
    """A file without its unknown keys and, if it is a table, without its faulty entries."""
    known: dict[str, Any] = declared(value, msgspec.inspect.type_info(shape))
    remaining = faults(known, shape, ())
    if get_origin(shape) is not Mapping:
        return None if remaining else known
    faulty = {problem.path[0] for problem in remaining}
    return {name: entry for name, entry in known.items() if name not in faulty}
