"""The player's own body, which the client moves and the host only hears about."""

import math
from dataclasses import dataclass

from driftlands.client.mirror import Mirror
from driftlands.content.definitions import PlayerFrame
from driftlands.rules.geometry import Point, along, toward, unit
from driftlands.rules.movement import fits, round_corner, slide
from driftlands.world.ground import cell_at, footprint, middle
from driftlands.world.rows import Life, PlayerRow, VitalsRow

_STILL = (0.0, 0.0)


@dataclass
class Burst:
    """A dash, blink or push: the same step on each of `ticks`. `moved` is what came of it."""

    step: Point = _STILL
    ticks: int = 0
    moved: Point = _STILL


class Body:
    """Steer it with `walk` and `aim_at`. It moves by one tick in each `step`."""

    def __init__(self, mirror: Mirror) -> None:
        self.player_id = b""
        self.x = self.y = 0.0
        self.aim: Point = (1.0, 0.0)
        """From the body to the reticle."""
        self.heading: Point = _STILL
        self.velocity: Point = _STILL
        self.snaps = 0
        """How often the host has moved it on this connection."""
        self._mirror = mirror
        self._dash, self._blink, self._push = Burst(), Burst(), Burst()
        self._clear_at_version = -1

    @property
    def position(self) -> Point:
        return self.x, self.y

    @property
    def alive(self) -> bool:
        vitals = self._mirror.rows[VitalsRow].get(self.player_id)
        return vitals is not None and vitals.life == Life.ALIVE

    @property
    def frame(self) -> PlayerFrame:
        content = self._mirror.content
        row = self._mirror.rows[PlayerRow][self.player_id]
        return content.frames[content.index.frames[row.frame]]

    @property
    def dashing(self) -> bool:
        return self._dash.ticks > 0

    @property
    def blinking(self) -> bool:
        return self._blink.ticks > 0

    def walk(self, dx: float, dy: float) -> None:
        """Keep walking this way: at full speed if the vector is 1 or longer. (0, 0) stops."""
        length = _finite(math.hypot(dx, dy))
        self.heading = (dx / length, dy / length) if length > 1 else (dx, dy)

    def aim_at(self, x: float, y: float) -> None:
        """Put the reticle here. It keeps that offset as the body moves."""
        if _finite(math.hypot(x - self.x, y - self.y)) > 1e-3:
            self.aim = (x - self.x, y - self.y)

    def place(self, x: float, y: float) -> None:
        """Be here at once, at rest, whatever is in the way."""
        self.x, self.y = x, y
        self._clear_at_version = -1
        self._halt()

    def snap(self, x: float, y: float) -> None:
        self.place(x, y)
        self.snaps += 1

    def start_dash(self) -> None:
        """Along the heading or, from a standstill, the aim."""
        frame = self.frame
        direction = unit(*(self.aim if self.heading == _STILL else self.heading))
        self._dash = self._burst(direction, frame.dash_speed * frame.dash_s, frame.dash_s)

    def start_blink(self, distance: float, speed: float) -> Burst:
        self._blink = self._burst(unit(*self.aim), distance, distance / speed if speed else 0)
        return self._blink

    def undo_blink(self, blink: Burst) -> None:
        """Go back by as much as it moved, unless the body has been put elsewhere since."""
        if blink is self._blink:
            self._blink = self._burst(blink.moved, -1, self._mirror.content.client.blink_return_s)

    def push(self, dx: float, dy: float) -> None:
        (step_x, step_y), ticks = self._push.step, self._push.ticks
        dx, dy = dx + step_x * ticks, dy + step_y * ticks
        push_s = self._mirror.content.client.push_s
        self._push = self._burst(unit(dx, dy), math.hypot(dx, dy), push_s)

    def step(self) -> None:
        mirror = self._mirror
        if not self.alive:
            self._halt()
        elif mirror.awaits_layout:
            return
        elif self._clear_at_version != mirror.ground_version and self._must_ease_out():
            self._ease_out()
        else:
            self._clear_at_version = mirror.ground_version
            self._move()

    def _move(self) -> None:
        dash, blink, push = self._dash, self._blink, self._push
        walking = self.heading != _STILL or self.velocity != _STILL
        if not (walking or dash.ticks or blink.ticks or push.ticks):
            return
        stride, (x, y) = self._stride(), self.position
        step = dash.step if dash.ticks else blink.step if blink.ticks else stride
        dx, dy = along(step, push.step, bool(push.ticks))
        walkable, radius = self._mirror.ground.walkable, self._mirror.content.player.radius
        self.x, self.y = slide(walkable, x, y, dx, dy, radius)
        if blink.ticks and not dash.ticks:
            blink.moved = (blink.moved[0] + self.x - x, blink.moved[1] + self.y - y)
        for burst in (dash, blink, push):
            burst.ticks = max(0, burst.ticks - 1)

    def _stride(self) -> Point:
        """Steers the velocity, which goes on under a dash, and gives the step of a walk."""
        content, frame = self._mirror.content, self.frame
        tick_s = 1 / content.netcode.tick_rate
        wanted, gain = along(_STILL, self.heading, frame.speed), frame.acceleration * tick_s
        if math.dist(self.velocity, wanted) > gain:
            wanted = along(self.velocity, toward(self.velocity, wanted), gain)
        self.velocity = wanted
        walkable, step = self._mirror.ground.walkable, along(_STILL, wanted, tick_s)
        radius = content.player.radius
        return round_corner(walkable, self.position, step, self.heading, radius, content.client)

    def _burst(self, direction: Point, distance: float, seconds: float) -> Burst:
        ticks = max(1, self._mirror.content.netcode.ticks(seconds))
        return Burst(along(_STILL, direction, distance / ticks), ticks)

    def _halt(self) -> None:
        self.velocity = _STILL
        self._dash, self._blink, self._push = Burst(), Burst(), Burst()

    def _must_ease_out(self) -> bool:
        """Whether it is under a new structure, or overhangs a causeway that has left."""
        mirror = self._mirror
        return not fits(mirror.ground.walkable, self.x, self.y, mirror.content.player.radius)

    def _ease_out(self) -> None:
        content, here = self._mirror.content, self.position
        self._halt()
        (x, y), reach = cell_at(*here), content.client.free_cell_search
        around = footprint(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
        free = [middle(*cell) for cell in filter(self._mirror.ground.walkable, around)]
        goal = min(free, key=lambda spot: math.dist(here, spot), default=content.home.respawn)
        stride = content.client.ease_out_speed / content.netcode.tick_rate
        self.x, self.y = along(here, toward(here, goal), min(stride, math.dist(here, goal)))


def _finite(length: float) -> float:
    if not math.isfinite(length):
        raise ValueError("a direction or aim must be finite")
    return length
