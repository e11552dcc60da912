"""A bot for a staged fight: it goes for one enemy, and never retreats or revives."""

from collections.abc import Hashable

from driftlands.client import ClientCore
from driftlands.client.bots import fighting
from driftlands.client.bots.actions import THOUGHT_S, Actions, Task, TaskFailed

_SUMMONS_UNITS = 3.5


class Duellist:
    """`skill` is the share of blows that it tries to dodge. It turns aside only for a summons."""

    def __init__(self, client: ClientCore, foe: str, seed: int, skill: float) -> None:
        self.is_done, self._foe = False, foe
        self._client, self._actions, self._skill = client, Actions(client, seed), skill
        self._task = self._duel()
        self._next_thought_s = 0.0

    def step(self, now_s: float) -> None:
        actions = self._actions
        if not self._client.ready:
            return
        if now_s >= self._next_thought_s:
            actions.now_s, self._next_thought_s = now_s, now_s + THOUGHT_S
            next(self._task, None)
        actions.steer()

    def _duel(self) -> Task:
        actions, judged = self._actions, list[Hashable]()
        while not (foes := [each for each in actions.mirror.enemies() if each.kind == self._foe]):
            yield
        while self._client.body.alive and (foe := actions.mirror.enemy(foes[0].id)):
            here, enemies = self._client.body.position, actions.mirror.enemies()
            blows = {fighting.blow_of(each): each for each in enemies if each.attack}
            fresh = [
                each
                for blow, each in blows.items()
                if blow not in judged
                and (each == foe or fighting.danger_at(actions, each, here) > 0)
            ]
            judged = [blow for blow, each in blows.items() if blow in judged or each in fresh]
            if fresh and actions.dice.random() < self._skill:
                yield from fighting.dodge(actions, fresh[0])
                continue
            near = (each for each in enemies if actions.distance(each.position) < _SUMMONS_UNITS)
            try:
                next(fighting.fight(actions, next((e for e in near if e != foe), foe)), None)
            except TaskFailed:
                actions.stop()
            yield
        actions.stop()
        self.is_done = True
