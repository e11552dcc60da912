"""One enemy's mind.

    IDLE ⇄ CHASE → TELEGRAPH → ATTACK → RECOVER → CHASE

The drain may put it in STAGGERED, which ends in CHASE, or in DEAD, which ends in despawning.
"""

import math
from collections.abc import Callable, Mapping, Sequence

from driftlands.content import definitions
from driftlands.content.kinds import Kind
from driftlands.rules.archetypes.base import Pull
from driftlands.rules.geometry import Point, along, degrees_of, facing_of, toward
from driftlands.rules.minds.arena import Arena, Lure
from driftlands.rules.minds.legs import Legs
from driftlands.rules.minds.paths import Budget
from driftlands.rules.minds.styles import style_of
from driftlands.rules.minds.styles.base import Style
from driftlands.rules.omens import omen_at
from driftlands.tide import hash64
from driftlands.world.entries import Enemy
from driftlands.world.ground import cell_at
from driftlands.world.proposals import Blow, CombatProposal, Expired, Moved, PhaseChanged, Struck
from driftlands.world.rows import Phase
from driftlands.world.view import WorldView

_WANDER_SALT = 5
_SIDE_SALT = 68


class Turn:
    """What all minds share in one tick."""

    def __init__(self, world: WorldView, tick: int, telegraphs: int) -> None:
        self.tick = tick
        self.budget = Budget(world.content.combat.path_cells_per_tick)
        self.telegraphs_left = world.content.combat.max_telegraphs - telegraphs
        self.proposals: list[CombatProposal] = []


