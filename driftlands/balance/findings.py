"""What the seeds say, taken together."""

from collections.abc import Sequence

from msgspec import Struct

from driftlands.balance.batch import Played, Side
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.inference import Change, Estimate, changes, estimates, measures_in


class Findings(Struct, omit_defaults=True):
    """The last two are there if a second config was played."""

    measures: dict[str, Estimate]
    never_used: dict[str, list[str]]
    against: "Findings | None" = None
    changes: list[Change] | None = None

    @property
    def names(self) -> list[str]:
        """Of the measures that either config has."""
        return list(self.measures | (self.against.measures if self.against else {}))


def findings(sides: Sequence[Side], played: Sequence[list[Played]]) -> Findings:
    figures = [[seed.figures for seed in seeds] for seeds in played]
    names = measures_in(*figures)
    first, *others = (
        Findings(
            estimates(worlds, names),
            Catalogue.of(side.config).unused(set().union(*(seed.used for seed in seeds))),
        )
        for side, worlds, seeds in zip(sides, figures, played, strict=True)
    )
    if others:
        first.against, first.changes = others[0], changes(*figures)
    return first
