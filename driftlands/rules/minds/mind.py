"""One enemy's mind.

    IDLE ⇄ CHASE → TELEGRAPH → ATTACK → RECOVER → CHASE

The drain may put it in STAGGERED, which ends in CHASE, or in DEAD, which ends in despawning.
"""

import math
from collections.abc import Callable

from driftlands.content.definitions import Attack
from driftlands.rules.geometry import Point, along, facing_of, toward
from driftlands.rules.minds.arena import Arena
from driftlands.rules.minds.legs import Legs, Pull
from driftlands.rules.minds.paths import Budget
from driftlands.tide import hash64
from driftlands.world.entries import Enemy
from driftlands.world.proposals import Blow, CombatProposal, Expired, Moved, PhaseChanged, Struck
from driftlands.world.rows import Phase
from driftlands.world.view import WorldView

_WANDER_SALT = 5


class Turn:
    """What all minds share in one tick."""

    def __init__(self, world: WorldView, tick: int, telegraphs: int) -> None:
        self.tick = tick
        self.budget = Budget(world.content.combat.path_cells_per_tick)
        self.telegraphs_left = world.content.combat.max_telegraphs - telegraphs
        self.proposals: list[CombatProposal] = []


class Mind:
    def __init__(self, world: WorldView, enemy: Enemy, arena: Arena) -> None:
        self._world, self._id, self._spot, self.arena = world, enemy.id, enemy.spot, arena
        self._definition = world.content.enemies[enemy.kind]
        attacks = self._definition.attacks
        self._longest_trigger = max((attack.trigger_range for attack in attacks), default=0.0)
        self._legs = Legs(world.content, self._definition, arena)
        self.phase = enemy.phase
        self._since_tick = self._until_tick = self._frame_tick = self._wander_tick = 0
        self._attack, self._mark = enemy.attack, enemy.mark
        self._quarry: str | None = None
        self._stroll_to: Point | None = None
        self._facing = world.bodies[enemy.id].shown.facing
        self.spared: tuple[str, ...] = ()

    def struck(self, notice: Struck) -> None:
        self._quarry = notice.player
        self._legs.knock(notice.push)

    def step(self, enemy: Enemy, turn: Turn, pull: Pull | None) -> None:
        if enemy.phase is not self.phase:
            rules = self._world.content.combat
            self._enter(
                enemy.phase, turn, rules.corpse_s if enemy.phase is Phase.DEAD else rules.stagger_s
            )
        body = self._world.bodies[self._id]
        here = body.x, body.y
        stride = _BEHAVIOURS[self.phase](self, here, turn)
        frame = self._frame(enemy, turn) if self.phase is enemy.phase is Phase.TELEGRAPH else 0
        if frame != enemy.frame or self.phase is not enemy.phase:
            self._frame_tick = turn.tick
            turn.proposals.append(
                PhaseChanged(self._id, self.phase, frame, self._attack, self._mark)
            )
        there = self._legs.move(here, stride, pull)
        if there != here or self._facing != body.shown.facing:
            turn.proposals.append(Moved(self._id, *there, self._facing))
        if self.phase is Phase.ATTACK:
            self._deal_blow(here, there, turn)

    def _enter(self, phase: Phase, turn: Turn, seconds: float = 0.0) -> None:
        self.phase, self._since_tick = phase, turn.tick
        self._until_tick = turn.tick + max(1, self._world.ticks(seconds))

    def _frame(self, enemy: Enemy, turn: Turn) -> int:
        content = self._world.content
        gap_ticks = content.netcode.tick_rate / content.combat.max_frame_changes_per_s
        # The changes of phase at either end reset the frame, and count against the rate too.
        if min(turn.tick - self._frame_tick, self._until_tick - turn.tick) < gap_ticks:
            return enemy.frame
        length = self._until_tick - self._since_tick
        return content.combat.animation_frames * (turn.tick - self._since_tick) // length

    def _target(self, here: Point) -> Point | None:
        """A decoy in earshot; else the player it is after; else the nearest one in sight."""
        arena, sight = self.arena, self._definition.sight
        for decoy in arena.decoys:
            if math.dist(here, decoy.point) <= decoy.radius:
                return decoy.point
        quarry = arena.prey.get(self._quarry or "")
        if quarry and math.dist(here, quarry) <= sight * self._world.content.combat.give_up_factor:
            return quarry
        self._quarry, nearest = None, None
        for player, point in arena.prey.items():
            if (distance := math.dist(here, point)) <= sight:
                self._quarry, nearest, sight = player, point, distance
        return nearest

    def _walk(self, here: Point, goal: Point, pace: float, turn: Turn) -> Point | None:
        stride = self._legs.stride_to(here, goal, pace, turn.tick, turn.budget)
        if stride:
            self._facing = facing_of(*stride)
        return stride

    def _idle(self, here: Point, turn: Turn) -> Point | None:
        if not self._definition.speed and not self._definition.attacks:
            return None
        if self._target(here):
            self._enter(Phase.CHASE, turn)
            return None
        rules = self._world.content.combat
        if turn.tick >= self._wander_tick:
            roll = hash64(self._world.seed, _WANDER_SALT, self._id, turn.tick)
            dx, dy, pause = ((roll >> shift & 0xFFFF) / 0xFFFF for shift in (0, 16, 32))
            offset = (2 * dx - 1, 2 * dy - 1)
            self._stroll_to = along(self.arena.spawn_point(self._spot), offset, rules.wander_radius)
            self._wander_tick = turn.tick + self._world.ticks(rules.wander_pause_s * (1 + pause))
        if self._stroll_to is None or math.dist(here, self._stroll_to) < self._definition.radius:
            return None
        return self._walk(here, self._stroll_to, rules.wander_speed, turn)

    def _chase(self, here: Point, turn: Turn) -> Point | None:
        target = self._target(here)
        if target is None:
            self._enter(Phase.IDLE, turn)
            return None
        distance, definition = math.dist(here, target), self._definition
        if distance <= self._longest_trigger and turn.telegraphs_left > 0:
            number = self._pick_attack(here, target, distance)
            if number is not None:
                self._telegraph(number, here, target, turn)
                return None
        if distance > definition.keep_distance and distance > 2 * definition.radius:
            return self._walk(here, target, 1.0, turn)
        aim = toward(here, target)
        self._facing = facing_of(*aim)
        if distance < definition.keep_distance - definition.radius:
            return self._legs.stride_along((-aim[0], -aim[1]))
        return None

    def _pick_attack(self, here: Point, target: Point, distance: float) -> int | None:
        attacks = self._definition.attacks
        for later in range(1, len(attacks) + 1):
            number = (self._attack + later) % len(attacks)
            attack = attacks[number]
            if distance <= attack.trigger_range and (
                attack.style != "lunge"
                or self._legs.free_run(here, target) + attack.radius >= distance
            ):
                return number
        return None

    def _telegraph(self, number: int, here: Point, target: Point, turn: Turn) -> None:
        attack, aim = self._definition.attacks[number], toward(here, target)
        if attack.style == "lunge":
            reach = self._legs.free_run(here, along(here, aim, attack.reach))
        else:
            reach = min(attack.reach, math.dist(here, target))
        turn.telegraphs_left -= 1
        self._attack, self._mark, self._facing = number, along(here, aim, reach), facing_of(*aim)
        self._enter(Phase.TELEGRAPH, turn, attack.telegraph_s)

    @property
    def _under_way(self) -> Attack:
        return self._definition.attacks[self._attack]

    def _wind_up(self, here: Point, turn: Turn) -> Point | None:
        if turn.tick < self._until_tick:
            return None
        self.spared = ()
        self._enter(Phase.ATTACK, turn, self._under_way.attack_s)
        return self._strike(here, turn)

    def _strike(self, here: Point, turn: Turn) -> Point | None:
        ticks_left = self._until_tick - turn.tick
        if ticks_left <= 0:
            self._enter(Phase.RECOVER, turn, self._under_way.recover_s)
        elif self._under_way.style == "lunge":
            return (self._mark[0] - here[0]) / ticks_left, (self._mark[1] - here[1]) / ticks_left
        return None

    def _deal_blow(self, here: Point, there: Point, turn: Turn) -> None:
        style = self._under_way.style
        if style == "lunge":
            turn.proposals.append(Blow(self._id, here, there, self.spared))
        elif turn.tick == (self._since_tick if style == "slam" else self._until_tick - 1):
            turn.proposals.append(Blow(self._id, self._mark, self._mark, ()))

    def _recover(self, _: Point, turn: Turn) -> None:
        if turn.tick >= self._until_tick:
            self._enter(Phase.CHASE if self._definition.attacks else Phase.IDLE, turn)

    def _lie_dead(self, _: Point, turn: Turn) -> None:
        if turn.tick >= self._until_tick:
            self.arena.vacate(self._spot, self._world.t)
            turn.proposals.append(Expired(self._id))

    @property
    def dormant(self) -> bool:
        """With nobody on its land, an idle enemy costs nothing and sends nothing."""
        return self.phase is Phase.IDLE and not self.arena.visitors and not self._legs.knocked


_BEHAVIOURS: dict[Phase, Callable[[Mind, Point, Turn], Point | None]] = {
    Phase.IDLE: Mind._idle,
    Phase.CHASE: Mind._chase,
    Phase.TELEGRAPH: Mind._wind_up,
    Phase.ATTACK: Mind._strike,
    Phase.RECOVER: Mind._recover,
    Phase.STAGGERED: Mind._recover,
    Phase.DEAD: Mind._lie_dead,
}
