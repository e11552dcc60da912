"""Who is acting, and the checks that many commands share."""

import math
from typing import NamedTuple, TypeVar

from driftlands.content.model import name_at
from driftlands.rules.geometry import Point
from driftlands.world.entries import DockingKey, Player
from driftlands.world.reasons import Reason, Refused, require
from driftlands.world.view import WorldView

T = TypeVar("T")


class Intent(NamedTuple):
    """Who sent a command, and the tick and docking (None: home) at which the host got it."""

    player: str
    slot: int
    connection: int
    client_seq: int
    tick: int
    docking: DockingKey | None


def found(value: T | None, reason: Reason) -> T:
    if value is None:
        raise Refused(reason)
    return value


def named(names: tuple[str, ...], index: int) -> str:
    return found(name_at(names, index), Reason.Invalid)


def within(world: WorldView, origin: Point, target: Point, reach: float) -> bool:
    """The slack is fixed: a slow link earns no extra reach."""
    return math.dist(origin, target) <= reach + world.content.netcode.range_slack_units


def require_reach(world: WorldView, player: str, target: Point, reach: float) -> None:
    require(within(world, world.places[player].point, target, reach), Reason.OutOfRange)


def require_at_home(world: WorldView, intent: Intent) -> Player:
    require(world.places[intent.player].docking is None, Reason.NotAtHome)
    return world.players[intent.player]


def require_cooled(world: WorldView, ready_tick: int, tick: int) -> None:
    early_ticks = world.ticks(world.content.netcode.cooldown_jitter_s)
    require(tick >= ready_tick - early_ticks, Reason.OnCooldown)


def next_ready(world: WorldView, ready_tick: int, tick: int, cooldown_s: float) -> int:
    """An early use counts from when it was due, so jitter never adds up to a faster rate."""
    return max(ready_tick, tick) + max(1, world.ticks(cooldown_s))
