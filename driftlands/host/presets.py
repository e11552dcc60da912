"""The difficulties, tide paces and gameplay keys that a world may choose, as config."""

import functools
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from driftlands.config_files import SHIPPED_DIR
from driftlands.content.overlays import difference


class Preset(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    description: str
    gameplay: Mapping[str, float] = {}
    overlay: Mapping[str, Any] = {}


class GameplayKey(Struct, frozen=True, forbid_unknown_fields=True):
    """Its value replaces `key` in `file` or, if it `scales`, multiplies each at any depth."""

    title: str
    file: str
    key: str
    min: float
    max: float
    scales: bool = False

    def usual_in(self, tree: Mapping[str, Any]) -> float:
        return 1 if self.scales else tree[self.file][self.key]


class Presets(Struct, frozen=True, forbid_unknown_fields=True):
    difficulties: Mapping[str, Preset]
    paces: Mapping[str, Preset]
    gameplay: Mapping[str, GameplayKey]

    def overlay_for(self, tree: Mapping[str, Any], gameplay: Mapping[str, float]) -> dict[str, Any]:
        """What gives a resolved config these values."""
        changed = dict(tree)
        for name, value in gameplay.items():
            key = self.gameplay[name]
            file = changed[key.file]
            changed[key.file] = (
                _scaled(file, key.key, value) if key.scales else {**file, key.key: value}
            )
        return difference(tree, changed)


@functools.cache
def presets() -> Presets:
    return msgspec.json.decode((SHIPPED_DIR / "worlds/presets.json").read_bytes(), type=Presets)


def _scaled(value: Any, key: str, factor: float) -> Any:
    if isinstance(value, list):
        return [_scaled(each, key, factor) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: each and max(1, round(each * factor))
        if name == key and isinstance(each, int)
        else _scaled(each, key, factor)
        for name, each in value.items()
    }
