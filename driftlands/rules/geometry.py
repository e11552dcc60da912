"""Angles, arcs and rays."""

import math

from driftlands.world.ground import GroundView

Point = tuple[float, float]


def unit(x: float, y: float) -> Point:
    """The direction of (x, y); east, if it has none."""
    length = math.hypot(x, y)
    return (x / length, y / length) if length > 1e-9 else (1.0, 0.0)


def toward(origin: Point, target: Point) -> Point:
    return unit(target[0] - origin[0], target[1] - origin[1])


def along(origin: Point, direction: Point, distance: float) -> Point:
    return origin[0] + direction[0] * distance, origin[1] + direction[1] * distance


def fan(aim: Point, forks: int, spread_deg: float) -> list[Point]:
    """Fork 0 goes along the aim. The rest take turns to its right and left, further out."""
    steps = ((fork + 1) // 2 * (1 if fork % 2 else -1) for fork in range(1, forks))
    turns = (math.atan2(aim[1], aim[0]) + math.radians(step * spread_deg) for step in steps)
    return [aim, *((math.cos(turn), math.sin(turn)) for turn in turns)]


def facing_of(x: float, y: float) -> int:
    return round(math.atan2(y, x) / math.tau * 256) % 256


def degrees_of(facing: int) -> float:
    return facing * 360 / 256


def degrees_between(first: Point, second: Point) -> float:
    """The angle between two directions."""
    cosine = first[0] * second[0] + first[1] * second[1]
    return math.degrees(math.acos(max(-1.0, min(1.0, cosine))))


def in_arc(
    origin: Point, aim: Point, reach: float, arc_deg: float, target: Point, radius: float
) -> bool:
    """Whether any of a circle lies in the arc about the direction `aim`."""
    distance = math.dist(origin, target)
    if distance > reach + radius:
        return False
    if distance <= radius:
        return True
    half_width_deg = math.degrees(math.asin(radius / distance))
    return degrees_between(aim, toward(origin, target)) <= arc_deg / 2 + half_width_deg


def ray_meets_circle(origin: Point, direction: Point, centre: Point, radius: float) -> float:
    """How far a ray goes before it touches a circle; infinity if it never does."""
    dx, dy = centre[0] - origin[0], centre[1] - origin[1]
    if math.hypot(dx, dy) <= radius:
        return 0.0
    ahead = dx * direction[0] + dy * direction[1]
    aside = dx * direction[1] - dy * direction[0]
    if ahead < 0 or abs(aside) > radius:
        return math.inf
    return ahead - math.sqrt(radius * radius - aside * aside)


def clear_distance(ground: GroundView, origin: Point, direction: Point, limit: float) -> float:
    """How far a shot goes, up to `limit`. It visits each cell on its way, so it cannot tunnel."""
    cell = [math.floor(origin[0]), math.floor(origin[1])]
    crossings = [
        (cell[axis] + (direction[axis] > 0) - origin[axis]) / direction[axis]
        if direction[axis]
        else math.inf
        for axis in (0, 1)
    ]
    while (distance := min(crossings)) < limit:
        axis = crossings.index(distance)
        cell[axis] += 1 if direction[axis] > 0 else -1
        if ground.solid((cell[0], cell[1])):
            return distance
        crossings[axis] += abs(1 / direction[axis])
    return limit


def distance_to_edge(origin: Point, direction: Point, half_extent: float) -> float:
    """How far a ray goes before it leaves the square of that half-side about (0, 0)."""
    exits = (
        (math.copysign(half_extent, step) - start) / step
        for start, step in zip(origin, direction, strict=True)
        if step
    )
    return max(0.0, min(exits))


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    direction = toward(start, end)
    ahead = (point[0] - start[0]) * direction[0] + (point[1] - start[1]) * direction[1]
    return math.dist(point, along(start, direction, max(0.0, min(ahead, math.dist(start, end)))))
