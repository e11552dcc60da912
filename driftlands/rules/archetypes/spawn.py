"""A decoy up to `range` away, that draws enemies within `radius` for `duration_s`."""

from driftlands.rules.archetypes.base import Placed


class Decoy(Placed):
    needs = ("range", "radius", "duration_s", "prefab")
    lures = True
