"""One world with bots seated at it: the host's own wiring and real clients, stepped by hand."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from actors.observe.events import LinkStats, TickStats
from actors.session.connection import Gone, Heard
from actors.stepped import SteppedWorld
from actors.storage.folder import WorldFolder
from driftlands.balance.plan import Plan
from driftlands.client.core import KEY_BYTES, CachedContent, ClientCore
from driftlands.content.model import Content
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedWorld
from driftlands.world.entries import Meta
from driftlands.world.journal import Loggable
from transport.records import Close

START_UTC = 1_750_000_000
_JOIN_CODE = "BA1ANCE0"


class Logged(NamedTuple):
    event: Loggable
    elapsed_s: float
    tick: int


class Steering(Protocol):
    def step(self, now_s: float) -> None: ...


def empty_world(content: Content, seed: int) -> SavedWorld:
    return new_world(content, Meta(f"{seed:016x}", None, False), _JOIN_CODE, START_UTC)


def bot_clients(content: Content, count: int) -> list[ClientCore]:
    """They have the content already, so that its size cannot shift the tick on which they join."""
    cached = CachedContent(content.data_hash, content.document)
    return [
        ClientCore(number.to_bytes(KEY_BYTES), f"Bot {number}", _JOIN_CODE, cached_content=cached)
        for number in range(1, count + 1)
    ]


class _DelayedLink:
    """The session's `Link` to one bot. The whole round trip is spent on the way down."""

    backlog_bytes = 0

    def __init__(self, client: ClientCore, delay_ticks: int) -> None:
        self.client = client
        self.is_leaving = False
        self._down = deque(list[bytes]() for _ in range(delay_ticks + 1))

    def take(self) -> Iterator[Heard]:
        yield from iter(self.client.outgoing, None)
        if self.is_leaving:
            yield Gone("left")

    def send(self, message: bytes) -> None:
        self._down[-1].append(message)

    def carry_down(self, now_s: float) -> None:
        for message in self._down.popleft():
            self.client.receive(message, now_s)
        self._down.append([])

    def ping(self) -> None:
        """A client's own records show that it is alive."""

    def hang_up(self, close: Close, words: str) -> None:
        if not self.is_leaving:
            raise RuntimeError(f"the host closed a bot's connection: {words}")

    def fail(self, fault: Exception) -> None:
        raise fault


class BotWorld:
    """`log` fills with the host's events, less those that only time the made-up machine."""

    def __init__(self, saved: SavedWorld, content: Content, plan: Plan) -> None:
        self.log: list[Logged] = []
        self._tick_rate = content.netcode.tick_rate
        self._delay_ticks = content.netcode.ticks(plan.rtt_ms / 1000)
        self._ticks = 0
        self._seats: list[tuple[_DelayedLink, Steering]] = []
        self._world = SteppedWorld(
            saved,
            content,
            WorldFolder(Path("never-written")),
            clock=lambda: self.now_s,
            read_utc=lambda: START_UTC + int(self.now_s),
            log=self._note,
        )

    @property
    def now_s(self) -> float:
        return self._ticks / self._tick_rate

    def seat(self, client: ClientCore, bot: Steering) -> None:
        link = _DelayedLink(client, self._delay_ticks)
        client.open(self.now_s)
        self._seats.append((link, bot))
        self._world.connect(link)

    def play(self, seconds: int, on_second: Callable[[], None]) -> None:
        for _ in range(seconds):
            for _ in range(self._tick_rate):
                self._tick()
            on_second()

    def leave(self) -> None:
        """Everyone goes, and the world runs on until it would fall asleep."""
        seats, self._seats = self._seats, []
        for link, _ in seats:
            link.is_leaving = True
        self._tick()
        for link, _ in seats:
            link.client.closed(Close.HOST_STOPPING)
        while self._world.is_awake:
            self._tick()

    def sleep(self, seconds: float) -> None:
        self._ticks += round(seconds * self._tick_rate)

    def _tick(self) -> None:
        self._ticks += 1
        now_s = self.now_s
        for link, bot in self._seats:
            bot.step(now_s)
            link.client.step(now_s)
        self._world.tick()
        for link, _ in self._seats:
            link.carry_down(now_s)

    def _note(self, event: Loggable, tick: int) -> None:
        if not isinstance(event, LinkStats | TickStats):
            self.log.append(Logged(event, round(self.now_s, 3), tick))
