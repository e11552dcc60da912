"""Prediction of the player's own Sparks: cooldowns, windups, projectiles and blink.

A press is remembered until the host answers it. After that the host's rows are the only truth, so
a rejection is undone by forgetting the press. Decoys, zones and beams are never predicted.
"""

import math
from dataclasses import dataclass

from driftlands.client.body import Body, Burst
from driftlands.client.mirror import Mirror
from driftlands.client.outbox import Outbox, Ticket
from driftlands.client.timing import Timing
from driftlands.content.definitions import SPARK_SOCKETS
from driftlands.content.model import name_at
from driftlands.rules.archetypes import archetype_of
from driftlands.rules.firing import FIRE_COUNTS, FORK_BITS, spawn_id
from driftlands.rules.geometry import (
    Point,
    along,
    clear_distance,
    degrees_between,
    fan,
    in_arc,
    toward,
    unit,
)
from driftlands.world.commands import FireSpark
from driftlands.world.outcomes import SparkFired
from driftlands.world.reasons import Reason
from driftlands.world.rows import CooldownRow, LoadoutRow, SparkShape, SparkShapeRow, SparkStats


@dataclass(eq=False)
class Projectile:
    """One of the player's own shots. `entity` is 0 until the host's projectile is adopted."""

    spawn_id: int
    spark: str
    position: Point
    direction: Point
    speed: float
    end: Point
    entity: int = 0
    gap: Point = (0.0, 0.0)
    """How far it was from the host's when adopted; `gap_share` of that is still shown."""
    gap_share: float = 1.0


@dataclass(eq=False)
class _Press:
    socket: int
    spawn_id: int
    spark: str
    stats: SparkStats
    shape: SparkShape | None
    resolves_s: float
    ready_s: float
    resolved: bool = False
    blink: Burst | None = None


