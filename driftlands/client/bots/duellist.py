"""A bot for a staged fight: it goes for one enemy, and never retreats or revives."""

from driftlands.client import ClientCore
from driftlands.client.bots import fighting
from driftlands.client.bots.actions import THOUGHT_S, Actions, Task, TaskFailed


class Duellist:
    """`skill` is the share of blows that it tries to dodge. A party all choose the same enemy."""

    def __init__(self, client: ClientCore, seed: int, skill: float) -> None:
        self.is_done = False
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
        actions, judged = self._actions, None
        while not (enemies := actions.mirror.enemies()):
            yield
        foe_id = min(enemy.id for enemy in enemies)
        while self._client.body.alive and (foe := actions.mirror.enemy(foe_id)):
            if foe.attack and foe.mark != judged:
                judged = foe.mark
                if actions.dice.random() < self._skill:
                    yield from fighting.dodge(actions, foe)
            try:
                next(fighting.fight(actions, foe), None)
            except TaskFailed:
                actions.stop()
            yield
        actions.stop()
        self.is_done = True
