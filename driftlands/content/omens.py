"""omens.json, and which omen a docking has."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from driftlands.content import definitions as d
from driftlands.content import vocabulary
from driftlands.tide import Docking, Tide, hash64

_OMEN_SALT = 52


class Omen(d.Definition, frozen=True):
    """An entry of omens.json: what is different about one docking of a land."""

    title: d.Title
    """The name that players see."""
    description: str
    """One line that players see."""
    weather: vocabulary.Weather
    """What is drawn over the land."""
    colour: d.Colour
    """Its main colour."""
    weight: Annotated[int, Meta(ge=0, le=1000)] = 1
    """How often it comes, beside the others."""
    first: bool = False
    """A new world's first lands have it."""
    harvest: d.Factor = 1.0
    """Multiplies the yield of a swing."""
    regrowth: d.Factor = 1.0
    """Multiplies the time that a node takes to regrow."""
    spoils: d.Factor = 1.0
    """Multiplies what enemies leave."""
    sight: d.Factor = 1.0
    """Multiplies how far away enemies notice a player."""
    roamers: Annotated[int, Meta(ge=0, le=5)] = 1
    """Multiplies the land's `roamers`."""
    hazards: Annotated[int, Meta(ge=0, le=5)] = 1
    """Multiplies the land's `hazards`."""
    fog_radius: d.Units = 0.0
    """Fog closes in to this distance from each player. Sparks that linger light it."""
    fog_per_lamp: d.Units = 0.0
    """Each light that is built at home pushes the fog back by this, to at most twice as far."""


NO_OMEN = Omen("None", "", "clear", "#ffffff")
"""For a config that has none."""


def omen_of(
    omens: Mapping[str, Omen], docking: Docking, first_docking: tuple[int, int] | None
) -> str | None:
    """`first_docking` is the cycle and socket of the land that the world began with."""
    if first_docking and not docking.epoch and (docking.cycle, docking.socket) <= first_docking:
        return next((name for name, omen in omens.items() if omen.first), None)
    lots = [name for name, omen in omens.items() for _ in range(omen.weight)]
    # The variation seed is a hash of the world's seed, the epoch, the socket and the cycle.
    return lots[hash64(docking.variation_seed, _OMEN_SALT) % len(lots)] if lots else None


def first_docking_of(tide: Tide, t: int) -> tuple[int, int]:
    """For a world that begins at `t`: the newest land that is docked then, or else the next."""
    number = tide.latest_number(t)
    newest = tide.docking(number)
    if not tide.is_docking_live(newest.epoch, newest.socket, newest.cycle, t):
        newest = tide.docking(number + 1)
    return newest.cycle, newest.socket
