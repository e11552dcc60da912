"""All content together: the part that clients get, and the host's whole."""

from collections.abc import Mapping

from msgspec import Struct

from driftlands.content import definitions as d
from driftlands.content import settings
from driftlands.content.lighthouse import LighthouseRules
from driftlands.content.mutations import Mutation
from driftlands.content.omens import Omen
from driftlands.content.prefabs import PrefabRegistry
from driftlands.tide import TideConfig

UNKNOWN = 0xFFFF
"""The index of nothing, and of a saved name that today's content lacks."""


class IndexTables(Struct, frozen=True):
    """Sorted names. The wire refers to content by position here; saves never do."""

    items: tuple[str, ...]
    structures: tuple[str, ...]
    enemies: tuple[str, ...]
    recipes: tuple[str, ...]
    nodes: tuple[str, ...]
    lands: tuple[str, ...]
    traits: tuple[str, ...]
    sparks: tuple[str, ...]
    frames: tuple[str, ...]
    mutations: tuple[str, ...] = ()


def index_of(names: tuple[str, ...], name: str | None) -> int:
    return names.index(name) if name in names else UNKNOWN


def name_at(names: tuple[str, ...], index: int) -> str | None:
    return names[index] if index < len(names) else None


class SharedContent(Struct, frozen=True):
    """The content document: every name and number that a client uses."""

    config_version: int
    features: tuple[str, ...]
    index: IndexTables
    netcode: settings.Netcode
    client: settings.ClientTuning
    tide: TideConfig
    player: d.PlayerRules
    combat: d.CombatRules
    home: d.Home
    gear: d.GearRules
    lighthouse: LighthouseRules
    items: Mapping[str, d.Item]
    recipes: Mapping[str, d.Recipe]
    structures: Mapping[str, d.Structure]
    nodes: Mapping[str, d.Node]
    sparks: Mapping[str, d.Spark]
    frames: Mapping[str, d.PlayerFrame]
    mutations: Mapping[str, Mutation]
    mutation_suits: Mapping[str, tuple[str, ...]]
    """The Sparks that each mutation can be fitted to."""
    enemies: Mapping[str, d.EnemyLook]
    lands: Mapping[str, d.LandLook]
    omens: Mapping[str, Omen]
    prefab_nodes: Mapping[str, int]
    """Each spawnable prefab's address, and how many network ids one spawn of it takes."""


class Content(SharedContent, frozen=True):
    """Checked, read-only content, with what only the host knows."""

    enemies: Mapping[str, d.Enemy]
    lands: Mapping[str, d.Land]
    saving: settings.Saving
    fleet: settings.FleetLimits
    console: settings.ConsoleLimits
    playtest: settings.PlaytestThresholds
    prefabs: PrefabRegistry
    document: bytes
    """`SharedContent` as UTF-8 JSON."""
    data_hash: int
    resolved: bytes
    """Every config file after overlays, as one JSON object: enough to build this again."""
