"""The shape of lighthouse.json, and what follows from the number of lenses that are set."""

from typing import Annotated

from msgspec import Meta

from driftlands.content.definitions import (
    MAX_LENSES,
    Colour,
    Cost,
    Definition,
    Name,
    Share,
    Title,
    Units,
)

MAX_LENS_MATERIALS = 12

Growth = Annotated[float, Meta(ge=0, le=10)]


class Lens(Definition, frozen=True):
    """Each also takes the shard of a warden that has not yet given one."""

    title: Title
    """The name that players see."""
    colour: Colour
    """The colour of its beam."""
    cost: Annotated[Cost, Meta(max_length=MAX_LENS_MATERIALS)]
    """What it takes, by item. It may be brought a little at a time."""
    mutation_slots: Annotated[int, Meta(ge=0, le=3)] = 0
    """How many more mutations fit in each socket."""


class Scaling(Definition, frozen=True):
    """What each lens adds to the enemies that spawn after it is set."""

    hp: Growth
    """The share added to their health."""
    damage: Growth
    """The share added to their blows."""
    spoils: Growth
    """The share added to their spoils."""
    near: Units
    """Up to this far from the landing, a lens counts for only `near_share`."""
    far: Units
    """From this far, and for a warden, it counts in full."""
    near_share: Share
    """That share."""


class LighthouseRules(Definition, frozen=True):
    """lighthouse.json: the lenses, what they do to enemies, and whom the light calls."""

    scaling: Scaling
    """What each lens adds to enemies."""
    lenses: Annotated[tuple[Lens, ...], Meta(max_length=MAX_LENSES)] = ()
    """In the order in which they are set."""
    calls: Name | None = None
    """The last warden, from enemies.json. Without one, lighting the lighthouse is the victory."""

    def mutation_slots(self, lenses_set: int) -> int:
        """How many mutations fit in each socket."""
        return 1 + sum(lens.mutation_slots for lens in self.lenses[:lenses_set])
