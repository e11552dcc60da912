"""Carries the caster `range` at `speed`. Motion is the client's, so the host only tells others."""

from driftlands.rules.archetypes.base import Archetype


class Movement(Archetype):
    needs = ("range", "speed")
    mutable = ()
    carries_caster = True
