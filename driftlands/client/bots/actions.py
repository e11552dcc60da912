"""The small steps that every task is made of."""

import math
import random
from collections.abc import Callable, Hashable, Iterator

from driftlands.client import ClientCore, NoPath, Player, Route, Ticket
from driftlands.client.mirror import Mirror
from driftlands.content.model import SharedContent
from driftlands.rules.geometry import Point
from driftlands.world.ground import HOME

Task = Iterator[None]
"""Each `yield` waits for the bot's next thought."""

THOUGHT_S = 0.11
REACH_SHARE = 0.8  # of each range, since the host sees the body a little late

_MAX_WALK_S = 90
_MAX_ANSWER_S = 10
_SHUN_S = 15


class TaskFailed(Exception):
    """This task cannot go on. The bot thinks again from what it sees."""


class Actions:
    """One bot's client, clock, dice and legs."""

    def __init__(self, client: ClientCore, seed: int) -> None:
        self.client = client
        self.mirror: Mirror = client.mirror
        self.dice = random.Random(seed)
        self.now_s = 0.0
        self.is_reckless = False
        """In this mood a bot neither dodges nor retreats, so its friends get work as medics."""
        self.route: Route | None = None
        self._is_blocked = False
        self._shunned_until_s: dict[Hashable, float] = {}

    @property
    def content(self) -> SharedContent:
        return self.mirror.content

    @property
    def me(self) -> Player:
        return self.mirror.player(self.client.player_id)

    @property
    def region(self) -> int:
        return self.mirror.ground.region_at(*self.client.body.position)

    @property
    def at_home(self) -> bool:
        return self.region == HOME

    def distance(self, to: Point) -> float:
        return math.dist(self.client.body.position, to)

    def shun(self, thing: Hashable) -> None:
        """Leave something alone for a while."""
        kept = {each: at_s for each, at_s in self._shunned_until_s.items() if at_s > self.now_s}
        self._shunned_until_s = kept | {thing: self.now_s + _SHUN_S}

    def shuns(self, thing: Hashable) -> bool:
        return self._shunned_until_s.get(thing, -math.inf) > self.now_s

    def head_for(self, goal: Point, within: float) -> None:
        """Raises TaskFailed if the last walk met a dead end."""
        self._check_way()
        if self.route is None or math.dist(self.route.goal, goal) > 1:
            self.route = Route(self.client, goal, within)

    def steer(self) -> None:
        try:
            if self.route and self.route.steer():
                self.route = None
        except NoPath:
            self.route, self._is_blocked = None, True

    def stop(self) -> None:
        self.route, self._is_blocked = None, False
        self.client.body.walk(0, 0)

    def go(self, goal: Point, within: float, wanted: Callable[[], object] = lambda: True) -> Task:
        """Walk there, for as long as it is `wanted`."""
        self.stop()
        if self.distance(goal) > within:
            self.head_for(goal, within)
            yield from self.until(lambda: self.route is None or not wanted(), _MAX_WALK_S)
            self._check_way()
            if self.route:
                raise TaskFailed

    def go_to_use(self, place: Point) -> Task:
        return self.go(place, REACH_SHARE * self.content.player.use_range)

    def until(self, condition: Callable[[], object], limit_s: float) -> Task:
        deadline_s = self.now_s + limit_s
        while not condition():
            if self.now_s > deadline_s:
                raise TaskFailed
            yield

    def pause(self, seconds: float) -> Task:
        until_s = self.now_s + seconds
        while self.now_s < until_s:
            yield

    def ask(self, ticket: Ticket) -> Task:
        """Wait for a command to be accepted."""
        yield from self.until(lambda: ticket.answered, _MAX_ANSWER_S)
        if not ticket.accepted:
            raise TaskFailed

    def _check_way(self) -> None:
        if self._is_blocked:
            raise TaskFailed