class Sparks:
    """The four sockets, numbered from 0. `projectiles` holds the shots in flight, by SpawnId."""

    def __init__(self, mirror: Mirror, body: Body, outbox: Outbox, timing: Timing) -> None:
        self.projectiles: dict[int, Projectile] = {}
        self.fire_counts = [0] * SPARK_SOCKETS
        """The count that each socket's last press carried."""
        self._mirror, self._body, self._outbox, self._timing = mirror, body, outbox, timing
        self._presses: dict[int, _Press] = {}
        self._slot = 0

    def stats(self, socket: int) -> SparkStats:
        """With mutations, frame and gear folded in."""
        loadout: LoadoutRow = self._mirror.rows[LoadoutRow][self._body.player_id]
        return loadout.sockets[socket]

    def shape(self, socket: int) -> SparkShape | None:
        """Its forks and the like. None until the player has a mutation."""
        shapes: SparkShapeRow | None = self._mirror.rows[SparkShapeRow].get(self._body.player_id)
        return shapes.sockets[socket] if shapes else None

    def name(self, socket: int) -> str | None:
        return name_at(self._mirror.content.index.sparks, self.stats(socket).spark)

    def cooldown_s(self, socket: int) -> float:
        """How long until it can be pressed again."""
        timer = self._mirror.rows[CooldownRow][self._body.player_id].sockets[socket]
        ready_s = self._timing.send_time_s(timer.ready_tick)
        for press in self._presses.values():
            if press.socket == socket:
                ready_s = max(ready_s, press.ready_s, press.resolves_s)
        return self._timing.left_s(ready_s)

    def winding_up(self, socket: int) -> bool:
        return any(p.socket == socket and not p.resolved for p in self._presses.values())

    def begin(self, slot: int) -> None:
        """The player has joined: count on from the host's numbers."""
        self._slot = slot
        timers = self._mirror.rows[CooldownRow][self._body.player_id].sockets
        self.fire_counts = [timer.fire_count for timer in timers]

    def fire(self, socket: int) -> Ticket:
        count = (self.fire_counts[socket] + 1) % FIRE_COUNTS
        command, name = FireSpark(socket, count), self.name(socket)
        if name is None:
            return self._outbox.refuse(command, Reason.EmptySocket)
        if self.cooldown_s(socket):
            return self._outbox.refuse(command, Reason.OnCooldown)
        self.fire_counts[socket] = count
        content, timing, stats = self._mirror.content, self._timing, self.stats(socket)
        windup_s = content.netcode.ticks(content.sparks[name].windup_s) * timing.tick_s
        press = _Press(
            socket=socket,
            spawn_id=spawn_id(self._slot, socket, count),
            spark=name,
            stats=stats,
            shape=self.shape(socket),
            resolves_s=timing.now_s + windup_s,
            ready_s=timing.now_s + stats.cooldown_ticks * timing.tick_s,
        )
        self._presses[press.spawn_id] = press
        ticket = self._outbox.submit(command, windup_s)
        ticket.when_answered(lambda: self._answered(press, ticket))
        return ticket

    def step(self) -> None:
        for projectile in self.projectiles.values():
            self._fly(projectile)
        for press in self._presses.values():
            if not self._timing.left_s(press.resolves_s):
                self._resolve(press)

    def fired(self, outcome: SparkFired) -> None:
        """Adopt the host's projectile, if this shot is the player's own."""
        if press := self._presses.get(outcome.spawn_id & ~FORK_BITS):
            self._resolve(press)
        projectile = self.projectiles.get(outcome.spawn_id)
        hosts = self._mirror.position_of(outcome.entity)
        if projectile and hosts:
            projectile.entity = outcome.entity
            projectile.gap = (projectile.position[0] - hosts[0], projectile.position[1] - hosts[1])

    def despawned(self, network_id: int) -> None:
        for shot in [shot for shot in self.projectiles.values() if shot.entity == network_id]:
            del self.projectiles[shot.spawn_id]

    def _resolve(self, press: _Press) -> None:
        body, stats = self._body, press.stats
        was_resolved, press.resolved = press.resolved, True
        if was_resolved or not body.alive:
            return
        archetype = archetype_of(self._mirror.content.sparks[press.spark])
        if archetype.carries_caster:
            press.blink = body.start_blink(stats.range, stats.speed)
        elif archetype.flies:
            aim = self._assisted_aim(stats) if archetype.assisted else unit(*body.aim)
            ways = fan(aim, press.shape.forks, press.shape.spread_deg) if press.shape else [aim]
            for shot, way in enumerate(ways, press.spawn_id):
                reach = clear_distance(self._mirror.ground, body.position, way, stats.range)
                end = along(body.position, way, reach)
                self.projectiles[shot] = Projectile(
                    shot, press.spark, body.position, way, stats.speed, end
                )

    def _assisted_aim(self, stats: SparkStats) -> Point:
        """Toward the enemy nearest the aim, among those in the cone, in range and in sight."""
        mirror, origin, aim = self._mirror, self._body.position, unit(*self._body.aim)
        directions = []
        for enemy in mirror.targets() if stats.assist_deg else ():
            at, radius = enemy.position, mirror.content.enemies[enemy.kind].radius
            direction, gap = toward(origin, at), math.dist(origin, at)
            in_cone = in_arc(origin, aim, stats.range, 2 * stats.assist_deg, at, radius)
            if in_cone and clear_distance(mirror.ground, origin, direction, gap) >= gap:
                directions.append(direction)
        return min(directions, key=lambda to: degrees_between(aim, to), default=aim)

    def _answered(self, press: _Press, ticket: Ticket) -> None:
        self._presses.pop(press.spawn_id, None)
        for shot in list(self.projectiles.values()):
            if shot.spawn_id & ~FORK_BITS == press.spawn_id and not shot.entity:
                del self.projectiles[shot.spawn_id]
        if press.blink and ticket.reason is not None:
            self._body.undo_blink(press.blink)

    def _fly(self, shot: Projectile) -> None:
        tick_s = self._timing.tick_s
        if hosts := self._mirror.position_of(shot.entity):
            blend_s = self._mirror.content.client.adopt_blend_s
            shot.gap_share = max(0.0, shot.gap_share - tick_s / blend_s)
            x, y = along(hosts, shot.gap, shot.gap_share)
        else:
            x, y = along(shot.position, shot.direction, shot.speed * tick_s)
        # It runs ahead of the host's, so it must wait at a wall that the host's has yet to reach.
        overshoot = (x - shot.end[0]) * shot.direction[0] + (y - shot.end[1]) * shot.direction[1]
        shot.position = along((x, y), shot.direction, -max(0.0, overshoot))
