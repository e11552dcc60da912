"""The snapshot document, as the wire has it. It may gain keys, and keeps those that it has."""

from typing import Annotated, dataclass_transform

import msgspec

from driftlands.tide import TideState


@dataclass_transform(frozen_default=True)
class _Part(msgspec.Struct, frozen=True, gc=False):
    pass


class SentPoolStart(_Part):
    docking: int
    round: int
    recent: tuple[str, ...]


class SentEra(_Part):
    pool: tuple[str, ...]
    start: SentPoolStart


class SentTide(_Part):
    last_good_t: int
    epoch: int
    activation_t: int
    window_s: int
    gap_s: int
    sockets: int
    pool: tuple[str, ...]
    pool_start: SentPoolStart
    pending: tuple[SentEra, ...]

    def __post_init__(self) -> None:
        self.state()  # so that a schedule which cannot be followed fails as it is read

    def state(self) -> TideState:
        return msgspec.convert(self, TideState, from_attributes=True)


class SentGear(_Part):
    gear: int
    recipe: str
    crafter: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    land: str | None
    traits: tuple[str, ...]


class SentSocket(_Part):
    spark: str | None
    fire_count: int
    cooldown_s: float


class SentStack(_Part, omit_defaults=True):
    item: str
    count: int
    gear: int = 0
    uses: int = 0


class CombatRow(_Part):
    """A player as everyone sees them: with no bag."""

    id: str
    name: str
    connected: bool
    hp: int
    life: str
    bleed_out_s: float
    frame: str
    sockets: tuple[SentSocket, ...]
    equipment: tuple[SentStack | None, ...]


class Snapshot(_Part):
    """Spawns and rows for the same `tick` follow it."""

    seed: str
    config_version: int
    tick: int
    t: int
    tide: SentTide
    known_templates: tuple[str, ...]
    known_recipes: tuple[str, ...]
    gear: tuple[SentGear, ...]
    players: tuple[CombatRow, ...]
    profile: str | None = None
    sandbox: bool = False
