"""The world by name, as `Mirror`'s accessors return it. Each is a picture of one moment.

A name is None where the world holds something that today's content lacks.
"""

from collections import Counter

from msgspec import Struct

from driftlands.content.definitions import Attack
from driftlands.rules.geometry import Point
from driftlands.world.outcomes import Outcome
from driftlands.world.rows import Life, Phase
from transport.records import Announcement, Said


class Stack(Struct, frozen=True):
    """`gear` is a piece's id, or 0 for materials. `wear` runs from 0 (keen) to 100 (dull)."""

    item: str | None
    count: int
    gear: int
    wear: int


class Player(Struct, frozen=True):
    """`position` is the host's view, and None without a body. `worn` is by gear slot."""

    id: bytes
    name: str
    connected: bool
    frame: str
    hp: int
    life: Life
    being_revived: bool
    position: Point | None
    worn: dict[str, Stack]


class Enemy(Struct, frozen=True):
    """In a telegraph or an attack, `attack` is about to land at `mark`.

    `facing` is in 256ths of a turn. `form` is a warden's place among its `forms`.
    """

    id: int
    kind: str
    position: Point
    phase: Phase
    attack: Attack | None
    mark: Point
    facing: int = 0
    form: int = 0
    exposed: bool = False
    """Its attack hit nobody, so it takes extra damage until it has recovered."""


class Node(Struct, frozen=True):
    """Something to harvest for `item`, on the land at `socket`."""

    id: int
    kind: str
    item: str
    socket: int
    position: Point
    swings: int


class Pickup(Struct, frozen=True):
    """Spoils on the ground, taken by walking near. They are gone at tide time `fades_t`."""

    id: int
    item: str
    count: int
    position: Point
    fades_t: int


class Structure(Struct, frozen=True):
    """`position` is its middle, and `corner` its north-west cell. Only a chest has contents."""

    id: int
    kind: str | None
    position: Point
    corner: tuple[int, int]
    open: bool
    contents: tuple[Stack, ...]


class Lighthouse(Struct, frozen=True):
    """`lenses` has the warden whose shard is in each, and `owed` what the next one still takes.

    `called` is the socket that the last warden was called to, where it may have been `beaten`.
    """

    lenses: tuple[str | None, ...]
    owed: Counter[str]
    spare_shards: int
    called: int | None
    beaten: bool
    victories: int


class LogEntry(Struct, frozen=True):
    """A line of the logbook, as a LogRow with its `happening` in lower case and its names."""

    t: int
    happening: str
    subject: str | None
    count: int
    names: tuple[str, ...]


class Event(Struct, frozen=True):
    """An outcome, chat or an announcement. `owner` is the slot that it is about, or 0xFFFF."""

    what: Outcome | Said | Announcement
    owner: int
    tick: int


class Cache(Struct, frozen=True):
    """What the fallen warden of the land at `socket` left. Walk to `position` to take it."""

    socket: int
    warden: str | None
    position: Point
    contents: tuple[Stack, ...]
