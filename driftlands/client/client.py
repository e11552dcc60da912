"""The core, with things to await."""

from collections.abc import AsyncIterator, Callable

import trio

from driftlands.client.core import ClientCore
from driftlands.client.routes import Route
from driftlands.client.views import Event


class Client(ClientCore):
    """A player in a world, as `connect` gives it. It stays the same object across reconnections."""

    def __init__(self, key: bytes, name: str, join_code: str) -> None:
        super().__init__(key, name, join_code)
        self.disconnects = 0
        """How often it has lost its place in the world."""
        self.on_tick: Callable[[float], None] = lambda now_s: None
        """Called before each tick's movement, with monotonic seconds."""
        self._awaiting_tick = trio.lowlevel.ParkingLot()

    def step(self, now_s: float) -> None:
        self.on_tick(now_s)
        super().step(now_s)
        self._awaiting_tick.unpark_all()

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Check once a tick, while in the world. Use `trio.fail_after` to set a limit."""
        await trio.lowlevel.checkpoint()
        while not (self.ready and condition()):
            await self._awaiting_tick.park()

    async def walk_to(self, x: float, y: float, *, within: float = 0.2) -> None:
        """Walk round obstacles and through doors, until that close. Raises NoPath."""
        try:
            await self.wait_until(Route(self, (x, y), within).steer)
        finally:
            self.body.walk(0, 0)

    async def events(self) -> AsyncIterator[Event]:
        """Outcomes and chat, oldest first, for ever. Each goes to one reader."""
        while True:
            await self.wait_until(lambda: self._events)
            yield self._events.popleft()
