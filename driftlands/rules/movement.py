"""Collision: a body is a square of half-side `radius` that slides along unwalkable cells."""

from collections.abc import Callable
from math import ceil, floor, hypot

from driftlands.content.settings import ClientTuning
from driftlands.rules.geometry import Point
from driftlands.world.ground import Cell

Walkable = Callable[[Cell], bool]

_MAX_STEP = 0.5  # under one cell, so that no speed carries a body through a wall
_SKIN = 1e-3  # wider than the wire's f32 rounding, so that a resting body stays clear


def fits(walkable: Walkable, x: float, y: float, radius: float) -> bool:
    """Whether a body narrower than a cell has room here."""
    west, east = floor(x - radius), floor(x + radius)
    north, south = floor(y - radius), floor(y + radius)
    return (
        walkable((west, north))
        and walkable((east, south))
        and walkable((west, south))
        and walkable((east, north))
    )


def slide(walkable: Walkable, x: float, y: float, dx: float, dy: float, radius: float) -> Point:
    """Move by (dx, dy), one axis at a time, stopping against whatever is in the way."""
    swept = radius + hypot(dx, dy) / 2 + _SKIN
    if swept < 0.5 and fits(walkable, x + dx / 2, y + dy / 2, swept):
        return x + dx, y + dy  # in the open, as most steps are
    steps = ceil(max(abs(dx), abs(dy)) / _MAX_STEP)
    for _ in range(steps):
        to_x, to_y = x + dx / steps, y + dy / steps
        if dx:
            x = to_x if fits(walkable, to_x, y, radius) else _against_wall(x, dx / steps, radius)
        if dy:
            y = to_y if fits(walkable, x, to_y, radius) else _against_wall(y, dy / steps, radius)
    return x, y


def round_corner(
    walkable: Walkable, at: Point, step: Point, heading: Point, radius: float, tuning: ClientTuning
) -> Point:
    """The step to take. Someone who walks straight at a gap and clips its corner is turned in."""
    ahead, aside = (0, 1) if abs(heading[0]) > abs(heading[1]) else (1, 0)
    to = [at[0] + step[0], at[1] + step[1]]
    is_straight = abs(heading[aside]) < abs(heading[ahead]) * tuning.slip_slope
    if not is_straight or fits(walkable, to[0], to[1], radius):
        return step
    to[aside] = floor(at[aside]) + 0.5
    offset, reach = to[aside] - at[aside], abs(step[ahead])
    if abs(offset) > tuning.slip_units or not fits(walkable, to[0], to[1], radius):
        return step
    turn = max(-reach, min(reach, offset))
    return (step[0], turn) if aside else (turn, step[1])


def _against_wall(position: float, step: float, radius: float) -> float:
    if step > 0:
        return max(position, floor(position + step + radius) - radius - _SKIN)
    return min(position, floor(position + step - radius) + 1 + radius + _SKIN)


def overlaps(x: float, y: float, radius: float, cell: Cell) -> bool:
    return abs(x - cell[0] - 0.5) < radius + 0.5 and abs(y - cell[1] - 0.5) < radius + 0.5