class Mind(Kind):
    """What all minds share. Each kind, in `kinds`, overrides the public methods that it must."""

    @classmethod
    def is_default_for(cls, enemy: definitions.Enemy) -> bool:
        """Whether an enemy that names no mind gets this one."""
        return False

    def __init__(self, world: WorldView, enemy: Enemy, arena: Arena) -> None:
        self._world, self._id, self._spot, self.arena = world, enemy.id, enemy.spot, arena
        self.definition = world.content.enemies[enemy.kind]
        attacks = self.definition.attacks
        self._styles = [style_of(attack) for attack in attacks]
        self._longest_trigger = max((attack.trigger_range for attack in attacks), default=0.0)
        # A warden is tuned to its lair, under any omen.
        factor = 1 if self.definition.forms else omen_at(world, enemy.socket).sight
        self._sight = self.definition.sight * factor
        self.legs = Legs(world.content, self.definition, arena)
        here = world.bodies[enemy.id].point
        self._haunt = here if enemy.spot is None else arena.spawn_point(enemy.spot)
        self.phase = enemy.phase
        self._since_tick = self._until_tick = self._frame_tick = self._wander_tick = 0
        self._attack, self._mark = enemy.attack, enemy.mark
        self._quarry: str | None = None
        self._stroll_to: Point | None = None
        self._facing = world.bodies[enemy.id].shown.facing
        self.spared: tuple[str, ...] = ()

    def struck(self, notice: Struck) -> None:
        self._quarry = notice.player or self._quarry  # a hazard's blow is nobody's
        self.legs.knock(notice.push)

    def step(self, enemy: Enemy, turn: Turn, pull: Pull | None) -> None:
        if enemy.phase is not self.phase:
            rules = self._world.content.combat
            self.enter(
                enemy.phase, turn, rules.corpse_s if enemy.phase is Phase.DEAD else rules.stagger_s
            )
        body = self._world.bodies[self._id]
        here = body.x, body.y
        stride = _BEHAVIOURS[self.phase](self, here, turn)
        frame = self._frame(enemy, turn) if self.phase is enemy.phase is Phase.TELEGRAPH else 0
        if frame != enemy.frame or self.phase is not enemy.phase:
            self._frame_tick = turn.tick
            turn.proposals.append(
                PhaseChanged(
                    self._id, self.phase, frame, self._attack, self._mark, self._has_missed(enemy)
                )
            )
        there = self.legs.move(here, stride, pull)
        if there != here or self._facing != body.shown.facing:
            turn.proposals.append(Moved(self._id, *there, self._facing))
        if self.phase is Phase.ATTACK:
            self._deal_blow(here, there, turn)

    def enter(self, phase: Phase, turn: Turn, seconds: float = 0.0) -> None:
        self.phase, self._since_tick = phase, turn.tick
        self._until_tick = turn.tick + max(1, self._world.ticks(seconds))

    def _has_missed(self, enemy: Enemy) -> bool:
        has_ended = enemy.phase is Phase.ATTACK and self.phase is Phase.RECOVER
        return has_ended and not self.spared and self._under_way.attack.damage > 0

    def _frame(self, enemy: Enemy, turn: Turn) -> int:
        content = self._world.content
        gap_ticks = content.netcode.tick_rate / content.combat.max_frame_changes_per_s
        # The changes of phase at either end reset the frame, and count against the rate too.
        if min(turn.tick - self._frame_tick, self._until_tick - turn.tick) < gap_ticks:
            return enemy.frame
        length = self._until_tick - self._since_tick
        return content.combat.animation_frames * (turn.tick - self._since_tick) // length

    def prey(self) -> Mapping[str, Point]:
        """The players that it may hunt."""
        return self.arena.prey

    def lures(self) -> Sequence[Lure]:
        return self.arena.lures

    def _target(self, here: Point) -> Point | None:
        """A decoy in earshot; else the player it is after; else the nearest one in sight."""
        prey, sight = self.prey(), self._sight
        for lure in self.lures():
            if math.dist(here, lure.point) <= lure.radius:
                return lure.point
        quarry = prey.get(self._quarry or "")
        keeps_to = self.definition.sight * self._world.content.combat.give_up_factor
        if quarry and math.dist(here, quarry) <= keeps_to:
            return quarry
        self._quarry, nearest = None, None
        for player, point in prey.items():
            if (distance := math.dist(here, point)) <= sight:
                self._quarry, nearest, sight = player, point, distance
        return nearest

    def _walk(self, here: Point, goal: Point, pace: float, turn: Turn) -> Point | None:
        stride = self.legs.stride_to(here, goal, pace, turn.tick, turn.budget)
        if stride:
            self._facing = facing_of(*stride)
        return stride

    def idle(self, here: Point, turn: Turn) -> Point | None:
        if self._target(here):
            self.enter(Phase.CHASE, turn)
            return None
        rules = self._world.content.combat
        if turn.tick >= self._wander_tick:
            roll = hash64(self._world.seed, _WANDER_SALT, self._id, turn.tick)
            dx, dy, pause = ((roll >> shift & 0xFFFF) / 0xFFFF for shift in (0, 16, 32))
            offset = (2 * dx - 1, 2 * dy - 1)
            self._stroll_to = along(self._haunt, offset, rules.wander_radius)
            self._wander_tick = turn.tick + self._world.ticks(rules.wander_pause_s * (1 + pause))
        if self._stroll_to is None or math.dist(here, self._stroll_to) < self.definition.radius:
            return None
        return self._walk(here, self._stroll_to, rules.wander_speed, turn)

    def chase(self, here: Point, turn: Turn) -> Point | None:
        target = self._target(here)
        if target is None:
            self.enter(Phase.IDLE, turn)
            return None
        if math.dist(here, target) <= self._longest_trigger and turn.telegraphs_left > 0:
            number = self.pick_attack(here, target)
            if number is not None:
                self._telegraph(number, here, target, turn)
                return None
        return self.take_position(here, target, turn)

    def take_position(self, here: Point, target: Point, turn: Turn) -> Point | None:
        """Its stride while it has a target, but no attack to begin."""
        if math.dist(here, target) > 2 * self.definition.radius:
            return self._walk(here, target, 1.0, turn)
        self.face(here, target)
        return None

    def face(self, here: Point, target: Point) -> None:
        self._facing = facing_of(*toward(here, target))

    def pick_attack(self, here: Point, target: Point) -> int | None:
        """The next in turn that can reach."""
        for later in range(1, len(self._styles) + 1):
            number = (self._attack + later) % len(self._styles)
            if self.can_begin(number, here, target):
                return number
        return None

    def can_begin(self, number: int, here: Point, target: Point) -> bool:
        style = self._styles[number]
        is_near = math.dist(here, target) <= style.attack.trigger_range
        return is_near and style.can_reach(self.legs, here, target)

    def rest_s(self, attack: definitions.Attack) -> float:
        return attack.recover_s

    def _telegraph(self, number: int, here: Point, target: Point, turn: Turn) -> None:
        style = self._styles[number]
        reach = style.distance_to_mark(self.legs, here, target)
        turn.telegraphs_left -= 1
        self._attack, self._mark = number, along(here, toward(here, target), reach)
        self.face(here, target)
        if style.attack.turn_deg:
            self._turn_aside(style.attack, turn)
        self.enter(Phase.TELEGRAPH, turn, style.attack.telegraph_s)

    def _turn_aside(self, attack: definitions.Attack, turn: Turn) -> None:
        """To either side, but not so that a ring's gap opens on the sea if it need not."""

        def faces_ground(facing: int) -> bool:
            angle = math.radians(degrees_of(facing))
            ahead = along(self._mark, (math.cos(angle), math.sin(angle)), attack.radius / 2)
            return self.arena.paths.walkable(cell_at(*ahead))

        side = 1 if hash64(self._world.seed, _SIDE_SALT, self._id, turn.tick) & 1 else -1
        step = round(side * attack.turn_deg / degrees_of(1))
        choices = (self._facing + step) % 256, (self._facing - step) % 256
        self._facing = max(choices, key=faces_ground)

    @property
    def _under_way(self) -> Style:
        return self._styles[self._attack]

    def _wind_up(self, here: Point, turn: Turn) -> Point | None:
        if turn.tick < self._until_tick:
            return None
        self.spared = ()
        self.enter(Phase.ATTACK, turn, self._under_way.attack.attack_s)
        return self._strike(here, turn)

    def _strike(self, here: Point, turn: Turn) -> Point | None:
        ticks_left = self._until_tick - turn.tick
        if ticks_left > 0:
            return self._under_way.stride(here, self._mark, ticks_left)
        self.enter(Phase.RECOVER, turn, self.rest_s(self._under_way.attack))
        return None

    def _deal_blow(self, here: Point, there: Point, turn: Turn) -> None:
        style = self._under_way
        ticks = turn.tick - self._since_tick, self._until_tick - turn.tick
        if style.hurts(*ticks):
            wedge = style.area_now(degrees_of(self._facing), *ticks)
            start, end = style.covered(here, there, self._mark)
            turn.proposals.append(Blow(self._id, start, end, self.spared, wedge))
            turn.proposals += style.besides_the_blow(self._id)

    def _recover(self, _: Point, turn: Turn) -> None:
        if turn.tick >= self._until_tick:
            self.enter(Phase.CHASE if self.definition.attacks else Phase.IDLE, turn)

    def _lie_dead(self, _: Point, turn: Turn) -> None:
        if turn.tick >= self._until_tick:
            if self._spot is not None:
                self.arena.vacate(self._spot, self._world.t)
            turn.proposals.append(Expired(self._id))

    @property
    def dormant(self) -> bool:
        """With nobody on its land, an idle enemy costs nothing and sends nothing."""
        return self.phase is Phase.IDLE and not self.arena.visitors and not self.legs.knocked


_BEHAVIOURS: dict[Phase, Callable[[Mind, Point, Turn], Point | None]] = {
    Phase.IDLE: lambda mind, here, turn: mind.idle(here, turn),
    Phase.CHASE: lambda mind, here, turn: mind.chase(here, turn),
    Phase.TELEGRAPH: Mind._wind_up,
    Phase.ATTACK: Mind._strike,
    Phase.RECOVER: Mind._recover,
    Phase.STAGGERED: Mind._recover,
    Phase.DEAD: Mind._lie_dead,
}
