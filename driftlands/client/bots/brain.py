"""One bot: reflexes that interrupt, over errands that fill the rest of its time."""

import math
from collections.abc import Hashable
from enum import IntEnum

from driftlands.client import ClientCore, Enemy
from driftlands.client.bots import fighting
from driftlands.client.bots.actions import THOUGHT_S, Actions, Task, TaskFailed
from driftlands.client.bots.errands import Errands
from driftlands.world.rows import EffectRow, Life, Phase, PlayerRow, VitalsRow

USUAL_SKILL = 0.8

_WATCH_UNITS = 10
_PROVOKED_UNITS = 5
_RETREAT_HP = 0.3
_MOOD_S = 60
_RECKLESS_CHANCE = 0.2


class Urgency(IntEnum):
    """A task gives way to any that is more urgent."""

    ERRAND = 0
    FIGHT = 1
    RETREAT = 2
    DODGE = 3
    RESCUE = 4


class Bot:
    """Call `step` before each of the client's own. The same seed and world give the same play.

    `skill` is the share of blows that it tries to dodge.
    """

    def __init__(self, client: ClientCore, seed: int, *, skill: float = USUAL_SKILL) -> None:
        self._client, self._skill = client, skill
        self._actions = Actions(client, seed)
        self._errands: Errands | None = None
        self._task: Task | None = None
        self._subject: Hashable = None
        self._urgency = Urgency.ERRAND
        self._next_thought_s = self._next_mood_s = -math.inf
        self._blows_seen: list[Hashable] = []
        self._is_retiring = False

    def step(self, now_s: float) -> None:
        actions = self._actions
        if not self._client.ready:
            # The world, and even its content, may be another by the time that it is back.
            self._errands = self._task = actions.route = None
            return
        if now_s >= self._next_thought_s:
            actions.now_s, self._next_thought_s = now_s, now_s + THOUGHT_S
            self._think()
        actions.steer()

    def retire(self) -> None:
        """Start nothing more, and head for safety."""
        self._is_retiring = True
        self._drop_task()

    @property
    def is_settled(self) -> bool:
        """Whether it could leave now without missing anything that is about to happen to it."""
        client = self._client
        body = client.mirror.rows[PlayerRow][client.player_id].body
        has_effects = any(row.caster == body for row in client.mirror.rows[EffectRow].values())
        is_chased = any(enemy.phase != Phase.IDLE for enemy in self._enemies_near())
        return not (client.unanswered or has_effects or (is_chased and client.body.alive))

    def _think(self) -> None:
        actions = self._actions
        if not self._client.body.alive:
            self._drop_task()
            return
        if not self._is_retiring:
            self._react()
        if self._task is None:
            self._errands = self._errands or Errands(actions)
            if self._is_retiring:
                self._begin(Urgency.RETREAT, None, fighting.retreat(actions))
            else:
                self._begin(Urgency.ERRAND, *self._errands.choose())
        try:
            next(self._task or iter(()))
        except StopIteration:
            self._drop_task()
        except TaskFailed:
            actions.shun(self._subject)
            self._drop_task()

    def _react(self) -> None:
        actions, client = self._actions, self._client
        if actions.now_s >= self._next_mood_s:
            self._next_mood_s = actions.now_s + _MOOD_S
            actions.is_reckless = actions.dice.random() < _RECKLESS_CHANCE
        if self._urgency < Urgency.RESCUE:
            self._look_for_the_downed()
        enemies = self._enemies_near()
        if self._urgency < Urgency.DODGE and not actions.is_reckless:
            self._watch_for_blows(enemies)
        if self._urgency < Urgency.RETREAT and not actions.is_reckless:
            hp = client.mirror.rows[VitalsRow][client.player_id].hp
            if hp < _RETREAT_HP * client.body.frame.hp and not actions.shuns("retreat"):
                self._begin(Urgency.RETREAT, "retreat", fighting.retreat(actions))
        if self._urgency < Urgency.FIGHT:
            self._answer_provocation(enemies)

    def _look_for_the_downed(self) -> None:
        actions = self._actions
        for vitals in actions.mirror.rows[VitalsRow].values():
            if (
                vitals.life == Life.DOWNED
                and not vitals.reviver
                and not actions.shuns(vitals.player)
            ):
                friend = actions.mirror.player(vitals.player)
                if friend.position:
                    rescue = fighting.rescue(actions, friend, friend.position)
                    self._begin(Urgency.RESCUE, friend.id, rescue)
                    return

    def _watch_for_blows(self, enemies: list[Enemy]) -> None:
        actions, here = self._actions, self._client.body.position
        threats = [enemy for enemy in enemies if fighting.danger_at(actions, enemy, here) > 0]
        fresh = [enemy for enemy in threats if fighting.blow_of(enemy) not in self._blows_seen]
        self._blows_seen = [fighting.blow_of(enemy) for enemy in threats]
        if fresh and actions.dice.random() < self._skill:
            self._begin(Urgency.DODGE, None, fighting.dodge(actions, fresh[0]))

    def _answer_provocation(self, enemies: list[Enemy]) -> None:
        actions = self._actions
        foes = [
            enemy
            for enemy in enemies
            if enemy.phase != Phase.IDLE
            and (enemy.attack or actions.distance(enemy.position) < _PROVOKED_UNITS)
            and (kind := actions.content.enemies[enemy.kind]).attacks
            and not (kind.hazard or kind.forms)  # a warden is for a raid
            and not actions.shuns(("enemy", enemy.id))
        ]
        if foes:
            foe = min(foes, key=lambda enemy: actions.distance(enemy.position))
            self._begin(Urgency.FIGHT, ("enemy", foe.id), fighting.fight(actions, foe))

    def _enemies_near(self) -> list[Enemy]:
        return self._client.mirror.enemies(self._client.body.position, _WATCH_UNITS)

    def _begin(self, urgency: Urgency, subject: Hashable, task: Task) -> None:
        self._actions.stop()
        self._urgency, self._subject, self._task = urgency, subject, task

    def _drop_task(self) -> None:
        self._actions.stop()
        self._urgency, self._task = Urgency.ERRAND, None
