"""Several bots on real connections, and the tally of what they saw."""

import contextlib
import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import trio

from driftlands.client import Client, Disconnected, Reason, Ticket, connect
from driftlands.client.bots.brain import Bot
from driftlands.client.connection import ungrouped
from driftlands.client.core import KEY_BYTES
from driftlands.client.links import parse_link
from transport.records import Said

_MAX_SETTLE_S = 5


@dataclass
class CrewTally:
    """Each outcome is counted once, by the bot that it is about."""

    joined: int = 0
    disconnects: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    rejections: Counter[str] = field(default_factory=Counter)
    _latencies: Counter[int] = field(default_factory=Counter)  # by tenths of a millisecond
    _down_bytes: int = 0
    _played_s: float = 0.0

    def _count_answer(self, ticket: Ticket) -> None:
        if ticket.reason is not None:
            reason = ticket.reason
            self.rejections[reason.name if isinstance(reason, Reason) else str(reason)] += 1
        self._latencies[round((ticket.latency_s or 0) * 10_000)] += 1

    def count_events(self, client: Client) -> None:
        for event in client.take_events():
            if event.owner == client.slot and not isinstance(event.what, Said):
                self.outcomes[type(event.what).__name__] += 1

    @contextlib.contextmanager
    def counting(self, client: Client) -> Iterator[None]:
        """One bot's stay, from the moment that it has joined."""
        joined_s, bytes_to_join = trio.current_time(), client.bytes_received
        self.joined += 1
        client.watch_answers(self._count_answer)
        try:
            yield
        finally:
            self.count_events(client)
            self.disconnects += client.disconnects
            self._down_bytes += client.bytes_received - bytes_to_join
            self._played_s += trio.current_time() - joined_s

    def as_json(self) -> dict[str, Any]:
        return {
            "joined": self.joined,
            "disconnects": self.disconnects,
            "outcomes": dict(sorted(self.outcomes.items())),
            "rejections": dict(sorted(self.rejections.items())),
            "latency_ms": {"p50": self._latency_ms(0.5), "p99": self._latency_ms(0.99)},
            "down_bytes_per_s": round(self._down_bytes / self._played_s) if self._played_s else 0,
        }

    def _latency_ms(self, share: float) -> float | None:
        left = math.ceil(share * self._latencies.total())
        for tenths, count in sorted(self._latencies.items()):
            if (left := left - count) <= 0:
                return tenths / 10
        return None


def bot_key(seed: int, number: int, join_code: str) -> bytes:
    """The same in every run, so that the same bots come back to a world."""
    digest = hashlib.sha256(f"driftlands bot {seed:x} {number} {join_code}".encode()).digest()
    return digest[:KEY_BYTES]


class Crew:
    """`failures` has the reason for each bot that could not join, or could not stay."""

    def __init__(self, link: str, seed: int, rtt_ms: float, jitter_ms: float) -> None:
        self.tally = CrewTally()
        self.failures: list[Disconnected] = []
        self._link, self._join_code, self._seed = link, parse_link(link).join_code, seed
        self._rtt_ms, self._jitter_ms = rtt_ms, jitter_ms
        self._stopping = trio.Event()
        self._whole_run = trio.CancelScope()

    def stop(self) -> None:
        """Have the bots leave early. If none has joined, or on a second call, they go at once."""
        if self._stopping.is_set() or not self.tally.joined:
            self._whole_run.cancel()
        self._stopping.set()

    async def play(self, count: int, seconds: float) -> None:
        """Each bot plays for `seconds`. The first tries the link alone, and the rest follow it."""
        with ungrouped(), self._whole_run:
            async with trio.open_nursery() as nursery:

                def follow() -> None:
                    for number in range(2, count + 1):
                        nursery.start_soon(self._play_one, number, seconds, lambda: None)

                await self._play_one(1, seconds, follow)

    async def _play_one(self, number: int, seconds: float, on_joined: Callable[[], None]) -> None:
        try:
            async with connect(
                self._link,
                name=f"Bot {number}",
                key=bot_key(self._seed, number, self._join_code),
                rtt_ms=self._rtt_ms,
                jitter_ms=self._jitter_ms,
            ) as client:
                with self.tally.counting(client):
                    on_joined()
                    await self._stay(client, Bot(client, self._seed << 8 | number), seconds)
        except Disconnected as failure:
            self.failures.append(failure)

    async def _stay(self, client: Client, bot: Bot, seconds: float) -> None:
        def on_tick(now_s: float) -> None:
            self.tally.count_events(client)
            bot.step(now_s)

        client.on_tick = on_tick
        with trio.move_on_after(seconds):
            await self._stopping.wait()
        bot.retire()
        if client.ready:
            with trio.move_on_after(_MAX_SETTLE_S):
                await client.wait_until(lambda: bot.is_settled)
