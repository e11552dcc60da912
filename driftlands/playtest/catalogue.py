"""What a run's config says there is to find and make. It reads any version's, as far as it can."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from driftlands.world.journal import Economy


class _Gear(Struct):
    slot: str
    tier: int = 1


class _Item(Struct):
    gear: _Gear | None = None


class _Structure(Struct):
    kind: str = ""
    tier: int = 0


class _Lighthouse(Struct, frozen=True):
    lenses: tuple[Any, ...] = ()


class Catalogue(Struct):
    items: dict[str, _Item] = {}
    structures: dict[str, _Structure] = {}
    recipes: dict[str, Any] = {}
    nodes: dict[str, Any] = {}
    sparks: dict[str, Any] = {}
    enemies: dict[str, Any] = {}
    lighthouse: _Lighthouse = _Lighthouse()

    @classmethod
    def of(cls, config: Mapping[str, Any] | None) -> "Catalogue":
        try:
            return msgspec.convert(config, cls, strict=False)
        except msgspec.ValidationError:
            return cls()

    def milestones(self, event: Economy) -> Iterator[str]:
        """Those that this deed reaches, if nothing has before."""
        if event.kind == "craft" and (gear := self.items.get(event.item, _Item()).gear):
            yield f"first_{gear.slot}"
            if gear.tier > 1:
                yield f"tier_{gear.tier}_gear"
        elif event.kind == "build" and (structure := self.structures.get(event.item)):
            if structure.kind in ("chest", "station"):
                yield f"first_{structure.kind}"
            elif structure.kind == "lighthouse":
                yield "lighthouse"
            if structure.tier > 1:
                yield f"tier_{structure.tier}_{structure.kind}"
        elif event.kind == "mutation":
            yield "first_mutation"
        elif event.kind == "lens":
            yield f"lens_{event.count}"
        elif event.kind in ("light", "victory"):
            yield event.kind

    def all_milestones(self) -> set[str]:
        lenses = range(1, len(self.lighthouse.lenses) + 1)
        deeds = [
            *(Economy("craft", "", name, 1) for name in self.items),
            *(Economy("build", "", name, 1) for name in self.structures),
            *(Economy("lens", "", "", number) for number in lenses),
        ]
        return {"first_mutation", "light", "victory"}.union(*map(self.milestones, deeds))

    def unused(self, used: set[tuple[str, str]]) -> dict[str, list[str]]:
        """By config file. `used` holds pairs of a file and a name in it.

        An earlier version's log gives no name for a node, so it cannot say which were unused.
        """
        files = ("sparks", "recipes", "structures", "nodes", "enemies")
        return {
            file: [name for name in getattr(self, file) if (file, name) not in used]
            for file in files
            if (file, "") not in used
        }
