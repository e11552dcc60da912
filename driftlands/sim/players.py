"""A bot at a client, who comes back whenever its connection ends."""

import math
import random
from collections import Counter

from driftlands.client.bots import Bot
from driftlands.client.core import KEY_BYTES, ClientCore
from driftlands.sim.host import Host
from driftlands.sim.network import Pipe
from driftlands.sim.scenario import JOIN_CODE

_RTT_S = (0.0, 0.2)
_JITTER_S = (0.0, 0.03)
_RETRY_S = (0.0, 1.0)


class Player:
    """Those with the same `number` have the same key. `pipe` is None between connections.

    It plays from `away_until_s` to `leaves_s`, and its next connection is cut after `next_lasts_s`.
    """

    def __init__(self, number: int, dice: random.Random) -> None:
        self._dice = dice
        self.client = ClientCore(number.to_bytes(KEY_BYTES), f"Bot {number}", JOIN_CODE)
        self._bot = Bot(self.client, dice.getrandbits(32))
        self.pipe: Pipe | None = None
        self.closes = Counter[str]()
        self.away_until_s = dice.uniform(*_RETRY_S)
        self.leaves_s = self.next_lasts_s = self._cut_s = math.inf

    def act(self, host: Host | None, now_s: float) -> None:
        pipe = self.pipe
        if pipe is None:
            if host and self.away_until_s <= now_s < self.leaves_s:
                self.pipe = host.accept(self.client, self._dice)
                self.pipe.on_hang_up = lambda close: self.closes.update([close.name])
                self.pipe.set_delay(self._dice.uniform(*_RTT_S), self._dice.uniform(*_JITTER_S))
                self._cut_s, self.next_lasts_s = now_s + self.next_lasts_s, math.inf
            return
        pipe.carry_down()
        if now_s >= self.leaves_s or now_s >= self._cut_s:
            pipe.cut(noticed_after_s=0)
        self._bot.step(now_s)
        self.client.step(now_s)
        pipe.send_outgoing()
        if not pipe.client_is_on:
            self.pipe = None
            self.away_until_s = max(self.away_until_s, now_s + self._dice.uniform(*_RETRY_S))
