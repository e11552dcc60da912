"""The shape of mutations.json. `rules.folding` folds these into the Sparks that they are on."""

from typing import Annotated, Literal

from msgspec import Meta

from driftlands.content.definitions import (
    Colour,
    Cost,
    Definition,
    Degrees,
    Name,
    Period,
    Points,
    Seconds,
    Share,
    Title,
    Units,
)

MAX_MUTATIONS = 128
MAX_FITTED = 8
MAX_FORKS = 8
"""Half of a spawn id's sixteen forks. The other half are their echoes."""

Scale = Annotated[float, Meta(ge=0.1, le=4)]
Emblem = Literal[
    "fork", "scatter", "pierce", "chain", "echo", "pool", "whirl", "mirage", "burst", "heart",
    "fangs", "inward", "halo", "shield", "swell", "haste",
]  # fmt: skip


class Chain(Definition, frozen=True):
    """A hit leaps on to the nearest enemy in sight that it has not touched."""

    leaps: Annotated[int, Meta(ge=1, le=8)]
    """How many times."""
    reach: Units
    """How far each leap can be."""
    damage: Share
    """The share of the hit that each leap deals."""


class Echo(Definition, frozen=True):
    """The Spark fires again by itself, from where its caster then stands and aims."""

    delay_s: Period
    """Time from the first firing."""
    damage: Share
    """The share of the first firing's damage."""


class Remnant(Definition, frozen=True):
    """Another Spark's zone or decoy, left behind."""

    spark: Name
    """The Spark whose zone or decoy it is."""
    at: Literal["end", "caster"] = "end"
    """Where the mutated Spark ends, or where it was fired from."""
    damage: Scale = 1.0
    """Multiplies that Spark's damage."""
    size: Scale = 1.0
    """Multiplies its radius."""
    duration: Scale = 1.0
    """Multiplies how long it lasts."""


class Burst(Definition, frozen=True):
    """What the Spark kills explodes, and so does what that kills."""

    radius: Units
    """How far the explosion reaches."""
    damage: Points
    """Its damage with no weapon."""
    knockback: Units = 0.0
    """How far it pushes."""


class Frenzy(Definition, frozen=True):
    """Each kill adds a stack, which shortens all of the caster's cooldowns."""

    cooldown: Annotated[float, Meta(ge=0.5, le=1)]
    """Each stack multiplies cooldowns by this."""
    stacks: Annotated[int, Meta(ge=1, le=10)]
    """The most stacks."""
    duration_s: Period
    """They all end this long after the last kill."""


class Mutation(Definition, frozen=True):
    """An entry of mutations.json. It suits each Spark that can use every key that it sets."""

    title: Title
    """The name that players see."""
    description: str
    """One line that players see."""
    colour: Colour
    """Its main colour."""
    emblem: Emblem
    """Its picture."""
    price: Cost
    """What it costs at the lighthouse, by item, once anyone has found it."""
    damage: Scale = 1.0
    """Multiplies the Spark's damage."""
    stagger: Scale = 1.0
    """Multiplies its stagger."""
    range: Scale = 1.0
    """Multiplies its range."""
    cooldown: Scale = 1.0
    """Multiplies its cooldown."""
    size: Scale = 1.0
    """Multiplies its radius or arc."""
    forks: Annotated[int, Meta(ge=1, le=MAX_FORKS)] = 1
    """Multiplies the shots of a projectile or beam, up to 8."""
    spread_deg: Degrees = 0.0
    """The angle between one fork and the next."""
    pierce: Annotated[int, Meta(ge=0, le=16)] = 0
    """How many enemies a projectile passes through."""
    draws: Units = 0.0
    """A beam or cone pulls its victims this far, instead of pushing them."""
    follows: bool = False
    """A zone stays round its caster."""
    ward_s: Seconds = 0.0
    """How long firing protects the caster."""
    heal: Points = 0
    """Health that each kill gives the caster."""
    chain: Chain | None = None
    """Its hits leap to other enemies."""
    echo: Echo | None = None
    """It fires again."""
    leaves: Remnant | None = None
    """It leaves a zone or decoy."""
    burst: Burst | None = None
    """Its kills explode."""
    frenzy: Frenzy | None = None
    """Its kills shorten cooldowns."""
